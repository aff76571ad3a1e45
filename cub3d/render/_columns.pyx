"""From where each column's ray met a wall to the texels that the column shows."""

from libc.stdint cimport int32_t, uint32_t

from cub3d.render._atlas cimport Image, Level, clarity_at, column_offset, frame_offset, level_for
from cub3d.render._blend cimport in_each_channel, veil
from cub3d.render._view cimport BLOCK, Extents, blocks_in
from cub3d.sim._dda cimport SOUTH, WEST

cdef enum:
    BATCH = 64  # columns whose temporaries are on the stack at once


cdef void set_face(const View *view, Atlas atlas, const Hit *hit, int start, int end) noexcept nogil:
    """Set the columns from `start` to just before `end`, which all show the face that was hit."""
    # Call the axis through the face `out`, and the way that its image reads `along`. Then all sides are alike.
    cdef bint crosses_x = hit.side >= WEST, reads_backward = hit.side == SOUTH or hit.side == WEST
    cdef double sign = -1 if reads_backward else 1
    cdef double offset = (view.y if crosses_x else view.x) - hit.origin
    cdef float gap = max(abs(hit.plane - (view.x if crosses_x else view.y)), 1e-5)
    cdef float beside = 1 - offset if reads_backward else offset
    cdef float facing = sign * (view.dir_x if crosses_x else -view.dir_y)
    cdef float sideways = sign * (view.dir_y if crosses_x else view.dir_x)
    cdef const Image *image = &atlas.faces[hit.glyph][<int>hit.side]
    cdef Image own = image[0]
    cdef float width = image.levels[0].width, height = image.levels[0].height, cell = 1 / view.scale
    cdef uint32_t frame = frame_offset(image, view.clock), half = 1U << atlas.fraction_bits - 1
    cdef uint32_t label = atlas.labels[hit.glyph], rows = view.height
    cdef float slant, depth, along, pixel, per_gap = view.scale / gap, out
    cdef Level level
    cdef Py_ssize_t x
    for x in range(start, end):
        out = max(facing - sideways * view.across[x], <float>1e-6)
        slant = <float>1 / out
        depth = gap * slant
        along = beside + depth * (sideways + facing * view.across[x])
        pixel = depth * cell
        level = own.levels[level_for(height * pixel, own.heights) * own.widths + level_for(width * pixel * slant, own.widths)]
        view.base[x] = frame + column_offset(&level, min(max(<int32_t>(along * level.width), 0), level.width - 1))
        view.bias[x] = (level.height & 1) * half
        view.step[x] = <uint32_t>(<float>(level.height * (half - (half >> 20))) * min(pixel, <float>1))
        view.cover[x] = min(<uint32_t>min(per_gap * out, <float>1e9) + 1, rows)
        view.depth[x], view.label[x] = depth, label


cdef inline void measure(const View *view, const uint32_t *values, uint32_t *lows, uint32_t *highs) noexcept nogil:
    cdef Py_ssize_t block, x
    cdef uint32_t low, high
    for block in range(blocks_in(view.count)):
        low = high = values[block * BLOCK]
        for x in range(block * BLOCK, min((block + 1) * BLOCK, view.count)):
            low, high = min(low, values[x]), max(high, values[x])
        lows[block], highs[block] = low, high


cdef void finish_columns(const View *view, Atlas atlas) noexcept nogil:
    """Add what only colour needs: each column's fog, and each block's extents."""
    cdef Extents *extents = view.extents
    cdef int block, x
    cdef uint32_t keep
    for x in range(view.count if atlas.has_fog else 0):
        keep = clarity_at(atlas, view.depth[x])
        view.keep[x], view.veil[x] = in_each_channel(keep), veil(atlas.fog_colour, keep)
    measure(view, view.bias, extents.low_bias, extents.high_bias)
    measure(view, view.step, extents.low_step, extents.high_step)
    measure(view, view.cover, extents.low_cover, extents.high_cover)
    extents.tallest = 0
    for block in range(blocks_in(view.count)):
        extents.tallest = max(extents.tallest, extents.high_cover[block])
