"""Draw walls, floors and things, erase them, and paint their surfaces."""

import enum
import functools
from typing import NamedTuple

import numpy as np

from cub3d.editor.model.cells import SPAWN, Cell, MapEdit, is_spawn
from cub3d.editor.model.definition import FLOOR, IMAGE, VOID, WALL, Definition
from cub3d.editor.model.document import GRID, EditError
from cub3d.editor.model.heights import heights_of, put, with_area, with_heights, written
from cub3d.editor.model.region import Point, Region, connected, rectangle, single
from cub3d.scene.tiles import SPAWNS, Kind
from cub3d.scene.values import default_top


class Surface(enum.Enum):
    """What the pointer is on. Each value is the name that a TILE line uses for that surface's image."""

    TILE = IMAGE  # a wall, a door or a sprite
    FLOOR = "floor"
    CEILING = "ceiling"
    SIDE = "side"


class Brush(NamedTuple):
    """What the tools draw. A brush with a `cell` was picked from the map, and draws exactly that cell."""

    name: str
    definition: Definition
    cell: Cell | None = None

    @property
    def is_spawn(self) -> bool:
        return self.definition is SPAWN

    @property
    def image(self) -> str:
        """The image that it paints on a surface, or "" for the surface's default."""
        return self.definition.values.get(IMAGE) or self.definition.kind.image or ""


WALL_BRUSH, FLOOR_BRUSH = Brush("wall", WALL), Brush("floor", FLOOR)


def spawn_brush(glyph: str) -> Brush:
    return Brush("player", SPAWN, Cell(glyph))


def pick(edit: MapEdit, point: Point) -> Brush:
    cell = edit.cell(point)
    if cell.glyph == " ":
        raise EditError("There is nothing here to pick.")
    glyph = edit.top_glyph(cell)
    if glyph in SPAWNS:
        return spawn_brush(glyph)
    definition = edit.definition(glyph)
    steps = (cell.z, cell.top) if definition.is_floor else (0, 0)
    return Brush(f"{definition.kind.word} {glyph}", definition, Cell(glyph, *steps))


def draw(edit: MapEdit, region: Region, brush: Brush, wall: Brush = WALL_BRUSH) -> None:
    """Draw the brush in the region. Where open ground would touch void, a `wall` closes the map."""
    if brush.is_spawn:
        place_spawn(edit, region.first(), brush.cell.glyph if brush.cell else "N")
    elif brush.definition.is_thing:
        place_things(edit, region, glyph_of(edit, brush))
    elif brush.definition.is_solid:
        glyph = glyph_of(edit, brush)
        edit.change(region, lambda cell: cell if is_spawn(cell) else Cell(glyph))
    else:
        draw_open(edit, region, brush)
        draw(edit, edit.void_in(region.border()), wall)


def glyph_of(edit: MapEdit, brush: Brush) -> str:
    if brush.cell and edit.definition(brush.cell.glyph) == brush.definition:
        return brush.cell.glyph
    return edit.glyph_for(brush.definition)


def open_ground(edit: MapEdit, region: Region) -> Region:
    return edit.matching(region, lambda tile: tile.is_floor or tile.is_thing)


def ground_near(edit: MapEdit, region: Region) -> Cell:
    """Return an open cell in or beside the region, whose heights new ground can continue."""
    for near in region, region.border(diagonal=False):
        if (ground := open_ground(edit, near)).mask.any():
            return edit.cell(ground.first())._replace(thing="")
    return Cell("0")


def draw_open(edit: MapEdit, region: Region, brush: Brush) -> None:
    """Draw floor or a door. It keeps the heights and the ceiling of the ground that it replaces or joins."""
    near, tile = functools.cache(lambda: ground_near(edit, region)), brush.definition
    exact = brush.cell and brush.cell._replace(glyph=glyph_of(edit, brush))
    if tile.kind is Kind.LIFT and not exact:
        exact = lift_cell(edit, region, near(), tile)

    def drawn(cell: Cell) -> Cell:
        old = edit.definition(cell.glyph)
        if is_spawn(cell):
            return cell
        under = near() if old.is_solid else cell
        if not tile.is_floor:
            return Cell(glyph_of(edit, brush), under.z, under.top)
        thing = edit.top_glyph(cell) if edit.has_thing(cell) else ""
        if exact:
            return exact._replace(thing=thing)
        if edit.ground(under).kind is Kind.LIFT:  # A lift's default ceiling is higher than a floor's.
            level = with_heights(edit, Cell(edit.glyph_for(tile)), heights_of(edit, under))
            return level._replace(thing=thing)
        kept = {name: text for name, text in edit.ground(under).area_values.items() if name != "floor"}
        return Cell(edit.glyph_for(tile.with_values(kept | tile.values)), under.z, under.top, thing)

    edit.change(region, drawn)


