"""What the widgets share: the session, the tool, the camera and the pointer. It tells them when to redraw."""

import contextlib
from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from cub3d.editor.model import tools
from cub3d.editor.model.camera import FlyingCamera, Hit
from cub3d.editor.model.document import EditError
from cub3d.editor.model.painting import Brush
from cub3d.editor.model.preview import Preview, Problem
from cub3d.editor.model.region import Region
from cub3d.editor.model.session import Session


class Workspace(QObject):
    committed = Signal()  # an edit, an undo or a reload has replaced `session.current`
    redrawn = Signal()  # something that the views show has changed
    selected = Signal()
    tool_changed = Signal()  # the tool or the brush has changed
    said = Signal(str, bool)  # a sentence for the status line, and whether it is a refusal

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.camera = session, FlyingCamera()
        self.tool: tools.Tool = tools.PencilTool(session)
        self.hover: Hit | None = None
        self.problems: list[Problem] = []
        self._announced: Preview = session.current
        session.on_change = self._changed
        self.go_to_spawn()

    @property
    def outline(self) -> Region | None:
        return self.tool.outline() or self.session.selection

    @property
    def has_errors(self) -> bool:
        return any(problem.diagnostic.severity == "error" for problem in self.problems)

    @contextlib.contextmanager
    def refusals(self) -> Iterator[None]:
        """Show why an edit in the block could not be made."""
        try:
            yield
        except EditError as error:
            self.said.emit(str(error), True)

    def say(self, sentence: str | None) -> None:
        if sentence:
            self.said.emit(sentence, False)

    def use_tool(self, tool: type[tools.Tool]) -> None:
        self.cancel()
        self.tool = tool(self.session)
        self.tool_changed.emit()
        self.point_at(self.hover)

    def use_brush(self, brush: Brush) -> None:
        """Choose a brush, and switch to the pencil if the current tool cannot use it."""
        self.session.choose(brush)
        if self.session.strict and brush.image:
            self.use_tool(tools.PaintTool)
        elif not self.tool.can_use(brush):
            self.use_tool(tools.PencilTool)
        self.tool_changed.emit()

    def select(self, region: Region | None) -> None:
        self.session.selection = region
        self.selected.emit()
        self.redrawn.emit()

    def cancel(self) -> None:
        """Drop a drag, a link or a paste that is under way."""
        self.tool.cancel()
        if isinstance(self.tool, tools.PasteTool):
            self.session.selection, self.tool = None, tools.SelectTool(self.session)
            self.tool_changed.emit()
        self.redrawn.emit()

    def go_to_spawn(self) -> None:
        preview = self.session.current
        if preview.scene:
            (left, top), spawn = preview.document.origin, preview.scene.spawn
            self.camera.angle, self.camera.pitch = spawn.angle, -0.12
            self.camera.stand_at(preview, left + spawn.x, top + spawn.y)
            self.redrawn.emit()

    # The pointer, from either view

    def point_at(self, hit: Hit | None) -> None:
        """The pointer has moved. During a drag, only a new cell counts."""
        is_new_cell = hit is not None and (self.hover is None or hit.point != self.hover.point)
        self.hover = hit
        with self.refusals():
            if hit and self.tool.stroke:
                self.say(self.tool.drag(hit) if is_new_cell else None)
            elif hit:
                self.tool.hover(hit)
                self.say(self.tool.hint(hit))
        self.redrawn.emit()

    def press(self, hit: Hit) -> None:
        self.hover = hit
        with self.refusals():
            self.say(self.tool.drag(hit))
        self.redrawn.emit()

    def release(self) -> None:
        if not self.tool.stroke:
            return
        tool, brush = self.tool, self.session.brush
        with self.refusals():
            self.say(tool.release())
        if isinstance(tool, tools.PasteTool):
            self.tool = tools.SelectTool(self.session)
            self.tool_changed.emit()
        elif isinstance(tool, tools.PickTool):
            self.use_brush(brush)
        elif isinstance(tool, tools.SelectTool):
            self.selected.emit()
        self.redrawn.emit()

    def turn_wheel(self, hit: Hit, steps: int) -> None:
        if not self.tool.stroke and not isinstance(self.tool, tools.PasteTool):
            with self.refusals():
                tools.turn_wheel(self.session, hit, steps)

    def _changed(self) -> None:
        if self._announced is not self.session.current:
            self._announced = self.session.current
            self.committed.emit()
        self.redrawn.emit()
