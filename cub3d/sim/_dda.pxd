"""The one ray walk, which serves the picture, light, line of sight, shots and the reach of `use`.

The walk is the digital differential analyser (DDA) of every raycaster. A ray is the set of points
(x, y) + t * (dx, dy), and "distance" means t. The grid lines that the ray crosses are evenly spaced in t: those
between columns lie `delta_dist_x` = |1 / dx| apart, and those between rows lie `delta_dist_y` = |1 / dy| apart. The
walk keeps the distance to the next line of each kind, in `side_dist_x` and `side_dist_y`, and `step` crosses
whichever is nearer. So it visits every cell on the ray, in order, for one comparison and one addition each.

`find_next_hit` walks over the floor plan until the ray hits a wall, a slab or the edge between two areas. It knows
nothing of heights, and its caller decides whether to go on. `trace` is that caller for a single line in space, and
`perform_dda` in `_core.pyx` is that caller for a column of the picture.

A door is one cell high. In a taller cell, a lintel fills the rest: a piece of wall in the door's plane that never
slides. The walk reports the lintel first, and then the door if the ray hits that too.
"""

from libc.math cimport fabs
from libc.stdint cimport uint8_t

from cub3d.sim._terrain cimport (
    DOOR_OPEN, SLIDE_EAST, SLIDE_NORTH, SLIDE_SOUTH, SLIDE_WEST, Fixture, Terrain, area_number, cell_index,
    fixture_from, flags_of, floor_to_int, has_sky, is_in_map, is_open_air, top_height,
)
from cub3d.sim._tiles cimport DOOR, SECRET, SLAB, SOLID, STOPS_SIGHT, Area

# The way in which the ray was going as it hit a face. These are also the numbers of the NO, SO, WE and EA images.
cdef enum Side:
    NORTH, SOUTH, WEST, EAST

cdef enum HitKind:
    HIT_WALL  # a wall, or void
    HIT_SLAB  # a door, a secret wall, a grate or glass
    HIT_LINTEL  # the wall above a door; `trace` reports this as HIT_AREA_EDGE
    HIT_AREA_EDGE  # the edge between two areas; from `trace`, an upright face there
    HIT_FLAT  # a floor, a ceiling, a roof or the top of a wall; only `trace` finds these
    HIT_NOTHING  # the ray went past its reach

# A fixed slab is a whole cell long, and runs along one of the axes. A door's may be of any length.
cdef enum SlabKind:
    FIXED_ALONG_X = 1
    FIXED_ALONG_Y = 2
    SLIDING = 4

cdef enum:
    JAMB = 256  # This takes the place of the glyph in a hit on the wall into which a door slides.
    LEAP_CLEARANCE = 6  # With less clearance than this, single steps are quicker than a leap.

cdef struct Ray:
    const Terrain *terrain
    const Area *areas  # the heights that `trace` uses: a world's, or the terrain's to take every lift as at rest
    const Fixture *fixtures  # the state of the doors, or NULL to take every door as shut
    double x, y, dx, dy  # the origin and the direction, which need not be of length 1
    double reach  # the distance beyond which the walk may give up
    double lag  # doors are taken as they stood this fraction of a tick ago
    bint slabs_fill_cells  # for `use`: a slab is hit on entering its cell, however far it is open

# How far a ray has got.
cdef struct Walk:
    double side_dist_x, side_dist_y  # the distances to the next grid line between columns, and between rows
    double delta_dist_x, delta_dist_y  # the distances from one such line to the next
    int map_x, map_y  # the cell that the walk has reached
    int step_x, step_y  # the change in each of those as a line is crossed: 1 or -1
    Py_ssize_t cell  # the index of that cell
    Py_ssize_t row_step  # the change in that index as a line between rows is crossed
    int area  # the number of that cell's area
    bint must_test_slab  # whether that cell holds a slab against which the ray has yet to be tested
    bint passed_lintel  # whether the ray has been tested against the lintel in that cell
    bint entered_slab_cell  # whether the walk has ever been in a slab's cell
    int missed_slabs  # the SlabKinds, ORed, of such cells that it has been through without hitting the slab

# The outline of a slab on the floor plan.
cdef struct Box:
    double west, north, east, south
    double slid_x, slid_y  # how far the slab has slid from where it is shut

