"""The map from above. Only the cells in sight are drawn, so the size of the map does not matter."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent

from cub3d.authoring.top_view import LEAK_PATH, PLAYER, cell_picture
from cub3d.editor.model.camera import FIELD_OF_VIEW, Hit, wall_key_at
from cub3d.editor.model.map_swatches import MapSwatches
from cub3d.editor.model.preview import Preview
from cub3d.editor.model.region import Point, Region
from cub3d.editor.model.tools import LinkTool
from cub3d.editor.qt.view import CAMERA, HOVER, LINK, SELECTION, SEVERITY_COLOURS, View, image_of
from cub3d.editor.qt.workspace import Workspace
from cub3d.images.pixels import Pixels
from cub3d.scene.tiles import Kind

SCALES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40, 48, 64, 96)
LARGEST_FITTED = 24  # so that a small map leaves room to draw around it
GRID_LINE = QColor(30, 31, 42)


class MapView(View):
    """`scale` is the side of a cell in pixels, and `corner` is the pixel of the point (0, 0)."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.scale: float = LARGEST_FITTED
        self.corner = QPointF()
        self._keeps_fitting = True  # until the author moves the view or edits the map
        self._drawn: tuple[tuple[Preview, range, range, int], Pixels] | None = None
        self._swatches: MapSwatches | None = None
        self.setCursor(Qt.CursorShape.CrossCursor)
        workspace.committed.connect(self._stop_fitting)

    def pixel(self, x: float, y: float) -> QPointF:
        return QPointF(round(self.corner.x()), round(self.corner.y())) + QPointF(x, y) * self.scale

    def middle(self, point: Point) -> QPointF:
        return self.pixel(point[0] + 0.5, point[1] + 0.5)

    def place_at(self, position: QPointF) -> tuple[float, float]:
        offset = position - self.pixel(0, 0)
        return offset.x() / self.scale, offset.y() / self.scale

    def hit_at(self, position: QPointF) -> Hit:
        x, y = self.place_at(position)
        return Hit((math.floor(x), math.floor(y)), None, wall_key_at(x, y))

    # Moving the view

    def centre_on(self, x: float, y: float) -> None:
        self.corner = QPointF(self.width() / 2, self.height() / 2) - QPointF(x, y) * self.scale
        self.update()

    def show_cell(self, point: Point) -> None:
        self._stop_fitting()
        self.scale = max(self.scale, 12)
        self.centre_on(point[0] + 0.5, point[1] + 0.5)

    def fit(self) -> None:
        whole = self.workspace.session.document.whole()
        fitting = min(self.width() / (whole.width + 2), self.height() / (whole.height + 2), LARGEST_FITTED)
        self.scale = max((scale for scale in SCALES if scale <= fitting), default=SCALES[0])
        self.centre_on(whole.left + whole.width / 2, whole.top + whole.height / 2)

    def zoom(self, steps: int, position: QPointF | None = None) -> None:
        self._stop_fitting()
        position = QRectF(self.rect()).center() if position is None else position
        place = QPointF(*self.place_at(position))
        self.scale = SCALES[min(max(SCALES.index(self.scale) + steps, 0), len(SCALES) - 1)]
        self.corner = position - place * self.scale
        self.update()

    def navigate(self, event: QMouseEvent, motion: QPointF | None) -> None:
        """A drag with the right or the middle button pans."""
        self._stop_fitting()
        self.corner += motion or QPointF()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._keeps_fitting:
            self.fit()

    def _stop_fitting(self) -> None:
        self._keeps_fitting = False

    # Drawing

    def paintEvent(self, event: QPaintEvent) -> None:
        workspace, preview = self.workspace, self.workspace.session.shown
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(*Kind.VOID.colour))
            self._draw_cells(painter, preview)
            self._draw_grid_lines(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_marks(painter, preview)
            self._draw_links(painter)
            self._draw_camera(painter)
            if workspace.outline:
                self._frame(painter, workspace.outline, SELECTION, 45)
            if workspace.hover:
                self._frame(painter, Region(*workspace.hover.point, np.ones((1, 1), bool)), HOVER, 30)

    def _draw_cells(self, painter: QPainter, preview: Preview) -> None:
        if not preview.result.grid:
            return
        (left, top), (height, width) = preview.document.origin, preview.result.grid.shape
        (x0, y0), (x1, y1) = self.place_at(QPointF()), self.place_at(QPointF(self.width(), self.height()))
        side, stride = math.ceil(self.scale), math.ceil(1 / self.scale)
        xs = range(max(0, math.floor(x0) - left) // stride * stride, min(width, math.ceil(x1) - left), stride)
        ys = range(max(0, math.floor(y0) - top) // stride * stride, min(height, math.ceil(y1) - top), stride)
        if not (xs and ys):
            return
        if not self._drawn or self._drawn[0] != (preview, xs, ys, side):
            self._swatches = MapSwatches(preview.result, self._swatches)
            pixels = cell_picture(preview.result, self._swatches, np.array(xs), np.array(ys), side)
            self._drawn = (preview, xs, ys, side), np.ascontiguousarray(pixels)
        painter.drawImage(self.pixel(left + xs[0], top + ys[0]), image_of(self._drawn[1]))

    def _draw_grid_lines(self, painter: QPainter) -> None:
        """Draw a faint grid, so that cells can be counted in the void too."""
        if self.scale >= 8:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Lighten)
            origin, side = self.pixel(0, 0).toPoint(), int(self.scale)
            for x in range(origin.x() % side, self.width(), side):
                painter.fillRect(x, 0, 1, self.height(), GRID_LINE)
            for y in range(origin.y() % side, self.height(), side):
                painter.fillRect(0, y, self.width(), 1, GRID_LINE)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)

    def _draw_marks(self, painter: QPainter, preview: Preview) -> None:
        """Draw the spawn, the path to the first leak, and a ring around each problem."""
        if grid := preview.result.grid:
            origin = QPointF(*preview.document.origin) * self.scale
            for x, y, angle in map(grid.pose_at, grid.spawns):
                self._arrow(
                    painter, self.pixel(x, y) + origin, angle, max(7, self.scale / 2), QColor(*PLAYER)
                )
            painter.setPen(QPen(QColor(*LEAK_PATH), 2, Qt.PenStyle.DotLine))
            for leak in preview.result.leaks[:1]:
                cells = leak.path[:: len(leak.path) // 500 + 1].tolist()
                painter.drawPolyline([self.middle(grid.xy_of(cell)) + origin for cell in cells])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for diagnostic, point in self.workspace.problems:
            if point:
                painter.setPen(QPen(SEVERITY_COLOURS[diagnostic.severity], 2.5))
                painter.drawEllipse(self.middle(point), *[max(8, self.scale * 0.75)] * 2)

    def _draw_links(self, painter: QPainter) -> None:
        tool, hover = self.workspace.tool, self.workspace.hover
        pending = [(tool.source, hover.point)] if isinstance(tool, LinkTool) and tool.source and hover else []
        for source, target in [*self.workspace.session.shown.links, *pending]:
            line = QLineF(self.middle(source), self.middle(target))
            painter.setPen(QPen(LINK, 1.5))
            painter.setBrush(LINK)
            painter.drawLine(line)
            painter.drawEllipse(line.p1(), 3, 3)
            self._arrow(painter, line.p2(), -math.radians(line.angle()), 7, LINK)

    def _draw_camera(self, painter: QPainter) -> None:
        camera = self.workspace.camera
        eye = self.pixel(camera.x, camera.y)
        painter.setPen(QPen(CAMERA, 1.5))
        painter.setBrush(QColor(CAMERA.red(), CAMERA.green(), CAMERA.blue(), 60))
        start = -math.degrees(camera.angle) - FIELD_OF_VIEW / 2
        painter.drawPie(QRectF(eye.x() - 34, eye.y() - 34, 68, 68), round(16 * start), 16 * FIELD_OF_VIEW)

    def _frame(self, painter: QPainter, region: Region, colour: QColor, alpha: int) -> None:
        painter.setPen(QPen(colour, 2))
        painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), alpha))
        far_corner = self.pixel(region.left + region.width, region.top + region.height)
        painter.drawRect(QRectF(self.pixel(region.left, region.top), far_corner))

    @staticmethod
    def _arrow(painter: QPainter, at: QPointF, angle: float, size: float, colour: QColor) -> None:
        turns = (angle, angle + 2.5, angle - 2.5)
        painter.setPen(QPen(Qt.GlobalColor.black, 1))
        painter.setBrush(colour)
        painter.drawPolygon(
            QPolygonF([at + QPointF(math.cos(turn), math.sin(turn)) * size for turn in turns])
        )
