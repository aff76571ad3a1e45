"""The scene of ours that a guess is writing, and the guesses made so far."""

import dataclasses
from collections.abc import Callable
from typing import NamedTuple

from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.source import Source
from cub3d.text import printable


class Place(NamedTuple):
    """Where something stands in their file."""

    number: int  # of the line
    line: bytes
    offset: int = 0  # within the line


class Guess(NamedTuple):
    diagnostic: Diagnostic
    line: str | None  # the header line of ours that says the same
    glyph: str | None


class Draft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.header: list[tuple[str, int]] = []  # each line, with the number of their line that it comes from
        self.guesses: list[Guess] = []
        self.aliases: dict[str, str] = {}  # the glyph that we write for one of theirs

    def keep(self, line: str, place: Place) -> None:
        self.header.append((line, place.number))

    def write(self, line: str, place: Place, cause: str, glyph: str | None = None) -> None:
        """Add a header line that they did not write."""
        self.keep(line, place)
        self.note(place, cause, f"In our format: {printable(line)}", line, glyph)

    def note(
        self, place: Place, cause: str, fix: str, line: str | None = None, glyph: str | None = None
    ) -> None:
        # A source of that line alone, so that no guess has to count the lines of a large file.
        alone = Source(self.name, place.line, strict=False)
        alone.warn("guessed", place.offset, cause, fix)
        self.guesses.append(
            Guess(dataclasses.replace(alone.diagnostics()[0], line=place.number), line, glyph)
        )


class Translated(Source):
    """Our text, whose diagnostics give the lines of their file."""

    def __init__(self, draft: Draft, grid: bytes | memoryview, number_of_row: Callable[[int], int]) -> None:
        header = "".join(f"{line}\n" for line, _ in draft.header).encode()
        super().__init__(draft.name, b"".join([header, grid]), strict=False)
        self.guesses, self.aliases = draft.guesses, draft.aliases
        self.features.add("guesses")
        self._origins = [number for _, number in draft.header]
        self._number_of_row = number_of_row

    def line_of(self, offset: int) -> int:
        index = super().line_of(offset) - 1
        row = index - len(self._origins)
        return self._origins[index] if row < 0 else self._number_of_row(row)

    def diagnostics(self) -> list[Diagnostic]:
        found = [*super().diagnostics(), *(guess.diagnostic for guess in self.guesses)]
        return sorted(found, key=lambda each: (each.severity, each.line, each.column))