def lift_cell(edit: MapEdit, region: Region, near: Cell, tile: Definition) -> Cell:
    """Extend a lift beside the region, or else make one that goes to the most different floor beside it."""
    border = region.border(diagonal=False)
    if (lifts := edit.matching(border, lambda each: each.kind is Kind.LIFT)).mask.any():
        return edit.cell(lifts.first())
    z, top = heights_of(edit, near)
    floors = {z}

    def note_height(cell: Cell) -> Cell:
        floors.add(heights_of(edit, cell)[0])
        return cell

    edit.change(open_ground(edit, border), note_height)
    to = max(floors, key=lambda floor: abs(floor - z)) if len(floors) > 1 else z + 1
    values = {
        "z": written(z) if z else "",
        "to": written(to),
        "top": written(top) if top > default_top(z, to) else "",
        "ceiling": edit.ground(near).values.get("ceiling", ""),
    }
    return Cell(edit.new_glyph(tile.with_values(values | tile.values)))


def bare(edit: MapEdit, cell: Cell) -> Cell:
    """Return the floor that is left when the cell's thing, spawn or door is taken away."""
    own = edit.definition(cell.glyph)
    if own.is_solid or own.is_floor:
        return cell._replace(thing="")
    glyph = cell.floor
    if own.sets_area or edit.definition(glyph).kind is not Kind.FLOOR:
        glyph = edit.glyph_for(FLOOR.with_area(edit.ground(cell).area_values))
    return cell._replace(glyph=glyph, thing="")


def place_things(edit: MapEdit, region: Region, glyph: str) -> None:
    """Stand a thing on each open cell. It goes in the grid if all floor is `0`, and else in a layer."""
    ground = open_ground(edit, region)
    if not ground.mask.any():
        raise EditError("A thing needs open floor to stand on.")
    is_plain = "things" not in edit.rows and not edit.definition(glyph).sets_area
    is_plain &= all(not edit.definition(each).sets_area for each in edit.definitions if edit.is_used(each))

    def placed(cell: Cell) -> Cell:
        if is_spawn(cell):
            return cell
        return cell._replace(glyph=glyph) if is_plain else bare(edit, cell)._replace(thing=glyph)

    edit.change(ground, placed)


def place_spawn(edit: MapEdit, point: Point, glyph: str) -> None:
    if not open_ground(edit, single(point)).mask.any():
        raise EditError("The player needs open floor to stand on.")
    for old in list(edit.find(SPAWNS)):
        edit.change(single(old), lambda cell: bare(edit, cell))
    put(edit, point, edit.cell(point)._replace(glyph=glyph, thing=""))


def draw_room(edit: MapEdit, one: Point, other: Point, floor: Brush, wall: Brush) -> None:
    """Draw walls around floor. Open ground under the walls stays open, so rooms that overlap become one."""
    whole = rectangle(one, other)
    inside = np.zeros_like(whole.mask)
    inside[1:-1, 1:-1] = True
    draw(edit, edit.matching(whole.where(~inside), lambda tile: tile.kind in (Kind.VOID, Kind.WALL)), wall)
    if inside.any():
        draw(edit, whole.where(inside), floor, wall)


def alike_around(edit: MapEdit, point: Point) -> Region:
    """Return the connected cells that have this one's glyph and heights. Things on them do not count."""
    whole, cell = edit.document.whole(), edit.cell(point)
    tile = edit.definition(cell.glyph)
    alike = edit.read(GRID, whole) == ord(cell.glyph)
    if tile.is_floor:
        alike |= edit.matching(whole, lambda each: each.is_thing and not each.sets_area).mask
        for plane in {"z", "top"} & edit.rows.keys():
            digits, own = edit.read(plane, whole), edit.read(plane, single(point))[0, 0]
            alike &= digits == own if own > ord("0") else digits <= ord("0")
    region = connected(whole.where(alike), point) if whole.holds(point) else None
    if region is None or (tile is VOID and (region.mask[[0, -1]].any() or region.mask[:, [0, -1]].any())):
        raise EditError("This void is not enclosed. Close it with walls, and then fill it.")
    return region.cropped()


def erase_things(edit: MapEdit, region: Region) -> None:
    edit.change(region, lambda cell: cell if is_spawn(cell) else bare(edit, cell))


def erase_cells(edit: MapEdit, region: Region) -> None:
    edit.change(region, lambda cell: cell if is_spawn(cell) else Cell())


def paint(edit: MapEdit, region: Region, surface: Surface, image: str, on_walls: bool) -> None:
    """Change the image of one surface in each cell. An empty `image` brings the default back.

    For Surface.TILE, `on_walls` chooses between the walls and the doors and sprites.
    """

    def painted(cell: Cell) -> Cell:
        own = edit.definition(cell.glyph)
        if surface is Surface.TILE:
            glyph = edit.top_glyph(cell)
            tile = edit.definition(glyph)
            if tile.is_floor or tile is VOID or tile is SPAWN or tile.is_solid != on_walls:
                return cell
            new = edit.variant(glyph, tile.with_values({IMAGE: image, "frames": "", "clear": ""}))
            return cell._replace(glyph=new) if glyph == cell.glyph else cell._replace(thing=new)
        if own.is_solid or is_spawn(cell):
            return cell
        if own.is_thing:  # It moves to the layer, so that its own tile need not change.
            cell = bare(edit, cell)._replace(thing=cell.glyph)
        return cell._replace(glyph=edit.variant(cell.glyph, with_area(edit, cell, {surface.value: image})))

    edit.change(region, painted)
