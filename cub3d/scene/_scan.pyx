"""Fast scans of a scene's text, which find its lines and measure its rows before the parser reads them.

The text is UTF-8, and a place in it is a byte offset.
"""

from libc.stdint cimport uint8_t

from cub3d._parse cimport column_after, is_blank, line_end, skip_blanks, trim_end


def scan_line(const uint8_t[::1] text not None, size_t start):
    """Find the next line that is not blank, or return None.

    Return four offsets: the line's start, its first word, its second word, and its end without trailing blanks.
    """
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
    """Return the start of the line that lies `count` lines below the one at `start`."""
    for _ in range(count):
        start = line_end(text, start) + 1
    return start


def skip_to_initial(const uint8_t[::1] text not None, size_t start, bytes initials not None):
    """Return the line break before the next line that starts with one of `initials`, or the size of the text."""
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


def measure_rows(const uint8_t[::1] text not None, size_t start, size_t stop):
    """Measure the lines from `start` up to the first blank line or to `stop`.

    Return the offset at which they end, their number, and the width in cells of the widest.
    """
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
            column = column_after(text[at], column)
        width = max(width, column)
        rows += 1
        start = end + 1
    return min(start, stop), rows, width


def find_outside(
    const uint8_t[::1] text not None, size_t start, size_t end, Py_ssize_t width, Py_ssize_t height, bytes harmless
):
    """Find the first character of a layer that lies outside the grid, and return its offset and its row, or None.

    Blanks never count, and those in `harmless` do not count to the right of the grid.
    """
    cdef Py_ssize_t row = 0, column = 0
    cdef size_t at
    for at in range(start, min(end, <size_t>text.shape[0])):
        column = column_after(text[at], column)
        if text[at] == c"\n":
            row, column = row + 1, 0
        elif (row >= height or column > width and text[at] not in harmless) and not is_blank(text[at]):
            return at, row
    return None


def offset_of_cell(const uint8_t[::1] text not None, size_t row_start, Py_ssize_t wanted):
    """Return the offset in the text of the cell in column `wanted` of the row at `row_start`."""
    cdef Py_ssize_t column = 0
    while row_start < <size_t>text.shape[0]:
        column = column_after(text[row_start], column)
        if column > wanted:
            break
        row_start += 1
    return row_start
