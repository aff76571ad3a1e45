"""The editor's window: it lays out the panels, and shows the status line."""

import math

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QLabel,
    QMainWindow,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from cub3d.editor.model.preview import Problem
from cub3d.editor.model.region import SIDES, Point, single
from cub3d.editor.model.session import Session
from cub3d.editor.qt.commands import Commands
from cub3d.editor.qt.forms import LevelForm, TileForm
from cub3d.editor.qt.map_view import MapView
from cub3d.editor.qt.palette import Palette
from cub3d.editor.qt.problems import ProblemList
from cub3d.editor.qt.saving import FileActions
from cub3d.editor.qt.scene_view import SceneView
from cub3d.editor.qt.workspace import Workspace
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.tiles import SOLIDS, WALKABLE
from cub3d.text import printable

PREFERRED_SIZE = QSize(1280, 720)
MAP_HELP = "Wheel: floor   Shift+wheel: ceiling   Ctrl+wheel: zoom   Right drag: pan   G: go there"
SCENE_HELP = "W A S D: fly   Q, E: down, up   Right drag: look   Wheel: raise what you point at"
REFUSAL_STYLE = "background: #b3261e; color: white; padding: 0 4px"


class EditorWindow(QMainWindow):
    def __init__(self, session: Session, guesses: list[Diagnostic]) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(session)
        self.map_view, self.scene_view = MapView(workspace), SceneView(workspace)
        self.brushes = Palette(workspace)
        self.tile_form, self.level_form = TileForm(workspace), LevelForm(workspace)
        self.problems, self.saving = ProblemList(workspace, guesses), FileActions(self, workspace)
        self.pages, self.hint, self.place = QTabWidget(), plain_label(), QLabel()
        self._lay_out(session.strict)
        self.commands = Commands(self, workspace, self.saving, self.map_view, self.finish_typing)
        self.problems.chosen.connect(self._go_to_problem)
        workspace.said.connect(self._say)
        workspace.redrawn.connect(self._show_place)
        workspace.committed.connect(self._show_title)
        workspace.selected.connect(self._show_tile_form)
        self._show_title()
        self._say("Choose a brush on the left, and draw in either view. F5 plays from the camera", False)
        self.map_view.setFocus()

    def _lay_out(self, strict: bool) -> None:
        self.pages.addTab(self.brushes, "Palette")
        for form, title in [(self.tile_form, "Tile")] * (not strict) + [(self.level_form, "Level")]:
            scroll = QScrollArea()
            scroll.setWidget(form)
            scroll.setWidgetResizable(True)
            scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.pages.addTab(scroll, title)
        map_help, scene_help = (
            (MAP_HELP.split("   ", 2)[2], SCENE_HELP.rsplit("   ", 1)[0])
            if strict
            else (MAP_HELP, SCENE_HELP)
        )
        views = split(
            Qt.Orientation.Horizontal,
            {captioned(self.map_view, map_help): 505, captioned(self.scene_view, scene_help): 505},
        )
        right = split(Qt.Orientation.Vertical, {views: 520, self.problems: 100})
        right.setStretchFactor(0, 1)
        whole = split(Qt.Orientation.Horizontal, {self.pages: 294, right: 986})
        whole.setStretchFactor(1, 1)
        self.setCentralWidget(whole)
        self.place.setTextFormat(Qt.TextFormat.PlainText)
        self.statusBar().addWidget(self.hint, 1)
        self.statusBar().addPermanentWidget(self.place)
        self.resize(self.screen().availableSize().boundedTo(PREFERRED_SIZE))

    def finish_typing(self) -> None:
        """Apply the text that is being typed. Qt does so only when a field loses the focus."""
        self.tile_form.finish_typing()
        self.level_form.finish_typing()

    def start(self) -> None:
        """Show the window. The question about recovered work waits until Qt's loop runs."""
        self.show()
        QTimer.singleShot(0, self.saving.start)

    def stop(self, keeps_work: bool) -> None:
        """End the jobs. With `keeps_work`, unsaved changes are left for the next editor to recover."""
        self.problems.stop()
        self.commands.game.stop()
        self.saving.stop(keeps_work)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        event.setAccepted(self.saving.may_close())

    def _show_title(self) -> None:
        session = self.workspace.session
        mode = " (mandatory format)" * session.strict
        self.setWindowTitle(
            f"{'*' * session.is_modified}{printable(session.file.path.name)}{mode} - cub3d edit"
        )

    def _say(self, sentence: str, is_refusal: bool) -> None:
        self.hint.setText(sentence)
        if self.hint.styleSheet() != REFUSAL_STYLE * is_refusal:
            self.hint.setStyleSheet(REFUSAL_STYLE * is_refusal)

    def _show_place(self) -> None:
        preview, hover, text = self.workspace.session.shown, self.workspace.hover, ""
        if hover:
            tile, area = preview.tile_at(hover.point), preview.area_at(hover.point)
            text = "x {}, y {}".format(*preview.in_grid(hover.point))
            text += f"   {tile.kind.word} ({printable(tile.glyph)})" if tile else "   void"
            if tile and tile.kind not in SOLIDS:
                text += f"   heights {area.z:g} to {area.top:g}"
                text += f", goes to {area.z + tile.travel:g}" * bool(tile.travel)
        self.place.setText(text)

    def _show_tile_form(self) -> None:
        selection = self.workspace.session.selection
        if selection and selection.mask.size == 1 and not self.workspace.session.strict:
            self.pages.setCurrentIndex(1)

    def _go_to_problem(self, problem: Problem) -> None:
        """Show the problem's cell in both views, or else its line as text."""
        if problem.point:
            self.workspace.session.selection = single(problem.point)
            self.tile_form.refresh()
            self.map_view.show_cell(problem.point)
            self._look_at(problem.point)
        elif problem.diagnostic.code != "guessed":
            self.commands.edit_text(problem.diagnostic.line, problem.diagnostic.column)

    def _look_at(self, point: Point) -> None:
        """Stand the camera up to three cells away, on the side with the most room."""
        preview, camera = self.workspace.session.current, self.workspace.camera

        def room(side: Point) -> int:
            tiles = (preview.tile_at((point[0] + side[0] * n, point[1] + side[1] * n)) for n in (1, 2, 3))
            return next((n for n, tile in enumerate(tiles) if not (tile and tile.kind in WALKABLE)), 3)

        dx, dy = max(SIDES, key=room)
        camera.angle, camera.pitch = math.atan2(-dy, -dx), -0.12
        camera.stand_at(preview, point[0] + 0.5 + dx * room((dx, dy)), point[1] + 0.5 + dy * room((dx, dy)))
        self.workspace.redrawn.emit()


def plain_label(text: str = "") -> QLabel:
    """Return a label that is cut off, rather than widening the window, if its text is long."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return label


def captioned(view: QWidget, caption: str) -> QWidget:
    panel, label = QWidget(), plain_label(caption)
    label.setStyleSheet("font-size: 8pt; padding: 1px 3px")
    layout = QVBoxLayout(panel)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    layout.addWidget(view, 1)
    layout.addWidget(label)
    return panel


def split(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes(list(sizes.values()))
    return splitter
