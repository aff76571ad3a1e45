"""The parser, in the order of a C cub3D and under its names.

1. Parse: `check_file_name`; `parse`, which calls `assign_attribute`, `parse_color` and `isrgbable`; then
   `all_attributes_assigned` and `parse_map`.
2. Check: `check`, which calls `ft_is_nswe` and `checkns`; then `know_starting_angle`.
3. Fill: `flood_fill`, and then `find_leaks`, which tells whether the map is closed.

`load_text` in `scene/loader.py` plays the part of `main`, and runs these steps. The rest of `scene/` hangs off
them: it sorts the file's lines, reads the extensions to the format, finds the images and draws the leaks.

The C program prints its first error and exits. Here a step reports each fault to `source`, a
`scene.source.Source`, and goes on, so that one run lists them all. A place in the text is a byte offset.
"""

cimport cython
from libc.math cimport M_PI
from libc.stdint cimport int32_t, uint8_t, uint32_t

import itertools
import re
import unicodedata
from collections import namedtuple

import numpy as np

from cub3d.text import plural, quoted

REQUIRED = ("NO", "SO", "WE", "EA", "F", "C")
MAX_LINE = 16_384  # bytes in a line of the header
MAX_PER_CODE = 8  # Faults are capped for each code, so that a flood of one kind never hides another.
EXAMPLES = {"F": "220,100,0", "C": "225,30,0", "SKY": "sky_dusk.xpm", "NEXT": "level2.cub", "MUSIC": "music_temple.ogg"}
MISSING_FILE_CODES = {"NEXT": "next-missing", "MUSIC": "music-missing"}
LOOKALIKES = {"O": "0", "I": "1"}
# F and C take a colour or an image. An image's name has a suffix or a folder, and does not start like a colour.
NAMES_A_FILE = re.compile(rb"(?![-+]?\d+\s*,)(?:.*\.[A-Za-z]\w*$|[^,]*/[^,]*[A-Za-z])")

FileName = namedtuple("FileName", ["name", "offset"], module=__name__)  # a path as written, and where it stands


class ColourError(ValueError):
    """A colour is not valid. The arguments are the reason, and the offset of the fault within the colour."""


# 1. Parse


def check_file_name(source, path):
    if path.suffix.lower() != ".cub":
        source.report("file-name", None, "The file's name is not of the form NAME.cub", "Rename it.")


def parse(source, lines, header, read_extension):
    """Read the lines of the header into `header`, and return the set of identifiers that they give.

    A line that the mandatory format does not have goes to `read_extension(identifier, line)`.
    """
    first_offsets = {}
    for line in lines:
        key = line.first_word
        if key in first_offsets and key != "TILE":
            source.report_duplicate(key, line.word, first_offsets[key])
            continue
        first_offsets[key] = line.word
        if line.end - line.start > MAX_LINE:
            source.report("too-large", line.word, f"This line is over {MAX_LINE:,} bytes long", "Shorten it.")
        elif key in REQUIRED:
            assign_attribute(source, header, key, line)
        else:
            read_extension(key, line)
    return set(first_offsets)


def assign_attribute(source, header, key, line):
    """Store the colour or the path that a line gives. `scene/lookup.py` opens the file later."""
    value = source.text[line.value:line.end]
    takes_a_colour = key in ("F", "C")
    if takes_a_colour and not NAMES_A_FILE.match(value):
        header.colours[key] = read_colour(source, key, value, line.value)
    elif value:
        header.files[key] = FileName(value.decode(), line.value)
        if takes_a_colour:
            cause, fix = f"{key} is an image, not a colour", f"Write a colour, as in {example_of(key)}."
            source.beyond_mandatory("extensions", "colour-invalid", line.value, cause, fix)
    else:
        fix = f"Give a path on the same line, as in {example_of(key)}."
        source.report(MISSING_FILE_CODES.get(key, "texture-missing"), line.end, f"{key} names no file", fix)


cdef str example_of(str key):
    return f"'{key} {EXAMPLES.get(key, './wall.xpm')}'"


def read_colour(source, key, value, offset):
    """Return the colour in `value`, which stands at `offset`. Report a bad one, and return black for it."""
    try:
        colour = parse_color(value)
    except ColourError as error:
        reason, at = error.args
        fix = "Write three whole numbers from 0 to 255 with commas between them, as in 220,100,0."
        source.report_value("colour-invalid", offset + at, f"The colour of {key} is not valid: {reason}", fix, value)
        return 0, 0, 0
    if blank := re.search(rb"\s", value):
        cause, fix = f"The colour of {key} has blanks in it", "Write {},{},{}.".format(*colour)
        source.beyond_mandatory("blanks in a colour", "colour-invalid", offset + blank.start(), cause, fix)
    return colour


