"""Find the cells that the player sees, for the minimap.

A fan of rays is cast across the view. Along each ray we keep the range of slopes, (height - eye) / distance,
that nothing has blocked yet. A step up raises the lowest slope, and a lower ceiling reduces the highest. A cell
is seen if an object standing on its floor would reach into that range. The ray ends when the range is empty.
"""

from libc.math cimport INFINITY, cos, isfinite, sin
from libc.stdint cimport uint8_t

from cub3d.sim._dda cimport HIT_NOTHING, HIT_SLAB, HIT_WALL, Hit, Ray, Walk, find_next_hit, start_walk
from cub3d.sim._state cimport StateOwner, ray_from
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport STOPS_SIGHT, Area

cdef double SAMPLE_SPACING = 0.5  # A ray tests a cell at this interval, measured along the view direction.
cdef double OBJECT_HEIGHT = 0.4  # A cell counts as seen if an object this tall would show on it.
cdef double MAX_REACH = 1000


def mark_visible_cells(
    StateOwner owner not None, uint8_t[:, ::1] seen not None, double[::1] depths not None,
    double x, double y, double angle, double eye, double plane, double reach,
):
    """Mark the visible cells in `seen`, and fill `depths` with how far each ray sees, from left to right."""
    if not (isfinite(x + y + angle + eye + plane) and 0 <= reach <= MAX_REACH):
        raise ValueError("the view is out of range")
    cdef Ray ray = ray_from(&owner.state, x, y, 0, 0, reach)
    cdef double dir_x = cos(angle), dir_y = sin(angle), right
    cdef Py_ssize_t i
    for i in range(depths.shape[0]):
        right = plane * (2 * (i + 0.5) / <double>depths.shape[0] - 1)
        ray.dx, ray.dy = dir_x - dir_y * right, dir_y + dir_x * right
        depths[i] = mark_along(&ray, eye, seen)
    for i in range(-1, 2):  # The player's cell and its four neighbours always count as seen.
        mark(seen, floor_to_int(x) + <int>i, floor_to_int(y))
        mark(seen, floor_to_int(x), floor_to_int(y) + <int>i)


cdef inline void mark(uint8_t[:, ::1] seen, int x, int y) noexcept:
    if 0 <= x < seen.shape[1] and 0 <= y < seen.shape[0]:
        seen[y, x] = True


cdef double mark_along(const Ray *ray, double eye, uint8_t[:, ::1] seen) noexcept:
    """Mark the cells that one ray sees, and return the distance of the farthest. `low` and `high` are slopes."""
    cdef double low = -INFINITY, high = INFINITY, along = SAMPLE_SPACING, depth = 0, far
    cdef const Area *near
    cdef const Area *beyond
    cdef Walk walk
    cdef Hit hit
    start_walk(ray, &walk)
    while low < high:
        find_next_hit(ray, &walk, &hit)
        near = &ray.areas[hit.area]
        beyond = &ray.areas[walk.area]
        far = min(max(hit.distance, 1e-6), ray.reach)
        while along < far:
            if near.z + OBJECT_HEIGHT - eye > low * along and near.z - eye < high * along:
                mark(seen, floor_to_int(ray.x + ray.dx * along), floor_to_int(ray.y + ray.dy * along))
                depth = along
            along += SAMPLE_SPACING
        if hit.kind == HIT_NOTHING:
            break
        if (near.top if hit.kind == HIT_WALL else beyond.z + OBJECT_HEIGHT) - eye > low * far:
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
