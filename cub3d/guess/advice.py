"""Improve the errors of the default reading with what `--guess` would make of the scene."""

import dataclasses
import re

from cub3d.guess.translation import TranslatedSource
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.loader import LoadResult
from cub3d.scene.source import Source
from cub3d.text import quoted

OFFER = "If it is another project's bonus map, --guess opens it as it is."
TYPO_FIX = re.compile("Did you mean|Put a plain space")  # These fixes are for typos, and are kept.


def advise(source: Source, guessed: LoadResult, offer_at: Diagnostic | None) -> None:
    """Make the fix of an unknown line or glyph quote the line that a guess would write for it.

    If guessing opens the scene, the error `offer_at` also says so.
    """
    guesses = guessed.source.guesses if isinstance(guessed.source, TranslatedSource) else []
    by_line_number = {guess.diagnostic.line: guess.line for guess in guesses[::-1] if guess.line}
    by_glyph = {guess.glyph: guess.line for guess in guesses}

    def advised(found: Diagnostic) -> Diagnostic:
        fix = found.fix
        if found.code == "key-unknown" and (line := by_line_number.get(found.line)):
            fix = fix if TYPO_FIX.match(fix) else f"Write {quoted(line)}."
        elif found.code == "glyph-invalid" and found.excerpt:
            text, caret = found.excerpt
            if line := by_glyph.get(text[caret : caret + 1]):
                fix = re.sub(r"(?<=as in )'TILE .*'", lambda _: quoted(line), fix)
        if guessed.scene and offer_at and identity(found) == identity(offer_at):
            fix = f"{fix} {OFFER}"
        return dataclasses.replace(found, fix=fix)

    source.reword(advised)


def identity(found: Diagnostic) -> tuple[str, int, int]:
    return found.code, found.line, found.column
