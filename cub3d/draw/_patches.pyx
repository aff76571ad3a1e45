"""Sample the walls of one block of columns, from any height of the eye. `_mirrored_walls` is the special case.

Take a column whose wall is at a depth where one pixel covers `pixel_size` cells. The row that is `drop` half
pixels below the horizon shows that wall at the height

    z = eye height - drop * pixel_size / 2

The texture repeats in every cell of height, so the row reads texel row `floor(frac(anchor - z) * texture height)`.
The anchor is a height at which an edge of the image lies: 0 for a plain wall, and the floor's for a door or a lift.

A near wall's texels are several rows tall, and reading and shading them for every row would repeat work. So a
block is sampled once for a band of rows, in the last of them. A band is no taller than the block's shortest texel,
so within it each column crosses at most one boundary between texels. A sample's age is how many rows above it its
texel began. In rows that are further up than that, the column shows the sample of the band before.

Each loop here does one simple thing to a whole block, because compilers vectorise loops of that form. The block's
values stay in registers all the way down the patch.
"""

from libc.stdint cimport int32_t, uint16_t
from libc.string cimport memcpy

from cub3d.draw._blend cimport OwnPixels, choose, shade
from cub3d.draw._prefetch cimport prefetch, prefetch_to_write
from cub3d.draw._textures cimport GATHER_LAG, FloatBits, exponent_of, gather

cdef enum:
    TEXEL_ROWS_BITS = 15  # the bits in a fixed-point `rows_per_texel`, which leave an age within 31
    PREFETCH_ROWS = 4  # see `take_row`

# The bands of a patch, from the top down.
cdef struct Bands:
    int length, count  # the number of rows in each, and the number of bands
    int first_row  # where the first is sampled, which is the patch's first row or less than a band above it
    int32_t one_row  # a row in the units of an age, which are as fine as the tallest texel allows
    uint16_t[BLOCK] rows_per_texel  # in fixed point; times a fraction of a texel, this gives its age

# The samples of each band.
cdef struct Samples:
    uint32_t index[PATCH_HEIGHT + 1][BLOCK]  # where each texel is in the atlas
    int32_t ages[PATCH_HEIGHT + 1][BLOCK]
    uint32_t texels[PATCH_HEIGHT + 1][BLOCK]

# The next row of a patch that is to be written.
cdef struct Cursor:
    uint32_t *in_frame
    uint32_t *aside
    Py_ssize_t width  # that of the frame
    uint32_t row, whole_rows  # The row is counted from `all_top`, and goes to the frame if it is less than the other.


cdef void sample_patch(
    const ViewState *view, const WallBlock *block, PatchRows rows, uint32_t *out, uint32_t (*aside)[BLOCK]
) noexcept nogil:
    cdef Samples samples
    cdef Bands bands
    choose_bands(block, rows.any_top, rows.any_bottom, &bands)
    if bands.length == 1:  # With a constant for `finds_ages`, the compiler makes a faster copy for far walls.
        read_bands(view, block, &bands, False, &samples)
    else:
        read_bands(view, block, &bands, True, &samples)
    cdef Py_ssize_t width = view.width
    cdef Cursor cursor = Cursor(
        out + rows.any_top * width, &aside[0][0], width, rows.any_top - rows.all_top, rows.all_bottom - rows.all_top
    )
    if (<size_t>out | width * sizeof(uint32_t)) % (BLOCK * sizeof(uint32_t)):
        write_bands(view, block, &bands, rows.any_top, &samples, cursor, False)
    else:
        write_bands(view, block, &bands, rows.any_top, &samples, cursor, True)


cdef inline void choose_bands(const WallBlock *block, int16_t top, int16_t bottom, Bands *bands) noexcept nogil:
    """Divide the rows from `top` to just before `bottom` into bands, by the texels that show in them."""
    cdef const int32_t *rows_per_texel = <const int32_t *>block.rows_per_texel  # see FloatBits
    cdef FloatBits[BLOCK] shown
    cdef FloatBits tallest
    cdef uint16_t length = PATCH_HEIGHT
    cdef int16_t is_empty
    cdef Py_ssize_t j
    tallest.as_float = 1
    cdef int32_t most = tallest.as_int
    for j in range(BLOCK):
        is_empty = -<int16_t>(max(block.top[j], top) >= min(block.bottom[j], bottom))
        shown[j].as_int = rows_per_texel[j] & ~is_empty
        length, most = min(length, <uint16_t>(block.max_band[j] | is_empty)), max(most, shown[j].as_int)
    bands.length, tallest.as_int = max(length, 1), most
    bands.count = (bottom - 1 - top + bands.length - 1) // bands.length + 1
    bands.first_row = bottom - 1 - (bands.count - 1) * bands.length
    bands.one_row = 1 << V_BITS + TEXEL_ROWS_BITS - 1 - exponent_of(tallest.as_float)
    cdef float unit = <float>bands.one_row / (1 << V_BITS)
    for j in range(BLOCK if bands.length > 1 else 0):
        bands.rows_per_texel[j] = <int32_t>(shown[j].as_float * unit + <float>0.5)


