"""A scene's text, and the faults found in it so far."""

import codecs
import dataclasses
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from cub3d.scene.diagnostics import Diagnostic, Severity
from cub3d.text import printable

MAX_PER_CODE = 8  # a cap for each code, so that a flood of one fault never hides another
ONLY_STRICT = "With this alone, the scene plays without --strict."
EXCERPT_REACH = 60  # characters shown on each side of the caret


class FileName(NamedTuple):
    """A path as written, and its byte offset."""

    name: str
    offset: int


def terminal_width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )


class Source:
    """Turns byte offsets into lines and columns, and collects diagnostics."""

    def __init__(self, name: str, text: bytes, strict: bool) -> None:
        self.name = name
        self.text = text.removeprefix(codecs.BOM_UTF8)
        self.has_bom = len(self.text) < len(text)
        self.strict = strict
        self.features: set[str] = set()
        self._found: list[Diagnostic] = []
        self._counts: Counter[tuple[Severity, str]] = Counter()

    @property
    def failed(self) -> bool:
        return any(severity == "error" for severity, _ in self._counts)

    def continue_from(self, header: "Source") -> None:
        """Take over the features and the warnings of a header that was read apart."""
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
        """Note a fault at a byte offset or, with none, in the file as a whole."""
        self._counts[severity, code] += 1
        if self._counts[severity, code] > MAX_PER_CODE:
            return
        found = Diagnostic(severity, code, self.name, cause, fix, drawing=drawing)
        self._found.append(found if offset is None else self._placed(found, offset))

    def warn(self, code: str, offset: int | None, cause: str, fix: str) -> None:
        self.report(code, offset, cause, fix, "warning")

    def beyond_mandatory(self, feature: str, code: str, offset: int | None, cause: str, fix: str) -> None:
        """Note a form that only the default mode reads."""
        self.features.add(feature)
        self.refuse_if_strict(code, offset, cause, fix)

    def refuse_if_strict(self, code: str, offset: int | None, cause: str, fix: str) -> None:
        if self.strict:
            self.report(code, offset, cause, f"{fix} {ONLY_STRICT}")

    def reword(self, change: Callable[[Diagnostic], Diagnostic]) -> None:
        """Reword what has been found so far."""
        self._found = list(map(change, self._found))

    def diagnostics(self) -> list[Diagnostic]:
        """Errors and then warnings, each in the order of the file."""
        ordered = sorted(self._found, key=lambda found: (found.severity, found.line, found.column))
        last = {(found.severity, found.code): index for index, found in enumerate(ordered)}
        for kind, index in last.items():
            if self._counts[kind] > MAX_PER_CODE:
                fix = f"{ordered[index].fix} More faults of this kind are not shown."
                ordered[index] = dataclasses.replace(ordered[index], fix=fix)
        return ordered

    def _placed(self, found: Diagnostic, offset: int) -> Diagnostic:
        before = self.text[self.text.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="replace")
        after = self.text[offset : offset + 4 * EXCERPT_REACH + 4].partition(b"\n")[0]
        rest = after.decode(errors="replace").removesuffix("\r")
        left = "..." * (len(before) > EXCERPT_REACH) + before[-EXCERPT_REACH:]
        right = rest[:EXCERPT_REACH] + "..." * (len(rest) > EXCERPT_REACH)
        excerpt = printable((left + right).expandtabs(4)), terminal_width(printable(left.expandtabs(4)))
        return dataclasses.replace(found, line=self.line_of(offset), column=len(before) + 1, excerpt=excerpt)
