"""What the parser shares with the compiled modules in `scene/`: the flood fill, and the reading of bytes."""

from libc.stdint cimport uint8_t
from libc.string cimport memchr

cpdef enum:
    TAB_STOP = 4  # A tab in a row runs to the next column that is a multiple of this.
    UNKNOWN = 127  # the code of every character that cannot be a glyph
    FIRST_WIDE = 128  # the code of the first declared glyph outside ASCII

cdef enum:
    SHORT_LINE = 8  # Up to this many bytes, a loop finds a line's end sooner than a call of memchr.

# The flood fill's mark for a cell. Every mark above UNREACHED means that the fill got there, and says
# which neighbour is the next step back to where it began.
cdef enum:
    VOID, BLOCKED, UNREACHED, BACK_WEST, BACK_EAST, BACK_NORTH, BACK_SOUTH, ORIGIN

cdef int flood_fill(uint8_t *marks, Py_ssize_t width, origins) except -1
cdef list find_leaks(const uint8_t *marks, Py_ssize_t width, Py_ssize_t count, Py_ssize_t limit)


cdef inline bint touches(const uint8_t *marks, Py_ssize_t width, Py_ssize_t cell, uint8_t mark) noexcept:
    """Return whether one of the cell's four neighbours has this mark."""
    return mark in (marks[cell - 1], marks[cell + 1], marks[cell - width], marks[cell + width])


cdef inline bint is_blank(uint8_t byte) noexcept nogil:
    return byte == c" " or byte == c"\t" or byte == c"\r"


cdef inline Py_ssize_t skip_blanks(const uint8_t[::1] text, size_t start, size_t end) noexcept nogil:
    while start < end and is_blank(text[start]):
        start += 1
    return start


cdef inline Py_ssize_t line_end(const uint8_t[::1] text, size_t start) noexcept nogil:
    """Return the offset of the next line break, or the size of the text if there is none."""
    cdef size_t at, size = text.shape[0]
    for at in range(start, min(start + SHORT_LINE, size)):
        if text[at] == c"\n":
            return at
    cdef const uint8_t *found = <const uint8_t *>memchr(&text[start], c"\n", size - start) if start < size else NULL
    return found - &text[0] if found else size


cdef inline Py_ssize_t trim_end(const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Return where the text from `start` to `end` stops once its trailing blanks are dropped."""
    while end > start and is_blank(text[end - 1]):
        end -= 1
    return end


cdef inline Py_ssize_t column_after(uint8_t byte, Py_ssize_t column) noexcept nogil:
    """Return the column of the grid that follows this byte. Only a character's first byte takes up a column."""
    if byte == c"\t":
        return column + TAB_STOP - column % TAB_STOP
    return column + (byte & 0xC0 != 0x80)
