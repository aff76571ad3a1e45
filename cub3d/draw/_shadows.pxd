"""A soft disc of shadow on the floor beneath a sprite."""

from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint32_t

from cub3d.draw._atlas cimport visibility_at
from cub3d.draw._blend cimport alpha_bits, choose, scale_pixel
from cub3d.draw._crowd cimport Sprite
from cub3d.draw._view cimport Opening, ViewState, first_pixel, row_of
from cub3d.sim._terrain cimport area_at, floor_to_int

cdef enum:
    DARKEST = 140  # 255ths of the floor's colour that the middle of a shadow takes away


cdef inline int floor_row(const ViewState *view, double z, double depth) noexcept nogil:
    return first_pixel(row_of(view, z, view.focal_length / max(depth, 1e-5)), 0, view.height)


cdef inline int column_of(const ViewState *view, const Sprite *sprite, double across) noexcept nogil:
    cdef double edge = view.width / 2.0 + across * view.focal_length
    return first_pixel(edge, view.first_column + sprite.start, view.first_column + sprite.end) - view.first_column


cdef inline void find_floor_rows(
    const ViewState *view, Py_ssize_t x, double z, double depth, double radius, int32_t *highest, int32_t *lowest
) noexcept nogil:
    """The rows in which a column shows the stretch of level floor that it crosses at a depth."""
    cdef const Opening *openings = <const Opening *>view.openings.items
    cdef double near = 0, far = view.depth[x], level = view.areas[view.area].z
    cdef int top = 0, bottom = view.height
    cdef Py_ssize_t i, end = view.columns[x].end_opening
    for i in range(end - view.columns[x].opening_count, end):
        if openings[i].depth > depth + radius:
            break
        if view.areas[openings[i].area].z != level:
            if openings[i].depth >= depth:
                far = openings[i].depth
                break
            near, level, bottom = openings[i].depth, view.areas[openings[i].area].z, openings[i].bottom
        top = openings[i].top
    highest[0] = max(top, floor_row(view, z, far))
    lowest[0] = min(bottom, floor_row(view, z, near)) if level == z else 0


cdef inline void draw_shadow(const ViewState *view, const Sprite *sprite, uint32_t *strip) noexcept nogil:
    cdef double z = area_at(view.state.terrain, floor_to_int(sprite.x), floor_to_int(sprite.y)).z
    cdef double radius = min(0.6 * sprite.appearance.opaque_width, 0.45 * sprite.appearance.size, 0.9 * sprite.depth)
    cdef int top = floor_row(view, z, sprite.depth + radius), bottom = floor_row(view, z, sprite.depth - radius)
    if z >= view.z or top >= bottom:
        return
    cdef int32_t *highest = <int32_t *>view.upper  # with `lowest`, the rows in which each column shows that floor
    cdef int32_t *lowest = <int32_t *>view.lower
    cdef const float *across = view.camera_x
    cdef Py_ssize_t x, end
    for x in range(sprite.start, sprite.end):
        find_floor_rows(view, x, z, sprite.depth, radius, highest + x, lowest + x)
    cdef double aside = (sprite.centre - view.width / 2.0) / view.focal_length * sprite.depth, depth, half
    cdef float darkest = DARKEST * visibility_at(view.atlas, sprite.depth) / 255.0, middle = aside / radius
    cdef float inside, stretch, off  # the first is 1 at the disc's middle row and 0 at its ends
    cdef uint32_t *out
    cdef int32_t y, darkness
    for y in range(top, bottom):
        depth = (view.z - z) * view.focal_length / max(y + 0.5 - view.horizon / 2.0, 1e-3)
        inside = max(1 - (depth - sprite.depth) * (depth - sprite.depth) / (radius * radius), 0.0)
        half, stretch, out = radius * sqrt(inside), depth / radius, strip + <size_t>y * view.width
        end = column_of(view, sprite, (aside + half) / depth)
        for x in range(column_of(view, sprite, (aside - half) / depth), end):
            off = across[x] * stretch - middle
            darkness = min(max(<int32_t>((inside - off * off) * darkest), 0), 255)
            out[x] = scale_pixel(out[x], 255 - choose((highest[x] <= y) & (y < lowest[x]), darkness, 0)) | alpha_bits()
