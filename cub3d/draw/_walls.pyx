"""The pixels of walls in one row, seen from any height.

A near wall's texels are several rows tall. So a block of columns is sampled and shaded once for a band of
rows, which is short enough that no column crosses into more than one new texel. Each column then shows its
older texel, until the row that is its `turn`, and its newer one from there on.

Each loop here does one simple thing to a block, which is the form that compilers vectorise.
"""

from libc.math cimport ceil
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from cub3d.draw._blend cimport shade
from cub3d.draw._textures cimport BAND_BITS, FloatBits, gather
from cub3d.draw._view cimport blocks_in

cdef enum:
    MAX_BAND = 64
    STAGES = 3  # of sampling a block: find its texels, read them, and shade them
    TEXEL_BITS = 19  # of a fixed-point texel row


cdef void clear_wall_blocks(const ViewState *view, WallSampler *sampler, int first, int end) noexcept nogil:
    """A block is sampled whole, so even a column that shows no wall needs a texel to read."""
    cdef uint32_t plain = 2 * view.atlas.plain + 1
    cdef WallBlock *block
    cdef Py_ssize_t i, j
    for i in range(first, end):
        block, sampler.bands[i] = &sampler.blocks[i], Band(&sampler.blocks[i], -1, -2, 0)
        for j in range(BLOCK):
            block.base[j], block.height[j], block.middle[j], block.rows_per_texel[j] = plain, 0, 0, TALLEST_TEXEL


cdef inline int band_length(const WallBlock *block) noexcept nogil:
    cdef FloatBits least, each
    cdef Py_ssize_t j
    least.as_float = MAX_BAND
    for j in range(BLOCK):
        each.as_float = block.rows_per_texel[j]
        least.as_int = min(least.as_int, each.as_int)
    return max(<int>least.as_float, 1)


cdef void sample_walls(const ViewState *view, WallSampler *sampler, int y) noexcept nogil:
    """Each stage is a block behind the one before, so that none waits for it, and all of a core's units work."""
    cdef Band **due = sampler.due
    cdef Py_ssize_t count = sampler.due_count
    cdef uint32_t index[2][BLOCK]
    cdef uint32_t horizon = <uint32_t><int64_t>((ceil(view.z) - view.z) * 4294967296.0)
    cdef const uint32_t *texels = <const uint32_t *>view.atlas.pairs
    cdef int first_drop = 1 - view.horizon
    cdef bint is_shaded = view.atlas.is_shaded
    cdef WallBlock *block
    cdef Py_ssize_t i
    sampler.due_count = 0
    for i in range(count + STAGES - 1):
        if i < count:
            start_band(due[i], horizon, first_drop, y, index[i & 1])
        if 1 <= i <= count:
            gather(texels, index[i - 1 & 1], BLOCK, due[i - 1].block.new_texel)
        if i >= 2 and is_shaded:
            block = due[i - 2].block
            shade(block.new_texel, block.light_scale, block.fog_add, BLOCK)


cdef inline void start_band(Band *band, uint32_t horizon, int first_drop, int y, uint32_t *index) noexcept nogil:
    cdef WallBlock *block = band.block
    if band.length == 1:  # a far wall: its turns have all passed, and it shows no older texel
        band.last = y
        find_texels(block, horizon, first_drop + 2 * y, y, False, index)
        return
    if band.length:
        band.last = y + band.length - 1
    else:  # a new wall has no older texel, so its first band is one row
        band.last, band.length = y, band_length(block)
    find_texels(block, horizon, first_drop + 2 * band.last, band.last, True, index)
    memcpy(block.old_texel, block.new_texel, sizeof(block.new_texel))


cdef inline void find_texels(
    WallBlock *block, uint32_t horizon, uint32_t drop, float y, bint with_turns, uint32_t *index
) noexcept nogil:
    """A place is a fraction of a cell below the image's top, in 32 bits, which wrap as the image repeats.

    The image is folded, so a texel's index grows with its distance from the middle. That is counted in halves of
    an index, from a `middle` that lies one half too high, so that the rows below it find the second of each pair.
    """
    cdef uint32_t row
    cdef int32_t down
    cdef FloatBits whole, passed
    cdef Py_ssize_t j
    whole.as_float = 1 << 23 - TEXEL_BITS
    for j in range(BLOCK):
        row = (horizon + drop * block.step[j] >> 32 - TEXEL_BITS) * block.height[j]
        down = row >> TEXEL_BITS << BAND_BITS + 2
        index[j] = block.base[j] + (<uint32_t>abs(down - <int32_t>block.middle[j]) >> 1)
        if with_turns:
            passed.as_int = row & (1 << TEXEL_BITS) - 1 | whole.as_int
            block.switch_row[j] = y - (passed.as_float - whole.as_float) * block.rows_per_texel[j]


cdef void show_ends(WallSampler *sampler, int start, int end, int y, uint32_t *scratch, uint32_t *line) noexcept nogil:
    cdef int after_start = min(blocks_in(start) * BLOCK, end)
    show_part(sampler, start, after_start, y, scratch, line)
    show_part(sampler, max(end & -BLOCK, after_start), end, y, scratch, line)


cdef inline void show_part(
    WallSampler *sampler, int start, int end, int y, uint32_t *scratch, uint32_t *line
) noexcept nogil:
    cdef Py_ssize_t number = start // BLOCK
    if start == end:
        return
    if sampler.bands[number].shown != y:
        write_wall_blocks(sampler, number, number + 1, y, scratch + number * BLOCK)
    memcpy(line + start, scratch + start, (end - start) * sizeof(uint32_t))
