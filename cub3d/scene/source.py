"""Hold a scene's text, and collect the faults that the loader finds in it."""

import codecs
import dataclasses
import unicodedata
from collections import Counter
from collections.abc import Callable

from cub3d._parse import MAX_PER_CODE
from cub3d.scene.diagnostics import Diagnostic, Severity
from cub3d.scene.text_detection import fix_for_value
from cub3d.text import printable

ONLY_STRICT = "With this alone, the scene plays without --strict."
EXCERPT_MARGIN = 60  # characters shown on each side of the caret


def terminal_width(text: str) -> int:
    """Return how many columns of a terminal the text takes up."""
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )


class Source:
    """A scene's text and its diagnostics. A fault is reported by byte offset, and shown by line and column.

    `features` names what the scene uses beyond the mandatory format.
    """

    def __init__(self, name: str, text: bytes, strict: bool) -> None:
        self.name = name
        self.text = text.removeprefix(codecs.BOM_UTF8)
        self.has_bom = len(self.text) < len(text)
        self.strict = strict
        self.features: set[str] = set()
        self.cell_at: dict[int, tuple[int, int]] = {}  # the x and y of each offset that a Grid has given out
        self._found: list[Diagnostic] = []
        self._counts: Counter[tuple[Severity, str]] = Counter()

    @property
    def failed(self) -> bool:
        """Whether any error has been reported."""
        return any(severity == "error" for severity, _ in self._counts)

    def has_error(self, code: str, offset: int | None) -> bool:
        """Whether an error with this code has been reported on the line of this offset."""
        line = None if offset is None else self.line_of(offset)
        return any(found.code == code and found.line == line for found in self._found)

    def continue_from(self, header: "Source") -> None:
        """Take over the features and the warnings of a header that was read on its own, as a Theme's is."""
        self.features |= header.features
        self._found += header._found

    def line_of(self, offset: int) -> int:
        return self.text.count(b"\n", 0, offset) + 1

    def character_at(self, offset: int) -> str:
        return self.text[offset : offset + 4].decode(errors="ignore")[:1]

    def report(
        self,
        code: str,
        offset: int | None,
        cause: str,
        fix: str,
        severity: Severity = "error",
        drawing: tuple[str, ...] = (),
    ) -> None:
        """Record a fault at a byte offset. An offset of None stands for the file as a whole."""
        self._counts[severity, code] += 1
        if self._counts[severity, code] > MAX_PER_CODE:
            return
        found = Diagnostic(severity, code, self.name, cause, fix, drawing=drawing)
        self._found.append(found if offset is None else self._with_location(found, offset))

    def report_value(self, code: str, offset: int, cause: str, fix: str, value: bytes) -> None:
        """Report a bad value. If a comment follows the value on its line, the fix is to move the comment."""
        self.report(code, offset, cause, fix_for_value(value.decode(), fix))

    def report_duplicate(self, what: str, offset: int, first_offset: int) -> None:
        fix = f"It is first given at line {self.line_of(first_offset)}. Keep one of the two."
        self.report("key-duplicate", offset, f"{what} is found more than once", fix)

    def warn(self, code: str, offset: int | None, cause: str, fix: str) -> None:
        self.report(code, offset, cause, fix, "warning")

    def beyond_mandatory(self, feature: str, code: str, offset: int | None, cause: str, fix: str) -> None:
        """Record that the scene uses a feature beyond the mandatory format, which strict mode refuses."""
        self.features.add(feature)
        self.refuse_if_strict(code, offset, cause, fix)

    def refuse_if_strict(self, code: str, offset: int | None, cause: str, fix: str) -> None:
        if self.strict:
            self.report(code, offset, cause, f"{fix} {ONLY_STRICT}")

    def reword(self, change: Callable[[Diagnostic], Diagnostic]) -> None:
        """Replace each diagnostic found so far with what `change` makes of it."""
        self._found = list(map(change, self._found))

    def diagnostics(self) -> list[Diagnostic]:
        """Return the errors and then the warnings, each in the order of the file."""
        ordered = sorted(self._found, key=lambda found: (found.severity, found.line, found.column))
        last = {(found.severity, found.code): index for index, found in enumerate(ordered)}
        for kind, index in last.items():
            if self._counts[kind] > MAX_PER_CODE:
                fix = f"{ordered[index].fix} More faults of this kind are not shown."
                ordered[index] = dataclasses.replace(ordered[index], fix=fix)
        return ordered

    def _with_location(self, found: Diagnostic, offset: int) -> Diagnostic:
        """Return the diagnostic with the line, the column and an excerpt of the text at this offset."""
        before = self.text[self.text.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="replace")
        after = self.text[offset : offset + 4 * EXCERPT_MARGIN + 4].partition(b"\n")[0]
        rest = after.decode(errors="replace").removesuffix("\r")
        left = "..." * (len(before) > EXCERPT_MARGIN) + before[-EXCERPT_MARGIN:]
        right = rest[:EXCERPT_MARGIN] + "..." * (len(rest) > EXCERPT_MARGIN)
        excerpt = printable((left + right).expandtabs(4)), terminal_width(printable(left.expandtabs(4)))
        return dataclasses.replace(
            found,
            line=self.line_of(offset),
            column=len(before) + 1,
            excerpt=excerpt,
            cell=self.cell_at.get(offset),
        )