def parse_color(const uint8_t[::1] text not None):
    """Read `R,G,B`, with or without blanks around the commas, or raise ColourError."""
    cdef Py_ssize_t at = 0, first, size = text.shape[0]
    cdef int value
    channels = []
    for name in ("red", "green", "blue"):
        at = first = skip_blanks(text, at, size)
        value = 0
        while at < size and c"0" <= text[at] <= c"9":
            value = min(256, value * 10 + text[at] - c"0")  # The cap keeps a long number from overflowing.
            at += 1
        if at == first:
            if at == size or text[at] == c",":
                raise ColourError(f"the {name} value is missing", at)
            fault = "has a sign" if text[at] in b"+-" else "is not a number"
            raise ColourError(f"the {name} value {fault}", at)
        if not isrgbable(value):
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


cdef inline bint isrgbable(int value) noexcept:
    return 0 <= value <= 255


def all_attributes_assigned(source, given, grid_start):
    """Report each of the six required identifiers that is not among those `given`."""
    for key in REQUIRED:
        if key not in given:
            source.report("key-missing", grid_start, f"{key} is missing", f"Add {example_of(key)} above the grid.")


def parse_map(const uint8_t[::1] text not None, size_t start, uint8_t[:, ::1] rows not None, dict wide_glyphs not None):
    """Copy the lines from `start` on into `rows`, one byte for each cell, and return where the next line starts.

    `rows` comes filled with spaces, and its first and last columns stay so. An ASCII glyph is its own code.
    `wide_glyphs` gives the code of each other glyph, by its UTF-8 bytes read as one big-endian number.
    """
    cdef Py_ssize_t row, column, room = rows.shape[1] - 2
    cdef size_t at, end
    cdef uint32_t sequence = 0, last_sequence = 0
    cdef uint8_t byte, code = UNKNOWN
    for row in range(rows.shape[0]):
        end = line_end(text, start)
        column = 0
        for at in range(start, <size_t>trim_end(text, start, end)):
            byte = text[at]
            column = column_after(byte, column)
            if byte == c"\t" or column > room:
                continue
            if byte < 0x80:
                rows[row, column] = byte if byte >= c" " else <uint8_t>UNKNOWN
                continue
            sequence = byte if byte >= 0xC0 else sequence << 8 | byte
            if at + 1 == end or text[at + 1] & 0xC0 != 0x80:
                if sequence != last_sequence:
                    last_sequence, code = sequence, wide_glyphs.get(sequence, UNKNOWN)
                rows[row, column] = code
        start = end + 1
    return start


# 2. Check


def check(source, grid, header):
    """Check that each character of the grid means something, and that exactly one of them is the player."""
    unknown = []
    for code, count in grid.counts.items():
        if ft_is_nswe(code):
            continue
        if code not in grid.glyphs:
            unknown += grid.find(code)
        elif grid.glyphs[code] not in header.tiles:
            cause = f"{quoted(grid.glyphs[code])} is a bonus tile, used in {plural(count, 'cell')}"
            fix = "A mandatory map holds only 0, 1, N, S, E, W and blanks."
            source.beyond_mandatory("bonus tiles", "glyph-invalid", grid.offset_of(next(grid.find(code))), cause, fix)
    if unknown:
        report_unknown_characters(source, map(grid.offset_of, sorted(unknown)), header.bad_glyphs)
    checkns(source, grid)


cdef inline bint ft_is_nswe(uint8_t code) noexcept:
    """Return whether the mandatory format allows this character. `parse_map` has turned tabs into spaces."""
    return code in b"NSWE10 "


def report_unknown_characters(source, offsets, already_reported):
    offsets = (offset for offset in offsets if source.character_at(offset) not in already_reported)
    for offset in itertools.islice(offsets, MAX_PER_CODE + 1):
        character = source.character_at(offset)
        name = "" if character.isascii() else unicodedata.name(character, "")
        cause = f"{quoted(character)}{f' ({name.lower()})' if name else ''} is not a map character"
        fix = "Use 0 for floor, 1 for wall, and N, S, E or W for the player."
        if character in LOOKALIKES:
            fix = f"Did you mean the digit {LOOKALIKES[character]}?"
        elif character.isprintable() and not source.strict:
            fix += f" Or declare it, as in 'TILE {character} wall'."
        source.report("glyph-invalid", offset, cause, fix)


cdef checkns(source, grid):
    """Check that the map has exactly one of N, S, E and W."""
    count = sum([grid.counts.get(code, 0) for code in b"NSEW"])
    # An undeclared P is meant as the player. It is reported as an unknown character, and one fault is enough.
    if count == 0 and not (ord("P") in grid.counts and ord("P") not in grid.glyphs):
        fix = "Put one N, S, E or W on the floor, in upper case; the letter says which way the player faces."
        source.report("player-count", grid.row_start(0), "The map has no player", fix)
    for cell in grid.spawns[1:MAX_PER_CODE + 2]:
        cause = f"The map should have only one player, but has {count:,}"
        fix = f"The first is at line {source.line_of(grid.offset_of(grid.spawns[0]))}. Keep one, and make the others 0."
        source.report("player-count", grid.offset_of(cell), cause, fix)