cdef struct Hit:
    double distance  # in lengths of (dx, dy)
    double exit_distance  # where the ray comes out of a slab again; it is set for HIT_SLAB and HIT_LINTEL only
    double plane  # the y of a north or south face, or the x of a west or east face
    double origin  # where the face's image begins, on the other axis; a door's image slides with it
    int x, y  # the cell that was hit
    int glyph  # that cell's glyph, or JAMB
    int area  # the area from which the face is seen
    int beyond  # the area behind the face
    Side side
    HitKind kind


cdef inline double inverse(double value) noexcept nogil:
    """1 / value, with a very large number in place of infinity, so that multiplying it by 0 gives no NaN."""
    return 1 / value if fabs(value) > 1e-30 else 1e30


# Starting a walk


cdef inline void start_walk(const Ray *ray, Walk *walk) noexcept nogil:
    place_at_origin(ray, walk)
    set_side_dists(ray, walk)


cdef inline void place_at_origin(const Ray *ray, Walk *walk) noexcept nogil:
    """A ray from outside the map starts in the nearest cell. A ray from inside a wall ignores that wall."""
    cdef int x = min(max(floor_to_int(ray.x), 0), ray.terrain.width - 1)
    cdef int y = min(max(floor_to_int(ray.y), 0), ray.terrain.height - 1)
    place_in_cell(ray, walk, x, y)


cdef inline void place_in_cell(const Ray *ray, Walk *walk, int x, int y) noexcept nogil:
    """Put a walk in a cell through which its ray passes. This part of starting a walk needs no direction."""
    walk.map_x, walk.map_y = x, y
    walk.cell = cell_index(ray.terrain, x, y)
    walk.area = area_number(ray.terrain, walk.cell)
    walk.entered_slab_cell = flags_of(ray.terrain, walk.cell) & SLAB != 0
    walk.must_test_slab, walk.missed_slabs = walk.entered_slab_cell and not ray.slabs_fill_cells, 0
    walk.passed_lintel = False


cdef inline void set_side_dists(const Ray *ray, Walk *walk) noexcept nogil:
    """Give a placed walk its ray's direction. Rays from one point can each do this to a copy of one placed walk."""
    cdef double per_x = inverse(ray.dx), per_y = inverse(ray.dy)
    walk.step_x, walk.step_y = -1 if per_x < 0 else 1, -1 if per_y < 0 else 1
    walk.delta_dist_x, walk.delta_dist_y = fabs(per_x), fabs(per_y)
    walk.side_dist_x = (walk.map_x + (walk.step_x > 0) - ray.x) * per_x
    walk.side_dist_y = (walk.map_y + (walk.step_y > 0) - ray.y) * per_y
    walk.row_step = walk.step_y * ray.terrain.stride


# Walking over the floor plan


cdef inline bint step(Walk *walk, double *distance) noexcept nogil:
    """Move into the next cell, and give the distance to its edge. Returns whether the step was west or east."""
    if walk.side_dist_x < walk.side_dist_y:
        distance[0] = walk.side_dist_x
        walk.side_dist_x += walk.delta_dist_x
        walk.map_x += walk.step_x
        walk.cell += walk.step_x
        return True
    distance[0] = walk.side_dist_y
    walk.side_dist_y += walk.delta_dist_y
    walk.map_y += walk.step_y
    walk.cell += walk.row_step
    return False


