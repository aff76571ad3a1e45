"""What the game tells the player on any screen: a brief message, or a report that stays until closed."""

from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GOLD, RED, WHITE
from cub3d.overlays.panels import Text
from cub3d.overlays.reports import draw_report
from cub3d.overlays.signals import draw_message
from cub3d.scene.diagnostics import SceneError
from cub3d.text import printable

MESSAGE_SECONDS = 2.5
COLOURS = {"error": RED, "warning": GOLD}


def report_of(error: Exception) -> tuple[Text, ...]:
    """Turn an error into the lines of a report."""
    if not isinstance(error, SceneError):
        return (Text(printable(error)),)
    return tuple(
        Text(line, colour=WHITE if number else COLOURS[diagnostic.severity])
        for diagnostic in error.diagnostics
        for number, line in enumerate(diagnostic.format().splitlines())
    )


class Notices:
    def __init__(self) -> None:
        self.message = ""
        self.report: tuple[Text, ...] = ()
        self._seconds_left = 0.0

    def say(self, message: str, seconds: float = MESSAGE_SECONDS) -> None:
        self.message, self._seconds_left = message, seconds

    def add(self, error: Exception) -> None:
        """Add an error to the report, unless it is there already."""
        lines = report_of(error)
        if lines[0] not in self.report:
            self.report += lines

    def clear(self) -> None:
        self.message, self.report = "", ()

    def advance(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.message = ""

    def draw(self, frame: Pixels, over_menu: bool) -> None:
        if self.report:
            draw_report(frame, self.report)
        elif self.message:
            draw_message(frame, self.message, 0.01 if over_menu else 0.2)
