"""Report a line that is neither a header entry nor a row, and say what it was probably meant to be."""

import re

from cub3d._parse import REQUIRED
from cub3d.scene.sections import IDENTIFIERS, Line
from cub3d.scene.source import Source
from cub3d.scene.text_detection import COMMENT, COMMENT_MARK
from cub3d.text import quoted

# The keys that other projects write for our identifiers. `--guess` reads them; the default reading suggests.
OTHER_KEYS = {
    "NO": "NORTH N", "SO": "SOUTH S", "WE": "WEST W", "EA": "EAST E",
    "F": "FL FT FI TF FLOOR GROUND SOL",
    "C": "CE CT CI CL TC CEIL CEILING ROOF",
    "SKY": "SK SB SKYBOX",
}  # fmt: skip
IDENTIFIER_OF_KEY = {key: ours for ours, keys in OTHER_KEYS.items() for key in [ours, *keys.split()]}
FORMER_LINES = {"R": "R 1920 1080", "S": "S ./sprite.xpm"}  # examples from the former subject
COMMENT_IN_GRID = "The grid cannot hold comments"
MISTYPED_LAYER_LINE = re.compile(r"(?i)layers?[\s:=]*(z|top|things)\W*$")
NO_SPACE_AFTER_KEY = re.compile(rf"({'|'.join(IDENTIFIERS)})(?:[^A-Za-z]|[a-z]\S*\.\w+$)")


def comment_fix(source: Source, remedy: str) -> str:
    """Advise on a misplaced comment. The mandatory format has none, so there it can only be deleted."""
    return "Delete it." if source.strict else f"{remedy}, or delete it."


def likely_identifier(word: str, missing: set[str]) -> str | None:
    """Find the identifier that `word` misspells, or else a missing one that it resembles."""
    upper = word.upper().replace("0", "O").rstrip(":=")
    if upper in IDENTIFIERS:
        return upper
    near = [IDENTIFIER_OF_KEY.get(upper), upper[::-1]]
    if len(upper) <= 3:
        near += [key for key in REQUIRED if key[0] == upper[:1]]
    return next((key for key in near if key in missing), None)


def report_unknown_line(source: Source, line: Line, missing: set[str], after_grid: bool) -> str | None:
    """Return the identifier that the line probably stands for, so that it is not also reported missing."""
    sample = line.sample
    word = re.split(r"[ \t]", sample, maxsplit=1)[0]
    guess = likely_identifier(word, missing)
    if layer := MISTYPED_LAYER_LINE.match(sample):
        name = layer[1].lower()
        cause = "A layer comes after the grid" if word == "LAYER" else f"Unknown identifier {quoted(word)}"
        guess, fix = None, f"Below the grid, write an empty line, 'LAYER {name}', and then the layer's rows."
    elif guess and word != sample:
        cause, fix = f"Unknown identifier {quoted(word)}", f"Did you mean {guess}?"
        if word.upper() == guess:
            fix += " Identifiers are upper case."
    elif (joined := NO_SPACE_AFTER_KEY.match(sample)) and not (after_grid and joined[1] not in missing):
        guess = joined[1]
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