cdef inline void find_next_hit(const Ray *ray, Walk *walk, Hit *hit) noexcept nogil:
    """Walk on to the next wall, slab, lintel or edge between areas. The ray's numbers must be finite.

    The walk must be inside the map. The void around the map counts as a wall, so no bounds are checked here.
    """
    cdef const uint8_t *clearances = ray.terrain.clearance
    cdef double distance
    cdef int clearance, flags
    cdef bint crosses_x
    hit.area = hit.beyond = walk.area
    while True:
        if walk.must_test_slab:
            if not walk.passed_lintel and hits_lintel(ray, walk, hit):
                walk.passed_lintel = True
                return
            walk.must_test_slab = walk.passed_lintel = False
            if hits_slab(ray, walk, hit):
                return
            walk.missed_slabs |= slab_kind(ray.terrain, walk.cell)
        while True:  # This is the textbook's loop. A clearance of 0 marks a cell in which there may be a hit.
            crosses_x = step(walk, &distance)
            clearance = clearances[walk.cell]
            if clearance == 0 or distance > ray.reach:
                break
            if clearance >= LEAP_CLEARANCE:
                leap(ray, walk, clearance - 1)
        flags = flags_of(ray.terrain, walk.cell)
        if distance > ray.reach:
            hit.kind = HIT_NOTHING
            break
        if flags & SOLID:
            hit.kind = HIT_WALL
            break
        walk.area = hit.beyond = area_number(ray.terrain, walk.cell)
        if flags & SLAB:
            walk.entered_slab_cell, walk.must_test_slab = True, not ray.slabs_fill_cells
            if ray.slabs_fill_cells:
                hit.kind = HIT_SLAB
                break
        if walk.area != hit.area:
            hit.kind = HIT_AREA_EDGE
            break
    record_cell_edge(ray, walk, crosses_x, distance, hit)
    if walk.entered_slab_cell and hit.kind == HIT_WALL and is_jamb(ray.terrain, walk, crosses_x):
        hit.glyph = JAMB


cdef inline void record_face(Hit *hit, const Ray *ray, bint crosses_x, double plane, double origin) noexcept nogil:
    hit.side = (WEST if ray.dx < 0 else EAST) if crosses_x else (NORTH if ray.dy < 0 else SOUTH)
    hit.plane, hit.origin = plane, origin


cdef inline void record_cell_edge(
    const Ray *ray, const Walk *walk, bint crosses_x, double distance, Hit *hit
) noexcept nogil:
    """Record the edge that the walk's last step crossed as the face that was hit."""
    hit.x, hit.y, hit.glyph, hit.distance = walk.map_x, walk.map_y, ray.terrain.cells[walk.cell], distance
    if crosses_x:
        record_face(hit, ray, True, walk.map_x + (walk.step_x < 0), walk.map_y)
    else:
        record_face(hit, ray, False, walk.map_y + (walk.step_y < 0), walk.map_x)


cdef inline bint is_jamb(const Terrain *terrain, const Walk *walk, bint crosses_x) noexcept nogil:
    """Whether the walk's last step went from a door's cell into a wall at one end of that door."""
    cdef Py_ssize_t door = walk.cell - (walk.step_x if crosses_x else walk.row_step)
    return is_plain_door(terrain, door) and (terrain.slides[door] < SLIDE_NORTH) == crosses_x


