"""The errors and warnings of a scene, and how they are printed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from cub3d.text import printable

Severity = Literal["error", "warning"]
SEVERITY_STYLES = {"error": "1;31", "warning": "1;33"}
BOLD, MARGIN, FIX = "1", "34", "1;32"  # ANSI styles


@dataclass(frozen=True)
class Diagnostic:
    """One fault. `line` and `column` count from 1; a fault of the whole file stands at 1, 1."""

    severity: Severity
    code: str
    file: str
    cause: str
    fix: str
    line: int = 1
    column: int = 1
    excerpt: tuple[str, int] | None = None  # the line, safe to print, and the caret's column
    drawing: tuple[str, ...] = ()  # lines that show a part of the map
    cell: tuple[int, int] | None = None  # the x and y on the map, if the fault is in the grid or a layer

    @property
    def message(self) -> str:
        """The cause and the fix."""
        return f"{self.cause}. {self.fix}"

    def format(self, colour: bool = False) -> str:
        """Return the diagnostic laid out as a compiler prints one."""

        def paint(text: str, style: str) -> str:
            return f"\x1b[{style}m{text}\x1b[0m" if colour else text

        style = SEVERITY_STYLES[self.severity]
        place = printable(self.file) + (f":{self.line}:{self.column}:" if self.excerpt else ":")
        lines = [f"{paint(place, BOLD)} {paint(f'{self.severity}[{self.code}]', style)}: {self.cause}"]
        if self.excerpt:
            text, caret = self.excerpt
            lines.append(f"{paint(f'{self.line:>5} |', MARGIN)} {text}")
            lines.append(
                f"{paint(' ' * len(f'{self.line:>5}') + ' |', MARGIN)} {' ' * caret}{paint('^', style)}"
            )
        lines += self.drawing
        lines.append(f"  {paint('fix:', FIX)} {self.fix}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.format()


class SceneError(ValueError):
    """A scene or texture cannot be loaded. `diagnostics` holds its errors and warnings."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def format(self, colour: bool = False) -> str:
        return "\n".join(diagnostic.format(colour) for diagnostic in self.diagnostics)

    def __str__(self) -> str:
        return self.format()
