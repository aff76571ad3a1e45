"""Raise and lower floors and ceilings. A height goes in a layer if it fits there, and else on a TILE line."""

import functools
import itertools
from collections.abc import Callable

from cub3d.editor.model.cells import Cell, MapEdit, is_spawn
from cub3d.editor.model.definition import Definition
from cub3d.editor.model.document import EditError
from cub3d.editor.model.region import SIDES, Point, Region, rectangle, single
from cub3d.scene.layers import HEIGHT_DIGITS
from cub3d.scene.model import LAYER_STEP
from cub3d.scene.tiles import SPAWNS, Kind
from cub3d.scene.values import MAX_TOP, MAX_Z, default_top

Heights = tuple[float, float]  # of the floor and of the ceiling
ROOM = 1.0  # A rising floor pushes the ceiling ahead of it, so that this much room is left.


def written(height: float) -> str:
    return f"{round(height, 6) + 0:.10g}"


def heights_on(ground: Definition, z_steps: int, top_steps: int) -> Heights:
    """Return the heights of a cell with this tile and these digits in the layers."""
    z, raised = ground.number("z", 0), z_steps * LAYER_STEP
    top = ground.number("top", default_top(z, ground.number("to", z)) + raised)
    return z + raised, top + top_steps * LAYER_STEP


def heights_of(edit: MapEdit, cell: Cell) -> Heights:
    return heights_on(edit.ground(cell), cell.z, cell.top)


def digits_for(ground: Definition, heights: Heights) -> tuple[int, int] | None:
    """Return the digits that give a cell of this tile these heights, if there are any."""
    z = round((heights[0] - heights_on(ground, 0, 0)[0]) / LAYER_STEP)
    top = round((heights[1] - heights_on(ground, z, 0)[1]) / LAYER_STEP)
    is_exact = all(abs(a - b) < 1e-6 for a, b in zip(heights_on(ground, z, top), heights, strict=True))
    return (z, top) if is_exact and 0 <= z < len(HEIGHT_DIGITS) and 0 <= top < len(HEIGHT_DIGITS) else None


def with_area(edit: MapEdit, cell: Cell, values: dict[str, str]) -> Definition:
    """Return the cell's tile with other heights or images. What it took from the nearest floor is kept."""
    own = edit.definition(cell.glyph)
    result = own.with_area(values if own.sets_area else edit.ground(cell).area_values | values)
    return result if result.sets_area else result.with_values({"z": "0"})


def with_heights(edit: MapEdit, cell: Cell, heights: Heights) -> Cell:
    """Return the cell with these heights, and all else as it is."""
    (z, top), own = heights, edit.definition(cell.glyph)
    if not (-MAX_Z <= z <= MAX_Z and z < top <= MAX_TOP):
        raise EditError(
            f"A floor is from {-MAX_Z} to {MAX_Z}, and its ceiling is above it, at most {MAX_TOP}."
        )
    if own.kind is Kind.LIFT:
        to = own.number("to", 0) + cell.z * LAYER_STEP
        if z == to or top <= to:
            raise EditError(
                f"This lift goes to {to:g}. It must start at another height, and have its ceiling above both."
            )
    glyphs = [cell.glyph]
    if own.is_floor and not edit.is_tag(cell.glyph):
        # The author's own tiles come first, so that raising a floor and lowering it leaves no trace.
        glyphs += edit.glyphs_like(own, "z", "top")
        glyphs.sort(key=lambda glyph: glyph in edit.added)
    for glyph in glyphs if own.kind is not Kind.LIFT else []:
        if digits := digits_for(edit.ground(cell._replace(glyph=glyph)), heights):
            return cell._replace(glyph=glyph, z=digits[0], top=digits[1])
    if is_spawn(cell):
        return cell  # It has no TILE line, and follows the floor around it.
    if edit.is_tag(cell.glyph):
        z, top = z - cell.z * LAYER_STEP, top - cell.top * LAYER_STEP
    else:
        cell = cell._replace(z=0, top=0)
    is_default = top == default_top(z, own.number("to", z)) and not cell.z
    values = {"z": written(z) if z else "", "top": "" if is_default else written(top)}
    return cell._replace(glyph=edit.variant(cell.glyph, with_area(edit, cell, values)))


def set_heights(edit: MapEdit, region: Region, wanted: Callable[[Heights], Heights]) -> None:
    """Give each open cell of the region the heights that `wanted` makes of its own."""
    region = edit.matching(region, lambda tile: not tile.is_solid)
    if not region.mask.any():
        raise EditError("Only open ground has a height. A wall is as high as the ceiling beside it.")
    spawns = {point: edit.cell(point) for point in edit.find(SPAWNS) if region.holds(point)}
    edit.change(region, lambda cell: with_heights(edit, cell, wanted(heights_of(edit, cell))))
    # The spawn takes its heights from a neighbour's tile, which this edit may have replaced.
    for (x, y), old in spawns.items():
        around = [edit.cell((x + dx, y + dy)).glyph for dx, dy in SIDES]
        if floors := [glyph for glyph in around if edit.definition(glyph).kind is Kind.FLOOR]:
            start = old._replace(z=0, top=0, floor=max(floors, key=floors.count))
            put(edit, (x, y), with_heights(edit, start, wanted(heights_of(edit, old))))


def put(edit: MapEdit, point: Point, cell: Cell) -> None:
    edit.change(single(point), lambda _: cell)


def with_floor_at(new_z: float, heights: Heights) -> Heights:
    z, top = heights
    return new_z, max(top, new_z + min(ROOM, top - z))


def raise_floor(edit: MapEdit, region: Region, steps: int) -> None:
    set_heights(edit, region, lambda old: with_floor_at(old[0] + steps * LAYER_STEP, old))


def raise_ceiling(edit: MapEdit, region: Region, steps: int) -> None:
    """The ceiling stops one step above the floor."""
    set_heights(
        edit, region, lambda old: (old[0], max(old[1] + steps * LAYER_STEP, min(old[1], old[0] + LAYER_STEP)))
    )


def build_stairs(edit: MapEdit, start: Point, end: Point) -> float:
    """Fill the rectangle with even steps from one cell's height to the other's, and return the largest step.

    If the two are level, the stairs climb by one step for each cell.
    """
    ends = edit.cell(start), edit.cell(end)
    if any(edit.definition(cell.glyph).is_solid for cell in ends):
        raise EditError("Stairs start and end on open ground.")
    (first, first_top), (last, last_top) = (heights_of(edit, cell) for cell in ends)
    axis = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
    count = abs(end[axis] - start[axis])
    rise = (last - first) or count * LAYER_STEP
    floors = [
        first + round(rise * step / count / LAYER_STEP + 1e-9) * LAYER_STEP for step in range(count)
    ] + [first + rise]

    def step_heights(z: float, old: Heights) -> Heights:
        return z, max(old[1], z + ROOM, min(first_top, last_top))

    for step, z in enumerate(floors):
        at = start[axis] + (step if end[axis] > start[axis] else -step)
        row = rectangle((start[0], at), (end[0], at)) if axis else rectangle((at, start[1]), (at, end[1]))
        if edit.matching(row, lambda tile: not tile.is_solid).mask.any():
            set_heights(edit, row, functools.partial(step_heights, z))
    return max((abs(b - a) for a, b in itertools.pairwise(floors)), default=0.0)
