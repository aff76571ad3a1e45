"""The scanner and the flood fill: all the work on a scene that grows with its size.

Text is UTF-8, and a place in it is a byte offset. A grid holds one byte a cell inside a border of void, so
that every cell of the map has four neighbours. A cell is named by its index in the flattened grid.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memchr

import numpy as np

cdef enum:
    TAB_STOP = 4

cpdef enum:
    VOID = 32
    UNKNOWN = 127  # stands for any character that can be no glyph
    FIRST_WIDE = 128  # the code of the first declared glyph outside ASCII

# What the flood fill leaves in a cell. In one that it reaches, that is the way back to where it began.
cdef enum:
    OUTSIDE, BLOCKED, UNREACHED, BACK_WEST, BACK_EAST, BACK_NORTH, BACK_SOUTH, ORIGIN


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
    cdef size_t size = text.shape[0]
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


def read_rows(
    const uint8_t[::1] text not None,
    size_t start,
    uint8_t[:, ::1] rows not None,
    int32_t[::1] row_starts not None,
    dict wide_glyphs not None,
):
    """Copy lines into `rows`, from column 1 on, and note where each starts.

    `wide_glyphs` gives the cell code for the UTF-8 bytes, as one big-endian number, of a declared glyph.
    """
    cdef Py_ssize_t row, column, room = rows.shape[1] - 2
    cdef size_t at, end
    cdef uint32_t sequence = 0, known = 0
    cdef uint8_t byte, code = UNKNOWN
    for row in range(min(rows.shape[0], row_starts.shape[0])):
        row_starts[row] = start
        end = line_end(text, start)
        column = 0
        for at in range(start, <size_t>trim_end(text, start, end)):
            byte = text[at]
            column = cell_after(byte, column)
            if byte == c"\t" or column > room:
                continue
            if byte < 0x80:
                rows[row, column] = byte if byte >= VOID else <uint8_t>UNKNOWN
                continue
            sequence = byte if byte >= 0xC0 else sequence << 8 | byte
            if at + 1 == end or text[at + 1] & 0xC0 != 0x80:
                if sequence != known:
                    known, code = sequence, wide_glyphs.get(sequence, UNKNOWN)
                rows[row, column] = code
        start = end + 1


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


@cython.final
cdef class Fill:
    """The cells that can be walked to from `origins` over the glyphs in `passable`."""

    cdef const uint8_t[::1] cells
    cdef uint8_t[::1] marks
    cdef int32_t[::1] seeds  # a queue of cells from which to spread along their rows
    cdef Py_ssize_t width, head, tail

    def __cinit__(self, grid, bytes passable not None, origins):
        edges = (grid.take([0, -1], axis) for axis in (0, 1))
        if grid.ndim != 2 or grid.size >> 31 or any((edge != VOID).any() for edge in edges):
            raise ValueError("the grid needs a border of void, and under 2**31 cells")
        self.cells, self.width = grid.reshape(-1), grid.shape[1]
        self.seeds = np.empty(64, np.int32)
        cdef uint8_t[::1] marks = np.empty(grid.size, np.uint8)
        cdef const uint8_t[::1] cells = self.cells
        cdef uint8_t[256] first_marks = [UNREACHED if code in passable else BLOCKED for code in range(256)]
        cdef Py_ssize_t cell
        first_marks[<int>VOID] = OUTSIDE
        for cell in range(cells.shape[0]):
            marks[cell] = first_marks[cells[cell]]
        self.marks = marks
        for cell in origins:
            if not (0 <= cell < marks.shape[0] and marks[cell] == UNREACHED):
                raise ValueError("the fill must start on floor")
            self.sow(cell, ORIGIN)
        self.flood_fill()

    cdef inline int sow(self, Py_ssize_t cell, uint8_t mark) except -1:
        if self.tail == self.seeds.shape[0]:
            self.make_room()
        self.marks[cell], self.seeds[self.tail] = mark, cell
        self.tail += 1
        return 0

    cdef int make_room(self) except -1:
        waiting = np.asarray(self.seeds)[self.head:]
        self.seeds = np.concatenate([waiting, np.empty(len(waiting) + 65536, np.int32)])
        self.head, self.tail = 0, len(waiting)
        return 0

    cdef int flood_fill(self) except -1:
        """Row by row, which reads memory in order. The queue keeps the ways back short."""
        cdef Py_ssize_t seed
        cdef bint above, below
        while self.head < self.tail:
            seed = self.seeds[self.head]
            self.head += 1
            above = self.look_across(seed - self.width, BACK_SOUTH, False)
            below = self.look_across(seed + self.width, BACK_NORTH, False)
            self.spread(seed, -1, BACK_EAST, above, below)
            self.spread(seed, 1, BACK_WEST, above, below)
        return 0

    cdef inline int spread(self, Py_ssize_t cell, int step, uint8_t mark, bint above, bint below) except -1:
        while self.marks[cell + step] == UNREACHED:
            cell += step
            self.marks[cell] = mark
            above = self.look_across(cell - self.width, BACK_SOUTH, above)
            below = self.look_across(cell + self.width, BACK_NORTH, below)
        return 0

    cdef inline bint look_across(self, Py_ssize_t cell, uint8_t mark, bint in_sown_run) except -1:
        """Sow the first cell of each run of floor in a neighbouring row. Returns whether this is floor."""
        cdef bint is_floor = self.marks[cell] == UNREACHED
        if is_floor and not in_sown_run:
            self.sow(cell, mark)
        return is_floor

    def reaches(self, bytes glyphs not None):
        """Whether the fill reached any cell that holds one of `glyphs`."""
        return bool(self.find(glyphs, True, 1))

    def unreached(self, bytes glyphs not None, Py_ssize_t limit):
        """The first cells that hold one of `glyphs` and that the fill did not reach."""
        return self.find(glyphs, False, limit)

    cdef list find(self, bytes glyphs, bint reached, Py_ssize_t limit):
        cdef bint[256] wanted = [code in glyphs for code in range(256)]
        cdef Py_ssize_t cell
        cdef list found = []
        for cell in range(self.cells.shape[0]):
            if wanted[self.cells[cell]] and (self.marks[cell] > UNREACHED) == reached:
                found.append(cell)
                if len(found) >= limit:
                    break
        return found

    cdef inline bint leaks(self, Py_ssize_t cell, bint reached) noexcept:
        return self.marks[cell] >= UNREACHED and (
            self.marks[cell - 1] == OUTSIDE
            or self.marks[cell + 1] == OUTSIDE
            or self.marks[cell - self.width] == OUTSIDE
            or self.marks[cell + self.width] == OUTSIDE
        ) and (self.marks[cell] > UNREACHED) == reached

    def find_leaks(self, Py_ssize_t limit):
        """Floor beside void, as two lists: reached and unreached. A run of such cells counts once."""
        cdef Py_ssize_t cell, above
        cdef bint reached
        cdef list inside = [], outside = [], found
        for cell in range(self.cells.shape[0]):
            reached = self.marks[cell] > UNREACHED
            above = cell - self.width
            if self.leaks(cell, reached) and not (
                self.leaks(cell - 1, reached)
                or self.leaks(above - 1, reached)
                or self.leaks(above, reached)
                or self.leaks(above + 1, reached)
            ):
                found = inside if reached else outside
                if len(found) < limit:
                    found.append(cell)
        return inside, outside

    def way_back(self, size_t cell, Py_ssize_t limit):
        """Up to `limit` cells of a walk from `cell` to the origin."""
        cdef Py_ssize_t[4] steps = [-1, 1, -self.width, self.width]
        way = np.empty(min(limit, self.marks.shape[0]), np.int32)
        cdef int32_t[::1] cells = way
        cdef Py_ssize_t length = 0
        while length < cells.shape[0] and cell < <size_t>self.marks.shape[0] and self.marks[cell] > UNREACHED:
            cells[length] = cell
            length += 1
            if self.marks[cell] == ORIGIN:
                break
            cell += steps[self.marks[cell] - BACK_WEST]
        return way[:length]
