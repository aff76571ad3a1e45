"""The XPM decoder. It reads XPM3, and reads the oddities that MiniLibX lets through as MiniLibX does.

An XPM is C source that holds a list of strings: one for the sizes, one for each colour, one for each row.
In MLX42's XPM42, each of these is a bare line.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr

import numpy as np

cdef union Pixel:
    uint8_t channels[4]
    uint32_t packed

# The keys of a colour line, from the least wanted to the most.
cdef enum:
    NOT_A_KEY, SYMBOLIC, MONO, FOUR_GREYS, GREY, COLOUR

cdef enum:
    MAX_DIRECT = 2  # codes up to this long index the palette; longer ones are hashed

cdef object WORD = np.dtype(np.uint32)
cdef uint64_t GOLDEN = 0x9E3779B97F4A7C15
# Transparent yet not black, which no XPM colour is.
cdef uint32_t UNDEFINED = pack(0x010101, 0)


class XpmError(ValueError):
    """Its arguments are the reason and the offset of the fault."""


cdef inline uint32_t pack(uint64_t rgb, uint8_t alpha) noexcept:
    cdef Pixel pixel
    pixel.channels[0], pixel.channels[1], pixel.channels[2] = rgb >> 16, rgb >> 8, rgb
    pixel.channels[3] = alpha
    return pixel.packed


cdef inline int hex_digit(uint8_t byte) noexcept:
    if c"0" <= byte <= c"9":
        return byte - c"0"
    return (byte | 32) - c"a" + 10 if c"a" <= byte | 32 <= c"f" else -1


cdef inline uint64_t code_at(const uint8_t *text, int length) noexcept:
    cdef uint64_t code = 0
    cdef int i
    for i in range(length):
        code |= <uint64_t>text[i] << 8 * i
    return code


@cython.final
cdef class Reader:
    """Walks the strings of one file: call `read_string` up to the sizes, then `decode`."""

    cdef const uint8_t[::1] data
    cdef Py_ssize_t at, start, end  # the place reached, and the bounds of the last string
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
        # Python seeds this anew in each process, so no file can make all its codes collide.
        self.salt = <uint64_t><Py_ssize_t>hash("xpm")

    cdef Py_ssize_t find(self, uint8_t byte, Py_ssize_t start, Py_ssize_t end) noexcept:
        if start >= end:
            return end
        cdef const uint8_t *found = <const uint8_t *>memchr(&self.data[start], byte, end - start)
        return found - &self.data[0] if found else end

    cdef bytes text(self, Py_ssize_t start, Py_ssize_t end):
        return (<const char *>&self.data[start])[:end - start] if start < end else b""

    cdef bint next_line(self) noexcept:
        cdef Py_ssize_t size = self.data.shape[0]
        while self.at < size and self.data[self.at] == c"\n":
            self.at += 1
        self.start = self.at
        self.at = self.end = self.find(c"\n", self.start, size)
        return self.start < size

    cdef bint next_string(self) except -1:
        """Move to the next whole string outside comments, if there is one."""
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

    cdef int need_string(self, str things, Py_ssize_t done, Py_ssize_t count) except -1:
        if not self.next_string():
            raise XpmError(f"it is truncated: it ends after {done:,} of {count:,} {things}", self.end - 1)
        return 0

    def read_string(self):
        """The next string and its offset, or None where there is none."""
        return (self.text(self.start, self.end), self.start) if self.next_string() else None

    cdef inline size_t slot_of(self, uint64_t code, int length) noexcept:
        if length <= MAX_DIRECT:
            return code
        cdef uint64_t mixed = (code ^ self.salt) * GOLDEN
        cdef size_t slot = (mixed ^ mixed >> 32) * GOLDEN >> self.shift
        while self.codes[slot] != code and self.colours[slot] != UNDEFINED:
            slot = (slot + 1) & (self.codes.shape[0] - 1)
        return slot

    cdef int key_of(self, Py_ssize_t start, Py_ssize_t end) noexcept:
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
        """The best value on a colour line. A value runs to the next key, since names may hold blanks."""
        cdef Py_ssize_t at = self.start + self.code_length, word, start = 0, end = 0
        cdef int key = NOT_A_KEY, best = NOT_A_KEY
        cdef bint value_due = False
        while at < self.end:
            word = at
            while at < self.end and self.data[at] not in b" \t":
                at += 1
            if at > word and not value_due and self.key_of(word, at):
                key, value_due = self.key_of(word, at), True
            elif at > word:
                if value_due and key > best:
                    best, start, end = key, word, at
                elif not value_due and key == best:
                    end = at
                value_due = False
            at += 1
        if best == NOT_A_KEY:
            raise XpmError("a colour line has no colour, as in 'a c #RRGGBB'", self.start)
        if self.data[start] == c"#":
            return self.hex_colour(start + 1, end)
        rgb = self.look_up_name(self.text(start, end))
        return pack(0, 0) if rgb is None else pack(rgb, 255)

    cdef uint32_t read_rgba(self) except? 1:
        """The colour on a line of an XPM42."""
        cdef Py_ssize_t at = self.start + self.code_length, digits = 0
        cdef uint64_t value = 0
        while at < self.end and self.data[at] in b" \t":
            at += 1
        if at < self.end and self.data[at] == c"#":
            while digits < 8 and at + 1 + digits < self.end and hex_digit(self.data[at + 1 + digits]) >= 0:
                value = value << 4 | hex_digit(self.data[at + 1 + digits])
                digits += 1
        if digits == 7:  # MLX42's own converter drops a leading zero, and MLX42 reads the digits in pairs
            value = value >> 4 << 8 | value & 15
        elif digits != 8:
            raise XpmError("a colour line lacks its four channels, as in 'a #RRGGBBAA'", self.start)
        cdef uint32_t colour = pack(value >> 8, value)
        return pack(0, 0) if colour == UNDEFINED else colour

    cdef int read_palette(self, Py_ssize_t count) except -1:
        cdef int length = self.code_length
        # Size the table by what the file can hold, not by what it claims.
        cdef int bits = 8 * length
        if length > MAX_DIRECT:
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
            self.need_string("colours", i, count)
            colour = self.read_rgba() if self.xpm42 else self.read_colour()
            code = code_at(&self.data[self.start], length)
            slot = self.slot_of(code, length)
            # Of a repeated code, MiniLibX keeps the last if it is short and the first if it is long.
            # MLX42 keeps the last.
            if length <= MAX_DIRECT:
                self.colours[slot] = colour
            elif self.xpm42 or self.colours[slot] == UNDEFINED:
                self.codes[slot], self.colours[slot] = code, colour
        return 0

    cdef inline Py_ssize_t read_row(self, uint32_t[:, ::1] pixels, Py_ssize_t y, int length) noexcept:
        """Decode the current string. Returns how many pixels have a colour."""
        cdef Py_ssize_t x
        cdef uint32_t colour, undefined = UNDEFINED
        # As locals, which the compiler need not read again after each store.
        cdef const uint8_t *text = &self.data[self.start]
        cdef const uint32_t *colours = &self.colours[0]
        for x in range(pixels.shape[1]):
            colour = colours[self.slot_of(code_at(text + x * length, length), length)]
            if colour == undefined:
                return x
            pixels[y, x] = colour
        return pixels.shape[1]

    def decode(self, Py_ssize_t width, Py_ssize_t height, Py_ssize_t colours, int code_length):
        """The pixels, as (height, width) packed RGBA."""
        if min(width, height, colours, code_length) < 1 or code_length > 8 or width >> 24:
            raise ValueError("sizes out of range")
        self.code_length = code_length
        self.read_palette(colours)
        # A file too short for its rows runs out before it fills even this many.
        image = np.empty((min(height, self.data.shape[0] // (width * code_length)), width), WORD)
        cdef uint32_t[:, ::1] pixels = image
        cdef Py_ssize_t y, done
        for y in range(height):
            self.need_string("rows", y, height)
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
