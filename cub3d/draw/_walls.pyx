"""The pixels of walls in one row, seen from any height.

A near wall's texels are several rows tall. So a block of columns is sampled and shaded once for a band of
rows, which is short enough that no column crosses into more than one new texel. Each column then shows its
older texel, until its `lead` of rows before the band's end, and its newer one from there on.

Each loop here does one simple thing to a block, which is the form that compilers vectorise.
"""

from libc.math cimport floor
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from cub3d.draw._blend cimport shade
from cub3d.draw._images cimport BAND, Bits, gather
from cub3d.draw._view cimport MAX_BLOCKS

cdef enum:
    MAX_BAND = 64
    BATCH = 16  # blocks sampled in one go, so that the temporaries stay in the nearest cache


cdef void clear_walls(const View *view, Block *blocks, Band *bands, int first, int end) noexcept nogil:
    """A block is sampled whole, so even a column that shows no wall needs a texel to read."""
    cdef uint32_t plain = 2 * view.atlas.plain + 1
    cdef Py_ssize_t i, j
    for i in range(first, end):
        bands[i] = Band(NEVER, 0, 0)
        for j in range(BLOCK):
            blocks[i].base[j], blocks[i].height[j], blocks[i].bias[j], blocks[i].rows_a_texel[j] = plain, 0, 0, NEVER


cdef void sample_walls(const View *view, Block *blocks, Band *bands, int first, int end, int y) noexcept nogil:
    cdef uint16_t due[MAX_BLOCKS + 1]
    cdef Py_ssize_t i, total = 0
    for i in range(first, end):  # with no branch, where testing each in turn would mispredict
        due[total] = i
        total += bands[i].last < y
    for i in range((total + BATCH - 1) // BATCH):
        sample_blocks(view, blocks, bands, due + i * BATCH, min(total - i * BATCH, BATCH), y)


cdef inline int band_length(const Block *block) noexcept nogil:
    cdef Bits least, each
    cdef Py_ssize_t j
    least.real = MAX_BAND
    for j in range(BLOCK):
        each.real = block.rows_a_texel[j]
        least.whole = min(least.whole, each.whole)
    return max(<int>least.real, 1)


cdef inline void sample_blocks(
    const View *view, Block *blocks, Band *bands, const uint16_t *due, Py_ssize_t count, int y
) noexcept nogil:
    cdef uint32_t index[BATCH][BLOCK]
    cdef double below_middle = 0.5 - view.z
    cdef uint32_t horizon = <uint32_t><int64_t>((below_middle - floor(below_middle)) * 4294967296.0)
    cdef const uint32_t *texels = <const uint32_t *>view.atlas.pairs
    cdef int first_drop = 1 - view.horizon
    cdef Block *block
    cdef Band *band
    cdef Py_ssize_t i
    for i in range(count):
        block, band = &blocks[due[i]], &bands[due[i]]
        if band.length:
            band.last = y + band.length - 1
        else:  # a new wall has no older texel, so its first band is one row
            band.last, band.length = y, band_length(block)
        find_texels(block, horizon, first_drop + 2 * band.last, index[i])
    for i in range(count):
        block = &blocks[due[i]]
        memcpy(block.older, block.newer, sizeof(block.newer))
        gather(texels, index[i], BLOCK, block.newer)
    for i in range(count if view.atlas.is_shaded else 0):
        block = &blocks[due[i]]
        shade(block.newer, block.keep, block.veil, BLOCK)


cdef inline void find_texels(Block *block, uint32_t horizon, uint32_t drop, uint32_t *index) noexcept nogil:
    """A place is a fraction of a cell below the image's middle, in 32 bits, which wrap as the image repeats."""
    cdef int32_t place, above
    cdef uint32_t row
    cdef Bits one, passed  # one more than the part of its texel that a column has passed
    cdef Py_ssize_t j
    one.real = 1
    for j in range(BLOCK):
        place = <int32_t>(horizon + drop * block.step[j])
        above = place >> 31
        row = (<uint32_t>(place ^ above) >> 32 - TEXEL_BITS) * block.height[j] + block.bias[j]
        index[j] = block.base[j] + (row >> TEXEL_BITS) * 2 * BAND + above
        passed.whole = (row ^ above) << 23 - TEXEL_BITS & 0x7FFFFF | one.whole
        block.lead[j] = (passed.real - one.real) * block.rows_a_texel[j]
