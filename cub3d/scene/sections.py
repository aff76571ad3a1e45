"""Sort a scene's lines into header entries, comments, blocks of grid rows, and unknown lines.

Letters and punctuation are walls, so most text is also a valid row. `text_detection.py` judges a single line,
and this module adds what the lines around it show. A caption is text just above or below the grid.
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from cub3d._parse import REQUIRED
from cub3d.scene._scan import measure_rows, scan_line, skip_to_initial
from cub3d.scene.encoding import check_encoding
from cub3d.scene.layer_sections import LayerBlock, end_of_rows, find_layer_lines, line_start, read_layer_lines
from cub3d.scene.source import Source
from cub3d.scene.text_detection import (
    COMMENT_LINE,
    COMMENT_MARK,
    PLAIN_WALL,
    WORD,
    count_caption_lines,
    is_mostly_mandatory,
    is_text,
)

EXTENSIONS = ("TILE", "SKY", "FOG", "NEXT", "TITLE", "MUSIC", "AMBIENT", "PAR", "STORY")
IDENTIFIERS: tuple[str, ...] = REQUIRED + EXTENSIONS
MAX_SECTIONS = 1000  # lines outside the grid and blocks of rows, together
MIN_ROWS = 3  # A closed grid has at least this many.
MAX_CAPTION = 20  # lines
SAMPLE = 4096  # Only the first so many bytes of a line decide what it is.

# A header entry among the rows. TILE can make F or C a glyph, so the identifier alone is not enough: its
# value must hold a character of a colour or a path.
# No closed grid has a row that starts with the word STORY, but one may start with PAR.
ENTRY_LINE = re.compile(
    rb"\n[ \t]*(?:(?:TITLE|STORY)[ \t]|(?!PAR)(?:%b)[ \t]+[^\n]*?[,./a-z])" % "|".join(IDENTIFIERS).encode()
)
# Rows of things may be filled with blanks, and then look like `F a` or `// ab`. So these are stricter.
ENTRY_IN_LAYER = re.compile(
    rb"\n(?:%b)[ \t]+[^\n]*?[0-9a-z]" % "|".join(key for key in IDENTIFIERS if len(key) > 1).encode()
)
COMMENT_IN_LAYER = re.compile(rb"\n(?://|/\*|[#;]+ )[ \t]*[A-Za-z]{2}")
INITIALS = bytes({ord(key[0]) for key in IDENTIFIERS}) + b"/#;"  # how entries and comments can start
FIRST_BLANK = re.compile(r"[ \t\r]")
PLAYER_BELOW = re.compile(rb"[NSEW]")
PLAYER_IN_A_ROW = [re.compile(rb"%c(?<=[01]%c)" % (glyph, glyph)) for glyph in b"NSEW"]


class Line(NamedTuple):
    """A line that is not blank. The numbers are byte offsets in the text."""

    start: int
    word: int  # its first word
    value: int  # its second word, or its end
    end: int  # without trailing blanks
    sample: str  # its text from the first word on, cut to SAMPLE bytes

    @property
    def first_word(self) -> str:
        """The first word, cut to one character more than the longest identifier."""
        return FIRST_BLANK.split(self.sample[:8], 1)[0]

    @property
    def identifier(self) -> str | None:
        return word if (word := self.first_word) in IDENTIFIERS else None


class RowBlock(NamedTuple):
    """Rows with nothing between them. A valid scene has one block. `start` and `end` are byte offsets."""

    start: int
    end: int
    height: int
    width: int


class FileSections:
    """The lines of a file, by what they are. `scan_sections` fills it from top to bottom."""

    def __init__(self, text: bytes) -> None:
        self.entries: list[Line] = []
        self.comments: list[Line] = []
        self.unknown_lines: list[Line] = []
        self.row_blocks: list[RowBlock] = []
        self.layers: list[LayerBlock] = []
        self._text = text
        self._next_match: dict[re.Pattern[bytes], int] = {}

    @property
    def grid_start(self) -> int | None:
        """The offset of the first row, if there is one."""
        return self.row_blocks[0].start if self.row_blocks else None

    def line_from(self, start: int) -> Line | None:
        """Return the first line at or after this offset that is not blank."""
        found = scan_line(self._text, start)
        if found is None:
            return None
        start, word, value, end = found
        return Line(
            start, word, value, end, self._text[word : min(end, word + SAMPLE)].decode(errors="ignore")
        )

    def add(self, line: Line) -> int:
        """Add this line, or the block of rows that it starts, to its list. Return the offset of the end."""
        if line.identifier and not self._is_row_of_par(line):
            self.entries.append(line)
            return line.end
        may_be_comment = not self.row_blocks and COMMENT_MARK.match(line.sample)
        if not (may_be_comment and self._is_comment(line)) and (rows := self._rows_from(line)):
            self.row_blocks.append(rows)
            return rows.end
        (self.comments if may_be_comment else self.unknown_lines).append(line)
        return line.end

    def _is_row_of_par(self, line: Line) -> bool:
        """Return whether a line that starts with PAR is the grid's first row, as P and R may be glyphs."""
        if line.identifier != "PAR" or self.row_blocks:
            return False
        declared = {tuple(entry.sample.split()[:2]) for entry in self.entries}
        rows = self._rows_from(line) if {("TILE", "P"), ("TILE", "R")} <= declared else None
        return rows is not None and rows.height >= MIN_ROWS

    def _next(self, pattern: re.Pattern[bytes], start: int) -> int:
        """Return the offset of the next match, or the size of the text. No text is searched twice."""
        if self._next_match.get(pattern, -1) < start:
            if pattern in (ENTRY_LINE, COMMENT_LINE):  # These regexes are slow over many rows.
                start = skip_to_initial(self._text, start, INITIALS)
            match = pattern.search(self._text, start)
            self._next_match[pattern] = match.start() if match else len(self._text)
        return self._next_match[pattern]

    def _downward(self, start: int, stop: int) -> Iterator[Line]:
        """Yield the lines from `start` down to the first empty line, or to `stop`."""
        while (
            (line := self.line_from(start))
            and line.start < stop
            and self._text.count(b"\n", start, line.start) < 2
        ):
            yield line
            start = line.end

    def _upward(self, start: int, end: int) -> Iterator[Line]:
        """Yield the lines of a block from its last to its first."""
        while end > start and (line := self.line_from(self._text.rfind(b"\n", 0, end - 1) + 1)):
            yield line
            end = line.start

    def _is_comment(self, line: Line) -> bool:
        """Return whether a line that starts with a comment mark is a comment.

        `#` and `/` are glyphs too, so it may instead be the first row of the grid.
        """
        if self._next(ENTRY_LINE, line.start) < len(self._text):
            return True
        block = list(itertools.islice(self._downward(line.start, len(self._text)), MAX_CAPTION))
        marked = list(itertools.takewhile(lambda each: COMMENT_MARK.match(each.sample), block))
        # Lines that hold the only player are rows.
        if self._holds_a_player(marked) and self._next(PLAYER_BELOW, marked[-1].end) == len(self._text):
            return False
        is_wordy = bool(WORD.search(line.sample))
        if len(marked) == len(block):  # Every line of the block is marked, so the grid must come after it.
            return self.line_from(block[-1].end) is not None and (is_wordy or len(block) < MAX_CAPTION)
        # The marked lines are comments unless the row below needs them as its wall.
        below = block[len(marked)].sample
        needs_no_wall = PLAIN_WALL.fullmatch(below) or (is_wordy and not re.search("[0NSEW]", below))
        return bool(needs_no_wall or is_text(below) or block[len(marked)].identifier == "PAR")

    @staticmethod
    def _holds_a_player(lines: list[Line]) -> bool:
        return any(re.search("[NSEW]", line.sample) for line in lines)

    def _rows_from(self, line: Line) -> RowBlock | None:
        """Return the block of rows that starts here, less any caption below it, or None if this is text."""
        if is_text(line.sample):
            return None
        next_entry = self._next(ENTRY_LINE, line.start)
        stop = min(next_entry, self._next(COMMENT_LINE, line.start)) + 1
        if not is_mostly_mandatory(line.sample):
            top = list(itertools.islice(self._downward(line.start, stop), MAX_CAPTION))
            is_in_header = not self.row_blocks and next_entry < len(self._text)
            if is_in_header or self._is_note(top) or self._count_caption(top, line.start):
                return None
        end, height, width = measure_rows(self._text, line.start, stop)
        upward = self._upward(line.start, end)
        bottom = [next(upward)]
        if not is_mostly_mandatory(bottom[0].sample):  # Otherwise there is no caption to look for.
            bottom += itertools.islice(upward, MAX_CAPTION - 1)
        caption = self._count_caption(bottom, line.start) or is_text(bottom[0].sample)
        if caption:
            end, height, width = measure_rows(self._text, line.start, bottom[caption - 1].start)
        return RowBlock(line.start, end, height, width)

    def _count_caption(self, lines: list[Line], start: int) -> int:
        """Count the lines of a caption at an edge of the block at `start`.

        Return 0 if those lines hold the only player, since they must then be rows.
        """
        count = count_caption_lines([line.sample for line in lines])
        if not self._holds_a_player(lines[:count]):
            return count
        start = (
            self.row_blocks[0].start if self.row_blocks else start
        )  # A path in the header may hold `1N` too.
        has_player = any(self._next(pattern, start) < len(self._text) for pattern in PLAYER_IN_A_ROW)
        return count if has_player else 0

    def _is_note(self, block: list[Line]) -> bool:
        """Return whether a block that stands apart from the grid looks more like text than like rows."""
        is_alone = not self.row_blocks and self.line_from(block[-1].end) is None
        is_wordy = len(block) < MAX_CAPTION and any(WORD.search(line.sample) for line in block)
        has_floor = any(is_mostly_mandatory(line.sample) for line in block)
        return not is_alone and not has_floor and (len(block) < MIN_ROWS or is_wordy)


