"""A level as the proof sees it: cells, floors, regions, and what opens or moves what.

The grid has a border of void, and a cell is named by its index in the flattened grid.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cub3d.scene._cells import BLANK, count_glyphs
from cub3d.scene.model import Area, Scene, Tile
from cub3d.scene.proof import _regions
from cub3d.scene.proof._bdd import ALWAYS
from cub3d.scene.proof._regions import FLOOR, MIN_HEADROOM, Regions
from cub3d.scene.proof._state_search import EDGE
from cub3d.scene.tiles import BOSSES, DOOR_OF_KEY, DOORS, ENEMIES, FLOORS, PICKUPS, WALKABLE, Kind, Stops
from cub3d.text import quoted

MAX_EDGES = 2_000_000  # This is also the limit on regions.

KEYS = frozenset(DOOR_OF_KEY)
PASSABLE = WALKABLE | DOORS | {Kind.BARREL}  # The player can open a door, and shoot a barrel away.
LETS_SHOTS_PASS = DOORS | {kind for kind in Kind if Stops.SHOTS not in kind.stops}
LISTED = PICKUPS | KEYS | ENEMIES | {Kind.SWITCH, Kind.EXIT}  # the kinds that `cells_of` can find
PLAIN_FLOOR = Tile("0", Kind.FLOOR)

Cells = NDArray[np.integer[Any]]
Edges = NDArray[np.void]  # an array of EDGE


def join_edges(parts: list[Edges]) -> Edges:
    """Join arrays of edges. As plain numbers they are copied far faster than field by field."""
    return np.concatenate([part.view(np.int32) for part in parts]).view(EDGE)


def is_one_of(codes: Iterable[int]) -> NDArray[np.bool_]:
    """Return a table that says for each code whether it is one of these."""
    table = np.zeros(256, np.bool_)
    table[list(codes)] = True
    return table


class LevelMap:
    """A valid map. `codes` are those that its grid holds, and `spawn` is a cell."""

    def __init__(
        self,
        grid: NDArray[np.uint8],
        codes: Collection[int],
        area_grid: NDArray[np.uint16] | None,
        areas: tuple[Area, ...],
        tiles: Mapping[int, Tile],
        spawn: int,
        has_sky: bool,
    ) -> None:
        self.grid, self.cells, self.width = grid, grid.reshape(-1), int(grid.shape[1])
        self.sides = 1, -1, self.width, -self.width  # from a cell to its neighbours
        self.areas, self.tiles, self.spawn = areas, tiles, spawn
        self._area_grid, self._has_sky = area_grid, has_sky
        self._kinds = [(code, tile.kind) for code, tile in tiles.items() if code in codes]
        self.fired_by: dict[int, list[int]] = {}  # the codes that fire each target
        for code, tile in tiles.items():
            for target in tile.targets if tile.fires else ():
                self.fired_by.setdefault(target, []).append(code)

    @classmethod
    def of_scene(cls, scene: Scene) -> "LevelMap":
        grid = np.pad(scene.grid, 1, constant_values=BLANK)
        area_grid = None if scene.area_grid is None else np.pad(scene.area_grid, 1)
        spawn = (int(scene.spawn.y) + 1) * (scene.width + 2) + int(scene.spawn.x) + 1
        codes = count_glyphs(grid.reshape(-1))
        return cls(grid, codes, area_grid, scene.areas, scene.tiles, spawn, scene.sky is not None)

    def codes(self, kinds: Collection[Kind]) -> bytes:
        """Return the codes in the grid that are of one of these kinds."""
        return bytes([code for code, kind in self._kinds if kind in kinds])

    def xy_of(self, cell: int) -> tuple[int, int]:
        row, column = divmod(int(cell), self.width)
        return column - 1, row - 1

    def cell_at(self, x: int, y: int) -> int:
        return (y + 1) * self.width + x + 1

    def name_of(self, code: int) -> str:
        """Return words such as "the switch 'S'"."""
        return f"the {self.tiles[code].kind.word} {quoted(self.tiles[code].glyph)}"

    def tile_at(self, cell: int) -> Tile:
        return self.tiles[int(self.cells[cell])]

    def area_at(self, cell: int) -> Area:
        return self.areas[0 if self._area_grid is None else self._area_grid.flat[cell]]

    def floor_at(self, cell: int) -> Tile:
        return self.floor_of(self.area_at(cell))

    def floor_of(self, area: Area) -> Tile:
        """Return the floor, lift or teleport tile of an area, or else a plain floor with no effects."""
        tile = self.tiles.get(area.code)
        return tile if tile and tile.kind in FLOORS else PLAIN_FLOOR

    def ceiling_of(self, area: Area) -> float:
        if not self._has_sky:
            return area.top
        tile = self.tiles.get(area.code)
        return area.top if tile and tile.area and tile.area.ceiling else math.inf

    def has_headroom(self, cell: int) -> bool:
        return self.ceiling_of(area := self.area_at(cell)) - area.z >= MIN_HEADROOM

    @cached_property
    def area_grid(self) -> NDArray[np.uint16]:
        return np.zeros(self.grid.shape, np.uint16) if self._area_grid is None else self._area_grid

    @cached_property
    def _listed_cells(self) -> Cells:
        is_listed = is_one_of(self.codes(LISTED)).tobytes()
        return np.frombuffer(self.cells.tobytes().translate(is_listed), np.bool_).nonzero()[0]

    def cells_of(self, codes: Iterable[int]) -> Cells:
        """Return the cells that hold these codes, which must be of LISTED kinds."""
        return self._listed_cells[is_one_of(codes)[self.cells[self._listed_cells]]]

    @cached_property
    def openers(self) -> dict[int, list[int]]:
        """For each door or grate that needs a key or a trigger, the codes of the tiles that open it."""
        openers = {}
        for code in self.codes(DOORS | {Kind.GRATE}):
            kind = self.tiles[code].kind
            if code in self.fired_by:
                openers[code] = self.fired_by[code]
            elif kind.lock:
                openers[code] = [
                    key for key, tile in self.tiles.items() if DOOR_OF_KEY.get(tile.kind) is kind
                ]
        return openers

    @cached_property
    def fired_lifts(self) -> list[int]:
        """The codes of the lifts that are targets."""
        return [code for code in self.fired_by if self.tiles[code].kind is Kind.LIFT]

    @cached_property
    def triggers(self) -> list[int]:
        """The codes whose use, taking or death changes where the player can go, or opens an exit."""
        found = [code for codes in self.openers.values() for code in codes]
        exits = self.codes({Kind.EXIT})
        found += [code for target in (*self.fired_lifts, *exits) for code in self.fired_by.get(target, ())]
        found += self.codes(BOSSES) if exits else ()
        found += [code for code, tile in self.tiles.items() if tile.drop in found]
        return list(dict.fromkeys(found))

    def lifts_moved_by(self, code: int) -> list[int]:
        return [lift for lift in self.fired_lifts if code in self.fired_by[lift]]

    @cached_property
    def lift_enemies(self) -> list[int]:
        """The codes of the enemies whose death or drop moves a lift."""
        enemies = self.codes(ENEMIES) if self.fired_lifts else b""
        return [code for code in enemies if any(map(self.lifts_moved_by, (code, self.tiles[code].drop or 0)))]

    @cached_property
    def floors(self) -> NDArray[np.void]:
        """An array of FLOOR, by area. Its conditions start as ALWAYS, and `Graph` fills them in."""
        rows = []
        for area in self.areas:
            tile = self.floor_of(area)
            effects = _regions.HURTS if tile.hurt else 0
            if tile.kind is Kind.LIFT:
                effects |= _regions.LIFTS_WHEN_FIRED if area.code in self.fired_by else _regions.LIFTS_RIDER
            elif tile.destination and self.has_headroom(self.cell_at(*tile.destination)):
                effects |= _regions.TELEPORTS
            elif tile.fires and area.code in self.triggers:
                effects |= _regions.TRIGGERS
            heights = area.z, area.z + tile.travel, self.ceiling_of(area)
            rows.append((*heights, effects, area.code if effects else 0, ALWAYS, ALWAYS, ALWAYS))
        return np.array(rows, FLOOR)

    def floors_at(self, cells: Cells) -> NDArray[np.void]:
        return self.floors[self.area_grid.reshape(-1)[cells]]

    @cached_property
    def regions(self) -> Regions:
        """The nodes of the graph. A tile that tests or changes a flag shares no region with other tiles."""
        pickups = [code for code in self.codes(PICKUPS | KEYS) if code in self.triggers]
        apart = [*self.openers, *pickups, *self.lift_enemies, *self.codes({Kind.EXIT})]
        return self._divide(PASSABLE, apart, self.floors)

    @cached_property
    def zones(self) -> Regions:
        """A coarser division than `regions`: it ignores heights, and splits only at gates.

        A gate is a door or a grate that needs a key or a trigger, or a lift that is a target.
        """
        flat = self.floors.copy()
        flat["z"], flat["to"], flat["ceiling"] = 0, 0, 1
        flat["effects"] = np.where(flat["effects"] & _regions.LIFTS_WHEN_FIRED, _regions.TRIGGERS, 0)
        return self._divide(LETS_SHOTS_PASS, self.openers, flat)

    def _divide(self, kinds: Collection[Kind], apart: Iterable[int], floors: NDArray[np.void]) -> Regions:
        groups = [self.codes(kinds), *(bytes([code]) for code in apart)]
        return Regions(self.grid, groups, self.area_grid, floors, MAX_EDGES)

    def cells_of_floor(self, code: int) -> Cells:
        """Return one cell for each region whose floor has this code. The floor must have an effect."""
        first_cells = self.regions.first_cells
        return first_cells.compress(self.region_floors["code"] == code)

    @cached_property
    def region_floors(self) -> NDArray[np.void]:
        """The floor of each region's first cell. All its cells have the same effects."""
        return self.floors_at(self.regions.first_cells)
