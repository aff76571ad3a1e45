"""The palette: pages of brushes, each with its picture."""

import html
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from cub3d.authoring.swatches import SECRET, thumbnail
from cub3d.authoring.top_view import PLAYER
from cub3d.editor.model import catalogue
from cub3d.editor.model.map_file import name_from
from cub3d.editor.model.painting import Brush
from cub3d.editor.qt.view import image_of
from cub3d.editor.qt.workspace import Workspace
from cub3d.files import UnreadableError
from cub3d.images.pictures import read_art
from cub3d.images.pixels import Frames
from cub3d.images.reading import SUFFIXES
from cub3d.scene.folders import Folders, first_file, stock_path
from cub3d.scene.tiles import DECLARABLE, Kind

SIDE = 36  # of a picture, in pixels
SYMBOLS = {"N": "\u25b2", "E": "\u25b6", "S": "\u25bc", "W": "\u25c0"}
IMAGE_FILTER = f"Images ({' '.join('*' + suffix for suffix in SUFFIXES)})"


def cropped(frames: Frames) -> Frames:
    """Cut a small sprite's picture down to a square around it. A sprite stands on the bottom edge."""
    height, width = frames.shape[1:3]
    ys, xs = (np.flatnonzero(frames[0, ..., 3].any(axis=axis)) for axis in (1, 0))
    if not len(ys):
        return frames
    side = max(height - ys[0], width - 2 * min(xs[0], width - 1 - xs[-1])) + 2
    margin = max(0, (width - side) // 2)
    return frames[:, max(0, height - side) :, margin : width - margin]


class Palette(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, strict = workspace, workspace.session.strict
        self._brushes: list[Brush] = []
        self._chosen_images: list[Brush] = []  # those from the file dialog
        self._pictured = 0  # how many of the items have their picture
        self._loader = QTimer(self)
        self._loader.timeout.connect(self._add_picture)

        self.pages, self.items, self.kinds = QComboBox(), QListWidget(), QComboBox()
        self.pages.addItems(catalogue.MANDATORY_PAGES if strict else catalogue.PAGES)
        self.pages.currentIndexChanged.connect(self._fill)
        self.items.setViewMode(QListWidget.ViewMode.IconMode)
        self.items.setMovement(QListWidget.Movement.Static)
        self.items.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.items.setIconSize(QSize(SIDE, SIDE))
        self.items.setWordWrap(True)
        self.items.setStyleSheet("QListWidget { font-size: 7.5pt }")
        self.items.itemClicked.connect(self._choose)
        self.items.itemActivated.connect(self._choose)
        self.kinds.addItems(list(DECLARABLE))
        self.kinds.setToolTip("Draw the brush's image as another kind, such as your own sprite as an enemy")
        self.kinds.activated.connect(self._change_kind)
        browse = QPushButton("Use another image\u2026")
        browse.clicked.connect(self._browse)

        layout, row = QVBoxLayout(self), QFormLayout()
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(self.pages)
        layout.addWidget(self.items)
        if not strict:
            row.addRow("Draw as", self.kinds)
        layout.addLayout(row)
        layout.addWidget(browse)
        workspace.tool_changed.connect(self._show_brush)
        workspace.committed.connect(self._follow_map)
        self._fill()

    def _fill(self) -> None:
        page = self.pages.currentText()
        self._brushes = self._chosen_images * (page == "Your images") + catalogue.brushes(
            self._workspace.session, page
        )
        self.items.clear()
        self.items.setGridSize(QSize(SIDE + 29, SIDE + (20 if page == "Kinds" else 32)))  # for two lines
        blank = QPixmap(SIDE, SIDE)
        blank.fill(QColor(*Kind.FLOOR.colour))
        for brush in self._brushes:
            item = QListWidgetItem(
                QIcon(blank), brush.name.removeprefix("player ").replace("_", " "), self.items
            )
            item.setToolTip(
                f"<nobr>{html.escape(brush.name if brush.is_spawn else brush.definition.text)}</nobr>"
            )
            item.setSizeHint(self.items.gridSize())
        self._pictured = 0
        self._loader.start()
        self._show_brush()

    def _follow_map(self) -> None:
        if self.pages.currentText() == "In this map" and self._brushes != catalogue.map_brushes(
            self._workspace.session
        ):
            self._fill()

    def _add_picture(self) -> None:
        """Decode one image whenever the window is idle, so that a folder of photos does not freeze it."""
        if self._pictured >= len(self._brushes):
            self._loader.stop()
            return
        picture, icon = self._picture(self._brushes[self._pictured]), QIcon()
        for mode in QIcon.Mode.Normal, QIcon.Mode.Selected:
            icon.addPixmap(picture, mode)
        self.items.item(self._pictured).setIcon(icon)
        self._pictured += 1

    def _picture(self, brush: Brush) -> QPixmap:
        session, kind = self._workspace.session, brush.definition.kind
        name = brush.image or session.document.entry("F" if kind is Kind.FLOOR else "NO")
        path = first_file(Folders(session.file.path).candidates(name)) or stock_path(name)
        picture, symbol = QPixmap(SIDE, SIDE), "?" * (kind is Kind.SECRET)
        picture.fill(QColor(*Kind.FLOOR.colour))
        with QPainter(picture) as painter:
            painter.setPen(QColor(*(PLAYER if brush.is_spawn else SECRET)))
            try:
                if brush.is_spawn and brush.cell:
                    symbol = SYMBOLS[brush.cell.glyph]
                elif path:
                    pixels = np.ascontiguousarray(thumbnail(cropped(read_art(path).frames), SIDE))
                    painter.drawImage(0, 0, image_of(pixels, has_alpha=True))
            except UnreadableError:
                symbol = "\u00d7"
            font = painter.font()
            font.setPixelSize(24)
            font.setBold(True)
            painter.setFont(font)
            painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, symbol)
        return picture

    def _show_brush(self) -> None:
        brush = self._workspace.session.brush
        self.items.setCurrentRow(self._brushes.index(brush) if brush in self._brushes else -1)
        self.kinds.setCurrentText(brush.definition.kind.word)
        self.kinds.setEnabled(not brush.is_spawn)

    def _choose(self, item: QListWidgetItem) -> None:
        self._workspace.use_brush(self._brushes[self.items.row(item)])

    def _change_kind(self) -> None:
        kind, image = DECLARABLE[self.kinds.currentText()], self._workspace.session.brush.image
        brush = catalogue.image_brush(kind, image)
        self._workspace.use_brush(brush._replace(name=f"{brush.name} as {kind.word}" if image else kind.word))

    def _browse(self) -> None:
        scene = self._workspace.session.file.path
        chosen, _ = QFileDialog.getOpenFileName(self, "Use an image", str(scene.parent), IMAGE_FILTER)
        if chosen and chosen.isprintable():
            self._chosen_images.insert(0, catalogue.image_brush(Kind.WALL, name_from(scene, Path(chosen))))
            self.pages.setCurrentText("Your images")
            self._fill()
            self._workspace.use_brush(self._chosen_images[0])
