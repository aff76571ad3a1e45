"""Find the layers at the end of a scene's text, so that the rest can be read as if they were not there.

A layer's rows are all the lines from its LAYER line to the next, less the empty lines and comments at the
end. An empty line among them is a row of blanks, since editors strip those.
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from cub3d.scene.source import Source
from cub3d.scene.text_detection import COMMENT, COMMENT_MARK, WORD
from cub3d.text import quoted

LAYER_NAMES = ("z", "top", "things")
MAX_LAYER_LINES = 20  # Any after these are read as rows, which keeps a file of nothing else quick.
MAX_COMMENT_LINES = 1000  # above one LAYER line
LAYER_LINE = re.compile(rb"LAYER(?![^ \t\r\n])[ \t]*([^\n]*)\n?")


class LayerBlock(NamedTuple):
    """The rows of one layer. `start` and `end` are byte offsets."""

    name: str
    start: int
    end: int


def find_layer_lines(text: bytes) -> list[re.Match[bytes]]:
    """Return a match for each line whose first word is LAYER."""
    return list(itertools.islice(each_layer_line(text), MAX_LAYER_LINES))


def each_layer_line(text: bytes) -> Iterator[re.Match[bytes]]:
    at = text.find(b"Y")  # One byte is the quickest thing to search a large grid for, and this one is rare.
    at = text.find(b"LAYER", max(0, at - 2)) if at >= 0 else -1
    while at >= 0:
        if not text[line_start(text, at) : at].strip(b" \t") and (line := LAYER_LINE.match(text, at)):
            yield line
        line_end = text.find(b"\n", at)
        at = text.find(b"LAYER", line_end) if line_end >= 0 else -1


def line_start(text: bytes, offset: int) -> int:
    return text.rfind(b"\n", 0, offset) + 1


def end_of_rows(text: bytes, start: int, stop: int) -> int:
    """Return where the rows between two offsets end, once the empty lines and comments below them are gone.

    `#` and `/` are glyphs too. So a line such as `# 1` is a comment only if an empty line is above it, and
    an indented one only if it holds a word.
    """
    end = at = stop
    for _ in range(MAX_COMMENT_LINES):
        if at <= start:
            break
        above = max(start, line_start(text, at - 1))
        line = text[above : min(at, above + 200)].decode(errors="ignore").strip()
        is_marked = COMMENT_MARK.match(line) and (text[above] in b"#/" or WORD.search(line))
        if not is_marked and (line or text[above:at].strip()):
            break
        at = above
        if not is_marked or COMMENT.match(line):
            end = at
    return end


def read_layer_lines(source: Source, lines: list[re.Match[bytes]]) -> list[LayerBlock]:
    """Return the layer that each line starts, and report the lines that are at fault."""
    text, blocks, first_offsets = source.text, [], dict[str, int]()
    stops = [line_start(text, line.start()) for line in lines[1:]] + [len(text)]
    for line, stop in zip(lines, stops, strict=True):
        cause, fix = "The mandatory format has no layers", "Delete this line and its rows."
        source.beyond_mandatory("layers", "after-grid", line.start(), cause, fix)
        name = line[1].rstrip().decode(errors="replace")
        if name not in LAYER_NAMES:
            cause = f"Unknown layer {quoted(name)}" if name else "LAYER names no layer"
            fix = "Write LAYER z, LAYER top or LAYER things, alone on its line."
            source.report_value("layer-invalid", line.start(1), cause, fix, name.encode())
        elif name in first_offsets:
            source.report_duplicate(f"LAYER {name}", line.start(), first_offsets[name])
        else:
            first_offsets[name] = line.start()
            blocks.append(LayerBlock(name, line.end(), end_of_rows(text, line.end(), stop)))
    return blocks
