"""Sort a scene's lines into header entries, runs of grid rows, and strays."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from cub3d._parse import measure_rows, scan_line, skip_to_initial
from cub3d.scene.encoding import check_encoding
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

REQUIRED = ("NO", "SO", "WE", "EA", "F", "C")
EXTENSIONS = ("TILE", "SKY", "FOG", "NEXT", "TITLE", "MUSIC", "AMBIENT")
IDENTIFIERS = REQUIRED + EXTENSIONS
MAX_PIECES = 1000  # entries, strays and runs of rows together
MIN_ROWS = 3  # of a closed grid
MAX_CAPTION = 20  # lines
SAMPLE = 4096  # bytes of a line that decide what it is

# The identifier is followed by a value that no row would hold, since TILE can make F or C a glyph.
ENTRY_LINE = re.compile(
    rb"\n[ \t]*(?:TITLE[ \t]|(?:%b)[ \t]+[^\n]*?[,./a-z])" % "|".join(IDENTIFIERS).encode()
)
INITIALS = bytes({ord(key[0]) for key in IDENTIFIERS}) + b"/#;"  # of entries and of comments
PLAYER_BELOW = re.compile(rb"[NSEW]")
PLAYER_IN_A_ROW = [re.compile(rb"%c(?<=[01]%c)" % (glyph, glyph)) for glyph in b"NSEW"]


class Line(NamedTuple):
    """A line that is not blank: its byte offsets, and how it begins."""

    start: int
    word: int
    value: int
    end: int
    sample: str

    @property
    def identifier(self) -> str | None:
        word = re.split(r"[ \t\r]", self.sample[:8])[0]
        return word if word in IDENTIFIERS else None


class RowBlock(NamedTuple):
    start: int
    end: int
    height: int
    width: int


class FileSections:
    def __init__(self, text: bytes) -> None:
        self.entries: list[Line] = []
        self.comments: list[Line] = []
        self.strays: list[Line] = []
        self.runs: list[RowBlock] = []
        self._text = text
        self._next_match: dict[re.Pattern[bytes], int] = {}

    def line_from(self, start: int) -> Line | None:
        found = scan_line(self._text, start)
        if found is None:
            return None
        start, word, value, end = found
        return Line(
            start, word, value, end, self._text[word : min(end, word + SAMPLE)].decode(errors="ignore")
        )

    def take(self, line: Line) -> int:
        """File the piece that starts with this line. Returns where it ends."""
        if line.identifier:
            self.entries.append(line)
            return line.end
        may_be_comment = not self.runs and COMMENT_MARK.match(line.sample)
        if not (may_be_comment and self._is_above_grid(line)) and (rows := self._rows_from(line)):
            self.runs.append(rows)
            return rows.end
        (self.comments if may_be_comment else self.strays).append(line)
        return line.end

    def _next(self, pattern: re.Pattern[bytes], start: int) -> int:
        """Where it next matches, or the end. Remembered, so that the text is searched only once."""
        if self._next_match.get(pattern, -1) < start:
            if pattern in (ENTRY_LINE, COMMENT_LINE):  # a search would stop to try each line
                start = skip_to_initial(self._text, start, INITIALS)
            match = pattern.search(self._text, start)
            self._next_match[pattern] = match.start() if match else len(self._text)
        return self._next_match[pattern]

    def _downward(self, start: int, stop: int) -> Iterator[Line]:
        while (
            (line := self.line_from(start))
            and line.start < stop
            and self._text.count(b"\n", start, line.start) < 2
        ):
            yield line
            start = line.end

    def _upward(self, start: int, end: int) -> Iterator[Line]:
        while end > start and (line := self.line_from(self._text.rfind(b"\n", 0, end - 1) + 1)):
            yield line
            end = line.start

    def _is_above_grid(self, line: Line) -> bool:
        """Whether a line that starts as a comment does is one. `#` is a wall, so a row may start so too."""
        if self._next(ENTRY_LINE, line.start) < len(self._text):
            return True
        block = list(itertools.islice(self._downward(line.start, len(self._text)), MAX_CAPTION))
        marked = list(itertools.takewhile(lambda each: COMMENT_MARK.match(each.sample), block))
        if self._holds_a_player(marked) and self._next(PLAYER_BELOW, marked[-1].end) == len(self._text):
            return False
        is_wordy = bool(WORD.search(line.sample))
        if len(marked) == len(block):
            return self.line_from(block[-1].end) is not None and (is_wordy or len(block) < MAX_CAPTION)
        below = block[len(marked)].sample
        needs_no_wall = PLAIN_WALL.fullmatch(below) or (is_wordy and not re.search("[0NSEW]", below))
        return bool(needs_no_wall or is_text(below))

    @staticmethod
    def _holds_a_player(lines: list[Line]) -> bool:
        return any(re.search("[NSEW]", line.sample) for line in lines)

    def _rows_from(self, line: Line) -> RowBlock | None:
        """The run of rows that starts here, without any caption below it. None if this line is no row."""
        if is_text(line.sample):
            return None
        next_entry = self._next(ENTRY_LINE, line.start)
        stop = min(next_entry, self._next(COMMENT_LINE, line.start)) + 1
        if not is_mostly_mandatory(line.sample):
            top = list(itertools.islice(self._downward(line.start, stop), MAX_CAPTION))
            is_in_header = not self.runs and next_entry < len(self._text)
            if is_in_header or self._is_note(top) or self._count_caption(top, line.start):
                return None
        end, height, width = measure_rows(self._text, line.start, stop)
        bottom = list(itertools.islice(self._upward(line.start, end), MAX_CAPTION))
        caption = self._count_caption(bottom, line.start) or is_text(bottom[0].sample)
        if caption:
            end, height, width = measure_rows(self._text, line.start, bottom[caption - 1].start)
        return RowBlock(line.start, end, height, width)

    def _count_caption(self, lines: list[Line], start: int) -> int:
        """As `count_caption_lines`, but 0 where those lines hold the only player, and so are rows after all."""
        count = count_caption_lines([line.sample for line in lines])
        if not self._holds_a_player(lines[:count]):
            return count
        start = self.runs[0].start if self.runs else start  # a path in the header may hold `1N` too
        has_player = any(self._next(pattern, start) < len(self._text) for pattern in PLAYER_IN_A_ROW)
        return count if has_player else 0

    def _is_note(self, block: list[Line]) -> bool:
        """Whether lines that stand apart from the grid look less like a grid than like text."""
        is_alone = not self.runs and self.line_from(block[-1].end) is None
        is_wordy = len(block) < MAX_CAPTION and any(WORD.search(line.sample) for line in block)
        has_floor = any(is_mostly_mandatory(line.sample) for line in block)
        return not is_alone and not has_floor and (len(block) < MIN_ROWS or is_wordy)


def read_layout(source: Source) -> FileSections | None:
    """None for a source that has failed or is not text, whose further faults would only be noise."""
    return scan_layout(source) if not source.failed and check_encoding(source) else None


def scan_layout(source: Source) -> FileSections | None:
    """None where there are too many pieces for the file to be a scene."""
    layout, at = FileSections(source.text), 0
    for _ in range(MAX_PIECES):
        line = layout.line_from(at)
        if line is None:
            return layout
        at = layout.take(line)
    cause = f"The file has over {MAX_PIECES:,} lines outside the grid"
    source.report("too-large", at, cause, "A scene is a short header and then one grid.")
    return None