def read_sections(source: Source) -> FileSections | None:
    """Sort the lines. Return None if the source has failed or is not text: more faults would be noise."""
    return find_sections(source) if not source.failed and check_encoding(source) else None


def find_sections(source: Source) -> FileSections | None:
    """Set the layers apart, and sort the lines above them. Return None if there are too many."""
    text, layer_lines = source.text, find_layer_lines(source.text)
    # L, A, Y and R may be glyphs, so a row can start with LAYER. But its E is then the only player, and
    # there are rows right above it. Only the first such line can be that row.
    for first, line in enumerate(layer_lines[:2]):
        start = line_start(text, line.start())
        end = end_of_rows(text, 0, start)
        sections = scan_sections(source, end)
        if sections is None:
            return None
        if sections.row_blocks and (
            end < start or PLAYER_BELOW.search(text, sections.row_blocks[0].start, end)
        ):
            layers = read_layer_lines(source, layer_lines[first:])
            sections.layers = [layer for layer in layers if holds_only_rows(source, layer)]
            return sections
    return scan_sections(source)


def holds_only_rows(source: Source, layer: LayerBlock) -> bool:
    """Return whether a layer is free of comments and header lines, and report the first if not."""
    text = source.text
    start = skip_to_initial(text, layer.start - 1, INITIALS)
    if line := COMMENT_IN_LAYER.search(text, start, layer.end):
        fix = "Move it above the LAYER line, or delete it."
        source.report("layer-invalid", line.start() + 1, "A layer cannot hold comments", fix)
    elif line := ENTRY_IN_LAYER.search(text, start, layer.end):
        cause = "This line of the header comes after the grid"
        source.report("key-misplaced", line.start() + 1, cause, "Move it above the grid.")
    return not line


def scan_sections(source: Source, end: int | None = None) -> FileSections | None:
    """Sort the lines up to `end`. If there are too many for a scene, report that and return None."""
    sections, at = FileSections(source.text[:end]), 0
    for _ in range(MAX_SECTIONS):
        line = sections.line_from(at)
        if line is None:
            return sections
        at = sections.add(line)
    cause = f"The file has over {MAX_SECTIONS:,} lines outside the grid"
    source.report("too-large", at, cause, "A scene is a short header and then one grid.")
    return None
