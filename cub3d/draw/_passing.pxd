"""Let a ray pass over far ground that can fill no row of its column, a plot at a time."""

from libc.math cimport INFINITY

from cub3d.draw._view cimport ViewState, Window, add_opening
from cub3d.sim._dda cimport Ray, Walk, cross_plot, step
from cub3d.sim._terrain cimport LARGE_PLOT, SMALL_PLOT, Plot, Terrain, area_number, plot_at
from cub3d.sim._tiles cimport BOUNDLESS

cdef enum:
    LEAST_PASS = 2  # cells, below which stepping is quicker


cdef inline double clear_reach(
    const ViewState *view, const Window *window, const Plot *plot, int roof, double near
) noexcept nogil:
    """From `near` to this distance, no edge in a plot can fill a row. Far off, rows are few and it is long.

    A `roof` must go on over the whole plot. Where that is BOUNDLESS, the plot's ceilings must be out of sight.
    """
    cdef double lowest = view.horizon / 2.0 - window.bottom + 0.5, highest = view.horizon / 2.0 - window.top - 0.5
    cdef double floor = (plot.floor + 1e-3 - view.z) * view.focal_length, ceiling = (plot.ceiling - 1e-3 - view.z) * view.focal_length
    if not (lowest * near > floor and (highest * near < ceiling if roof == BOUNDLESS else plot.roof == roof)):
        return near
    cdef double reach = floor / lowest if lowest < 0 else INFINITY
    return min(reach, ceiling / highest) if roof == BOUNDLESS and highest > 0 else reach


cdef inline void pass_unseen(ViewState *view, const Ray *ray, const Window *window, Walk *walk, double near) noexcept nogil:
    """Go on from a meeting at that distance, through all the plots that the window clears."""
    cdef const Terrain *terrain = ray.terrain
    cdef const Plot *first = plot_at(terrain, SMALL_PLOT, walk.x, walk.y)
    cdef int size = SMALL_PLOT
    cdef double distance, reach = clear_reach(view, window, first, first.roof, near)
    cdef Walk ahead
    if reach <= near + LEAST_PASS:
        return
    while cross_plot(ray, walk, size, reach):
        ahead = walk[0]
        step(&ahead, &distance)
        if not (0 <= ahead.x < terrain.width and 0 <= ahead.y < terrain.height):
            break
        size = LARGE_PLOT
        reach = clear_reach(view, window, plot_at(terrain, size, ahead.x, ahead.y), first.roof, distance)
        if reach <= distance + (1 << SMALL_PLOT):
            size = SMALL_PLOT
            reach = clear_reach(view, window, plot_at(terrain, size, ahead.x, ahead.y), first.roof, distance)
        if reach <= distance:
            break
        walk[0] = ahead
    walk.area = area_number(terrain, walk.cell)
    # The last cell's floor is hidden only where it lies, and must not cut a nearer sprite.
    add_opening(view, window, near, BOUNDLESS, first.roof)
    add_opening(view, window, max(near, walk.next_x - walk.delta_x, walk.next_y - walk.delta_y), walk.area, walk.area)
