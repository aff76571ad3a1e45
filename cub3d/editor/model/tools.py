"""The tools. Each turns the pointer's presses and drags, in either view, into edits.

A handler may return a sentence for the status line, or raise EditError.
"""

import functools

from cub3d.editor.model import clipboard, heights, links, painting
from cub3d.editor.model.camera import Hit
from cub3d.editor.model.cells import MapEdit
from cub3d.editor.model.definition import IMAGE
from cub3d.editor.model.document import EditError
from cub3d.editor.model.painting import Brush, Surface
from cub3d.editor.model.region import Point, Region, path, rectangle, single
from cub3d.editor.model.session import Session
from cub3d.scene.model import LAYER_STEP
from cub3d.scene.tiles import Kind


class Tool:
    """By default, a drag previews the result of `edit`, and the release commits it as one undo step."""

    name = key = about = ""
    draws = False  # whether it draws the brush
    is_mandatory = True  # whether it is of use in the mandatory format

    def __init__(self, session: Session) -> None:
        self.session = session
        self.stroke: list[Hit] = []  # what the pointer has been on since the press

    @property
    def ends(self) -> tuple[Point, Point]:
        return self.stroke[0].point, self.stroke[-1].point

    def hint(self, hit: Hit) -> str:
        """Say what a click here would do."""
        return self.about

    def can_use(self, brush: Brush) -> bool:
        return self.draws and not brush.is_spawn

    def edit(self, edit: MapEdit) -> str | None:
        """Make the change for the stroke so far."""
        return None

    def outline(self) -> Region | None:
        """Return the cells to mark during a drag."""
        return None

    def hover(self, hit: Hit) -> None:
        """The pointer has moved with no button down."""

    def drag(self, hit: Hit) -> str | None:
        """The button has gone down here, or has been dragged here."""
        self.stroke.append(hit)
        return self.session.try_out(self.edit)

    def release(self) -> str | None:
        self.stroke.clear()
        self.session.commit(self.name)
        return None

    def cancel(self) -> None:
        self.stroke.clear()
        self.session.cancel()

    def trail(self) -> Region:
        return path(*(hit.point for hit in self.stroke))

    def kind_at(self, point: Point) -> str:
        return self.session.reader().describe(point)

    def draw(self, edit: MapEdit, region: Region) -> None:
        session = self.session
        is_plain_wall = session.strict and session.brush.definition.is_solid
        painting.draw(
            edit, region, session.wall_brush if is_plain_wall else session.brush, session.wall_brush
        )


class PencilTool(Tool):
    name, key, about = "Pencil", "P", "Draw cell by cell. Floor that is drawn into void gets walls."
    draws = True

    def hint(self, hit: Hit) -> str:
        return f"Click or drag to draw: {self.session.brush.name}"

    def edit(self, edit: MapEdit) -> None:
        self.draw(edit, single(self.ends[1]) if self.session.brush.is_spawn else self.trail())


class LineTool(Tool):
    name, key, about = "Line", "L", "Draw a straight wall or corridor."
    draws = True

    def hint(self, hit: Hit) -> str:
        return f"Drag to draw a line of: {self.session.brush.name}"

    def edit(self, edit: MapEdit) -> None:
        self.draw(edit, path(*self.ends))


class RoomTool(Tool):
    name, key, about = "Room", "R", "Draw walls around floor. Rooms that overlap become one."

    def can_use(self, brush: Brush) -> bool:
        return brush.definition.kind in (Kind.WALL, Kind.FLOOR)

    def hint(self, hit: Hit) -> str:
        return f"Drag to draw a room of: {self.session.wall_brush.name}, {self.session.floor_brush.name}"

    def edit(self, edit: MapEdit) -> str:
        painting.draw_room(edit, *self.ends, self.session.floor_brush, self.session.wall_brush)
        whole = rectangle(*self.ends)
        return f"A room of {whole.width} x {whole.height}, walls included"


