"""Find the cells that the player sees, for the minimap."""

from libc.math cimport INFINITY, cos, isfinite, sin
from libc.stdint cimport uint8_t

from cub3d.sim._dda cimport HIT_NOTHING, HIT_SLAB, HIT_WALL, Hit, Ray, Walk, perform_dda, start_walk
from cub3d.sim._state cimport StateOwner, ray_from
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport STOPS_SIGHT, Area

cdef double PACE = 0.5  # between the points at which a ray marks its cell, in lengths along the view axis
cdef double WAIST = 0.4  # a cell counts as seen if something this tall would show on it
cdef double MAX_REACH = 1000


def cast_fan(
    StateOwner owner not None, uint8_t[:, ::1] seen not None, double[::1] depths not None,
    double x, double y, double angle, double eye, double plane, double reach,
):
    """Mark cells in `seen`, and give each ray's depth, from left to right across the view."""
    if not (isfinite(x + y + angle + eye + plane) and 0 <= reach <= MAX_REACH):
        raise ValueError("the view is out of range")
    cdef Ray ray = ray_from(&owner.state, x, y, 0, 0, reach)
    cdef double dir_x = cos(angle), dir_y = sin(angle), right
    cdef Py_ssize_t i
    for i in range(depths.shape[0]):
        right = plane * (2 * (i + 0.5) / <double>depths.shape[0] - 1)
        ray.dx, ray.dy = dir_x - dir_y * right, dir_y + dir_x * right
        depths[i] = mark_along(&ray, eye, seen)
    for i in range(-1, 2):  # what is within an arm's length needs no look
        mark(seen, floor_to_int(x) + <int>i, floor_to_int(y))
        mark(seen, floor_to_int(x), floor_to_int(y) + <int>i)


cdef inline void mark(uint8_t[:, ::1] seen, int x, int y) noexcept:
    if 0 <= x < seen.shape[1] and 0 <= y < seen.shape[0]:
        seen[y, x] = True


cdef double mark_along(const Ray *ray, double eye, uint8_t[:, ::1] seen) noexcept:
    """Sight is open between the slopes `low` and `high`, which each step and lintel narrows."""
    cdef double low = -INFINITY, high = INFINITY, along = PACE, depth = 0, far
    cdef const Area *near
    cdef const Area *beyond
    cdef Walk walk
    cdef Hit hit
    start_walk(ray, &walk)
    while low < high:
        perform_dda(ray, &walk, &hit)
        near = &ray.terrain.tile_table.areas[hit.area]
        beyond = &ray.terrain.tile_table.areas[walk.area]
        far = min(max(hit.distance, 1e-6), ray.reach)
        while along < far:
            if near.z + WAIST - eye > low * along and near.z - eye < high * along:
                mark(seen, floor_to_int(ray.x + ray.dx * along), floor_to_int(ray.y + ray.dy * along))
                depth = along
            along += PACE
        if hit.kind == HIT_NOTHING:
            break
        if (near.top if hit.kind == HIT_WALL else beyond.z + WAIST) - eye > low * far:
            mark(seen, hit.x, hit.y)
            depth = far
        if hit.kind == HIT_WALL:
            break
        if hit.kind == HIT_SLAB and ray.terrain.tile_table.tiles[hit.glyph].flags & STOPS_SIGHT:
            break
        low = max(low, (max(near.z, beyond.z) - eye) / far)
        if not (near.under_sky and beyond.under_sky):
            high = min(high, (min(near.top, beyond.top) - eye) / far)
    return depth
