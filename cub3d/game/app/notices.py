"""What the game says on any screen: a brief message, a report that stays until closed, or a banner."""

from collections.abc import Iterable

from cub3d.game.screens.menu import Menu
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GOLD, RED, WHITE
from cub3d.overlays.panels import Text
from cub3d.overlays.reports import draw_banner, draw_report
from cub3d.overlays.signals import draw_message
from cub3d.scene.diagnostics import Diagnostic, SceneError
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


def summary_of(diagnostic: Diagnostic) -> Text:
    place = f"line {diagnostic.line}: " if diagnostic.excerpt else ""
    words = f"{place}{diagnostic.severity}[{diagnostic.code}]: {diagnostic.message}"
    return Text(words, colour=COLOURS[diagnostic.severity])


class Notices:
    def __init__(self) -> None:
        self.message = ""
        self.report: tuple[Text, ...] = ()
        self.banner: tuple[Text, ...] = ()  # Under --watch, this has a line for each of the scene's problems.
        self._seconds = self._seconds_left = 0.0

    def say(self, message: str, seconds: float = MESSAGE_SECONDS) -> None:
        self.message, self._seconds, self._seconds_left = message, seconds, seconds

    def add(self, error: Exception) -> None:
        """Add an error to the report, unless it is there already."""
        lines = report_of(error)
        if lines[0] not in self.report:
            self.report += lines

    def show_problems(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Replace the banner's lines. Errors come before warnings."""
        self.banner = tuple(map(summary_of, sorted(diagnostics, key=lambda it: it.severity != "error")))

    def clear(self) -> None:
        self.message, self.report = "", ()

    def advance(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.message = ""

    def draw(self, frame: Pixels, menu: Menu | None) -> None:
        """Draw the report, or else the banner and the message. `menu` is the menu that shows, if any."""
        if self.report:
            draw_report(frame, self.report)
            return
        if not menu:
            self.draw_banner(frame)
        if self.message:
            # The message goes above a menu's panel, but below the heading of a menu that fills the frame.
            down = 0.01 if menu and not menu.covers_view else 0.2
            draw_message(frame, self.message, down, 1 - self._seconds_left / self._seconds)

    def draw_banner(self, frame: Pixels) -> None:
        if self.banner:
            draw_banner(frame, self.banner)
