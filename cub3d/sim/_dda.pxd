"""The one ray walk. It serves the view, line of sight, shots and the reach of `use`."""

from libc.math cimport fabs

from cub3d.sim._state cimport DOOR_OPEN, State
from cub3d.sim._terrain cimport (
    SECRET, SLIDE_EAST, SLIDE_NORTH, SLIDE_SOUTH, SLIDE_WEST, Terrain, cell_index, fixture_from, floor_to_int,
    is_door,
)

# Which way the ray was going as it met the face. These are also the numbers of the NO, SO, WE, EA images.
cdef enum Side:
    NORTH, SOUTH, WEST, EAST

cdef enum:
    JAMB = 256  # stands in for a glyph on the wall into which a door slides
    LEAP_CLEARANCE = 6  # with less room than this, stepping is quicker than a leap

cdef struct Ray:
    double x, y, dx, dy
    double reach  # the walk may give up beyond this distance
    double lag  # doors are taken as they stood this part of a tick ago
    bint stops_at_doors  # whether a door's whole cell is solid, however far it is open

cdef struct Hit:
    double distance  # in lengths of (dx, dy)
    double plane  # the y of a north or south face, or else its x
    double origin  # where the face's image begins, on the other axis
    int x, y, glyph
    Side side
    bint met_door


cdef inline double inverse(double value) noexcept nogil:
    return 1 / value if fabs(value) > 1e-30 else 1e30


cdef inline void set_face(Hit *hit, const Ray *ray, bint crosses_x, double plane, double origin) noexcept nogil:
    hit.side = (WEST if ray.dx < 0 else EAST) if crosses_x else (NORTH if ray.dy < 0 else SOUTH)
    hit.plane, hit.origin = plane, origin


cdef inline bint hits_slab(State state, const Ray *ray, int x, int y, int glyph, Hit *hit) noexcept nogil:
    """Meet the part of a door that is still in its cell: a thin box or, for a secret wall, a thick one."""
    cdef Py_ssize_t door = fixture_from(state.terrain, x, y)
    cdef double gap = (state.progress[door] - state.motion[door] * ray.lag) / <double>DOOR_OPEN
    if gap >= 1:
        return False
    cdef int slide = state.terrain.slides[door]
    cdef double margin = 0 if state.terrain.kinds[glyph] == SECRET else 15 / 32.0
    cdef double shift = max(gap, 0.0) * (1 if slide == SLIDE_EAST or slide == SLIDE_SOUTH else -1)
    cdef bint runs_along_x = slide == SLIDE_WEST or slide == SLIDE_EAST
    cdef double west = x + (max(shift, 0.0) if runs_along_x else margin)
    cdef double east = x + 1 + (min(shift, 0.0) if runs_along_x else -margin)
    cdef double north = y + (margin if runs_along_x else max(shift, 0.0))
    cdef double south = y + 1 + (-margin if runs_along_x else min(shift, 0.0))
    cdef double per_x = inverse(ray.dx), per_y = inverse(ray.dy)
    if per_x < 0:
        west, east = east, west
    if per_y < 0:
        north, south = south, north
    cdef double enters_x = (west - ray.x) * per_x, enters_y = (north - ray.y) * per_y
    hit.distance = max(enters_x, enters_y)
    if not 0 <= hit.distance <= min((east - ray.x) * per_x, (south - ray.y) * per_y):
        return False
    if enters_x > enters_y:
        set_face(hit, ray, True, west, y + (0 if runs_along_x else shift))
    else:
        set_face(hit, ray, False, north, x + (shift if runs_along_x else 0))
    hit.x, hit.y, hit.glyph = x, y, glyph
    return True


cdef inline bint is_jamb(Terrain terrain, int door_x, int door_y, bint crosses_x) noexcept nogil:
    cdef int kind = terrain.kinds[terrain.cells[cell_index(terrain, door_x, door_y)]]
    if not is_door(kind) or kind == SECRET:
        return False
    return (terrain.slides[fixture_from(terrain, door_x, door_y)] < SLIDE_NORTH) == crosses_x


cdef inline void perform_dda(State state, const Ray *ray, Hit *hit) noexcept nogil:
    """Walk a finite ray to the first thing that stops it. The border of void ends every walk.

    A ray from outside the map starts in the nearest cell, and one from inside a wall ignores that wall.
    """
    cdef int x = min(max(floor_to_int(ray.x), 0), state.terrain.width - 1)
    cdef int y = min(max(floor_to_int(ray.y), 0), state.terrain.height - 1)
    cdef double per_x = inverse(ray.dx), per_y = inverse(ray.dy)
    cdef int step_x = -1 if per_x < 0 else 1, step_y = -1 if per_y < 0 else 1
    cdef double delta_x = fabs(per_x), delta_y = fabs(per_y), distance = 0
    cdef double next_x = (x + (step_x > 0) - ray.x) * per_x, next_y = (y + (step_y > 0) - ray.y) * per_y
    cdef Py_ssize_t cell = cell_index(state.terrain, x, y), row_step = step_y * state.terrain.stride
    cdef int room, leap_x, leap_y, glyph = state.terrain.cells[cell]
    cdef bint crosses_x
    hit.met_door = is_door(state.terrain.kinds[glyph])
    if hit.met_door and not ray.stops_at_doors and hits_slab(state, ray, x, y, glyph, hit):
        return
    while True:
        crosses_x = next_x < next_y
        if crosses_x:
            distance, next_x, x, cell = next_x, next_x + delta_x, x + step_x, cell + step_x
        else:
            distance, next_y, y, cell = next_y, next_y + delta_y, y + step_y, cell + row_step
        room = state.terrain.clearance[cell]
        if distance > ray.reach:
            glyph = 0
            break
        if room >= LEAP_CLEARANCE:
            # Take at once every step that comes before the ray leaves the clear square.
            distance = min(next_x + (room - 2) * delta_x, next_y + (room - 2) * delta_y)
            leap_x = min(max(floor_to_int((distance - next_x) * fabs(ray.dx) + 1), 0), room - 1)
            leap_y = min(max(floor_to_int((distance - next_y) * fabs(ray.dy) + 1), 0), room - 1)
            next_x, x, cell = next_x + leap_x * delta_x, x + leap_x * step_x, cell + leap_x * step_x
            next_y, y, cell = next_y + leap_y * delta_y, y + leap_y * step_y, cell + leap_y * row_step
        elif room == 0:
            glyph = state.terrain.cells[cell]
            if ray.stops_at_doors or not is_door(state.terrain.kinds[glyph]):
                break
            hit.met_door = True
            if hits_slab(state, ray, x, y, glyph, hit):
                return
    if hit.met_door and is_jamb(state.terrain, x - step_x * crosses_x, y - step_y * (not crosses_x), crosses_x):
        glyph = JAMB
    hit.x, hit.y, hit.glyph, hit.distance = x, y, glyph, distance
    if crosses_x:
        set_face(hit, ray, True, x + (step_x < 0), y)
    else:
        set_face(hit, ray, False, y + (step_y < 0), x)


cdef inline bint can_see(State state, double x, double y, double target_x, double target_y) noexcept nogil:
    cdef Ray ray = Ray(x, y, target_x - x, target_y - y, 1, 0, False)
    cdef Hit hit
    perform_dda(state, &ray, &hit)
    return hit.distance >= 1