cdef inline SlabKind slab_kind(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    if flags_of(terrain, cell) & DOOR:
        return SLIDING
    return FIXED_ALONG_X if terrain.slides[cell] < SLIDE_NORTH else FIXED_ALONG_Y


cdef inline bint is_plain_door(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """Whether a cell holds a door that looks like one, unlike a secret wall or a grate that opens."""
    return flags_of(terrain, cell) & (DOOR | SECRET | STOPS_SIGHT) == DOOR | STOPS_SIGHT


cdef inline bint hits_lintel(const Ray *ray, const Walk *walk, Hit *hit) noexcept nogil:
    """If the walk's cell has a lintel, test the ray against its outline on the floor plan, and record a hit."""
    cdef const Area *area = &ray.areas[walk.area]
    if not (is_plain_door(ray.terrain, walk.cell) and area.top > area.z + 1.001 and hits_box(ray, walk, 0, hit)):
        return False
    hit.kind = HIT_LINTEL
    return True


cdef inline bint hits_slab(const Ray *ray, const Walk *walk, Hit *hit) noexcept nogil:
    """Test the ray against the part of a slab that has not slid out of its cell, and record a hit."""
    cdef const Fixture *door
    cdef double gap = 0
    if ray.fixtures and flags_of(ray.terrain, walk.cell) & DOOR:
        door = &ray.fixtures[fixture_from(ray.terrain, walk.map_x, walk.map_y)]
        gap = (door.openness - door.motion * ray.lag) / <double>DOOR_OPEN
    return gap < 1 and hits_box(ray, walk, gap, hit)


cdef inline Box slab_box(const Terrain *terrain, Py_ssize_t cell, int x, int y, double gap) noexcept nogil:
    """What is left of the slab in the cell (x, y) when it has slid open by `gap` cells.

    A slab is 1/16 of a cell thick or, if it is a secret wall, as thick as the cell.
    """
    cdef int slide = terrain.slides[cell]
    cdef double margin = 0 if flags_of(terrain, cell) & SECRET else 15 / 32.0
    cdef double shift = max(gap, 0.0) * (1 if slide == SLIDE_EAST or slide == SLIDE_SOUTH else -1)
    if slide == SLIDE_WEST or slide == SLIDE_EAST:
        return Box(x + max(shift, 0.0), y + margin, x + 1 + min(shift, 0.0), y + 1 - margin, shift, 0)
    return Box(x + margin, y + max(shift, 0.0), x + 1 - margin, y + 1 + min(shift, 0.0), 0, shift)


cdef inline bint hits_box(const Ray *ray, const Walk *walk, double gap, Hit *hit) noexcept nogil:
    """Test the ray against a cell's slab as if that had slid open by `gap` cells, and record a hit.

    The ray is between the box's west and east faces over one range of distances, and between its north and south
    faces over another. It hits the box if the two ranges overlap, and enters it where the later one begins.
    """
    cdef Py_ssize_t cell = walk.cell
    cdef int x = walk.map_x, y = walk.map_y
    cdef Box box = slab_box(ray.terrain, cell, x, y, gap)
    cdef double near_x = box.west, far_x = box.east, near_y = box.north, far_y = box.south
    cdef double per_x = walk.step_x * walk.delta_dist_x, per_y = walk.step_y * walk.delta_dist_y  # 1 / dx and 1 / dy
    if walk.step_x < 0:
        near_x, far_x = far_x, near_x
    if walk.step_y < 0:
        near_y, far_y = far_y, near_y
    cdef double enters_x = (near_x - ray.x) * per_x, enters_y = (near_y - ray.y) * per_y
    hit.distance = max(enters_x, enters_y)
    hit.exit_distance = min((far_x - ray.x) * per_x, (far_y - ray.y) * per_y)
    if not 0 <= hit.distance <= hit.exit_distance:
        return False
    if enters_x > enters_y:
        record_face(hit, ray, True, near_x, y + box.slid_y)
    else:
        record_face(hit, ray, False, near_y, x + box.slid_x)
    hit.x, hit.y, hit.glyph, hit.kind = x, y, ray.terrain.cells[cell], HIT_SLAB
    return True


# Taking many steps at once


cdef inline void take_steps(const Ray *ray, Walk *walk, double distance, int most_x, int most_y) noexcept nogil:
    """Cross every grid line up to a distance, but no more than `most_x` and `most_y` lines of each kind."""
    cdef int steps_x = min(max(floor_to_int((distance - walk.side_dist_x) * fabs(ray.dx) + 1), 0), most_x)
    cdef int steps_y = min(max(floor_to_int((distance - walk.side_dist_y) * fabs(ray.dy) + 1), 0), most_y)
    walk.side_dist_x += steps_x * walk.delta_dist_x
    walk.side_dist_y += steps_y * walk.delta_dist_y
    walk.map_x += steps_x * walk.step_x
    walk.map_y += steps_y * walk.step_y
    walk.cell += steps_x * walk.step_x + steps_y * walk.row_step


cdef inline double distance_after(const Walk *walk, int steps_x, int steps_y) noexcept nogil:
    """The distance at which the ray leaves the box that reaches this many cells ahead of the walk on each axis."""
    return min(walk.side_dist_x + steps_x * walk.delta_dist_x, walk.side_dist_y + steps_y * walk.delta_dist_y)


cdef inline void leap(const Ray *ray, Walk *walk, int cells) noexcept nogil:
    """Move to the edge of the empty square that reaches this many cells from the walk in every direction."""
    take_steps(ray, walk, distance_after(walk, cells - 1, cells - 1), cells, cells)


cdef inline bint cross_square(const Ray *ray, Walk *walk, int size, double reach) noexcept nogil:
    """Move to the ray's last cell in the current square of HeightBounds, or stop at `reach` if that comes first.

    Returns whether the ray leaves the square within reach. `walk.area` is not brought up to date.
    """
    cdef int last = (1 << size) - 1
    cdef int steps_x = (~walk.map_x if walk.step_x > 0 else walk.map_x) & last
    cdef int steps_y = (~walk.map_y if walk.step_y > 0 else walk.map_y) & last
    cdef double exit_distance = distance_after(walk, steps_x, steps_y)
    take_steps(ray, walk, min(exit_distance, reach), steps_x, steps_y)
    return exit_distance <= reach


# Tracing a line in space


cdef inline void trace(const Ray *ray, double z, double slope, int stopped_by, Hit *hit) noexcept nogil:
    """Find what stops a line that starts at height `z`, and rises by `slope` for each length of (dx, dy).

    That is a wall, a floor, a ceiling, a step, or a slab that has one of the flags `stopped_by`. Under the sky the
    line passes over walls, slabs and roofs as the picture's rays do, and the edge of the map stops it with HIT_WALL.
    After HIT_FLAT, only the hit's `distance` and `area` are set.
    """
    cdef Walk walk
    start_walk(ray, &walk)
    if has_sky(ray.terrain) and not is_open_air(ray.terrain, walk.cell) and z > top_height(ray.terrain, walk.cell):
        hit.area = hit.beyond = 0  # The line starts above a wall or a roof, as a projectile's next move may.
        if not trace_over_roofs(ray, &walk, z, slope, hit):
            return
    continue_trace(ray, &walk, z, slope, stopped_by, hit)


cdef inline void continue_trace(
    const Ray *ray, Walk *walk, double z, double slope, int stopped_by, Hit *hit
) noexcept nogil:
    """Do as `trace` does, from wherever the walk has reached. `z` is still the height at the ray's origin."""
    cdef const Area *near
    cdef const Area *far
    cdef double height
    cdef bint is_above
    while True:
        find_next_hit(ray, walk, hit)
        near = &ray.areas[hit.area]
        far = &ray.areas[hit.beyond]
        height = z + slope * min(hit.distance, ray.reach)
        if slope < 0 and height < near.z or slope > 0 and height > near.top and not near.under_sky:
            hit.distance, hit.kind = max(((near.z if slope < 0 else near.top) - z) / slope, 0.0), HIT_FLAT
            return
        if hit.kind == HIT_NOTHING:
            return
        is_above = near.under_sky and height > max(near.top, far.top) and not ray.slabs_fill_cells
        if is_above:
            if not (is_open_air(ray.terrain, walk.cell) or trace_over_roofs(ray, walk, z, slope, hit)):
                return
        elif hit.kind == HIT_WALL:
            return
        elif hit.kind == HIT_SLAB and ray.terrain.tile_table.tiles[hit.glyph].flags & stopped_by:
            return
        elif hit.kind == HIT_LINTEL and height > near.z + 1:
            hit.kind = HIT_AREA_EDGE
            return
        elif height < far.z or height > min(near.top, far.top) and not (near.under_sky and far.under_sky):
            hit.kind = HIT_AREA_EDGE
            return


cdef inline bint trace_over_roofs(const Ray *ray, Walk *walk, double z, double slope, Hit *hit) noexcept nogil:
    """Follow a line that is above a wall, a roof or the ground, cell by cell.

    Returns True once it is in open air again, or else False with what stopped it in `hit`.
    """
    cdef double level, distance, height
    cdef bint crosses_x
    while is_in_map(ray.terrain, walk.map_x, walk.map_y):
        level = top_height(ray.terrain, walk.cell)
        crosses_x = step(walk, &distance)
        record_cell_edge(ray, walk, crosses_x, distance, hit)
        height = z + slope * min(distance, ray.reach)
        if slope < 0 and height < level:
            hit.distance, hit.kind = max((level - z) / slope, 0.0), HIT_FLAT
            return False
        if distance > ray.reach or height <= top_height(ray.terrain, walk.cell):
            hit.kind = HIT_NOTHING if distance > ray.reach else HIT_AREA_EDGE
            return False
        if is_open_air(ray.terrain, walk.cell):
            place_in_cell(ray, walk, walk.map_x, walk.map_y)
            return True
    hit.kind = HIT_WALL
    return False
