"""The one ray walk. It serves the view, light, line of sight, shots and the reach of `use`.

A walk goes over the floor plan from one meeting to the next, and its caller decides which of them ends it.
"""

from libc.math cimport fabs
from libc.stdint cimport uint8_t

from cub3d.sim._terrain cimport (
    DOOR_OPEN, SLIDE_EAST, SLIDE_NORTH, SLIDE_SOUTH, SLIDE_WEST, Fixture, Terrain, area_number,
    cell_index, fixture_from, flags_of, floor_to_int,
)
from cub3d.sim._tiles cimport DOOR, SECRET, SLAB, SOLID, Area

# Which way the ray was going as it met the face. These are also the numbers of the NO, SO, WE, EA images.
cdef enum Side:
    NORTH, SOUTH, WEST, EAST

cdef enum HitKind:
    HIT_WALL  # which ends every walk
    HIT_SLAB
    HIT_AREA_EDGE  # between two areas
    HIT_FLAT  # a floor or a ceiling, which only `continue_trace` looks for
    HIT_NOTHING  # within reach

cdef enum:
    JAMB = 256  # stands in for a glyph on the wall into which a door slides
    LEAP_CLEARANCE = 6  # with less room than this, stepping is quicker than a leap

cdef struct Ray:
    const Terrain *terrain
    const Fixture *fixtures  # with NULL, every door is shut
    double x, y, dx, dy
    double reach  # the walk may give up beyond this distance
    double lag  # doors are taken as they stood this part of a tick ago
    bint slabs_fill_cells  # whether a slab's whole cell is met, however far it is open

cdef struct Walk:
    double next_x, next_y, delta_x, delta_y
    Py_ssize_t cell, row_step
    int x, y, step_x, step_y
    int area  # of the cell that the walk has reached
    bint slab_is_due  # whether that cell holds a slab which is yet to be tried
    bint came_by_slab, missed_slab  # whether it has been in the cell of one; and has passed one by

cdef struct Hit:
    double distance  # in lengths of (dx, dy)
    double plane  # the y of a north or south face, or else its x
    double origin  # where the face's image begins, on the other axis
    int x, y, glyph
    int area, beyond  # from which the face is seen, and that behind it
    Side side
    HitKind kind


cdef inline double inverse(double value) noexcept nogil:
    return 1 / value if fabs(value) > 1e-30 else 1e30


cdef inline void note_face(Hit *hit, const Ray *ray, bint crosses_x, double plane, double origin) noexcept nogil:
    hit.side = (WEST if ray.dx < 0 else EAST) if crosses_x else (NORTH if ray.dy < 0 else SOUTH)
    hit.plane, hit.origin = plane, origin


cdef inline bint hits_slab(const Ray *ray, int x, int y, Hit *hit) noexcept nogil:
    """Meet the part of a slab that is still in its cell: a thin box or, for a secret wall, a thick one."""
    cdef Py_ssize_t cell = cell_index(ray.terrain, x, y)
    cdef const Fixture *door
    cdef double gap = 0
    if ray.fixtures and flags_of(ray.terrain, cell) & DOOR:
        door = &ray.fixtures[fixture_from(ray.terrain, x, y)]
        gap = (door.openness - door.motion * ray.lag) / <double>DOOR_OPEN
    if gap >= 1:
        return False
    cdef int slide = ray.terrain.slides[cell]
    cdef double margin = 0 if flags_of(ray.terrain, cell) & SECRET else 15 / 32.0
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
        note_face(hit, ray, True, west, y + (0 if runs_along_x else shift))
    else:
        note_face(hit, ray, False, north, x + (shift if runs_along_x else 0))
    hit.x, hit.y, hit.glyph, hit.kind = x, y, ray.terrain.cells[cell], HIT_SLAB
    return True


cdef inline bint is_jamb(const Terrain *terrain, int door_x, int door_y, bint crosses_x) noexcept nogil:
    cdef Py_ssize_t cell = cell_index(terrain, door_x, door_y)
    return flags_of(terrain, cell) & (DOOR | SECRET) == DOOR and (terrain.slides[cell] < SLIDE_NORTH) == crosses_x


cdef inline void start_walk(const Ray *ray, Walk *walk) noexcept nogil:
    place_walk(ray, walk)
    aim_walk(ray, walk)


cdef inline void place_walk(const Ray *ray, Walk *walk) noexcept nogil:
    """A ray from outside the map starts in the nearest cell, and one from inside a wall ignores that wall."""
    walk.x = min(max(floor_to_int(ray.x), 0), ray.terrain.width - 1)
    walk.y = min(max(floor_to_int(ray.y), 0), ray.terrain.height - 1)
    walk.cell = cell_index(ray.terrain, walk.x, walk.y)
    walk.area = area_number(ray.terrain, walk.cell)
    walk.came_by_slab = flags_of(ray.terrain, walk.cell) & SLAB != 0
    walk.slab_is_due, walk.missed_slab = walk.came_by_slab and not ray.slabs_fill_cells, False


cdef inline void aim_walk(const Ray *ray, Walk *walk) noexcept nogil:
    """Rays from one point can each aim a copy of one placed walk."""
    cdef double per_x = inverse(ray.dx), per_y = inverse(ray.dy)
    walk.step_x, walk.step_y = -1 if per_x < 0 else 1, -1 if per_y < 0 else 1
    walk.delta_x, walk.delta_y = fabs(per_x), fabs(per_y)
    walk.next_x = (walk.x + (walk.step_x > 0) - ray.x) * per_x
    walk.next_y = (walk.y + (walk.step_y > 0) - ray.y) * per_y
    walk.row_step = walk.step_y * ray.terrain.stride


