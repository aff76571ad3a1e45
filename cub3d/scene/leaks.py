"""Check that walls close the map, and draw the path from the player to each leak."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import MAX_PER_CODE
from cub3d.scene._cells import BLANK
from cub3d.scene._fill import FloodFill
from cub3d.scene.grid import Grid
from cub3d.scene.tiles import DOOR_OF_KEY, DOORS, FILLABLE, SPAWNS

SIDES = {"above": (0, -1), "below": (0, 1), "to the left of": (-1, 0), "to the right of": (1, 0)}
CROP_WIDTH, CROP_HEIGHT = 64, 16
MAX_PATH = 100_000


class Leak(NamedTuple):
    """A floor cell with void beside it."""

    cell: int
    path: NDArray[np.int32]  # cells from here back toward the spawn; empty if a wall or a door is in between


def check_closure(grid: Grid) -> list[Leak]:
    """Report each leak, and return them all.

    A leak is an error if the player can walk straight to it. Behind a door or a wall it is only a warning,
    which says which of the two it is. So the first fill passes through doors, and only if that one leaks
    does a second stop at them.
    """
    keyless = {door for key, door in DOOR_OF_KEY.items() if not grid.codes({key})}
    doors = grid.codes(DOORS - keyless)
    fill = FloodFill(grid.cells, grid.codes(FILLABLE) + doors, grid.spawns)
    sealed, reached = fill.find_leaks(MAX_PER_CODE + 1)
    if doors and reached:
        fill = FloodFill(grid.cells, grid.codes(FILLABLE), grid.spawns)
        behind_doors = [cell for cell in reached if not len(fill.path_back(cell, 1))]
        reached = fill.find_leaks(MAX_PER_CODE + 1)[1] + behind_doors
    leaks = [Leak(cell, fill.path_back(cell, MAX_PATH)) for cell in reached + sealed]
    for leak in leaks:
        report_leak(grid, leak, is_sealed=leak.cell in sealed)
    return leaks


def report_leak(grid: Grid, leak: Leak, is_sealed: bool) -> None:
    x, y = grid.xy_of(leak.cell)
    side = next(side for side, (dx, dy) in SIDES.items() if grid.cells[y + dy + 1, x + dx + 1] == BLANK)
    source, offset = grid.source, grid.offset_of(leak.cell)
    fix = f"Make this cell a 1, or put a 1 {side} it."
    start = source.text.rfind(b"\n", 0, offset) + 1
    if b"\t" in source.text[start:offset]:
        fix += " A tab in this row runs to the next stop of 4."
    hole = f"void {side} this {'door' if grid.kind_at(leak.cell) in DOORS else 'floor'}"
    cause = f"Map is not closed: there is {hole}"
    if len(leak.path) or not grid.spawns:
        source.report("map-open", offset, cause, fix, drawing=draw_leak(grid, leak) if grid.spawns else ())
    elif source.strict:
        source.refuse_if_strict("map-open", offset, f"{cause}, beyond a wall or door", fix)
    elif is_sealed:
        cause = f"There is {hole}. The player cannot get here, so only --strict refuses it"
        source.warn("map-open", offset, cause, fix)
    else:
        source.warn(
            "map-open", offset, f"There is {hole}, and the player can reach it by opening a door", fix
        )


def crop(centre: int, size: int, span: int) -> range:
    """Return up to `span` of the numbers below `size`, as nearly centred on `centre` as they can be."""
    start = max(0, min(centre - span // 2, size - span))
    return range(start, min(size, start + span))


def draw_leak(grid: Grid, leak: Leak) -> tuple[str, ...]:
    """Return lines that show the map around a leak, with the path to it dotted in."""
    x, y = grid.xy_of(leak.cell)
    height, width = grid.shape
    columns, rows = crop(x, width, CROP_WIDTH), crop(y, height, CROP_HEIGHT)
    window = np.s_[rows.start + 1 : rows.stop + 1, columns.start + 1 : columns.stop + 1]
    cells = np.add.outer(np.array(rows) * (width + 2), columns) + width + 3
    picture = np.array([[grid.glyphs.get(code, "?") for code in row] for row in grid.cells[window].tolist()])
    # `.` and `X` can be glyphs too, so a map that uses them gets other marks.
    dot, cross = (usual if usual not in picture else spare for usual, spare in (".·", "X¤"))
    picture[np.isin(cells, leak.path) & ~np.isin(picture, list(SPAWNS))] = dot
    picture[cells == leak.cell] = cross
    title = f"  the path ({dot}) from the player to the leak ({cross})"
    if (len(columns), len(rows)) != (width, height):
        title += f", cropped to columns {columns.start + 1} to {columns.stop} and these lines"
    first = grid.source.line_of(grid.row_start(rows.start))
    return (f"{title}:", *(f"{first + i:>5} | {''.join(row)}".rstrip() for i, row in enumerate(picture)))
