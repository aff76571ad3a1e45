"""Copy, paste, move and flip a part of the map."""

from typing import NamedTuple

import numpy as np

from cub3d.editor.model.cells import Cell, MapEdit, is_spawn
from cub3d.editor.model.definition import FLOOR, VOID, Definition
from cub3d.editor.model.document import GRID, PLANES, EditError
from cub3d.editor.model.heights import put
from cub3d.editor.model.painting import bare, ground_near, place_spawn, place_things
from cub3d.editor.model.region import Point, Region, single
from cub3d.editor.model.text_edit import NOTHING, Characters
from cub3d.scene.tiles import SPAWNS

GLYPH_PLANES = [PLANES.index(GRID), PLANES.index("things")]
MIRRORED = ({"north": "south", "south": "north"}, {"west": "east", "east": "west"})  # by the array's axis


class Clip(NamedTuple):
    """Copied cells, and what their glyphs meant at the time. Void is not copied."""

    region: Region
    planes: Characters
    definitions: dict[str, Definition]
    spawn_floor: str  # what a pasted copy has in place of a second spawn


def copy(edit: MapEdit, region: Region) -> Clip:
    region = edit.matching(region, lambda tile: tile is not VOID)
    if not region.mask.any():
        raise EditError("There is only void in the selection.")
    planes = np.stack([edit.read(plane, region) for plane in PLANES])
    floor = next((edit.cell(point).floor for point in edit.find(SPAWNS) if region.holds(point)), "0")
    glyphs = {floor, *map(chr, np.flatnonzero(np.bincount(planes[GLYPH_PLANES][:, region.mask].ravel())))}
    return Clip(region, planes, {g: tile for g, tile in edit.definitions.items() if g in glyphs}, floor)


def paste(edit: MapEdit, clip: Clip, corner: Point) -> Region:
    """Paste with the top left corner here, and return the pasted cells. The map keeps its one spawn."""
    region, planes = Region(*corner, clip.region.mask), clip.planes.copy()
    renamed = {
        glyph: edit.new_glyph(definition, glyph)
        for glyph, definition in clip.definitions.items()
        if edit.definitions.get(glyph) != definition
    }
    for glyph in renamed.values():
        targets = edit.targets(glyph).translate(str.maketrans(renamed))
        edit.definitions[glyph] = edit.definitions[glyph].with_values({"target": targets})
    spawns = {point: edit.cell(point) for point in edit.find(SPAWNS)}
    if spawns:
        renamed |= dict.fromkeys(SPAWNS, renamed.get(clip.spawn_floor, clip.spawn_floor))
    for copied, pasted in renamed.items():
        for index in GLYPH_PLANES:
            planes[index][clip.planes[index] == ord(copied)] = ord(pasted)
    for plane, new in zip(PLANES, planes, strict=True):
        if plane != GRID:  # Blanks and dots mean the same, so neither needs to replace the other.
            old, nothing = edit.read(plane, region), list(map(ord, NOTHING))
            new = np.where(np.isin(new, nothing), np.where(np.isin(old, nothing), old, ord(".")), new)
        edit.write(plane, region, new)
    for point, cell in spawns.items():
        if region.holds(point):
            under = edit.cell(point)
            is_open = not edit.definition(under.glyph).is_solid
            put(edit, point, under._replace(glyph=cell.glyph, thing="") if is_open else cell)
    return region


def clear(edit: MapEdit, region: Region) -> None:
    """Take the cells away. Inside a room they leave its floor behind, and elsewhere void."""
    left = Cell()
    if not edit.void_in(region.border()).mask.any():
        near = ground_near(edit, region.border(diagonal=False))
        left = near._replace(glyph=edit.glyph_for(FLOOR.with_area(edit.ground(near).area_values)))
    edit.change(region, lambda _: left)


def delete(edit: MapEdit, region: Region) -> None:
    """Like `clear`, but a single cell loses only its thing, if it has one."""
    cell = edit.cell(region.first())
    if region.mask.size == 1 and edit.has_thing(cell):
        put(edit, region.first(), bare(edit, cell))
    else:
        clear(edit, region)


def move(edit: MapEdit, region: Region, dx: int, dy: int) -> None:
    """Move the cells. If the region is one cell with a thing or the spawn, leave its floor behind."""
    if not (dx or dy):
        return
    cell, moved = edit.cell(region.first()), region.moved(dx, dy)
    if region.mask.size > 1 or not edit.has_thing(cell):
        clip = copy(edit, region)
        clear(edit, region)
        paste(edit, clip, (moved.left, moved.top))
    elif is_spawn(cell):
        place_spawn(edit, moved.first(), cell.glyph)
    elif is_spawn(edit.cell(moved.first())):
        raise EditError("The player stands there.")
    else:
        delete(edit, region)
        place_things(edit, single(moved.first()), edit.top_glyph(cell))


def flip(edit: MapEdit, region: Region, axis: int) -> None:
    """Mirror the cells, and the way that the player and enemies face. Axis 0 swaps north and south."""
    clip, directions = copy(edit, region), MIRRORED[axis]
    mask = np.flip(clip.region.mask, axis)
    edit.change(region, lambda _: Cell())
    clip = clip._replace(region=region._replace(mask=mask), planes=np.flip(clip.planes, axis + 1))
    initials = {old[0].upper(): new[0].upper() for old, new in directions.items()}

    def turned(glyph: str) -> str:
        tile = edit.definition(glyph)
        values = {name: directions.get(tile.values.get(name, "")) for name in ("face", "patrol")}
        return edit.variant(glyph, tile.with_values({name: text for name, text in values.items() if text}))

    def mirrored(cell: Cell) -> Cell:
        thing = cell.thing and turned(cell.thing)
        return cell._replace(glyph=initials.get(cell.glyph) or turned(cell.glyph), thing=thing)

    edit.change(paste(edit, clip, (region.left, region.top)), mirrored)
