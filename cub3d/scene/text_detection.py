"""Tell text from rows of the grid. Letters and punctuation are walls, so most text is also a valid row."""

import re

COMMENT_MARK = re.compile(r"#(?:\s|$)|//")  # the comments that a header may hold
TRAILING_COMMENT = re.compile(r"(?:^|\s)(?:#\s|//)")
COMMENT = re.compile(r"/[/*]|(?:#+|;+|--|%)[ \t]+[^\W\d]{2}")
MISTYPED_ENTRY = re.compile(
    r"""(?ix)
      [a-z][a-z0-9]{0,8} (?: \W.* )? \.(?:xpm|xpm42|png|jpe?g|bmp|tga|cub) $  # a word and a file
    | [a-z][a-z0-9]{0,8} [:=]? \s+ \.{1,2}/\w                                 # a word and a path
    | [a-z]{1,7} [\s:=]* \d+ \s*,\s* \d+ \s*,\s* \d+ (?:\s+[\d.]+)? $         # a word and a colour
    | (?-i:R) \s+ \d+ \s+ \d+ $                                               # the former resolution
    | tile \s+ \S \s+ [a-z]{4}
    """
)
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]{2}")  # three letters that are not one wall repeated
PLAIN_WALL = re.compile(r"[1 \t]+")
# These two search whole grids, so each starts with a literal, which the search skips to at speed.
COMMENT_LINE = re.compile(rb"\n[ \t]*(?://|/\*|[#;]+ )[ \t]*[A-Za-z]{2}")
ROW_COMMENTS = [re.compile(rb"%b(?<=[ \t]%b) ?[A-Za-z]{3}[^\n]*" % (mark, mark)) for mark in (b"# ", b"//")]


def is_text(line: str) -> bool:
    """Whether it is text wherever it stands."""
    return bool(COMMENT.match(line) or MISTYPED_ENTRY.match(line))


def fix_for_value(value: str, fix: str) -> str:
    """The fix for a bad value, unless a comment trails it."""
    return "A comment needs a line of its own." if TRAILING_COMMENT.search(value) else fix


def is_mostly_mandatory(line: str) -> bool:
    glyphs = "".join(line.split())
    return 2 * sum(map(glyphs.count, "01")) > len(glyphs)


def count_caption_lines(lines: list[str]) -> int:
    """How many of these lines, taken inward from the edge of a grid, are words outside a row of plain wall.

    As walls, they would close nothing and never be seen.
    """
    count = next((i for i, line in enumerate(lines) if is_mostly_mandatory(line)), 0)
    return count if WORD.search("\n".join(lines[:count])) and PLAIN_WALL.fullmatch(lines[count]) else 0
