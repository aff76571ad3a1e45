"""Work out the floor and the ceiling of each cell, from the tiles and the layers."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from cub3d.scene._cells import inherit_areas, number_cells
from cub3d.scene.grid import Grid
from cub3d.scene.model import LAYER_STEP, Area, Tile, TileArea
from cub3d.scene.tiles import FLOORS, SOLIDS, WALLS, Kind

MAX_AREAS = 32_000
PLAIN = ord("0")


def assign_areas(grid: Grid, tiles: Mapping[int, Tile]) -> None:
    """Set `grid.areas` and `grid.area_cells`, and report cells that a layer has left without room."""
    z, top, ground, fixed_tops = grid.layers or (None, None, None, frozenset[int]())
    stand_ins = find_stand_ins(tiles, fixed_tops)
    if z is None and top is None and not stand_ins:
        return
    codes = floor_codes(grid.cells if ground is None else ground, tiles).reshape(-1)
    table = bytes(stand_ins.get(code, PLAIN) for code in range(256))
    z, top = (None if steps is None else steps.reshape(-1) for steps in (z, top))
    numbers, first_cells = number_cells(codes, table, z, top, MAX_AREAS)
    if len(first_cells) > MAX_AREAS:
        cause = (
            f"The map has over {MAX_AREAS:,} different combinations of a floor, its height and its ceiling's"
        )
        offset = grid.offset_of(first_cells.pop(), "top")
        grid.source.report(
            "too-large", offset, cause, "Use fewer kinds of floor, or fewer heights of ceiling."
        )
    raised, lifted = (
        [0] * len(first_cells) if steps is None else steps[first_cells].tolist() for steps in (z, top)
    )
    areas = []
    for cell, own, z_steps, top_steps in zip(
        first_cells, codes[first_cells].tolist(), raised, lifted, strict=True
    ):
        code = table[own]
        tile = tiles.get(code)
        base = tile.area if tile and tile.area else TileArea()
        top_steps += 0 if code in fixed_tops else z_steps
        areas.append(Area(base.z + z_steps * LAYER_STEP, base.top + top_steps * LAYER_STEP, code))
        if z_steps and tile and code in fixed_tops:
            check_room(grid, cell, areas[-1], tiles[own])
    if len(areas) > 1:
        grid.areas, grid.area_cells = tuple(areas), numbers.reshape(grid.cells.shape)


def find_stand_ins(tiles: Mapping[int, Tile], fixed_tops: frozenset[int]) -> dict[int, int]:
    """Map each tile whose area differs from that of `0` to the first tile with an equal area, by code.

    Cells that share an area are quicker to draw. A floor with an effect never shares its area.
    """
    first_codes: dict[object, int] = {(TileArea(), False, None): PLAIN}
    stand_ins = {}
    for code, tile in tiles.items():
        if tile.area and code != PLAIN:
            is_floor = tile.kind in FLOORS
            is_unique = is_floor and (tile.hurt or not lends_area(tile))
            key = code if is_unique else (tile.area, code in fixed_tops, tile.light if is_floor else None)
            if (first := first_codes.setdefault(key, code)) != PLAIN:
                stand_ins[code] = first
    return stand_ins


def lends_area(tile: Tile) -> bool:
    """Whether a thing beside this tile may take its floor. That rules out lifts, teleports and triggers."""
    return tile.kind is Kind.FLOOR and tile.area is not None and not tile.fires


def floor_codes(cells: NDArray[np.uint8], tiles: Mapping[int, Tile]) -> NDArray[np.uint8]:
    """Return a copy of the cells, in which each tile that sets no area has the code of its nearest floor."""
    floors = {code: tile.area.z for code, tile in tiles.items() if tile.area and lends_area(tile)}
    heirs = bytes(code for code, tile in tiles.items() if not tile.area and tile.kind not in WALLS)
    walls = bytes(code for code, tile in tiles.items() if tile.kind in WALLS)
    return inherit_areas(cells, floors, walls, heirs)


def check_room(grid: Grid, cell: int, area: Area, tile: Tile) -> None:
    """Report a floor that the layer `z` has raised to its ceiling, which top= keeps from rising with it."""
    highest = area.z + max(0, tile.travel)
    if highest >= area.top:
        cause = f"This raises the {tile.kind.word} to {highest:g}, but its ceiling is at {area.top:g}"
        fix = f"Raise top= on 'TILE {tile.glyph}', or delete it so that the ceiling rises too."
        grid.source.report("layer-invalid", grid.offset_of(cell, "z"), cause, fix)


def number_areas(tiles: Mapping[int, Tile]) -> tuple[list[tuple[TileArea, bool]], dict[int, int]]:
    """Number the different sets of images that the tiles give their floors, for the renderer's tables.

    Return a list of pairs of a tile's area and whether its floor glows, with the default first, and the index
    in it for the code of each tile that sets an area. A cell's heights are in `Scene.areas`, not here.
    """
    areas = {(TileArea(), False): 0}
    numbers = {
        code: areas.setdefault((tile.area, tile.kind in FLOORS and tile.light is not None), len(areas))
        for code, tile in tiles.items()
        if tile.area and tile.kind not in SOLIDS
    }
    return list(areas), numbers
