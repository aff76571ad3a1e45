"""Draw a soft, round shadow on the floor beneath a sprite.

The shadow is a disc. A point of the floor at the distance r from its middle loses the share

    DARKEST / 255 * (1 - (r / radius) ** 2)

of its colour, or less in fog. All of a row of the floor is at one depth, so each row crosses the disc along one
chord. Only pixels that show that very floor are darkened: a shadow stops at a step, and at whatever hides it.
"""

from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint32_t

from cub3d.draw._atlas cimport visibility_at
from cub3d.draw._blend cimport alpha_bits, choose, scale_pixel
from cub3d.draw._sprite_list cimport Sprite
from cub3d.draw._view cimport (
    Opening, ViewState, first_branch_opening_near, first_pixel, floor_at, floor_height, is_past_branch_openings,
    main_opening, opening_at, row_of, rows_above_horizon, scale_at,
)
from cub3d.sim._terrain cimport floor_to_int

cdef enum:
    DARKEST = 140

cdef struct Shadow:
    double z  # the height of the floor that it lies on
    double depth  # that of its middle
    double radius
    int top, bottom  # its first row, and the one after its last


cdef inline void draw_shadow(const ViewState *view, const Sprite *sprite, uint32_t *strip) noexcept nogil:
    cdef double z = floor_at(view, floor_to_int(sprite.x), floor_to_int(sprite.y))
    cdef double radius = min(0.6 * sprite.appearance.opaque_width, 0.45 * sprite.appearance.size, 0.9 * sprite.depth)
    cdef Shadow shadow = Shadow(
        z, sprite.depth, radius, floor_row(view, z, sprite.depth + radius), floor_row(view, z, sprite.depth - radius)
    )
    if z >= view.z or shadow.top >= shadow.bottom:
        return
    cdef int32_t *tops = <int32_t *>view.upper  # For each column, these give the rows in which it shows that floor.
    cdef int32_t *bottoms = <int32_t *>view.lower
    cdef const float *camera_x = view.camera_x
    cdef Py_ssize_t x, end
    for x in range(sprite.start, sprite.end):
        if not find_floor_in_branches(view, x, &shadow, tops + x, bottoms + x):
            find_floor_on_main_ray(view, x, &shadow, tops + x, bottoms + x)
    cdef double right = (sprite.centre - view.width / 2.0) / view.focal_length * sprite.depth, depth, half_chord
    cdef float darkest = DARKEST * visibility_at(view.atlas, sprite.depth) / 255.0
    # These four are in radii, and `chord_squared` is 1 in the disc's middle row and 0 at its ends.
    cdef float middle = right / radius, chord_squared, row_depth, off_middle
    cdef uint32_t *out
    cdef int32_t y, darkness
    for y in range(shadow.top, shadow.bottom):
        depth = (view.z - z) * view.focal_length / max(-rows_above_horizon(view, y), 1e-3)
        chord_squared = max(1 - (depth - sprite.depth) * (depth - sprite.depth) / (radius * radius), 0.0)
        half_chord, row_depth, out = radius * sqrt(chord_squared), depth / radius, strip + <size_t>y * view.width
        end = column_at(view, sprite, (right + half_chord) / depth)
        for x in range(column_at(view, sprite, (right - half_chord) / depth), end):
            off_middle = camera_x[x] * row_depth - middle
            darkness = min(max(<int32_t>((chord_squared - off_middle * off_middle) * darkest), 0), 255)
            out[x] = scale_pixel(out[x], 255 - choose((tops[x] <= y) & (y < bottoms[x]), darkness, 0)) | alpha_bits()


cdef inline int floor_row(const ViewState *view, double z, double depth) noexcept nogil:
    """The first row that shows a floor at height `z` no deeper than `depth`."""
    return first_pixel(row_of(view, z, scale_at(view, depth)), 0, view.height)


cdef inline int column_at(const ViewState *view, const Sprite *sprite, double camera_x) noexcept nogil:
    """The first of a sprite's columns that is at or to the right of a camera_x."""
    cdef double edge = view.width / 2.0 + camera_x * view.focal_length
    return first_pixel(edge, view.first_column + sprite.start, view.first_column + sprite.end) - view.first_column


cdef inline void find_floor_on_main_ray(
    const ViewState *view, Py_ssize_t x, const Shadow *shadow, int32_t *top, int32_t *bottom
) noexcept nogil:
    """Find the stretch of level floor that a column's ray is over at the shadow's depth, and the rows that show it."""
    cdef const Opening *opening
    cdef double near = 0, far = view.depth[x]
    cdef float level = floor_height(view, &view.areas[view.area])
    cdef int open_top = 0, open_bottom = view.height
    cdef Py_ssize_t i
    for i in range(view.columns[x].opening_count):
        opening = main_opening(view, &view.columns[x], i)
        if opening.depth > shadow.depth + shadow.radius:
            break
        if opening.floor != level:
            if opening.depth >= shadow.depth:
                far = opening.depth
                break
            near, level, open_bottom = opening.depth, opening.floor, opening.bottom
        open_top = opening.top
    top[0] = max(open_top, floor_row(view, shadow.z, far))
    bottom[0] = min(open_bottom, floor_row(view, shadow.z, near)) if level == <float>shadow.z else 0


cdef inline bint find_floor_in_branches(
    const ViewState *view, Py_ssize_t x, const Shadow *shadow, int32_t *top, int32_t *bottom
) noexcept nogil:
    """Do the same for a shadow that is seen over a wall. Returns whether some branch of the column shows it."""
    cdef const Opening *opening
    cdef Py_ssize_t i = first_branch_opening_near(view, x, shadow.depth)
    while not is_past_branch_openings(view, x, i, shadow.depth):
        opening, i = opening_at(view, i), i + 1
        if opening.floor == <float>shadow.z and opening.depth < shadow.depth <= opening[1].depth:
            top[0] = max(opening.top, shadow.top, floor_row(view, shadow.z, opening[1].depth))
            bottom[0] = min(opening.bottom, shadow.bottom, floor_row(view, shadow.z, opening.depth))
            if top[0] < bottom[0]:
                return True
    return False
