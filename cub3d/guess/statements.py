"""Find the header lines that say in words what a glyph is, such as `2 = door` or `SPRITE X tree.xpm`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cub3d.guess.entries import Entry
from cub3d.guess.images import FILE, FOLDER
from cub3d.guess.surfaces import colour_in
from cub3d.guess.vocabulary import GLYPH_ROLES, ROLES, Role, meaning_of
from cub3d.scene.text_detection import COMMENT_MARK
from cub3d.scene.tiles import MANDATORY
from cub3d.scene.unknown_lines import IDENTIFIER_OF_KEY

MAX_LENGTH = 400  # characters; a longer line is no statement
MAX_OTHER_WORDS = 3  # a line with more is a story or a note that happens to mention a door
TOKEN = re.compile(r"""(?<=').(?=')|(?<=").(?=")|[^\s:=,;'"()]+""")
ARTICLE_OR_DASH = re.compile(r"(?<=\S)\s+(?:is an?|-+>?|=>)(?=\s)")


class Statement(NamedTuple):
    role: Role
    words: list[str]  # which may also say what kind of sprite it is
    entry: Entry


def find_statements(entries: Iterable[Entry]) -> dict[str, Statement]:
    """Return what the header says about each glyph. The first statement about a glyph counts."""
    found: dict[str, Statement] = {}
    for entry in entries:
        is_colour = entry.key.upper() in IDENTIFIER_OF_KEY and colour_in(entry.value)  # `FLOOR 2,3,4`
        if len(entry.text) > MAX_LENGTH or is_colour:
            continue
        # A legend such as `2 = door, 3 = wall` holds several statements, but `WALL 2,3` is only one.
        text = without_comment_mark(entry.text)
        clauses = [read_clause(clause, entry) for clause in re.split("[,;]", text)]
        for clause in clauses if sum(map(bool, clauses)) > 1 else [read_clause(text, entry)]:
            found = clause | found
    return {glyph: statement for glyph, statement in found.items() if glyph not in MANDATORY}


def without_comment_mark(text: str) -> str:
    """In `# = wall` the mark is the glyph. In `# a door` the `a` is an article, and no glyph."""
    mark = COMMENT_MARK.match(text)
    if not mark or re.fullmatch(r"#\s*[:=]\s*\w+", text):
        return text
    return re.sub(r"^\s*[aA]\s+(?=(?!is\b)[A-Za-z])", "", text[mark.end() :])


def read_clause(text: str, entry: Entry) -> dict[str, Statement]:
    """A clause names a type and one or more glyphs. A single character after a file is a count of frames."""
    text = ARTICLE_OR_DASH.sub(" ", text)
    file = FILE.search(text) or FOLDER.search(text)
    before, after = (text[: file.start()], text[file.end() :]) if file else (text, "")
    glyphs = [token for token in TOKEN.findall(before) if len(token) == 1]
    words = [token.lower() for token in TOKEN.findall(f"{before} {after}") if len(token) > 1]
    role = meaning_of(words, ROLES)
    is_count = len(glyphs) == len(words) == 1 and glyphs[0].isdigit() and words[0].endswith("s")  # `DOORS 2`
    if role is None or role not in GLYPH_ROLES or is_count or len(words) > 1 + MAX_OTHER_WORDS:
        return {}
    return dict.fromkeys(glyphs, Statement(role, words, entry))
