"""The XPM decoder. It reads XPM3, and where MiniLibX accepts an invalid file, it gives MiniLibX's result.

An XPM is C source that holds a list of strings: one for the sizes, one for each colour, and one for each row.
A colour's string starts with its code, the characters that stand for that colour in the rows:

    "2 1 2 1",  "a c #FF0000",  "b c None",  "ab"

In MLX42's XPM42, each string is a bare line.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr

import numpy as np

cdef union PackedColour:
    uint8_t channels[4]
    uint32_t packed

# A colour line may give a value for each of the keys s, m, g4, g and c. We use the last in this order.
cdef enum:
    NOT_A_KEY, SYMBOLIC, MONO, FOUR_GREYS, GREY, COLOUR

cdef enum:
    MAX_INDEXED_LENGTH = 2  # A code up to this length is an index into the palette. Longer ones are hashed.

cdef object WORD = np.dtype(np.uint32)
cdef uint64_t HASH_MULTIPLIER = 0x9E3779B97F4A7C15  # 2**64 divided by the golden ratio
# This marks an empty slot of the palette. It is transparent but not black, which no decoded colour is.
cdef uint32_t UNDEFINED = pack(0x010101, 0)


class XpmError(ValueError):
    """A fault in the file. The arguments are the reason and the byte offset."""


cdef inline uint32_t pack(uint64_t rgb, uint8_t alpha) noexcept:
    """Return a colour as a word whose bytes in memory are R, G, B and A."""
    cdef PackedColour pixel
    pixel.channels[0], pixel.channels[1], pixel.channels[2] = rgb >> 16, rgb >> 8, rgb
    pixel.channels[3] = alpha
    return pixel.packed


cdef inline int hex_digit(uint8_t byte) noexcept:
    """Return a hex digit's value, or -1 for another character."""
    if c"0" <= byte <= c"9":
        return byte - c"0"
    return (byte | 32) - c"a" + 10 if c"a" <= byte | 32 <= c"f" else -1


cdef inline uint64_t code_at(const uint8_t *text, int length) noexcept:
    """Pack a code of up to eight characters into one integer."""
    cdef uint64_t code = 0
    cdef int i
    for i in range(length):
        code |= <uint64_t>text[i] << 8 * i
    return code


