"""The menus and the toolbar, and what each of their entries does."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from cub3d.editor.model import clipboard, tools
from cub3d.editor.model.camera import Hit
from cub3d.editor.model.cells import MapEdit
from cub3d.editor.model.document import EditError
from cub3d.editor.model.painting import Surface
from cub3d.editor.model.raw_text import plain_text
from cub3d.editor.model.region import Region
from cub3d.editor.qt import icons
from cub3d.editor.qt.dialogs import TextDialog
from cub3d.editor.qt.jobs import ChildProcess
from cub3d.editor.qt.map_view import MapView
from cub3d.editor.qt.saving import FileActions
from cub3d.editor.qt.workspace import Workspace


class Commands:
    """`before` runs ahead of every command. `actions` holds each by its name."""

    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        saving: FileActions,
        map_view: MapView,
        before: Callable[[], None],
    ) -> None:
        self._window, self._workspace, self._session = window, workspace, workspace.session
        self._before = before
        self.actions: dict[str, QAction] = {}
        self.game = ChildProcess("play", self._game_ended)
        file, edit, tool_menu, view = map(window.menuBar().addMenu, ("&File", "&Edit", "&Tools", "&View"))
        add = self._add
        add(file, "Save", "Ctrl+S", saving.save)
        add(file, "Save as\u2026", "Ctrl+Shift+S", saving.save_as)
        add(file, "Play from here", "F5", self._play, "Play the unsaved map from where the camera is.")
        add(file, "Play from the start", "Shift+F5", functools.partial(self._play, from_camera=False))
        add(file, "Quit", "Ctrl+Q", window.close)
        add(edit, "Undo", "Ctrl+Z", self._session.undo)
        add(edit, "Redo", "Ctrl+Shift+Z; Ctrl+Y", self._session.redo)
        edit.addSeparator()
        add(edit, "Cut", "Ctrl+X", self._cut)
        add(edit, "Copy", "Ctrl+C", self._copy)
        add(edit, "Paste", "Ctrl+V", self._paste)
        add(edit, "Delete", "Del", lambda: self._change_selection("Delete", clipboard.delete))
        add(edit, "Flip west to east", "H", functools.partial(self._flip, 1))
        add(edit, "Flip north to south", "Shift+H", functools.partial(self._flip, 0))
        add(edit, "Select all", "Ctrl+A", lambda: workspace.select(self._session.document.whole()))
        add(edit, "Cancel, or select nothing", "Esc", lambda: workspace.select(None))
        edit.addSeparator()
        if not self._session.strict:
            add(edit, "Raise floor", "]", functools.partial(self._raise, Surface.FLOOR, 1))
            add(edit, "Lower floor", "[", functools.partial(self._raise, Surface.FLOOR, -1))
            add(edit, "Raise ceiling", "}", functools.partial(self._raise, Surface.CEILING, 1))
            add(edit, "Lower ceiling", "{", functools.partial(self._raise, Surface.CEILING, -1))
            edit.addSeparator()
        add(edit, "Edit as text\u2026", "Ctrl+T", self.edit_text)
        add(edit, "Convert to plain UTF-8 with LF", "", self._convert)
        self._tools = QActionGroup(window)
        for tool in (tool for tool in tools.TOOLS if tool.is_mandatory or not self._session.strict):
            add(tool_menu, tool.name, tool.key, functools.partial(workspace.use_tool, tool), tool.about)
            self._tools.addAction(self.actions[tool.name]).setCheckable(True)
        add(view, "Zoom in", "+; =", functools.partial(map_view.zoom, 1))
        add(view, "Zoom out", "-", functools.partial(map_view.zoom, -1))
        add(view, "Show the whole map", "Home", map_view.fit)
        add(view, "Camera to the pointer", "G", self._go_to_pointer)
        add(view, "Camera to the player", "Shift+G", workspace.go_to_spawn)
        self._add_toolbar()
        workspace.tool_changed.connect(self._show_state)
        workspace.committed.connect(self._show_state)
        self._show_state()

    def edit_text(self, line: int = 1, column: int = 1) -> None:
        dialog = TextDialog(self._window, self._session.document, line, column)
        if dialog.exec():
            self._session.replace(dialog.edited(), "Edit as text")
        dialog.deleteLater()

    def _add(self, menu: QMenu, name: str, keys: str, command: Callable[[], object], about: str = "") -> None:
        def run() -> None:
            self._before()
            if menu.title() != "&View":
                self._workspace.cancel()
            with self._workspace.refusals():
                command()

        self.actions[name] = action = menu.addAction(name)
        action.setShortcuts(QKeySequence.listFromString(keys))
        action.setToolTip(f"<b>{name}</b> ({keys.partition(';')[0]})<br>{about}".removesuffix("<br>"))
        action.triggered.connect(run)

    def _add_toolbar(self) -> None:
        bar = self._window.addToolBar("Tools")
        bar.setMovable(False)
        bar.toggleViewAction().setVisible(False)
        bar.setIconSize(QSize(18, 18))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for names in (
            ["Save", "Undo", "Redo"],
            [each.text() for each in self._tools.actions()],
            ["Play from here"],
        ):
            for name in names:
                self.actions[name].setIcon(icons.icon(name, bar.palette().windowText().color()))
                self.actions[name].setIconText(name)
                bar.addAction(self.actions[name])
            bar.addSeparator()

    def _show_state(self) -> None:
        history = self._session.history
        for name, versions in ("Undo", history.done[1:]), ("Redo", history.undone):
            self.actions[name].setEnabled(bool(versions))
            self.actions[name].setText(f"{name}: {versions[-1].label}" if versions else name)
        tool = self._workspace.tool
        checked = tools.SelectTool if isinstance(tool, tools.PasteTool) else tool
        self.actions[checked.name].setChecked(True)

    def _selection(self) -> Region:
        if not self._session.selection:
            raise EditError("Select some cells first, with the Select tool (V).")
        return self._session.selection

    def _change_selection(self, label: str, change: Callable[[MapEdit, Region], None]) -> None:
        self._session.perform(label, lambda edit: change(edit, self._selection()))

    def _copy(self) -> None:
        self._session.clip = clipboard.copy(self._session.reader(), self._selection())
        self._workspace.say("Copied. Ctrl+V pastes")

    def _cut(self) -> None:
        def cut(edit: MapEdit, region: Region) -> None:
            edit.keeps_links = True  # The targets come back with the paste.
            clipboard.delete(edit, region)

        self._copy()
        self._change_selection("Cut", cut)

    def _paste(self) -> None:
        if not self._session.clip:
            raise EditError("Nothing has been copied yet.")
        self._workspace.use_tool(tools.PasteTool)

    def _flip(self, axis: int) -> None:
        self._change_selection("Flip", lambda edit, region: clipboard.flip(edit, region, axis))

    def _raise(self, surface: Surface, steps: int) -> None:
        hover = self._workspace.hover
        point = hover.point if hover and not self._session.selection else self._selection().first()
        tools.turn_wheel(self._session, Hit(point, surface), steps)

    def _convert(self) -> None:
        self._session.replace(plain_text(self._session.document), "Convert to plain text")

    def _go_to_pointer(self) -> None:
        if not (hover := self._workspace.hover):
            raise EditError("Point at a cell first.")
        self._workspace.camera.stand_at(self._session.current, hover.point[0] + 0.5, hover.point[1] + 0.5)
        self._workspace.redrawn.emit()

    def _play(self, from_camera: bool = True) -> None:
        if self._workspace.has_errors:
            raise EditError("A map with errors cannot be played. Click one below to go there.")
        pose = self._workspace.camera.pose(self._session.current)
        self.game.start(self._session, *map(str, pose if from_camera else ()))
        self._workspace.say("Playing. Esc ends the game. Nothing is saved")

    def _game_ended(self, _: bytes, failure: str) -> None:
        self._workspace.said.emit(
            f"The game failed: {failure}" if failure else "The game has ended", bool(failure)
        )
