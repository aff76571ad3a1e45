"""The interface of `_patches.pyx`, which samples the walls or the panes of one block of columns.

Call `clear_wall_block` before a block is first used in a frame, and `set_column_wall` for each column with a wall.
Then `patch_rows` and `sample_patch` give its pixels, a patch at a time.
"""

from libc.stdint cimport int16_t, uint32_t

from cub3d.draw._blend cimport shade_addend
from cub3d.draw._textures cimport STRIPE
from cub3d.draw._view cimport BLOCK, ViewState, WallBlock, WallSlice

cdef enum:
    # A patch is a part of the frame that is one block wide and at most this many rows tall. To write further down
    # before moving on to the next block would overflow the processor's caches.
    PATCH_HEIGHT = 128  # a power of two
    V_BITS = 16  # the bits of fraction that are kept of a texture coordinate, and of a place within a texel
    NO_ROW = 0x7FFF  # This is below every frame, and ORing it into a row gives itself.

# The rows of a patch in which its columns show their walls. Each range ends just before its bottom.
cdef struct PatchRows:
    int any_top, any_bottom  # No column shows its wall outside these rows.
    int all_top, all_bottom  # All of them do in these rows. If there are none, both numbers are `any_bottom`.

# Sample all the block's columns in the rows from `any_top` to `any_bottom`, of which there must be at least one.
# Those from `all_top` to `all_bottom` are written to the frame, in whose first row `out` points at the block.
# Any other row y is written to `aside[y - any_top]`.
cdef void sample_patch(
    const ViewState *view, const WallBlock *block, PatchRows rows, uint32_t *out, uint32_t (*aside)[BLOCK]
) noexcept nogil


cdef inline void clear_wall_block(const ViewState *view, WallBlock *block) noexcept nogil:
    """A block is always sampled whole, so a column with no wall is pointed at a texel that is safe to read."""
    cdef uint32_t safe_texel = 2 * view.atlas.plain_pair
    cdef Py_ssize_t j
    for j in range(BLOCK):
        block.base[j], block.height[j], block.top[j], block.bottom[j] = safe_texel, 1, 0, 0


cdef inline void set_column_wall(WallBlock *block, size_t lane, const WallSlice *wall) noexcept nogil:
    """Make one column of a block show this wall. `find_texels` in `_patches.pyx` explains `base`."""
    cdef uint32_t height = wall.height, pixel = wall.pixel
    cdef float rows = <float>(1 << 30) / (<float><int>(pixel + 1) * <int>height)
    block.base[lane], block.step[lane] = 2 * wall.base + 1 - (0 if height & 1 else STRIPE), 2 * pixel
    block.bias[lane], block.height[lane] = wall.horizon_v, height
    block.top[lane], block.bottom[lane] = wall.top, wall.bottom
    block.rows_per_texel[lane] = rows
    # Rounding the texture coordinate to V_BITS can make a texel look shorter than it is.
    block.max_band[lane] = min(<int>(rows * ((1 << V_BITS) - 1 - <int>height) / (1 << V_BITS)), PATCH_HEIGHT)
    block.light_scale[lane], block.fog_add[lane] = wall.light_scale, shade_addend(wall.fog_add)


cdef inline int patch_top(const ViewState *view, int y) noexcept nogil:
    """Return the first row of the patches that hold row `y`. It may lie above the frame.

    The horizon often runs along an edge between texels, and through the middle of a row. Rounding would fray that
    edge, so the row is made the last of its patches, which is always sampled itself.
    """
    return y - (y - (view.horizon + 1 >> 1) & PATCH_HEIGHT - 1)


cdef inline PatchRows patch_rows(const WallBlock *block, int16_t top, int16_t bottom) noexcept nogil:
    """Find where a block's walls show in the rows from `top` to just before `bottom`."""
    cdef int16_t any_top = bottom, any_bottom = top, all_top = top, all_bottom = bottom, first, end, is_empty
    cdef Py_ssize_t j
    for j in range(BLOCK):  # With masks in place of branches, this vectorises.
        first, end = max(block.top[j], top), min(block.bottom[j], bottom)
        is_empty = -<int16_t>(first >= end)
        any_top = min(any_top, <int16_t>(first | is_empty & NO_ROW))
        any_bottom = max(any_bottom, <int16_t>(end & ~is_empty))
        all_top, all_bottom = max(all_top, first), min(all_bottom, end)
    if all_top >= all_bottom:
        all_top = all_bottom = any_bottom
    return PatchRows(any_top, any_bottom, all_top, all_bottom)


cdef inline uint32_t wall_mask(const WallBlock *block, Py_ssize_t lane, int16_t y) noexcept nogil:
    """Return all ones if a column shows its wall in row `y`, and otherwise 0."""
    return -<int16_t>((block.top[lane] <= y) & (y < block.bottom[lane]))
