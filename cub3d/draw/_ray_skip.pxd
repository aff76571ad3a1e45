"""Let a ray skip whole squares of cells in which nothing can fill a row of its column.

On a wide field of low steps, a ray would stop at every step. But far away, hundreds of steps fall between two rows
of pixels, and most of them fill none. The terrain keeps the HeightBounds of each square of cells to find out when.

The ray of a row that is r pixels above the horizon is at the height

    eye's z + r * depth / focal_length

If the lowest open row is above a square's highest floor, and the highest open row is below its lowest ceiling,
nothing in the square shows. Solving for the depth gives how far that stays true, and the walk jumps there. From
there it steps over single cells for as long as their own floors and ceilings stay clear of those rows.
"""

from libc.math cimport INFINITY
from libc.stdlib cimport abs

from cub3d.draw._spans cimport add_openings, ceiling_height
from cub3d.draw._view cimport OpenRows, ViewState, floor_height, rows_above_horizon
from cub3d.sim._dda cimport Ray, Walk, cross_square, step, take_steps
from cub3d.sim._terrain cimport (
    LARGE_SQUARE, SMALL_SQUARE, HeightBounds, Terrain, area_number, bounds_at, flags_of, is_in_map,
)
from cub3d.sim._tiles cimport BOUNDLESS, SLAB, SOLID, Area

cdef enum:
    MIN_SKIP = 2  # For fewer cells than this, single steps are quicker.
    ABOVE_ROOFS = -2  # This is the `roof` of a ray that is above the tops of all cells.

# A column's open rows as they are seen from the side: a wedge that opens from the eye.
cdef struct Wedge:
    double z, focal_length, reach  # as in the view
    double lowest, highest  # the r of its two edges
    # The ceiling, or the sky, that the ray has been under. It is filled later as one span, so it must go on over
    # all that is skipped. If this is BOUNDLESS, the ceilings may differ, but all of them must be above the wedge.
    int roof


cdef inline Wedge wedge_of(const ViewState *view, const OpenRows *rows, int roof) noexcept nogil:
    cdef double lowest = rows_above_horizon(view, rows.bottom - 1), highest = rows_above_horizon(view, rows.top)
    return Wedge(view.z, view.focal_length, view.reach, lowest, highest, roof)


cdef inline double rise_to(const Wedge *wedge, double z) noexcept nogil:
    """The product r * depth at which the ray of a row is at this height."""
    return (z - wedge.z) * wedge.focal_length


cdef inline bint is_above(const Wedge *wedge, double floor, double depth) noexcept nogil:
    return wedge.lowest * depth > rise_to(wedge, floor + 1e-6)


cdef inline bint is_below(const Wedge *wedge, double ceiling, double depth) noexcept nogil:
    return wedge.highest * depth < rise_to(wedge, ceiling - 1e-6)


cdef inline void skip_between_floors_and_ceilings(
    ViewState *view, const Ray *ray, Walk *walk, OpenRows *rows
) noexcept nogil:
    """Skip what can be skipped after a hit."""
    cdef const Area *area = &view.areas[walk.area]
    cdef Wedge wedge = wedge_of(view, rows, area.roof)
    cdef Py_ssize_t start = walk.cell
    if walk.must_test_slab or not is_above(&wedge, floor_height(view, area), exit_distance(walk)):
        return
    cdef const HeightBounds *bounds = bounds_at(ray.terrain, SMALL_SQUARE, walk.map_x, walk.map_y)
    if bounds.roof == BOUNDLESS and is_below(&wedge, area.top, exit_distance(walk)):
        wedge.roof = BOUNDLESS
    skip_squares(ray, walk, &wedge, bounds, rows.depth)
    skip_cells(view, ray.terrain, walk, &wedge)
    if walk.cell != start:
        area = &view.areas[walk.area]
        # No floor shows in the skipped stretch, so none may clip a sprite there.
        add_openings(view, rows, 1, -INFINITY, ceiling_height(&view.areas[wedge.roof]))
        rows.depth = max(rows.depth, entry_distance(walk))
        add_openings(view, rows, 1, floor_height(view, area), ceiling_height(area))


cdef inline void skip_cells(
    const ViewState *view, const Terrain *terrain, Walk *walk, const Wedge *wedge
) noexcept nogil:
    """Step over the edges between areas that fill no row, and bring `walk.area` up to date."""
    cdef const Area *near = &view.areas[area_number(terrain, walk.cell)]
    cdef const Area *far
    cdef double depth
    cdef Py_ssize_t ahead
    while True:
        depth = exit_distance(walk)
        if depth > wedge.reach or not is_above(wedge, floor_height(view, near), depth):
            break
        ahead = walk.cell + (walk.step_x if walk.side_dist_x < walk.side_dist_y else walk.row_step)
        far = &view.areas[terrain.areas[ahead]]
        if not is_above(wedge, floor_height(view, far), depth):
            break
        if not (is_below(wedge, min(near.top, far.top), depth) if wedge.roof == BOUNDLESS else far.roof == wedge.roof):
            break
        if terrain.clearance[ahead] or flags_of(terrain, ahead) & (SOLID | SLAB):  # `find_next_hit` leaps open floor.
            break
        step(walk, &depth)
        near = far
    walk.area = area_number(terrain, walk.cell)