def know_starting_angle(uint8_t player):
    """Return the heading in radians of the player's letter. East is 0, and y grows to the south."""
    if player == c"S":
        return M_PI / 2
    if player == c"W":
        return M_PI
    if player == c"N":
        return 3 * M_PI / 2
    return 0.0


# 3. Fill


cdef int flood_fill(uint8_t *marks, Py_ssize_t width, origins) except -1:
    """Mark each UNREACHED cell that a walk in four directions from one of `origins` gets to.

    `marks` is the flattened grid inside a border of VOID, so no step can leave it. The C program calls itself
    for each neighbour, which overflows the stack on a large map. This is a scanline fill: it takes a seed from
    a queue, fills that row to the left and the right, and queues one seed for each run of floor above and below.
    """
    cdef CellQueue seeds = CellQueue()
    cdef Py_ssize_t seed
    cdef bint above, below
    for seed in origins:
        marks[seed] = ORIGIN
        seeds.push(seed)
    while seeds.head < seeds.tail:
        seed = seeds.pop()
        above = queue_run(marks, seeds, seed - width, BACK_SOUTH, False)
        below = queue_run(marks, seeds, seed + width, BACK_NORTH, False)
        fill_row(marks, width, seeds, seed, -1, above, below)
        fill_row(marks, width, seeds, seed, 1, above, below)
    return 0


cdef inline int fill_row(
    uint8_t *marks, Py_ssize_t width, CellQueue seeds, Py_ssize_t cell, int step, bint above, bint below
) except -1:
    """Fill from `cell` in one direction. `above` and `below` say whether those neighbours' runs have a seed."""
    while marks[cell + step] == UNREACHED:
        cell += step
        marks[cell] = BACK_WEST if step > 0 else BACK_EAST
        above = queue_run(marks, seeds, cell - width, BACK_SOUTH, above)
        below = queue_run(marks, seeds, cell + width, BACK_NORTH, below)
    return 0


cdef inline bint queue_run(uint8_t *marks, CellQueue seeds, Py_ssize_t cell, uint8_t mark, bint has_seed) except -1:
    """Make `cell` a seed if it starts a new run of unreached floor. Return whether it lies in such a run."""
    cdef bint is_floor = marks[cell] == UNREACHED
    if is_floor and not has_seed:
        marks[cell] = mark
        seeds.push(cell)
    return is_floor


cdef list find_leaks(const uint8_t *marks, Py_ssize_t width, Py_ssize_t count, Py_ssize_t limit):
    """Find floor with void beside it. Return two lists of up to `limit` cells: unreached ones, and reached ones.

    The map is closed if the second list is empty. A line of such cells is one leak, so only its first is listed.
    """
    cdef Py_ssize_t cell, above
    cdef bint reached
    cdef list leaks = [[], []]
    for cell in range(count):
        reached, above = marks[cell] > UNREACHED, cell - width
        if is_leak(marks, width, cell, reached) and len(leaks[reached]) < limit and not (
            is_leak(marks, width, cell - 1, reached)
            or is_leak(marks, width, above - 1, reached)
            or is_leak(marks, width, above, reached)
            or is_leak(marks, width, above + 1, reached)
        ):
            leaks[reached].append(cell)
    return leaks


cdef inline bint is_leak(const uint8_t *marks, Py_ssize_t width, Py_ssize_t cell, bint reached) noexcept:
    return marks[cell] >= UNREACHED and touches(marks, width, cell, VOID) and (marks[cell] > UNREACHED) == reached


@cython.final
@cython.internal
cdef class CellQueue:
    """The fill's seeds. Taking the oldest first keeps the path from a leak back to the player short."""

    cdef int32_t[::1] cells
    cdef Py_ssize_t head, tail

    def __cinit__(self):
        self.cells = np.empty(256, np.int32)

    cdef inline int push(self, Py_ssize_t cell) except -1:
        if self.tail == self.cells.shape[0]:
            self.make_room()
        self.cells[self.tail] = cell
        self.tail += 1
        return 0

    cdef inline Py_ssize_t pop(self) noexcept:
        self.head += 1
        return self.cells[self.head - 1]

    cdef int make_room(self) except -1:
        waiting = np.asarray(self.cells)[self.head:]
        self.cells = np.concatenate([waiting, np.empty(len(waiting) + 65536, np.int32)])
        self.head, self.tail = 0, len(waiting)
        return 0
