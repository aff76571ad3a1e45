"""The scanner: all the work on a scene's text that grows with its size.

Text is UTF-8, and a place in it is a byte offset. A grid holds one byte a cell.
"""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr

import numpy as np

cdef enum:
    SHORT_LINE = 8  # bytes that are quicker to look at than to search

cpdef enum:
    TAB_STOP = 4
    UNKNOWN = 127  # stands for any character that can be no glyph
    FIRST_WIDE = 128  # the code of the first declared glyph outside ASCII


class ColourError(ValueError):
    """Its arguments are the reason and the offset of the fault."""


cdef inline bint is_blank(uint8_t byte) noexcept nogil:
    return byte == c" " or byte == c"\t" or byte == c"\r"


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return c"0" <= byte <= c"9"


cdef inline Py_ssize_t skip_blanks(const uint8_t[::1] text, size_t start, size_t end) noexcept nogil:
    while start < end and is_blank(text[start]):
        start += 1
    return start


cdef inline Py_ssize_t line_end(const uint8_t[::1] text, size_t start) noexcept nogil:
    cdef size_t at, size = text.shape[0]
    for at in range(start, min(start + SHORT_LINE, size)):
        if text[at] == c"\n":
            return at
    cdef const uint8_t *found = <const uint8_t *>memchr(&text[start], c"\n", size - start) if start < size else NULL
    return found - &text[0] if found else size


cdef inline Py_ssize_t trim_end(const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    while end > start and is_blank(text[end - 1]):
        end -= 1
    return end


cdef inline Py_ssize_t cell_after(uint8_t byte, Py_ssize_t column) noexcept nogil:
    """The column that follows this byte. The tail of a UTF-8 sequence takes no room."""
    if byte == c"\t":
        return column + TAB_STOP - column % TAB_STOP
    return column + (byte & 0xC0 != 0x80)


def scan_line(const uint8_t[::1] text not None, size_t start):
    """The next line that is not blank, or None: where it, its first word and its value start, and its end."""
    cdef size_t word = start, size = text.shape[0]
    while word < size and (is_blank(text[word]) or text[word] == c"\n"):
        word += 1
        if text[word - 1] == c"\n":
            start = word
    if word >= size:
        return None
    cdef size_t end = trim_end(text, word, line_end(text, word)), gap = word
    while gap < end and not is_blank(text[gap]):
        gap += 1
    return start, word, skip_blanks(text, gap, end), end


def skip_lines(const uint8_t[::1] text not None, size_t start, Py_ssize_t count):
    """Where the line starts that lies `count` below this one."""
    for _ in range(count):
        start = line_end(text, start) + 1
    return start


def skip_to_initial(const uint8_t[::1] text not None, size_t start, bytes initials not None):
    """The first line break that is followed, after any blanks, by one of `initials`; or the end."""
    cdef bint[256] wanted = [False] * 256
    cdef size_t end, size = text.shape[0]
    cdef uint8_t initial
    for initial in initials:
        wanted[initial] = True
    while start < size:
        end = line_end(text, start)
        start = skip_blanks(text, end + 1, size)
        if start < size and wanted[text[start]]:
            return end
    return size


def parse_color(const uint8_t[::1] text not None):
    """Read `R,G,B`, with or without blanks around the commas."""
    cdef Py_ssize_t at = 0, first, size = text.shape[0]
    cdef int value
    channels = []
    for name in ("red", "green", "blue"):
        at = first = skip_blanks(text, at, size)
        value = 0
        while at < size and is_digit(text[at]):
            value = min(256, value * 10 + text[at] - c"0")
            at += 1
        if at == first:
            if at == size or text[at] == c",":
                raise ColourError(f"the {name} value is missing", at)
            fault = "has a sign" if text[at] in b"+-" else "is not a number"
            raise ColourError(f"the {name} value {fault}", at)
        if value > 255:
            raise ColourError(f"the {name} value is over 255", first)
        if at < size and text[at] == c".":
            raise ColourError(f"the {name} value has a decimal point", at)
        channels.append(value)
        at = skip_blanks(text, at, size)
        if at < size and len(channels) < 3:
            if text[at] != c",":
                raise ColourError(f"a comma must follow the {name} value", at)
            at += 1
    if at < size:
        raise ColourError("a comma follows the third value" if text[at] == c"," else "text follows it", at)
    return tuple(channels)


def measure_rows(const uint8_t[::1] text not None, size_t start, size_t stop):
    """Measure the lines from `start` to the first blank one or `stop`: (end, rows, width in cells)."""
    cdef Py_ssize_t rows = 0, width = 0, column
    cdef size_t at, end, last
    stop = min(stop, <size_t>text.shape[0])
    while start < stop:
        end = line_end(text, start)
        last = trim_end(text, start, end)
        if last == start:
            break
        column = 0
        for at in range(start, last):
            column = cell_after(text[at], column)
        width = max(width, column)
        rows += 1
        start = end + 1
    return min(start, stop), rows, width


def read_rows(const uint8_t[::1] text not None, size_t start, uint8_t[:, ::1] rows not None, dict wide_glyphs not None):
    """Copy lines into `rows`, from column 1 on. Returns where the next line starts.

    `wide_glyphs` gives the cell code for the UTF-8 bytes, as one big-endian number, of a declared glyph.
    """
    cdef Py_ssize_t row, column, room = rows.shape[1] - 2
    cdef size_t at, end
    cdef uint32_t sequence = 0, known = 0
    cdef uint8_t byte, code = UNKNOWN
    for row in range(rows.shape[0]):
        end = line_end(text, start)
        column = 0
        for at in range(start, <size_t>trim_end(text, start, end)):
            byte = text[at]
            column = cell_after(byte, column)
            if byte == c"\t" or column > room:
                continue
            if byte < 0x80:
                rows[row, column] = byte if byte >= c" " else <uint8_t>UNKNOWN
                continue
            sequence = byte if byte >= 0xC0 else sequence << 8 | byte
            if at + 1 == end or text[at + 1] & 0xC0 != 0x80:
                if sequence != known:
                    known, code = sequence, wide_glyphs.get(sequence, UNKNOWN)
                rows[row, column] = code
        start = end + 1
    return start


def offset_of_cell(const uint8_t[::1] text not None, size_t row_start, Py_ssize_t wanted):
    """Where the cell in column `wanted` of a row stands in the text."""
    cdef Py_ssize_t column = 0
    while row_start < <size_t>text.shape[0]:
        column = cell_after(text[row_start], column)
        if column > wanted:
            break
        row_start += 1
    return row_start


def count_glyphs(const uint8_t[::1] cells not None):
    """How many cells hold each code, by code."""
    # Four tallies, so that a run of one glyph does not wait on a single counter.
    tallies = np.zeros((4, 256), np.intp)
    cdef Py_ssize_t[:, ::1] counts = tallies
    cdef Py_ssize_t cell
    for cell in range(cells.shape[0]):
        counts[cell & 3, cells[cell]] += 1
    return {code: count for code, count in enumerate(tallies.sum(axis=0).tolist()) if count}
