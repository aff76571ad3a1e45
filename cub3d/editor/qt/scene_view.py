"""The 3D view: the game's own renderer, with the pointer's cell and the selection outlined over it."""

import dataclasses
import itertools
import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen

from cub3d.editor.model.camera import FIELD_OF_VIEW, FlyingCamera, Hit, Position
from cub3d.editor.model.painting import Surface
from cub3d.editor.model.preview import Preview
from cub3d.editor.model.region import SIDES, Point, Region, single
from cub3d.editor.qt.view import HOVER, LINK, SELECTION, View, image_of
from cub3d.editor.qt.workspace import Workspace
from cub3d.images.pixels import Pixels
from cub3d.render.renderer import Renderer
from cub3d.scene.tiles import SOLIDS

RADIANS_PER_PIXEL, CELLS_PER_PIXEL = 0.005, 0.01
Shot = tuple[Preview, FlyingCamera, int, int]  # all that a frame depends on


class SceneView(View):
    knows_surface = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._renderer = Renderer(1, 1)
        self._frame: tuple[Shot, Pixels] | None = None
        self._picking: tuple[Shot, tuple[NDArray[np.float32], NDArray[np.uint8]]] | None = None

    def hit_at(self, position: QPointF) -> Hit | None:
        """Look in the committed version, so that a wall from this drag does not catch the pointer."""
        preview, camera = self.workspace.session.current, self.workspace.camera
        if preview.world is None:
            return None
        shot = self._shot(preview)
        if not self._picking or self._picking[0] != shot:
            self._picking = (
                shot,
                self._renderer.pick(preview.world, camera.pose(preview), camera.z, camera.pitch),
            )
        return camera.hit_at(preview, (int(position.x()), int(position.y())), *self._picking[1])

    def navigate(self, event: QMouseEvent, motion: QPointF | None) -> None:
        """A drag with the right button looks around, and one with the middle button slides the camera."""
        if motion and (event.buttons() | event.button()) & Qt.MouseButton.RightButton:
            self.workspace.camera.turn(motion.x() * RADIANS_PER_PIXEL, -motion.y() * RADIANS_PER_PIXEL)
        elif motion:
            self.workspace.camera.fly(0, -motion.x() * CELLS_PER_PIXEL, motion.y() * CELLS_PER_PIXEL)
        self.workspace.point_at(None)

    def zoom(self, steps: int, position: QPointF) -> None:
        self.workspace.camera.fly(steps / 2, 0, 0)
        self.workspace.point_at(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        preview, camera = self.workspace.session.shown, self.workspace.camera
        with QPainter(self) as painter:
            if preview.world is None:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
                painter.setPen(HOVER)
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "Nothing to show yet. See the problems."
                )
                return
            camera.keep_inside(preview)
            shot = self._shot(preview)
            if not self._frame or self._frame[0] != shot:
                pose = camera.pose(preview)
                self._frame = (
                    shot,
                    self._renderer.render_between(preview.world, pose, 0, None, camera.z, camera.pitch),
                )
            painter.drawImage(0, 0, image_of(self._frame[1]))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_marks(painter, preview)

    def _shot(self, preview: Preview) -> Shot:
        size = self.width(), self.height()
        if (self._renderer.width, self._renderer.height) != size:
            self._renderer = Renderer(*size, FIELD_OF_VIEW)
        return preview, dataclasses.replace(self.workspace.camera), *size

    def _draw_marks(self, painter: QPainter, preview: Preview) -> None:
        """Outline the selection and the cell under the pointer. The lines show through walls."""
        workspace, hover = self.workspace, self.workspace.hover
        if workspace.outline:
            self._outline(painter, preview, workspace.outline, None, SELECTION)
        if hover:
            self._outline(painter, preview, single(hover.point), hover.surface, HOVER)
        painter.setPen(QPen(LINK, 1.5, Qt.PenStyle.DashLine))
        for link in preview.links:
            if hover and min(math.dist(hover.point, end) for end in link) < 1.5:
                start, end = ((x + 0.5, y + 0.5, heights_at(preview, (x, y))[0] + 0.4) for x, y in link)
                self._line(painter, start, end)

    def _outline(
        self, painter: QPainter, preview: Preview, region: Region, surface: Surface | None, colour: QColor
    ) -> None:
        """Outline a floor or a ceiling, or the whole box if the pointer is on neither."""
        z, top = heights_at(preview, region.first())
        levels = {Surface.FLOOR: [z], Surface.SIDE: [z], Surface.CEILING: [top]}.get(
            surface or Surface.TILE, [z, top]
        )
        left, up = region.left, region.top
        right, down = left + region.width, up + region.height
        corners = (left, up), (right, up), (right, down), (left, down), (left, up)
        painter.setPen(QPen(colour, 1.5))
        for corner, following in itertools.pairwise(corners):
            self._line(painter, (*corner, levels[0]), (*corner, levels[-1]))
            for level in levels:
                self._line(painter, (*corner, level), (*following, level))

    def _line(self, painter: QPainter, start: Position, end: Position) -> None:
        if start != end and (
            ends := self.workspace.camera.project_line((start, end), (self.width(), self.height()))
        ):
            painter.drawLine(QPointF(*ends[0]), QPointF(*ends[1]))


def heights_at(preview: Preview, point: Point) -> tuple[float, float]:
    """Return a cell's floor and ceiling. A wall has none, and takes those of an open cell beside it."""
    around = [point, *((point[0] + dx, point[1] + dy) for dx, dy in SIDES)]
    is_open = ((each, (tile := preview.tile_at(each)) and tile.kind not in SOLIDS) for each in around)
    area = preview.area_at(next((each for each, found in is_open if found), point))
    return area.z, area.top
