"""Use what a guess would do to improve the errors of the default reading."""

import dataclasses
import re

from cub3d.guess.draft import Translated
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.loader import LoadResult
from cub3d.scene.source import Source
from cub3d.text import quoted

OFFER = "If it is another project's bonus map, --guess opens it as it is."
KEEPS_ITS_FIX = re.compile("Did you mean|Put a plain space")  # a slip in a key of ours


def advise(source: Source, last: Diagnostic, guessed: LoadResult) -> None:
    """Put the line that a guess would write into the fix of an unknown line or glyph, and offer to guess."""
    guesses = guessed.source.guesses if isinstance(guessed.source, Translated) else []
    by_number = {guess.diagnostic.line: guess.line for guess in guesses[::-1] if guess.line}
    by_glyph = {guess.glyph: guess.line for guess in guesses}

    def advised(found: Diagnostic) -> Diagnostic:
        fix = found.fix
        if found.code == "key-unknown" and (line := by_number.get(found.line)):
            fix = fix if KEEPS_ITS_FIX.match(fix) else f"Write {quoted(line)}."
        elif found.code == "glyph-invalid" and found.excerpt:
            text, caret = found.excerpt
            if line := by_glyph.get(text[caret : caret + 1]):
                fix = re.sub(r"(?<=as in )'TILE .*'", lambda _: quoted(line), fix)
        if guessed.scene and (found.code, found.line, found.column) == (last.code, last.line, last.column):
            fix = f"{fix} {OFFER}"
        return dataclasses.replace(found, fix=fix)

    source.reword(advised)
