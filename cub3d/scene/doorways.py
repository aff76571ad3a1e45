"""Find built-in wall glyphs that are meant as doors, as the `2` of most other projects is."""

from cub3d.scene._doorways import DoorwayFinder
from cub3d.scene._fill import FloodFill
from cub3d.scene.grid import Grid
from cub3d.scene.header import Header
from cub3d.scene.tiles import DOORS, FILLABLE, WALL_GLYPHS, Kind, TileSpec
from cub3d.text import quoted

WIDEST_DOORWAY = 2  # cells
JAMBS = frozenset(Kind) - FILLABLE - {Kind.VOID}


def assume_doors(grid: Grid, header: Header) -> None:
    """Look at each built-in wall glyph that has no TILE line and stands only in doorways.

    If it shuts off floor that nothing else reaches, only a door makes sense, so it is read as one. If not,
    it stays a wall. A warning says so in both cases.
    """
    walls = bytes(code for code, c in grid.glyphs.items() if c in WALL_GLYPHS and c not in header.tiles)
    if grid.source.strict or not walls:
        return
    jambs, floors = grid.codes(JAMBS), grid.codes(FILLABLE)
    in_doorways = DoorwayFinder(grid.cells, jambs, floors, WIDEST_DOORWAY).only_in_doorways(walls)
    if not in_doorways:
        return
    doors = shutting_off_floor(grid, in_doorways)
    # In a thin wall of many different glyphs, each seems to stand in a doorway. None of those is a door.
    other_jambs = jambs.translate(None, in_doorways.translate(None, doors))
    possible = DoorwayFinder(grid.cells, other_jambs, floors, WIDEST_DOORWAY).only_in_doorways(in_doorways)
    for code in in_doorways:
        glyph, offset = grid.glyphs[code], grid.offset_of(next(grid.find(code)))
        if code in doors:
            grid.specs[code] = TileSpec(Kind.DOOR, Kind.DOOR.image)
            cause = f"{quoted(glyph)} is read as a door: it stands only in doorways, and shuts off floor"
            fix = f"Say so with 'TILE {glyph} door', or keep it a wall with 'TILE {glyph} wall'."
            grid.source.warn("door-assumed", offset, cause, fix)
        elif code in possible:
            cause = f"{quoted(glyph)} is read as a wall, but may be a door: it stands only in doorways"
            fix = f"Make it a door with 'TILE {glyph} door', or keep it a wall with 'TILE {glyph} wall'."
            grid.source.warn("door-possible", offset, cause, fix)


def shutting_off_floor(grid: Grid, walls: bytes) -> bytes:
    """Return those of `walls` that the player can walk up to, and that have unreachable floor behind them."""
    passable = grid.codes(FILLABLE | DOORS)
    shutting = FloodFill(grid.cells, passable, grid.spawns).beside_unreached(walls)
    if not shutting:
        return b""
    opened = FloodFill(grid.cells, passable + shutting, grid.spawns)
    return bytes(code for code in shutting if opened.find(bytes([code]), True, 1))