class FillTool(Tool):
    name, key, about = "Fill", "F", "Draw over all the connected cells that are alike."
    draws = True

    def hint(self, hit: Hit) -> str:
        return f"Click to fill this {self.kind_at(hit.point)} with: {self.session.brush.name}"

    def edit(self, edit: MapEdit) -> None:
        self.draw(edit, painting.alike_around(edit, self.ends[0]))


class PaintTool(Tool):
    name, key, about = "Paint", "B", "Put the brush's image on a wall, a floor, a ceiling or a step."

    def can_use(self, brush: Brush) -> bool:
        """The plain wall and the plain floor paint a surface's default."""
        is_plain = brush in (painting.WALL_BRUSH, painting.FLOOR_BRUSH) and not self.session.strict
        return is_plain or IMAGE in brush.definition.values

    def surface(self, edit: MapEdit, hit: Hit) -> tuple[Surface, bool]:
        """Return the surface that the pointer means, and whether that is a wall."""
        tile = edit.definition(edit.cell(hit.point).glyph)
        if tile.is_solid:
            return Surface.TILE, True
        return hit.surface or (Surface.FLOOR if tile.is_floor or tile.is_thing else Surface.TILE), False

    def hint(self, hit: Hit) -> str:
        session, image = self.session, self.session.brush.image or "its default"
        if session.strict:
            return f"Click a wall to make {image} the image of {hit.wall_key}"
        surface, _ = self.surface(session.reader(), hit)
        what = self.kind_at(hit.point) if surface is Surface.TILE else surface.value
        where = " in the selection" if session.selection and session.selection.holds(hit.point) else ""
        keys = "" if hit.surface else ". Shift: the ceiling. Ctrl: the side of a step"
        return f"Click or drag to paint the {what}{where} with {image}{keys}"

    def edit(self, edit: MapEdit) -> None:
        first, selection, image = self.stroke[0], self.session.selection, self.session.brush.image
        surface, on_walls = self.surface(edit, first)
        if not self.session.strict:
            region = selection if selection and selection.holds(first.point) else self.trail()
            painting.paint(edit, region, surface, image, on_walls)
        elif on_walls and image:
            edit.entries[first.wall_key] = image if "/" in image else f"./{image}"
        else:
            raise EditError("Choose an image, and click a wall. The Level page has the two colours.")


class EraseTool(Tool):
    name, key, about = "Erase", "X", "Take away things and doors, or else whole cells."

    def takes_things(self, edit: MapEdit, point: Point) -> bool:
        cell = edit.cell(point)
        tile = edit.definition(edit.top_glyph(cell))
        return not (tile.is_solid or tile.is_floor)

    def hint(self, hit: Hit) -> str:
        if self.takes_things(self.session.reader(), hit.point):
            return f"Click to remove this {self.kind_at(hit.point)}, or drag to remove more. The floor stays"
        return "Click or drag to turn cells into void. To open a wall, draw floor over it instead"

    def edit(self, edit: MapEdit) -> None:
        erase = painting.erase_things if self.takes_things(edit, self.ends[0]) else painting.erase_cells
        erase(edit, self.trail())


class PickTool(Tool):
    name, key, about = "Pick", "I", "Take a cell of the map as the brush."

    def hint(self, hit: Hit) -> str:
        return f"Click to take this {self.kind_at(hit.point)} as the brush"

    def edit(self, edit: MapEdit) -> None:
        self.session.choose(painting.pick(edit, self.ends[1]))


