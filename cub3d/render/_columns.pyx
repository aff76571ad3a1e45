"""From the face that each column's ray met to the column's depth, its height and its texels."""

from libc.math cimport fabs
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from cub3d.render._atlas cimport Bits, Level, clarity_at, column_offset, frame_offset, level_for
from cub3d.render._blend cimport in_each_channel, veil
from cub3d.render._view cimport BLOCK, Extents, blocks_in
from cub3d.sim._dda cimport SOUTH, WEST

cdef enum:
    ALONG_BITS = 18  # of the fixed-point place along a face
    PIXEL_BITS = 30  # of the fixed-point size of a pixel, in cells


cdef void set_face(const View *view, Atlas atlas, const Hit *hit, int start, int end, Faces *faces) noexcept nogil:
    """The columns from `start` to just before `end` all show the face that was hit."""
    cdef bint crosses_x = hit.side >= WEST, reads_backward = hit.side == SOUTH or hit.side == WEST
    cdef double sign = 1 - 2 * reads_backward
    cdef float gap = max(fabs(hit.plane - (view.x if crosses_x else view.y)), 1e-5)
    cdef float beside = reads_backward + sign * ((view.y if crosses_x else view.x) - hit.origin)
    cdef float facing = sign * (view.dir_x if crosses_x else -view.dir_y)
    cdef float sideways = sign * (view.dir_y if crosses_x else view.dir_x)
    cdef const Image *image = &atlas.faces[hit.glyph][<int>hit.side]
    cdef float width = image.levels[0].width, height = image.levels[0].height
    cdef Py_ssize_t i
    memset(view.label + start, atlas.labels[hit.glyph], end - start)
    for i in range(start - faces.first, end - faces.first):
        faces.gap[i], faces.beside[i], faces.facing[i], faces.sideways[i] = gap, beside, facing, sideways
        faces.width[i], faces.height[i], faces.image[i] = width, height, image


cdef inline float clamp(float value, float low, float high) noexcept nogil:
    """By way of the bits, where positive floats order as integers do, so that loops with it vectorise."""
    cdef Bits bits, least, most
    bits.real, least.real, most.real = value, low, high
    bits.whole = min(max(bits.whole, least.whole), most.whole)
    return bits.real


cdef void project_faces(const View *view, Atlas atlas, const Faces *faces, Py_ssize_t count) noexcept nogil:
    """Arithmetic first, which vectorises, and then the look-ups, which do not."""
    cdef float depths[STRIP_GRAIN]
    cdef int32_t[STRIP_GRAIN] covers, alongs, pixels, downs, acrosses
    cdef const float *across = view.across + faces.first
    cdef float cell = 1 / view.scale, rows = view.height - 1, slant, along, pixel
    # A shade under the true sizes, so that no rounding takes a wall's last texel out of its level.
    cdef float along_unit = (1 << ALONG_BITS) - 0.25, pixel_unit = (1 << PIXEL_BITS) * (1 - 1e-6)
    cdef Py_ssize_t i, x
    for i in range(count):
        slant = <float>1 / clamp(faces.facing[i] - faces.sideways[i] * across[i], 1e-6, 1e6)
        depths[i] = faces.gap[i] * slant
        along = faces.beside[i] + depths[i] * (faces.sideways[i] + faces.facing[i] * across[i])
        pixel = depths[i] * cell
        covers[i] = <int32_t>clamp(<float>1 / pixel, 0, rows) + 1
        alongs[i] = <int32_t>(clamp(along, 0, 1) * along_unit)
        pixels[i] = <int32_t>(clamp(pixel, 0, 1) * pixel_unit)
        downs[i] = level_for(faces.height[i] * pixel, 99)
        acrosses[i] = level_for(faces.width[i] * pixel * slant, 99)
    memcpy(view.depth + faces.first, depths, count * sizeof(float))
    memcpy(view.cover + faces.first, covers, count * sizeof(int32_t))

    cdef const Image *image
    cdef Level level
    cdef uint32_t column
    cdef int half = atlas.fraction_bits - 1
    cdef size_t clock = view.clock
    for i in range(count):
        image, x = faces.image[i], faces.first + i
        level = image.levels[min(downs[i], image.heights - 1) * image.widths + min(acrosses[i], image.widths - 1)]
        column = <uint32_t>alongs[i] * level.width >> ALONG_BITS
        view.base[x] = frame_offset(image, clock) + column_offset(&level, column)
        view.bias[x] = (level.height & 1) << half
        view.step[x] = <uint64_t>pixels[i] * level.height >> PIXEL_BITS - half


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
    if not view.top_half:  # a small frame never asks which rows repeat
        measure(view, view.bias, extents.low_bias, extents.high_bias)
        measure(view, view.step, extents.low_step, extents.high_step)
    measure(view, view.cover, extents.low_cover, extents.high_cover)
    extents.tallest = 0
    for block in range(blocks_in(view.count)):
        extents.tallest = max(extents.tallest, extents.high_cover[block])