cdef inline void read_bands(
    const ViewState *view, const WallBlock *block, const Bands *bands, bint finds_ages, Samples *samples
) noexcept nogil:
    """The texture coordinate v is the distance below the texture's top, in 2**32nds of a cell, so that its overflow
    repeats the texture. It is `block.bias` at the horizon, and grows by `block.step` for each half pixel of drop.
    Multiplied by the texture's height, it overflows in every texel, and so gives the fraction of one.
    """
    cdef const uint32_t *texels = <const uint32_t *>view.atlas.pairs
    cdef uint32_t[BLOCK] v, v_step, fraction, fraction_step
    cdef uint16_t[BLOCK] short_fraction
    cdef uint32_t drop = 2 * bands.first_row + 1 - view.horizon
    cdef Py_ssize_t i, j
    for j in range(BLOCK):
        v[j], v_step[j] = block.bias[j] + drop * block.step[j], 2 * bands.length * block.step[j]
        fraction[j] = v[j] * block.height[j] + (1 << 31 - V_BITS)  # with a half, so that shortening it rounds
        fraction_step[j] = v_step[j] * block.height[j]
    for i in range(bands.count):
        find_texels(block, v, samples.index[i])
        for j in range(BLOCK):
            v[j] += v_step[j]
        if finds_ages:
            for j in range(BLOCK):
                short_fraction[j] = fraction[j] >> 32 - V_BITS
                fraction[j] += fraction_step[j]
            for j in range(BLOCK):
                samples.ages[i][j] = <uint32_t>short_fraction[j] * bands.rows_per_texel[j]
        if i >= GATHER_LAG:
            gather(texels, samples.index[i - GATHER_LAG], BLOCK, samples.texels[i - GATHER_LAG])
    for i in range(max(bands.count - GATHER_LAG, 0), bands.count):
        gather(texels, samples.index[i], BLOCK, samples.texels[i])


cdef inline void find_texels(const WallBlock *block, const uint32_t *v, uint32_t *index) noexcept nogil:
    """Find the texel at each column's v. The numbers have 16 bits, so that a vector holds twice as many.

    A wall's texels are stored in pairs, from its middle outward. For texel row r of a texture that is h tall, let
    d = r - (h - 1) / 2, which is its signed distance from the middle. A row of pairs holds 2 * STRIPE texels, so

        index = base + 2 * STRIPE * |d|     below the middle, and one less above it

    Inverting the bits of a negative number gives one less than its absolute value, so that needs no branch.
    """
    cdef uint16_t[BLOCK] short_v, texel_row
    cdef uint16_t from_middle, is_upper
    cdef Py_ssize_t j
    for j in range(BLOCK):
        short_v[j] = v[j] >> 32 - V_BITS
    for j in range(BLOCK):
        texel_row[j] = <uint32_t>short_v[j] * block.height[j] >> V_BITS
    for j in range(BLOCK):
        from_middle = 2 * STRIPE * texel_row[j] - <uint16_t>(STRIPE * (block.height[j] - 1))
        is_upper = -<uint16_t>(texel_row[j] < <uint16_t>(block.height[j] >> 1))
        index[j] = block.base[j] + <uint16_t>(from_middle ^ is_upper)


cdef inline void write_bands(
    const ViewState *view, const WallBlock *block, const Bands *bands, int top, Samples *samples, Cursor cursor,
    bint is_aligned,
) noexcept nogil:
    """Shade each band's samples, and write its rows from `top` on."""
    cdef uint32_t[BLOCK] light_scale
    cdef int32_t one_row = bands.one_row, above = (bands.first_row - top) * one_row  # how far above the band's sample
    cdef Py_ssize_t i
    cdef bint is_shaded = view.atlas.is_shaded
    memcpy(light_scale, block.light_scale, sizeof(light_scale))
    for i in range(bands.count):
        if is_shaded:
            shade(samples.texels[i], light_scale, block.fog_add, BLOCK)
        while above > 0:
            mix_bands(samples.ages[i], above, samples.texels[i], samples.texels[i - 1], take_row(&cursor, is_aligned))
            above -= one_row
        if above == 0:
            memcpy(take_row(&cursor, is_aligned), samples.texels[i], BLOCK * sizeof(uint32_t))
            above -= one_row
        above += bands.length * one_row


cdef inline void mix_bands(
    const int32_t *ages, int32_t above, const uint32_t *texels, const uint32_t *earlier, OwnPixels row
) noexcept nogil:
    """Write a row that is `above` a band's sample. A column whose texel is not that old shows the `earlier` one."""
    cdef Py_ssize_t j
    for j in range(BLOCK):
        row[j] = choose(ages[j] >= above, texels[j], earlier[j])


cdef inline uint32_t *take_row(Cursor *cursor, bint is_aligned) noexcept nogil:
    """Return where the cursor's row goes, and move on to the next.

    Processors do not foresee writes that go down a frame, so this asks for the next block's part of the row. Unless
    the block is aligned with the lines of the cache, each row fills parts of two. Those must be read before they can
    be written, so it asks for them too, a few rows ahead.
    """
    cdef uint32_t *pixels = cursor.in_frame if cursor.row < cursor.whole_rows else cursor.aside
    prefetch_to_write(cursor.in_frame + 2 * BLOCK - 1)
    cursor.in_frame, cursor.aside, cursor.row = cursor.in_frame + cursor.width, cursor.aside + BLOCK, cursor.row + 1
    if not is_aligned:
        prefetch(cursor.in_frame + PREFETCH_ROWS * cursor.width)
        prefetch(cursor.in_frame + PREFETCH_ROWS * cursor.width + BLOCK - 1)
    return pixels
