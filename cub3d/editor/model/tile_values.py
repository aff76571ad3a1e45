"""What the form for a tile shows, and what changing one of its fields does."""

from cub3d.editor.model.cells import MapEdit
from cub3d.editor.model.definition import IMAGE
from cub3d.editor.model.document import GRID, EditError
from cub3d.editor.model.heights import heights_of, set_heights, with_floor_at, written
from cub3d.editor.model.links import retile
from cub3d.editor.model.painting import Surface, paint
from cub3d.editor.model.region import Point, Region
from cub3d.scene.tiles import SPAWNS
from cub3d.scene.values import AREA_NAMES, MAX_TOP, MAX_Z, VALUES, BadValueError, read_number


def typical_cell(edit: MapEdit, region: Region) -> Point:
    """Return the cell that stands for a selection: its first floor, or else its first cell."""
    floors = edit.matching(region, lambda tile: tile.is_floor)
    return (floors if floors.mask.any() else region).first()


def values_at(edit: MapEdit, point: Point) -> dict[str, str]:
    """Return each value that the cell's tile can have. The heights include the layers."""
    cell = edit.cell(point)
    glyph = edit.top_glyph(cell)
    tile, values = edit.definition(glyph), {}
    if glyph not in SPAWNS + " ":
        names = [IMAGE, *(name for name, rule in VALUES.items() if tile.kind in rule.kinds)]
        # A value that this kind cannot take shows too, so that it can be cleared.
        values = dict.fromkeys(names, "") | tile.values
    if not tile.is_solid:
        z, top = map(written, heights_of(edit, cell))
        images = dict.fromkeys(AREA_NAMES, "") | edit.ground(cell).area_values if values else {}
        values |= images | {"z": z, "top": top}
    if tile.is_floor:
        del values[IMAGE]  # It is the same as `floor`.
    return values


def set_value(edit: MapEdit, region: Region, point: Point, name: str, text: str) -> None:
    """Set a value in the region's cells that are like the one at `point`. An empty text clears it."""
    try:
        if text and name != IMAGE:
            VALUES[name].read(text, 0)
        height = read_number(text or "0", -MAX_Z, MAX_TOP) if name in ("z", "top") else 0
    except BadValueError as error:
        raise EditError(
            f"The value of {name} {error.args[0]}. An example is {VALUES[name].example}."
        ) from None
    if name == "z":
        set_heights(edit, region, lambda old: with_floor_at(height, old))
    elif name == "top":
        set_heights(edit, region, lambda old: (old[0], height if text else old[0] + 1))
    elif name in AREA_NAMES:
        paint(edit, region, Surface(name), text, on_walls=False)
    else:
        glyph = edit.top_glyph(edit.cell(point))
        definition = edit.definition(glyph).with_values({name: text})
        retile(edit, region, glyph, definition, alone=name in ("target", "say"))


def cells_like(edit: MapEdit, point: Point) -> Region:
    """Return every cell that has this one's glyph."""
    whole, code = edit.document.whole(), ord(edit.top_glyph(edit.cell(point)))
    return whole.where((edit.read(GRID, whole) == code) | (edit.read("things", whole) == code))