@cython.final
cdef class XpmReader:
    """Reads the strings of one file in order. Call `read_string` for the sizes, and then `decode`."""

    cdef const uint8_t[::1] data
    cdef Py_ssize_t at, start, end  # where reading continues, and the bounds of the current string
    cdef int code_length, shift
    cdef uint64_t salt
    cdef uint32_t[::1] colours
    cdef uint64_t[::1] codes
    cdef object look_up_name
    cdef bint xpm42

    def __cinit__(self, const uint8_t[::1] data not None, look_up_name, bint xpm42=False):
        self.data = data
        self.xpm42 = xpm42
        self.look_up_name = look_up_name
        # Python's hash differs in each process, so a file cannot be crafted to make all its codes collide.
        self.salt = <uint64_t><Py_ssize_t>hash("xpm")

    cdef Py_ssize_t find(self, uint8_t byte, Py_ssize_t start, Py_ssize_t end) noexcept:
        """Return the offset of the first `byte` from `start` on, or `end` if there is none before it."""
        if start >= end:
            return end
        cdef const uint8_t *found = <const uint8_t *>memchr(&self.data[start], byte, end - start)
        return found - &self.data[0] if found else end

    cdef bytes text(self, Py_ssize_t start, Py_ssize_t end):
        return (<const char *>&self.data[start])[:end - start] if start < end else b""

    cdef bint next_line(self) noexcept:
        """Move to an XPM42's next line that is not empty. Returns False at the end of the file."""
        cdef Py_ssize_t size = self.data.shape[0]
        while self.at < size and self.data[self.at] == c"\n":
            self.at += 1
        self.start = self.at
        self.at = self.end = self.find(c"\n", self.start, size)
        return self.start < size

    cdef bint next_string(self) except -1:
        """Move to the next complete string outside comments. Returns False if there is none."""
        if self.xpm42:
            return self.next_line()
        cdef Py_ssize_t at = self.at, size = self.data.shape[0]
        while at < size and self.data[at] != c'"':
            if self.data[at] == c"/" and at + 1 < size and self.data[at + 1] == c"*":
                at += 3
                while at < size and not (self.data[at - 1] == c"*" and self.data[at] == c"/"):
                    at += 1
            elif self.data[at] == c"/" and at + 1 < size and self.data[at + 1] == c"/":
                while at < size and self.data[at] not in b"\r\n":
                    at += 1
            at += 1
        self.start = at + 1
        self.end = self.find(c'"', self.start, size)
        self.at = self.end + 1
        if self.end < size and self.find(c"\n", self.start, self.end) < self.end:
            raise XpmError("a string has no closing quote", self.start)
        return self.end < size

    cdef int require_string(self, str things, Py_ssize_t done, Py_ssize_t count) except -1:
        """Move to the next string, or raise an error that says how many of the `things` were read."""
        if not self.next_string():
            raise XpmError(f"it is truncated: it ends after {done:,} of {count:,} {things}", self.end - 1)
        return 0

    def read_string(self):
        """Return the next string and its offset, or None at the end of the file."""
        return (self.text(self.start, self.end), self.start) if self.next_string() else None

    cdef inline size_t slot_of(self, uint64_t code, int length) noexcept:
        """Return a code's slot in the palette, or the empty slot where it would go (linear probing)."""
        if length <= MAX_INDEXED_LENGTH:
            return code
        cdef uint64_t mixed = (code ^ self.salt) * HASH_MULTIPLIER
        cdef size_t slot = (mixed ^ mixed >> 32) * HASH_MULTIPLIER >> self.shift
        while self.codes[slot] != code and self.colours[slot] != UNDEFINED:
            slot = (slot + 1) & (self.codes.shape[0] - 1)
        return slot

    cdef int key_rank(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """Return which key of a colour line a word is, or NOT_A_KEY."""
        cdef uint8_t letter = self.data[start]
        if end - start == 2 and letter == c"g" and self.data[start + 1] == c"4":
            return FOUR_GREYS
        if end - start != 1:
            return NOT_A_KEY
        if letter == c"c":
            return COLOUR
        if letter == c"g":
            return GREY
        if letter == c"m":
            return MONO
        return SYMBOLIC if letter == c"s" else NOT_A_KEY

    cdef uint32_t hex_colour(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """Read the digits after a #. 3, 9 or 12 split evenly into the channels. Otherwise the last 6 count."""
        cdef uint64_t value = 0, rgb = 0, channel
        cdef Py_ssize_t at = start, bits, i
        while at < end and hex_digit(self.data[at]) >= 0:
            value = value << 4 | hex_digit(self.data[at])
            at += 1
        if at - start not in (3, 9, 12):
            return pack(value, 255)
        bits = (at - start) // 3 * 4
        for i in range(3):
            channel = value >> bits * i & (1 << bits) - 1
            rgb |= (channel * 17 if bits == 4 else channel >> bits - 8) << 8 * i
        return pack(rgb, 255)

    cdef uint32_t read_colour(self) except? 1:
        """Return the colour of the line's best key. A value runs to the next key, as names may hold spaces."""
        cdef Py_ssize_t at = self.start + self.code_length, word, start = 0, end = 0
        cdef int key = NOT_A_KEY, best = NOT_A_KEY
        cdef bint expects_value = False
        while at < self.end:
            word = at
            while at < self.end and self.data[at] not in b" \t":
                at += 1
            if at > word and not expects_value and self.key_rank(word, at):
                key, expects_value = self.key_rank(word, at), True
            elif at > word:
                if expects_value and key > best:
                    best, start, end = key, word, at
                elif not expects_value and key == best:
                    end = at
                expects_value = False
            at += 1
        if best == NOT_A_KEY:
            raise XpmError("a colour line has no colour, as in 'a c #RRGGBB'", self.start)
        if self.data[start] == c"#":
            return self.hex_colour(start + 1, end)
        rgb = self.look_up_name(self.text(start, end))
        return pack(0, 0) if rgb is None else pack(rgb, 255)

    cdef uint32_t read_rgba(self) except? 1:
        """Return the colour on a palette line of an XPM42."""
        cdef Py_ssize_t at = self.start + self.code_length, digits = 0
        cdef uint64_t value = 0
        while at < self.end and self.data[at] in b" \t":
            at += 1
        if at < self.end and self.data[at] == c"#":
            while digits < 8 and at + 1 + digits < self.end and hex_digit(self.data[at + 1 + digits]) >= 0:
                value = value << 4 | hex_digit(self.data[at + 1 + digits])
                digits += 1
        if digits == 7:  # MLX42's converter drops a leading zero. MLX42 then reads the last digit as alpha.
            value = value >> 4 << 8 | value & 15
        elif digits != 8:
            raise XpmError("a colour line lacks its four channels, as in 'a #RRGGBBAA'", self.start)
        cdef uint32_t colour = pack(value >> 8, value)
        return pack(0, 0) if colour == UNDEFINED else colour

    cdef int read_palette(self, Py_ssize_t count) except -1:
        """Read `count` colour lines into a table that `slot_of` indexes."""
        cdef int length = self.code_length
        # Size the table by what the file can hold, not by what it claims.
        cdef int bits = 8 * length
        if length > MAX_INDEXED_LENGTH:
            bits = (<object>min(count, self.data.shape[0] // length)).bit_length() + 1
            self.codes = np.zeros(1 << bits, np.uint64)
        self.shift = 64 - bits
        self.colours = np.empty(1 << bits, WORD)
        self.colours[:] = UNDEFINED
        cdef Py_ssize_t i
        cdef uint32_t colour
        cdef uint64_t code
        cdef size_t slot
        for i in range(count):
            self.require_string("colours", i, count)
            colour = self.read_rgba() if self.xpm42 else self.read_colour()
            code = code_at(&self.data[self.start], length)
            slot = self.slot_of(code, length)
            # If a code is defined twice, MiniLibX keeps the last definition of a short code and the first of
            # a long one. MLX42 always keeps the last.
            if length <= MAX_INDEXED_LENGTH:
                self.colours[slot] = colour
            elif self.xpm42 or self.colours[slot] == UNDEFINED:
                self.codes[slot], self.colours[slot] = code, colour
        return 0

    cdef inline Py_ssize_t read_row(self, uint32_t[:, ::1] pixels, Py_ssize_t y, int length) noexcept:
        """Decode the current string as row `y`. Returns the x of the first undefined code, or the width."""
        cdef Py_ssize_t x
        cdef uint32_t colour, undefined = UNDEFINED
        # These are locals so that the compiler need not load them again after each store.
        cdef const uint8_t *text = &self.data[self.start]
        cdef const uint32_t *colours = &self.colours[0]
        for x in range(pixels.shape[1]):
            colour = colours[self.slot_of(code_at(text + x * length, length), length)]
            if colour == undefined:
                return x
            pixels[y, x] = colour
        return pixels.shape[1]

    def decode(self, Py_ssize_t width, Py_ssize_t height, Py_ssize_t colours, int code_length):
        """Read the palette and the rows, and return the pixels as (height, width) words of RGBA."""
        if min(width, height, colours, code_length) < 1 or code_length > 8 or width >> 24:
            raise ValueError("sizes out of range")
        self.code_length = code_length
        self.read_palette(colours)
        # Allocate no more rows than the file could hold. If it claims more, it fails as truncated before then.
        image = np.empty((min(height, self.data.shape[0] // (width * code_length)), width), WORD)
        cdef uint32_t[:, ::1] pixels = image
        cdef Py_ssize_t y, done
        for y in range(height):
            self.require_string("rows", y, height)
            done = (self.end - self.start) // code_length
            if done < width:
                raise XpmError(f"row {y + 1} has {done:,} of its {width:,} pixels", self.start)
            if self.xpm42 and self.text(self.start + width * code_length, self.end).strip():
                raise XpmError(f"row {y + 1} is longer than its {width:,} pixels", self.start)
            # A constant length lets the compiler unroll the usual cases.
            if code_length == 1:
                done = self.read_row(pixels, y, 1)
            elif code_length == 2:
                done = self.read_row(pixels, y, 2)
            else:
                done = self.read_row(pixels, y, code_length)
            if done < width:
                raise XpmError(f"pixel {done + 1} of row {y + 1} has a code with no colour", self.start)
        return image
