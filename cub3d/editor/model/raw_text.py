"""Let the author edit the file's text directly, for the faults that no tool can fix."""

import codecs
import difflib

from cub3d._parse import TAB_STOP
from cub3d.editor.model.document import MapDocument


def shown_lines(document: MapDocument) -> list[str]:
    """Return the lines as a text box can hold them: with no CR, and with U+FFFD for a bad byte."""
    lines = (line.removesuffix("\r").encode(errors="surrogateescape") for line in document.lines)
    unsafe = dict.fromkeys(map(ord, "\0\r\u2028\u2029\ufdd0\ufdd1"), "\ufffd")
    return [line.decode(errors="replace").translate(unsafe) for line in lines]


def retyped(document: MapDocument, typed: list[str]) -> MapDocument:
    """Return the document after `shown_lines` were edited into `typed`. Untouched lines keep their bytes."""
    shown = shown_lines(document)
    if typed == shown:
        return document
    lines = [line + document.carriage_return for line in typed[:-1]] + typed[-1:]
    # The last line has no line end, so it is compared apart from the others.
    for old, new, count in difflib.SequenceMatcher(None, shown[:-1], typed[:-1]).get_matching_blocks():
        lines[new : new + count] = document.lines[old : old + count]
    if typed[-1] == shown[-1]:
        lines[-1] = document.lines[-1]
    return MapDocument(tuple(lines), document.has_bom, document.origin, document.added)


def plain_text(document: MapDocument) -> MapDocument:
    """Return the document as a C program needs it: UTF-8 with LF, no BOM, and no tab in the grid."""
    data = document.to_bytes()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for numbers in MapDocument(tuple(lines)).index.rows.values():
        for number in numbers:
            lines[number] = lines[number].expandtabs(TAB_STOP)
    result = MapDocument(tuple(lines), False, document.origin, document.added)
    return document if result.to_bytes() == data else result