cdef inline void take_steps(const Ray *ray, Walk *walk, double distance, int most_across, int most_down) noexcept nogil:
    """Take at once every step up to a distance."""
    cdef int across = min(max(floor_to_int((distance - walk.next_x) * fabs(ray.dx) + 1), 0), most_across)
    cdef int down = min(max(floor_to_int((distance - walk.next_y) * fabs(ray.dy) + 1), 0), most_down)
    walk.next_x, walk.x = walk.next_x + across * walk.delta_x, walk.x + across * walk.step_x
    walk.next_y, walk.y = walk.next_y + down * walk.delta_y, walk.y + down * walk.step_y
    walk.cell += across * walk.step_x + down * walk.row_step


cdef inline int steps_in_plot(int size, int place, int way) noexcept nogil:
    return (~place if way > 0 else place) & (1 << size) - 1


cdef inline bint cross_plot(const Ray *ray, Walk *walk, int size, double reach) noexcept nogil:
    """Go toward the walk's last cell in a plot that holds no wall or slab, and return whether that is in reach.

    Its `area` is left as it was.
    """
    cdef int across = steps_in_plot(size, walk.x, walk.step_x), down = steps_in_plot(size, walk.y, walk.step_y)
    cdef double way_out = min(walk.next_x + across * walk.delta_x, walk.next_y + down * walk.delta_y)
    take_steps(ray, walk, min(way_out, reach), across, down)
    return way_out <= reach


cdef inline bint step(Walk *walk, double *distance) noexcept nogil:
    """Into the next cell. Returns whether that is to the west or the east."""
    if walk.next_x < walk.next_y:
        distance[0], walk.next_x = walk.next_x, walk.next_x + walk.delta_x
        walk.x, walk.cell = walk.x + walk.step_x, walk.cell + walk.step_x
        return True
    distance[0], walk.next_y = walk.next_y, walk.next_y + walk.delta_y
    walk.y, walk.cell = walk.y + walk.step_y, walk.cell + walk.row_step
    return False


cdef inline void perform_dda(const Ray *ray, Walk *walk, Hit *hit) noexcept nogil:
    """Walk a finite ray on to its next meeting. The border of void ends every walk: go no further than a wall."""
    cdef const uint8_t *clearance = ray.terrain.clearance
    cdef double distance
    cdef int room, flags
    cdef bint crosses_x
    hit.area = hit.beyond = walk.area
    while True:
        if walk.slab_is_due:
            walk.slab_is_due = False
            if hits_slab(ray, walk.x, walk.y, hit):
                return
            walk.missed_slab = True
        while True:
            crosses_x = step(walk, &distance)
            room = clearance[walk.cell]
            if room == 0 or distance > ray.reach:
                break
            if room >= LEAP_CLEARANCE:  # to where the ray leaves the clear square
                distance = min(walk.next_x + (room - 2) * walk.delta_x, walk.next_y + (room - 2) * walk.delta_y)
                take_steps(ray, walk, distance, room - 1, room - 1)
        flags = flags_of(ray.terrain, walk.cell)
        if distance > ray.reach:
            hit.kind = HIT_NOTHING
            break
        if flags & SOLID:
            hit.kind = HIT_WALL
            break
        walk.area = hit.beyond = area_number(ray.terrain, walk.cell)
        if flags & SLAB:
            walk.came_by_slab, walk.slab_is_due = True, not ray.slabs_fill_cells
            if ray.slabs_fill_cells:
                hit.kind = HIT_SLAB
                break
        if walk.area != hit.area:
            hit.kind = HIT_AREA_EDGE
            break
    hit.x, hit.y, hit.glyph, hit.distance = walk.x, walk.y, ray.terrain.cells[walk.cell], distance
    if crosses_x:
        note_face(hit, ray, True, walk.x + (walk.step_x < 0), walk.y)
    else:
        note_face(hit, ray, False, walk.y + (walk.step_y < 0), walk.x)
    if walk.came_by_slab and hit.kind == HIT_WALL:
        if is_jamb(ray.terrain, walk.x - walk.step_x * crosses_x, walk.y - walk.step_y * (not crosses_x), crosses_x):
            hit.glyph = JAMB


cdef inline void continue_trace(const Ray *ray, Walk *walk, double z, double slope, int stopped_by, Hit *hit) noexcept nogil:
    """Follow a line that starts at height `z` and climbs by `slope` for each length of (dx, dy).

    It ends at a wall, a floor, a ceiling, the face between two of them, a slab with one of the flags
    `stopped_by`, or beyond its reach. After HIT_FLAT only `distance` and `area` count.
    """
    cdef const Area *near
    cdef const Area *far
    cdef double height
    while True:
        perform_dda(ray, walk, hit)
        near = &ray.terrain.tile_table.areas[hit.area]
        far = &ray.terrain.tile_table.areas[hit.beyond]
        height = z + slope * min(hit.distance, ray.reach)
        if slope < 0 and height < near.z or slope > 0 and height > near.top and not near.under_sky:
            hit.distance, hit.kind = max(((near.z if slope < 0 else near.top) - z) / slope, 0.0), HIT_FLAT
            return
        if hit.kind == HIT_WALL or hit.kind == HIT_NOTHING:
            return
        if hit.kind == HIT_SLAB and ray.terrain.tile_table.tiles[hit.glyph].flags & stopped_by:
            return
        if height < far.z or height > min(near.top, far.top) and not (near.under_sky and far.under_sky):
            hit.kind = HIT_AREA_EDGE
            return


cdef inline void trace(const Ray *ray, double z, double slope, int stopped_by, Hit *hit) noexcept nogil:
    """`continue_trace` a line from its start."""
    cdef Walk walk
    start_walk(ray, &walk)
    continue_trace(ray, &walk, z, slope, stopped_by, hit)
