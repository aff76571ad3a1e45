"""Tell lines of text from rows of the grid, for the default reading and for `--guess`.

Letters and punctuation are wall glyphs, so most text would also be a valid row. The default reading takes a
line for text only on strong evidence (`is_text`). `--guess` knows none of the keys in a foreign header, so
it asks for evidence that a line is a row (`looks_like_row`).
"""

import re

from cub3d.images.reading import SUFFIXES

IMAGE_ENDING = "|".join(map(re.escape, SUFFIXES))
OTHER_ENDING = r"\.(?:wav|mp3|ogg|flac|cub)"  # of the files that a scene may name, but for images
RESOLUTION = r"(?-i:R)\s+\d+\s+\d+$"  # the line `R 1920 1080` of the former subject
COMMENT_MARK = re.compile(r"#(?:\s|$)|//")  # how a comment of our format starts
TRAILING_COMMENT = re.compile(r"(?:^|\s)(?:#\s|//)")
COMMENT = re.compile(r"/[/*]|(?:#+|;+|--|%)[ \t]+[^\W\d]{2}")  # in the style of any common language
MISTYPED_ENTRY = re.compile(
    rf"""(?ix)
      [a-z][a-z0-9]{{0,8}} (?: \W.* )? (?:{IMAGE_ENDING}|\.cub) $           # a word and a file
    | [a-z][a-z0-9]{{0,8}} [:=]? \s+ \.{{1,2}}/\w                           # a word and a path
    | [a-z]{{1,7}} [\s:=]* \d+ \s*,\s* \d+ \s*,\s* \d+ (?:\s+[\d.]+)? $     # a word and a colour
    | {RESOLUTION}
    | tile \s+ \S \s+ [a-z]{{4}}                                            # a TILE line in the wrong case
    """
)
# Weaker signs of text, which a valid row of our format may show too.
FOREIGN_ENTRY = re.compile(
    rf"""(?x)
      (?://|\#)(?:\s|$) (?!.*1)                                 # a comment
    | .* (?i:{IMAGE_ENDING}|{OTHER_ENDING}) \b                  # a file
    | .* [a-z_]{{3}}/[A-Za-z_]{{2}}                             # a path
    | .* [a-z]{{3}}\ [a-z]{{3}}                                 # words
    | [A-Za-z_]+ [\s:=]+ (?:\d+\s*[,x]\s*\w | \#\w | \d\d+(?:\s+\d+){{0,3}}$ | -?\d(?:\.\d+)?$)  # numbers
    """
)
ENTRY_REACH = 400  # characters within which a foreign line must show that it is text
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]{2}")  # three letters that are not one wall glyph repeated
PLAIN_WALL = re.compile(r"[1 \t]+")
# These two are searched for in whole grids. Each starts with a literal, which makes the search fast.
COMMENT_LINE = re.compile(rb"\n[ \t]*(?://|/\*|[#;]+ )[ \t]*[A-Za-z]{2}")
ROW_COMMENTS = [re.compile(rb"%b(?<=[ \t]%b) ?[A-Za-z]{3}[^\n]*" % (mark, mark)) for mark in (b"# ", b"//")]


def is_text(line: str) -> bool:
    """Whether the line is a comment or a mistyped header line, wherever in the file it stands."""
    return bool(COMMENT.match(line) or MISTYPED_ENTRY.match(line))


def looks_like_row(line: str) -> bool:
    """Whether a foreign line can begin or end a grid: it is mostly 0 and 1, or repeats a few glyphs."""
    start, glyphs = line[:ENTRY_REACH], "".join(line.split())
    if is_text(start) or FOREIGN_ENTRY.match(start):
        return False
    return is_mostly_mandatory(line) or 3 * len(set(glyphs)) <= len(glyphs)


def fix_for_value(value: str, fix: str) -> str:
    """Return the advice for a bad value: `fix`, unless the real fault is a comment after the value."""
    return "A comment needs a line of its own." if TRAILING_COMMENT.search(value) else fix


def is_mostly_mandatory(line: str) -> bool:
    """Whether over half of the line's visible characters are 0 or 1."""
    glyphs = "".join(line.split())
    return 2 * sum(map(glyphs.count, "01")) > len(glyphs)


def count_caption_lines(lines: list[str]) -> int:
    """Count the lines of a caption, such as a title, that touches the top or the bottom of the grid.

    `lines` run from the grid's edge inward. A caption holds a word and lies outside a row of plain wall.
    Read as walls, it would enclose nothing and could never be seen, so it must be text.
    """
    count = next((i for i, line in enumerate(lines) if is_mostly_mandatory(line)), 0)
    return count if WORD.search("\n".join(lines[:count])) and PLAIN_WALL.fullmatch(lines[count]) else 0
