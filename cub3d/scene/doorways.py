"""Read a built-in wall as a door where nothing else makes sense, as most other projects' `2` is one."""

from cub3d.scene._cells import count_doorways
from cub3d.scene._fill import FloodFill
from cub3d.scene.grid import Grid
from cub3d.scene.header import Header
from cub3d.scene.tiles import DOORS, FILLABLE, WALL_GLYPHS, Kind, TileSpec
from cub3d.text import quoted


def find_doors(grid: Grid, walls: bytes) -> bytes:
    """Those of `walls` that stand only in doorways, and shut off floor that nothing else reaches."""
    framed = bytes(count_doorways(grid.cells, grid.codes(FILLABLE), walls, only_all=True))
    if not framed:
        return b""
    passable = grid.codes(FILLABLE | DOORS)
    shutting = FloodFill(grid.cells, passable, grid.spawns).beside_unreached(framed)
    if not shutting:
        return b""
    opened = FloodFill(grid.cells, passable + shutting, grid.spawns)
    return bytes(code for code in shutting if opened.find(bytes([code]), True, 1))


def assume_doors(grid: Grid, header: Header) -> None:
    walls = bytes(code for code, c in grid.glyphs.items() if c in WALL_GLYPHS and c not in header.tiles)
    for code in find_doors(grid, walls) if walls and not grid.source.strict else b"":
        grid.specs[code], glyph = TileSpec(Kind.DOOR, Kind.DOOR.image), grid.glyphs[code]
        cause = f"{quoted(glyph)} is read as a door: it stands only in doorways, and shuts off floor"
        fix = f"Say so with 'TILE {glyph} door', or keep it a wall with 'TILE {glyph} wall'."
        grid.source.warn("door-assumed", grid.offset_of(next(grid.find(code))), cause, fix)
