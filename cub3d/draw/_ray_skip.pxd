"""Let a ray skip whole squares of cells in which nothing can fill a row of its column.

On a wide field of low steps, a ray would stop at every step. But far away, hundreds of steps fall between two rows
of pixels, and most of them fill none. The terrain keeps the HeightBounds of each square of cells to find out when.

The ray of a row that is r pixels above the horizon is at the height

    eye's z + r * depth / focal_length

If the lowest open row is above a square's highest floor, and the highest open row is below its lowest ceiling,
nothing in the square shows. Solving for the depth gives how far that stays true, and the walk jumps there. From
there it steps over single cells for as long as their own floors stay below that row.
"""

from libc.math cimport INFINITY

from cub3d.draw._spans cimport add_opening, ceiling_height
from cub3d.draw._view cimport OpenRows, ViewState, floor_height, rows_above_horizon
from cub3d.sim._dda cimport Ray, Walk, cross_square, step
from cub3d.sim._terrain cimport (
    LARGE_SQUARE, SMALL_SQUARE, HeightBounds, Terrain, area_number, bounds_at, flags_of, is_in_map,
)
from cub3d.sim._tiles cimport BOUNDLESS, SLAB, SOLID, Area

cdef enum:
    MIN_SKIP = 2  # For fewer cells than this, single steps are quicker.
    ABOVE_ROOFS = -2  # This is the `roof` of a ray that is above the tops of all cells.


cdef inline void skip_between_floors_and_ceilings(
    ViewState *view, const Ray *ray, Walk *walk, const OpenRows *rows, double depth
) noexcept nogil:
    """Skip what can be skipped after a hit at this depth."""
    cdef int roof = bounds_at(ray.terrain, SMALL_SQUARE, walk.map_x, walk.map_y).roof
    if skip_squares(view, ray, walk, rows, roof, depth):
        depth = resume_after_skip(view, ray, walk, rows, roof, depth)
    if skip_cells(view, ray, walk, rows):
        resume_after_skip(view, ray, walk, rows, walk.area, depth)


cdef inline double resume_after_skip(
    ViewState *view, const Ray *ray, Walk *walk, const OpenRows *rows, int roof, double depth
) noexcept nogil:
    """Note a stretch that was skipped from `depth` on, under the ceiling of the area `roof`, and return its end."""
    cdef double end = max(depth, entry_distance(walk))
    walk.area = area_number(ray.terrain, walk.cell)
    cdef const Area *area = &view.areas[walk.area]
    # No floor shows in the skipped stretch, so none may clip a sprite there.
    add_opening(view, rows, depth, -INFINITY, ceiling_height(&view.areas[roof]))
    add_opening(view, rows, end, floor_height(view, area), ceiling_height(area))
    return end


cdef inline bint skip_cells(const ViewState *view, const Ray *ray, Walk *walk, const OpenRows *rows) noexcept nogil:
    """Step over edges between floors that lie below the lowest open row. Returns whether there were any."""
    cdef const Terrain *terrain = ray.terrain
    cdef const Area *near = &view.areas[walk.area]
    cdef const Area *far
    cdef double slope = rows_above_horizon(view, rows.bottom - 1) / view.focal_length, depth
    cdef Py_ssize_t ahead, start = walk.cell
    while not walk.must_test_slab:
        depth = min(walk.side_dist_x, walk.side_dist_y)
        ahead = walk.cell + (walk.step_x if walk.side_dist_x < walk.side_dist_y else walk.row_step)
        far = &view.areas[terrain.areas[ahead]]
        if terrain.clearance[ahead] or flags_of(terrain, ahead) & (SOLID | SLAB) or far.roof != near.roof:
            break
        if depth > view.reach or view.z + slope * depth < max(floor_height(view, near), floor_height(view, far)) + 1e-6:
            break
        step(walk, &depth)
        near = far
    return walk.cell != start


cdef inline bint skip_above_roofs(ViewState *view, const Ray *ray, Walk *walk, OpenRows *rows) noexcept nogil:
    """Skip what a branch can skip from the cell that it has just entered. Returns whether there was any."""
    if not skip_squares(view, ray, walk, rows, ABOVE_ROOFS, rows.depth):
        return False
    add_opening(view, rows, rows.depth, -INFINITY, INFINITY)
    rows.depth = max(rows.depth, entry_distance(walk))
    return True


cdef inline double entry_distance(const Walk *walk) noexcept nogil:
    """The distance at which the ray entered the walk's cell."""
    return max(walk.side_dist_x - walk.delta_dist_x, walk.side_dist_y - walk.delta_dist_y)


cdef inline bint skip_squares(
    const ViewState *view, const Ray *ray, Walk *walk, const OpenRows *rows, int roof, double depth
) noexcept nogil:
    """Move the walk through one square after another, large ones where it can. Returns False if it cannot start."""
    cdef int size = SMALL_SQUARE
    cdef double reach = clear_depth(view, rows, bounds_at(ray.terrain, size, walk.map_x, walk.map_y), roof, depth)
    cdef int x, y
    cdef bint crosses_x
    if reach <= depth + MIN_SKIP:
        return False
    while cross_square(ray, walk, size, reach):
        crosses_x, depth = walk.side_dist_x < walk.side_dist_y, min(walk.side_dist_x, walk.side_dist_y)
        x, y = walk.map_x + walk.step_x * crosses_x, walk.map_y + walk.step_y * (not crosses_x)  # the next cell
        if not is_in_map(ray.terrain, x, y):
            break
        size = LARGE_SQUARE
        reach = clear_depth(view, rows, bounds_at(ray.terrain, size, x, y), roof, depth)
        if reach <= depth + (1 << SMALL_SQUARE):
            size = SMALL_SQUARE
            reach = clear_depth(view, rows, bounds_at(ray.terrain, size, x, y), roof, depth)
        if reach <= depth:
            break
        step(walk, &depth)
    return True


cdef inline double clear_depth(
    const ViewState *view, const OpenRows *rows, const HeightBounds *bounds, int roof, double depth
) noexcept nogil:
    """From `depth` out to the depth that this returns, nothing in a square can fill one of the rows.

    `roof` is the ceiling, or the sky, that the ray has been under. It is filled later as one span, so it must go
    on over the whole square. If it is BOUNDLESS, the ceilings differ, and all of them must be above the rows.
    """
    cdef double lowest = rows_above_horizon(view, rows.bottom - 1), highest = rows_above_horizon(view, rows.top)
    cdef double level = bounds.highest if roof == ABOVE_ROOFS else bounds.floor
    # The margin of 1e-3 covers the rounding of the bounds to floats.
    cdef double floor = (level + 1e-3 - view.z) * view.focal_length
    cdef double ceiling = (bounds.ceiling - 1e-3 - view.z) * view.focal_length
    cdef bint clears_ceiling = highest * depth < ceiling if roof == BOUNDLESS else roof in (ABOVE_ROOFS, bounds.roof)
    if not (lowest * depth > floor and clears_ceiling):
        return depth
    cdef double reach = min(floor / lowest, view.reach) if lowest < 0 else view.reach
    return min(reach, ceiling / highest) if roof == BOUNDLESS and highest > 0 else reach
