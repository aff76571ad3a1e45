"""Say what a line that is neither an entry nor a row was meant to be."""

import re

from cub3d.scene.sections import IDENTIFIERS, REQUIRED, Line
from cub3d.scene.source import Source
from cub3d.scene.text_detection import COMMENT, COMMENT_MARK
from cub3d.text import quoted

SYNONYMS = {
    "N": "NO", "NORTH": "NO", "S": "SO", "SOUTH": "SO", "W": "WE", "WEST": "WE",
    "E": "EA", "EAST": "EA", "FLOOR": "F", "CEILING": "C",
}  # fmt: skip
FORMER_LINES = {"R": "R 1920 1080", "S": "S ./sprite.xpm"}
COMMENT_IN_GRID = "The grid cannot hold comments"
GLUED = re.compile(rf"({'|'.join(IDENTIFIERS)})(?:[^A-Za-z]|[a-z]\S*\.\w+$)")


def comment_fix(source: Source, remedy: str) -> str:
    return "Delete it." if source.strict else f"{remedy}, or delete it."


def likely_identifier(word: str, missing: set[str]) -> str | None:
    spelt = word.upper().replace("0", "O").rstrip(":=")
    if spelt in IDENTIFIERS:
        return spelt
    near = [SYNONYMS.get(spelt), spelt[::-1]]
    if len(spelt) <= 3:
        near += [key for key in REQUIRED if key[0] == spelt[:1]]
    return next((key for key in near if key in missing), None)


def report_unknown_line(source: Source, line: Line, missing: set[str], after_grid: bool) -> str | None:
    """Report the line. Returns the identifier that it probably stands for, which then is not missing too."""
    sample = line.sample
    word = re.split(r"[ \t]", sample, maxsplit=1)[0]
    guess = likely_identifier(word, missing)
    if guess and word != sample:
        cause, fix = f"Unknown identifier {quoted(word)}", f"Did you mean {guess}?"
        if word.upper() == guess:
            fix += " Identifiers are upper case."
    elif (glued := GLUED.match(sample)) and not (after_grid and glued[1] not in missing):
        guess = glued[1]
        cause = f"{guess} is followed by {quoted(sample[len(guess)])}, not by a space"
        fix = f"Put a plain space or a tab between {guess} and its value."
    elif after_grid:
        source.report(
            "after-grid", line.word, "There is text after the grid", "The grid comes last: delete this."
        )
        return None
    elif word in FORMER_LINES:
        cause = f"This is not a line {word} as the former subject had it"
        fix = f"Write it as in '{FORMER_LINES[word]}', or delete it."
    elif COMMENT_MARK.match(sample):
        guess, cause, fix = None, COMMENT_IN_GRID, comment_fix(source, "Move it above the grid")
    elif COMMENT.match(sample) or sample.startswith(("#", ";")):
        guess, cause = None, "Comments cannot be written this way"
        fix = comment_fix(source, "Start each line of it with '# ' or '//'")
    else:
        guess, cause = None, f"Unknown identifier {quoted(word)}"
        remedy = "delete it" if source.strict else "put 'TITLE ' or '# ' before it"
        fix = (
            f"A header line starts with one of {' '.join(REQUIRED)}. If this is a title or a note, {remedy}."
        )
    source.report("key-unknown", line.word, cause, fix)
    return guess