class SelectTool(Tool):
    name, key, about = "Select", "V", "Select cells, to move, copy or raise them, or to see their values."

    def moves(self, point: Point) -> Region | None:
        """Return what a drag from this cell moves: the selection, or a thing."""
        selection, edit = self.session.selection, self.session.reader()
        if selection and selection.holds(point):
            return selection
        return single(point) if edit.has_thing(edit.cell(point)) else None

    def hint(self, hit: Hit) -> str:
        drag = "move it" if self.moves(hit.point) else "select a rectangle"
        return f"Click to see the values of this {self.kind_at(hit.point)}, or drag to {drag}"

    def outline(self) -> Region | None:
        if not self.stroke:
            return None
        (x0, y0), (x1, y1) = start, end = self.ends
        moved = self.moves(start) if start != end else None
        return moved.moved(x1 - x0, y1 - y0) if moved else rectangle(start, end)

    def edit(self, edit: MapEdit) -> None:
        (x0, y0), (x1, y1) = self.ends
        if moved := self.moves((x0, y0)):
            clipboard.move(edit, moved, x1 - x0, y1 - y0)

    def release(self) -> None:
        is_refused = self.ends[0] != self.ends[1] and self.session.shown is self.session.current
        if not (is_refused and self.moves(self.ends[0])):
            self.session.selection = self.outline()
        self.stroke.clear()
        self.session.commit("Move")


class PasteTool(Tool):
    """The copied cells follow the pointer until a click puts them down."""

    name, about = "Paste", "Click to put the copy down. Esc cancels"

    def hover(self, hit: Hit) -> None:
        if clip := self.session.clip:
            corner = hit.point[0] - clip.region.width // 2, hit.point[1] - clip.region.height // 2
            self.session.selection = self.session.try_out(lambda edit: clipboard.paste(edit, clip, corner))

    def drag(self, hit: Hit) -> None:
        self.stroke.append(hit)
        self.hover(hit)


class StairsTool(Tool):
    name, key, about = "Stairs", "T", "Build steps between two heights."
    is_mandatory = False

    def hint(self, hit: Hit) -> str:
        return "Drag from one height to another. On level ground, the stairs climb the way that you drag"

    def outline(self) -> Region | None:
        return rectangle(*self.ends) if self.stroke else None

    def edit(self, edit: MapEdit) -> str:
        step = heights.build_stairs(edit, *self.ends)
        advice = ", too high to walk up. Make the stairs longer" * (step > LAYER_STEP)
        return f"Steps of {step:g}{advice}"


class LinkTool(Tool):
    name, key, about = "Link", "K", "Join a switch or another trigger to what it opens, moves or wakes."
    is_mandatory = False
    source: Point | None = None

    def hint(self, hit: Hit) -> str:
        if self.source is None:
            return "Click the switch, floor, pickup, enemy or teleport at which the link starts"
        if self.kind_at(self.source) == Kind.TELEPORT.word:
            return "Click the cell at which the player arrives"
        return "Click the door, grate, lift, enemy or exit to link, or to unlink. Esc cancels"

    def drag(self, hit: Hit) -> None:
        self.stroke.append(hit)
        if self.source is None:
            links.check_link_start(self.session.reader(), self.ends[0])
            self.source = self.ends[0]

    def release(self) -> str | None:
        source, target = self.source, self.ends[1]
        self.stroke.clear()
        if source is None or source == target:
            return None
        toggle = functools.partial(links.toggle_link, link=(source, target), selection=self.session.selection)
        exists = self.session.perform(self.name, toggle)
        self.source = None
        state = "now" if exists else "no longer"
        return f"The {self.kind_at(source)} is {state} linked to the {self.kind_at(target)}"

    def cancel(self) -> None:
        self.source = None
        super().cancel()


TOOLS = (
    SelectTool,
    PencilTool,
    LineTool,
    RoomTool,
    FillTool,
    PaintTool,
    EraseTool,
    PickTool,
    StairsTool,
    LinkTool,
)


def turn_wheel(session: Session, hit: Hit, steps: int) -> None:
    """Raise the floor under the pointer, or the ceiling if it is on that. A selection moves as one."""
    if session.strict:
        raise EditError("The mandatory format has no heights.")
    selection = session.selection
    region = selection if selection and selection.holds(hit.point) else single(hit.point)
    is_ceiling = hit.surface is Surface.CEILING
    change = heights.raise_ceiling if is_ceiling else heights.raise_floor
    label = f"{'Raise' if steps > 0 else 'Lower'} {'ceiling' if is_ceiling else 'floor'}"
    session.perform(label, lambda edit: change(edit, region, steps))
