"""What the map and the 3D view have in common: the pointer works the tools, and the keys fly the camera."""

import time

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QEnterEvent, QFocusEvent, QImage, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from cub3d.editor.model.camera import Hit
from cub3d.editor.model.painting import Surface
from cub3d.editor.qt.workspace import Workspace
from cub3d.images.pixels import Pixels

HOVER, SELECTION, LINK, CAMERA = QColor("#ffffff"), QColor("#40c8ff"), QColor("#ffe050"), QColor("#ff9a3c")
SEVERITY_COLOURS = {"error": QColor("#ff4040"), "warning": QColor("#ffaa00")}
NOTCH = 120  # of the wheel, in Qt's units
FLYING_SPEED, TURNING_SPEED = 4.0, 2.2  # cells and radians a second
# Each key's share of forward, right, up, turning right and tilting up.
FLYING_KEYS: dict[int, tuple[float, ...]] = {
    Qt.Key.Key_W: (1, 0, 0, 0, 0), Qt.Key.Key_S: (-1, 0, 0, 0, 0),
    Qt.Key.Key_Up: (1, 0, 0, 0, 0), Qt.Key.Key_Down: (-1, 0, 0, 0, 0),
    Qt.Key.Key_D: (0, 1, 0, 0, 0), Qt.Key.Key_A: (0, -1, 0, 0, 0),
    Qt.Key.Key_E: (0, 0, 0.6, 0, 0), Qt.Key.Key_Q: (0, 0, -0.6, 0, 0),
    Qt.Key.Key_Right: (0, 0, 0, 1, 0), Qt.Key.Key_Left: (0, 0, 0, -1, 0),
    Qt.Key.Key_PageUp: (0, 0, 0, 0, 0.5), Qt.Key.Key_PageDown: (0, 0, 0, 0, -0.5),
}  # fmt: skip


def image_of(pixels: Pixels, has_alpha: bool = False) -> QImage:
    """Wrap contiguous RGBA pixels without a copy. They must outlive the image."""
    layout = QImage.Format.Format_RGBA8888 if has_alpha else QImage.Format.Format_RGBX8888
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], 4 * pixels.shape[1], layout)


class View(QWidget):
    knows_surface = False  # whether the view itself can tell a floor from a ceiling

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 200)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._pointer = QPointF()
        self._wheel = 0  # what a fine wheel or a touchpad has turned toward the next notch
        self._held: set[int] = set()
        self._flown_at = 0.0
        self._flight = QTimer(self)
        self._flight.timeout.connect(self._fly)
        workspace.redrawn.connect(self.update)

    def hit_at(self, position: QPointF) -> Hit | None:
        raise NotImplementedError

    def navigate(self, event: QMouseEvent, motion: QPointF | None) -> None:
        """Handle a drag with the right or the middle button. `motion` is None at the press."""
        raise NotImplementedError

    def zoom(self, steps: int, position: QPointF) -> None:
        raise NotImplementedError

    def _hit(self, event: QMouseEvent | QWheelEvent) -> Hit | None:
        """Return what the event points at. Shift means the cell's ceiling, and Ctrl the side of its step."""
        hit, keys = self.hit_at(event.position()), event.modifiers()
        if hit and keys & Qt.KeyboardModifier.ShiftModifier:
            return hit._replace(surface=Surface.CEILING)
        if hit and keys & Qt.KeyboardModifier.ControlModifier:
            return hit._replace(surface=Surface.SIDE)
        return hit

    def _catch_up(self, event: QMouseEvent | QWheelEvent) -> None:
        """Move the pointer to this event's position, as a busy Qt may have dropped the motion before it."""
        if event.position() != self._pointer:
            self._pointer = event.position()
            self.workspace.point_at(self._hit(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if event.button() != Qt.MouseButton.LeftButton:
            self.navigate(event, None)
        elif hit := self._hit(event):
            self.workspace.press(hit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        motion, self._pointer = event.position() - self._pointer, event.position()
        if event.buttons() & (Qt.MouseButton.RightButton | Qt.MouseButton.MiddleButton):
            self.navigate(event, motion)
        else:
            self.workspace.point_at(self._hit(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._catch_up(event)
            self.workspace.release()
        elif event.position() != self._pointer:
            self.navigate(event, event.position() - self._pointer)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Some systems turn Shift and the wheel into a sideways scroll.
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._wheel += event.angleDelta().y() or event.angleDelta().x() * is_shifted
        steps = int(self._wheel / NOTCH)
        self._wheel -= steps * NOTCH
        # The cell stays the same until the pointer moves, even if it has risen or sunk out from under it.
        self._catch_up(event)
        hit = self.workspace.hover or self._hit(event)
        if steps and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(steps, event.position())
        elif steps and hit:
            pointed = hit.surface if self.knows_surface else None
            self.workspace.turn_wheel(hit._replace(surface=Surface.CEILING if is_shifted else pointed), steps)

    def enterEvent(self, event: QEnterEvent) -> None:
        """Take the keyboard focus, unless the author is typing in a form."""
        typing = QApplication.focusWidget()
        field = typing if isinstance(typing, QLineEdit) else typing and typing.findChild(QLineEdit)
        if not (isinstance(field, QLineEdit) and field.isModified()):
            self.setFocus()

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in FLYING_KEYS or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        elif not self._held:
            self._held, self._flown_at = {event.key()}, time.monotonic()
            self._flight.start(16)
        else:
            self._held.add(event.key())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and event.key() in self._held:
            self._fly()
            self._held.discard(event.key())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._held.clear()

    def _fly(self) -> None:
        if not self._held:
            self._flight.stop()
            return
        seconds, self._flown_at = min(0.1, time.monotonic() - self._flown_at), time.monotonic()
        forward, right, up, turn, tilt = map(sum, zip(*(FLYING_KEYS[key] for key in self._held), strict=True))
        is_fast = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        distance, angle = seconds * FLYING_SPEED * (4 if is_fast else 1), seconds * TURNING_SPEED
        self.workspace.camera.fly(forward * distance, right * distance, up * distance)
        self.workspace.camera.turn(turn * angle, tilt * angle)
        self.workspace.redrawn.emit()
