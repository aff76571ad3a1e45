"""Refuse bytes that are not the text of a scene, and say what they are instead."""

import re

from cub3d.scene.source import Source

LONE_RETURN = re.compile(rb"\r(?![\r \t]{0,64}(?:\n|\Z))")
SAVE_AS_UTF8 = "Save the scene as plain UTF-8 text."


def check_encoding(source: Source) -> bool:
    """Return whether the source is UTF-8 text with something in it, and report it if not."""
    text = source.text
    if not text or text.isspace():
        fix = "A scene needs NO, SO, WE, EA, F and C lines, and then the map."
        source.report("file-empty", None, "The file is empty", fix)
    elif text.startswith((b"\xff\xfe", b"\xfe\xff")):
        source.report("file-encoding", None, "The file is saved as UTF-16", SAVE_AS_UTF8)
    elif text.count(b"\0", 0, 1024) > 1:
        cause = "The file is full of NUL bytes: it is binary data or UTF-16, not text"
        source.report("file-encoding", None, cause, SAVE_AS_UTF8)
    elif (nul := text.find(b"\0")) >= 0:
        source.report("file-encoding", nul, "The file holds a NUL byte, as binary data does", "Delete it.")
    elif (bad := first_bad_byte(text)) is not None:
        cause = f"Byte 0x{text[bad]:02X} is not UTF-8: the file is binary or in another encoding"
        source.report("file-encoding", bad, cause, SAVE_AS_UTF8)
    elif lone := LONE_RETURN.search(text):
        fix = "Save the scene with LF or CRLF line endings."
        source.report("file-encoding", lone.start(), "A line ends in a carriage return (CR) alone", fix)
    else:
        check_bom_and_crlf(source)
        return True
    return False


def check_bom_and_crlf(source: Source) -> None:
    """In strict mode, refuse a BOM and CRLF line ends, which a C program takes as part of its lines."""
    if source.has_bom:
        cause = (
            "The file starts with a byte order mark (BOM), which a C program reads as part of the first line"
        )
        fix = "Save it as UTF-8 without BOM."
        source.refuse_if_strict("file-encoding", 0, cause, fix)
    if source.strict and (first := source.text.find(b"\r")) >= 0:
        cause = "Lines end in CRLF, as on Windows, and a C program reads the CR as part of each path and row"
        source.refuse_if_strict("file-encoding", first, cause, "Save the scene with LF line endings.")


def first_bad_byte(text: bytes) -> int | None:
    """Return the offset of the first byte that is not valid UTF-8, if there is one."""
    if text.isascii():  # This test makes no copy of the text, as decoding does.
        return None
    try:
        text.decode()
    except UnicodeDecodeError as error:
        return error.start
    return None