cdef inline bint skip_above_roofs(ViewState *view, const Ray *ray, Walk *walk, OpenRows *rows) noexcept nogil:
    """Skip what a branch can skip from the cell that it has just entered. Returns whether there was any."""
    cdef Wedge wedge = wedge_of(view, rows, ABOVE_ROOFS)
    if not skip_squares(ray, walk, &wedge, bounds_at(ray.terrain, SMALL_SQUARE, walk.map_x, walk.map_y), rows.depth):
        return False
    add_openings(view, rows, 1, -INFINITY, INFINITY)
    rows.depth = max(rows.depth, entry_distance(walk))
    return True


cdef inline double entry_distance(const Walk *walk) noexcept nogil:
    """The distance at which the ray entered the walk's cell."""
    return max(walk.side_dist_x - walk.delta_dist_x, walk.side_dist_y - walk.delta_dist_y)


cdef inline double exit_distance(const Walk *walk) noexcept nogil:
    """The distance at which it leaves that cell."""
    return min(walk.side_dist_x, walk.side_dist_y)


cdef inline bint skip_squares(
    const Ray *ray, Walk *walk, const Wedge *wedge, const HeightBounds *bounds, double depth
) noexcept nogil:
    """Skip from a small square with these bounds, if that is worth it. Returns whether it was."""
    cdef double reach = clear_depth(wedge, bounds, depth)
    if reach <= depth + MIN_SKIP:
        return False
    if cross_square(ray, walk, SMALL_SQUARE, reach):
        cross_further_squares(ray, walk, wedge)
    return True


cdef inline void cross_further_squares(const Ray *ray, Walk *walk, const Wedge *wedge) noexcept nogil:
    """Move the walk from the last cell of a square through one square after another, large ones where it can."""
    cdef double depth, reach
    cdef int x, y, size
    cdef bint crosses_x
    while True:
        crosses_x, depth = walk.side_dist_x < walk.side_dist_y, exit_distance(walk)
        x, y = walk.map_x + walk.step_x * crosses_x, walk.map_y + walk.step_y * (not crosses_x)  # the next cell
        if not is_in_map(ray.terrain, x, y):
            return
        size, reach = LARGE_SQUARE, clear_depth(wedge, bounds_at(ray.terrain, LARGE_SQUARE, x, y), depth)
        if reach <= depth + (1 << SMALL_SQUARE):
            size, reach = SMALL_SQUARE, clear_depth(wedge, bounds_at(ray.terrain, SMALL_SQUARE, x, y), depth)
        if reach <= depth:
            return
        step(walk, &depth)
        if reach > depth + (2 << size):
            reach = walk_over_squares(ray, walk, wedge, size, reach)
        if not cross_square(ray, walk, size, reach):
            return


cdef inline double walk_over_squares(
    const Ray *ray, Walk *walk, const Wedge *wedge, int size, double reach
) noexcept nogil:
    """Move the walk into the last of a line of clear squares of one size, and return that square's `clear_depth`.

    `reach` is that of the first. The squares form a coarser grid, which is walked as the cells are.
    """
    cdef int side = 1 << size, x, y
    cdef int steps_x = (~walk.map_x if walk.step_x > 0 else walk.map_x) & side - 1  # to the square's last cell
    cdef int steps_y = (~walk.map_y if walk.step_y > 0 else walk.map_y) & side - 1
    cdef double depth, next_reach
    cdef Walk coarse = walk[0]
    coarse.side_dist_x += steps_x * walk.delta_dist_x
    coarse.side_dist_y += steps_y * walk.delta_dist_y
    coarse.delta_dist_x, coarse.delta_dist_y = side * walk.delta_dist_x, side * walk.delta_dist_y
    coarse.step_x, coarse.step_y = side * walk.step_x, side * walk.step_y
    while True:
        x, y = coarse.map_x, coarse.map_y
        step(&coarse, &depth)
        if depth > reach or not is_in_map(ray.terrain, coarse.map_x, coarse.map_y):
            break
        if size == SMALL_SQUARE and (coarse.map_x ^ x | coarse.map_y ^ y) >> LARGE_SQUARE:  # A large one may be clear.
            break
        next_reach = clear_depth(wedge, bounds_at(ray.terrain, size, coarse.map_x, coarse.map_y), depth)
        if next_reach <= depth + (1 << SMALL_SQUARE):
            break
        reach = next_reach
    take_steps(ray, walk, min(depth, reach), steps_x + abs(x - walk.map_x), steps_y + abs(y - walk.map_y))
    return reach


cdef inline double clear_depth(const Wedge *wedge, const HeightBounds *bounds, double depth) noexcept nogil:
    """From `depth` out to the depth that this returns, nothing in a square can fill one of the wedge's rows."""
    # The margin of 1e-3 covers the rounding of the bounds to floats.
    cdef double floor = rise_to(wedge, (bounds.highest if wedge.roof == ABOVE_ROOFS else bounds.floor) + 1e-3)
    cdef double ceiling, reach = wedge.reach
    if not wedge.lowest * depth > floor:
        return depth
    if wedge.roof == BOUNDLESS:
        ceiling = rise_to(wedge, bounds.ceiling - 1e-3)
        if not wedge.highest * depth < ceiling:
            return depth
        if wedge.highest > 0:
            reach = min(reach, ceiling / wedge.highest)
    elif wedge.roof != bounds.roof and wedge.roof != ABOVE_ROOFS:
        return depth
    return min(reach, floor / wedge.lowest) if wedge.lowest < 0 else reach
