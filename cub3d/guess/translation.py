"""The text in our format that guessing builds up, and the guesses made so far."""

import dataclasses
from collections.abc import Callable
from typing import NamedTuple

from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.source import Source
from cub3d.text import printable


class SourcePosition(NamedTuple):
    """Where something stands in the foreign file."""

    number: int  # the line's number, from 1
    line: bytes  # the line's text
    offset: int = 0  # in bytes, within the line


class Guess(NamedTuple):
    diagnostic: Diagnostic
    line: str | None  # the header line that says the same in our format
    glyph: str | None


class Translation:
    """Collects the header lines of the translated scene, and a warning for each guess."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.header: list[tuple[str, int]] = []  # each line, with the number of the line that it came from
        self.guesses: list[Guess] = []
        self.aliases: dict[str, str] = {}  # for each foreign glyph that had to be renamed, its new one

    def keep(self, line: str, position: SourcePosition) -> None:
        """Add a header line that needs no guess."""
        self.header.append((line, position.number))

    def write(self, line: str, position: SourcePosition, cause: str, glyph: str | None = None) -> None:
        """Add a header line that is a guess, and warn of it."""
        self.keep(line, position)
        self.note(position, cause, f"In our format: {printable(line)}", line, glyph)

    def note(
        self,
        position: SourcePosition,
        cause: str,
        fix: str,
        line: str | None = None,
        glyph: str | None = None,
    ) -> None:
        """Warn of a guess."""
        # The Source holds that line alone, so that no guess has to count the lines of a large file.
        alone = Source(self.name, position.line, strict=False)
        alone.warn("guessed", position.offset, cause, fix)
        self.guesses.append(
            Guess(dataclasses.replace(alone.diagnostics()[0], line=position.number), line, glyph)
        )


class TranslatedSource(Source):
    """The translated text. Its diagnostics give the line numbers of the foreign file."""

    def __init__(
        self, translation: Translation, grid: bytes | memoryview, number_of_row: Callable[[int], int]
    ) -> None:
        header = "".join(f"{line}\n" for line, _ in translation.header).encode()
        super().__init__(translation.name, b"".join([header, grid]), strict=False)
        self.guesses, self.aliases = translation.guesses, translation.aliases
        self.features.add("guesses")
        self._origins = [number for _, number in translation.header]
        self._number_of_row = number_of_row

    def line_of(self, offset: int) -> int:
        index = super().line_of(offset) - 1
        row = index - len(self._origins)
        return self._origins[index] if row < 0 else self._number_of_row(row)

    def diagnostics(self) -> list[Diagnostic]:
        found = [*super().diagnostics(), *(guess.diagnostic for guess in self.guesses)]
        return sorted(found, key=lambda each: (each.severity, each.line, each.column))
