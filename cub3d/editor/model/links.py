"""Join a switch or another trigger to what it moves.

`target=` means every cell of a glyph, so each end of a link needs a glyph that no unrelated cell has.
"""

from cub3d.editor.model.cells import Cell, MapEdit, is_spawn
from cub3d.editor.model.definition import Definition
from cub3d.editor.model.document import GRID, EditError
from cub3d.editor.model.painting import bare
from cub3d.editor.model.region import Point, Region, connected, single
from cub3d.scene.tiles import CAN_FIRE, CAN_RESPOND, WALKABLE, Kind


def check_link_start(edit: MapEdit, point: Point) -> None:
    kind = edit.definition(edit.top_glyph(edit.cell(point))).kind
    if kind not in CAN_FIRE and kind is not Kind.TELEPORT:
        raise EditError("A link starts at a switch, a floor, a pickup, an enemy or a teleport.")


def retile(edit: MapEdit, region: Region, old: str, definition: Definition, alone: bool) -> str:
    """Give the region's cells of the glyph `old` another definition, and return their glyph.

    With `alone`, no other cell may have that glyph. The cells of a tag all change together.
    """
    inside = sum(int((edit.read(plane, region)[region.mask] == ord(old)).sum()) for plane in (GRID, "things"))
    if old not in "01" and (edit.is_tag(old) or inside == edit.count(old)):
        edit.definitions[old] = definition
        return old
    new = edit.new_glyph(definition) if alone else edit.glyph_for(definition)

    def retiled(cell: Cell) -> Cell:
        if cell.thing == old:
            return cell._replace(thing=new)
        return cell._replace(glyph=new) if cell.glyph == old else cell

    edit.change(region, retiled)
    return new


def own_glyph(edit: MapEdit, point: Point, glyph: str, selection: Region | None) -> str:
    """Give the cell a glyph of its own, and return it.

    Cells of the same glyph get it too if they are selected with it, or are part of the same door or lift.
    """
    tile, cells = edit.definition(glyph), single(point)
    if selection and selection.holds(point):
        cells = selection
    elif not tile.is_thing and tile.kind is not Kind.FLOOR:
        whole = edit.document.whole()
        cells = connected(whole.where(edit.read(GRID, whole) == ord(glyph)), point).cropped()
    return retile(edit, cells, glyph, tile, alone=True)


def arrival_glyph(edit: MapEdit, point: Point) -> str:
    """Return a glyph that only this cell has, as a teleport needs."""
    cell = edit.cell(point)
    if is_spawn(cell) or edit.definition(edit.top_glyph(cell)).kind not in WALKABLE:
        raise EditError("A teleport leads to open floor, and not to the player's own cell.")
    if not edit.definition(cell.glyph).is_floor:
        edit.change(single(point), lambda old: bare(edit, old)._replace(thing=old.glyph))
    glyph = edit.cell(point).glyph
    if edit.is_tag(glyph) and edit.count(glyph) > 1:
        raise EditError("A teleport leads to one cell, and this one acts together with others.")
    return own_glyph(edit, point, glyph, single(point))


def toggle_link(edit: MapEdit, link: tuple[Point, Point], selection: Region | None = None) -> bool:
    """Make the link, or remove it if it exists. Return whether it exists now."""
    source, target = (edit.top_glyph(edit.cell(point)) for point in link)
    is_teleport, kind = edit.definition(source).kind is Kind.TELEPORT, edit.definition(target).kind
    targets, exists = edit.targets(source), target in edit.targets(source)
    check_link_start(edit, link[0])
    if not is_teleport and kind not in CAN_RESPOND:
        raise EditError(
            f"This {kind.word} cannot be a target. Choose a door, a grate, a lift, an enemy or an exit."
        )
    if exists:
        targets = targets.replace(target, "")
    elif is_teleport:
        targets = arrival_glyph(edit, link[1])
    else:
        targets += own_glyph(edit, link[1], target, selection)
    source = own_glyph(edit, link[0], edit.top_glyph(edit.cell(link[0])), selection)
    edit.definitions[source] = edit.definition(source).with_values({"target": targets})
    return not exists
