"""Find the sample points that can be seen from an emitter, in one sweep outward over the cells around it.

Each quadrant is swept by itself, in coordinates (u, v) that grow away from the emitter. A fan of rays covers it,
and ray i has the direction (i, last_ray - i). Distances are measured as u + v, and a slope is a height above the
emitter divided by such a distance. Each ray keeps a Horizon: the slopes at which nothing has stopped it so far.

The cells are visited row by row, so each ray meets its cells in order. The rays that cross a cell have consecutive
numbers. First the cell's two near edges narrow their horizons. Then each sample asks the nearest of those rays
whether its own slope is open. It never asks a ray that misses the cell, so no light leaks round a corner.

The time is therefore proportional to the number of cells, however far they are from the emitter.

`setup.py` tells the compiler that no number here is infinite or NaN.
"""

from cython cimport floating
from libc.math cimport sqrt
from libc.string cimport memset

from cub3d.sim._dda cimport Box, is_plain_door, slab_box
from cub3d.sim._terrain cimport area_number, cell_index, flags_of, has_sky, is_open_air, top_height
from cub3d.sim._tiles cimport SLAB, SOLID, STOPS_SIGHT

cdef float STEEPEST = 1e9  # Every slope that light can have is smaller than this.
cdef float ENDLESS = 1e15  # a height that blocks every such slope
cdef float OVERLAP = 5e-6  # Blocked slopes that are this close to each other leave no gap.
cdef float GRAZE = 1e-3  # Light that cuts less than this into the edge of a floor or a ceiling passes it.
cdef float NEAREST = 1e-4  # Shorter distances are raised to this, so that dividing by them is safe.
# The middle samples of a door's cell lie inside the door. Light that gets this close to a sample reaches it.
cdef float DOOR_TOLERANCE = 0.1

cdef struct Quadrant:
    Sweep sweep
    int x, y  # the emitter's cell
    int step_x, step_y  # the directions of u and v on the map: 1 or -1
    float first_u, first_v  # the far edges of the emitter's cell
    # Each sample's distances from the far edges of its cell, which are 0 or negative.
    const float *sample_u
    const float *sample_v
    bint has_sky
    bint starts_lit  # whether the emitter's cell casts no shadow, and was exposed once for all four quadrants
    Py_ssize_t hollow_cell  # the index of the emitter's cell if that is a wall, and otherwise -1

# The heights in a cell that cast shadows, measured from the emitter.
cdef struct Profile:
    float floor  # It is solid up to here.
    float top  # its ceiling or, in a scene with a sky, its top (see `sim/_terrain.pxd`)
    bint is_open_air

# A shut door, measured from the emitter.
cdef struct Door:
    double near_u, far_u, near_v, far_v
    float bottom, top  # the heights between which it stops light

# One cell as the sweep sees it.
cdef struct SweptCell:
    int x, y
    Py_ssize_t index
    const Area *area
    float near_u, far_u, near_v, far_v  # its edges; in the emitter's column or row, the near one is 0
    int first_ray, corner_ray, end_ray  # The rays before `corner_ray` enter across `near_u`, the rest across `near_v`.
    bint is_last  # whether it is in the quadrant's far corner, so that no ray goes on from it


cdef void lay_out_samples(SampleGrid *grid, int divisions) noexcept nogil:
    cdef int i
    memset(grid, 0, sizeof(SampleGrid))
    grid.count = (divisions + 1) * (divisions + 1)
    grid.lanes = grid.count + 3
    for i in range(grid.count):
        grid.u[0][i] = -(i // (divisions + 1)) / <float>divisions
        grid.v[0][i] = -(i % (divisions + 1)) / <float>divisions
        grid.u[1][i], grid.v[1][i] = -1 - grid.u[0][i], -1 - grid.v[0][i]


cdef void expose(const Sweep *sweep) noexcept nogil:
    cdef Quadrant quadrant
    cdef int east, south, i
    quadrant.sweep, quadrant.x, quadrant.y = sweep[0], <int>sweep.x, <int>sweep.y
    cdef Py_ssize_t cell = cell_index(sweep.terrain, quadrant.x, quadrant.y)
    cdef int flags = flags_of(sweep.terrain, cell)
    quadrant.has_sky, quadrant.hollow_cell = has_sky(sweep.terrain), cell if flags & SOLID else -1
    quadrant.starts_lit = not flags & (SOLID | SLAB) and (not quadrant.has_sky or is_open_air(sweep.terrain, cell))
    if quadrant.starts_lit:
        expose_wholly(sweep, quadrant.x, quadrant.y)
    for south in range(2):
        quadrant.step_y, quadrant.sample_v = 2 * south - 1, &sweep.grid.v[south][0]
        quadrant.first_v = (quadrant.y + south - sweep.y) * quadrant.step_y
        for east in range(2):
            quadrant.step_x, quadrant.sample_u = 2 * east - 1, &sweep.grid.u[east][0]
            quadrant.first_u = (quadrant.x + east - sweep.x) * quadrant.step_x
            for i in range(sweep.last_ray + 1):
                sweep.horizons[i].open, sweep.horizons[i].band_count = Slopes(-STEEPEST, STEEPEST), 0
            sweep_quadrant(&quadrant)


cdef inline int rays_before(const Quadrant *quadrant, float u, float v) noexcept nogil:
    """Count the rays that pass between a corner and the v axis. The first ray and the last run along the axes."""
    cdef int last = quadrant.sweep.last_ray
    return 0 if u == 0 else last + 1 if v == 0 else min(<int>(last * u / (u + v)) + 1, last)


cdef void sweep_quadrant(const Quadrant *quadrant) noexcept nogil:
    """Visit the cells within reach. Those at the ends of a row that only closed rays can cross are left out."""
    cdef const Sweep *sweep = &quadrant.sweep
    cdef int columns = sweep.cells.east - quadrant.x if quadrant.step_x > 0 else quadrant.x + 1 - sweep.cells.west
    cdef int rows = sweep.cells.south - quadrant.y if quadrant.step_y > 0 else quadrant.y + 1 - sweep.cells.north
    cdef int row, column, first_open = 0, last_open = 0, start, last_open_above
    cdef double half_width
    cdef SweptCell cell
    cell.far_v = 0
    for row in range(rows):
        cell.y, cell.near_v, cell.far_v = quadrant.y + row * quadrant.step_y, cell.far_v, quadrant.first_v + row
        if last_open < 0 or cell.near_v >= sweep.reach:
            return
        half_width = sqrt((sweep.reach - cell.near_v) * (sweep.reach + cell.near_v))
        start, last_open_above, first_open, last_open = first_open, last_open, columns, -1
        cell.far_u = quadrant.first_u + (start - 1) if start else 0
        cell.end_ray = rays_before(quadrant, cell.far_u, cell.near_v)
        for column in range(start, min(columns, <int>(half_width - quadrant.first_u + 2))):
            cell.x, cell.near_u = quadrant.x + column * quadrant.step_x, cell.far_u
            cell.far_u, cell.corner_ray = quadrant.first_u + column, cell.end_ray
            cell.first_ray = rays_before(quadrant, cell.near_u, cell.far_v)
            cell.end_ray = rays_before(quadrant, cell.far_u, cell.near_v)
            cell.is_last = (row == rows - 1) & (column == columns - 1)
            if row == column == 0 and quadrant.starts_lit or visit(quadrant, &cell):
                first_open, last_open = min(first_open, column), column
            elif column >= last_open_above:
                break


cdef inline bint visit(const Quadrant *quadrant, SweptCell *cell) noexcept nogil:
    """Take the rays through a cell, and expose its samples. Return False if all of those rays are closed."""
    cdef const Sweep *sweep = &quadrant.sweep
    cdef const Terrain *terrain = sweep.terrain
    cell.index = (cell.y + 1) * terrain.stride + cell.x + 1
    cell.area = &sweep.areas[area_number(terrain, cell.index)]
    cdef bint has_roof = quadrant.has_sky and not cell.area.under_sky
    if terrain.clearance[cell.index] and not has_roof:  # the usual cell, with nothing to cast a shadow
        return expose_cell(quadrant, cell, NULL)
    cdef int flags = flags_of(terrain, cell.index)
    if flags & SOLID or has_roof or is_entered_from_other_area(quadrant, cell.index):
        cross_edges(quadrant, cell)
    if flags & SOLID:
        return quadrant.has_sky or cell.index == quadrant.hollow_cell
    # The samples are below the roof. So light from above meets the roof before them, and light from below after.
    cdef bint has_door = flags & (SLAB | STOPS_SIGHT) == SLAB | STOPS_SIGHT
    cdef Door door
    if has_door:
        door = door_in(quadrant, cell)
    if has_roof and cell.area.top < sweep.z:
        cross_roof(sweep, cell)
    if not expose_cell(quadrant, cell, &door if has_door else NULL):
        return False
    if cell.is_last:
        return True
    if has_roof and cell.area.top >= sweep.z:
        cross_roof(sweep, cell)
    if has_door:
        cross_door(quadrant, cell, &door)
    return True


cdef inline bint is_entered_from_other_area(const Quadrant *quadrant, Py_ssize_t cell) noexcept nogil:
    cdef const Terrain *terrain = quadrant.sweep.terrain
    cdef int before_u = area_number(terrain, cell - quadrant.step_x)
    cdef int before_v = area_number(terrain, cell - quadrant.step_y * terrain.stride)
    return not before_u == area_number(terrain, cell) == before_v


# Narrowing the horizons


cdef inline void block(Horizon *horizon, float one, float other) noexcept nogil:
    """Close the slopes between two. If there are too many bands, the last one grows to include these slopes."""
    cdef float low = min(one, other) - OVERLAP, high = max(one, other) + OVERLAP
    cdef Slopes *band
    cdef int i
    if low <= horizon.open.low:
        horizon.open.low = max(horizon.open.low, high)
    elif high >= horizon.open.high:
        horizon.open.high = min(horizon.open.high, low)
    else:
        for i in range(horizon.band_count):
            band = &horizon.bands[i]
            if low <= band.high and high >= band.low or i == MAX_BANDS - 1:
                band[0] = Slopes(min(band.low, low), max(band.high, high))
                return
        horizon.bands[horizon.band_count] = Slopes(low, high)
        horizon.band_count += 1


cdef inline Profile profile_of(const Quadrant *quadrant, Py_ssize_t cell) noexcept nogil:
    cdef const Terrain *terrain = quadrant.sweep.terrain
    cdef const Area *area = &quadrant.sweep.areas[area_number(terrain, cell)]
    cdef double z = quadrant.sweep.z
    if not flags_of(terrain, cell) & SOLID:
        return Profile(area.z - z, area.top - z, area.under_sky)
    cdef float top = top_height(terrain, cell) - z if quadrant.has_sky else ENDLESS
    return Profile(top, top, False)


cdef inline float underside(float height) noexcept nogil:
    """Return the height up to which light passes beneath an edge. Light that is level with the edge does not."""
    return height + GRAZE if height > GRAZE else height - GRAZE


cdef inline void cross_edges(const Quadrant *quadrant, const SweptCell *cell) noexcept nogil:
    cdef Profile profile = profile_of(quadrant, cell.index)
    if cell.near_u:
        cross_edge(quadrant, cell, profile, True)
    if cell.near_v:
        cross_edge(quadrant, cell, profile, False)


cdef inline void cross_edge(const Quadrant *quadrant, const SweptCell *cell, Profile here, bint is_u) noexcept nogil:
    """Narrow the rays that enter a cell across its edge `near_u`, or else `near_v`.

    Between two edges a ray rises or falls steadily, so level floors and ceilings need no test of their own.
    """
    cdef const Sweep *sweep = &quadrant.sweep
    cdef Py_ssize_t previous = cell.index - (quadrant.step_x if is_u else quadrant.step_y * sweep.terrain.stride)
    cdef Profile before = here if previous == quadrant.hollow_cell else profile_of(quadrant, previous)
    cdef float floor = max(before.floor, here.floor), ceiling = min(before.top, here.top)
    ceiling = ENDLESS if quadrant.has_sky else -ENDLESS if ceiling <= floor else underside(ceiling)
    floor -= GRAZE
    # Under the sky, an upright face joins the tops of the two cells, unless both are open air.
    cdef bint has_face = quadrant.has_sky & (before.top != here.top) & ~(before.is_open_air & here.is_open_air)
    cdef float one_end = underside(here.top) if here.is_open_air else here.top
    cdef float other_end = underside(before.top) if before.is_open_air else before.top
    cdef float per_ray = <float>1 / (sweep.last_ray * (cell.near_u if is_u else cell.near_v)), per_distance
    cdef Horizon *horizon
    cdef int ray
    for ray in range(cell.first_ray if is_u else cell.corner_ray, cell.corner_ray if is_u else cell.end_ray):
        horizon, per_distance = &sweep.horizons[ray], (ray if is_u else sweep.last_ray - ray) * per_ray
        horizon.open.low = max(horizon.open.low, floor * per_distance)
        horizon.open.high = min(horizon.open.high, ceiling * per_distance)
        if has_face:
            block(horizon, one_end * per_distance, other_end * per_distance)


cdef void cross_roof(const Sweep *sweep, const SweptCell *cell) noexcept nogil:
    """Close the slopes at which the rays pass through a cell's roof."""
    cdef float top = (cell.area.top - sweep.z) / sweep.last_ray, du, dv, enters
    cdef float per_near_u = 1 / max(cell.near_u, NEAREST), per_far_u = 1 / cell.far_u
    cdef float per_near_v = 1 / max(cell.near_v, NEAREST), per_far_v = 1 / cell.far_v
    cdef int ray
    for ray in range(cell.first_ray, cell.end_ray):
        du, dv = ray, sweep.last_ray - ray
        enters = du * per_near_u if ray < cell.corner_ray else dv * per_near_v
        if not (cell.near_u or cell.near_v):  # The emitter is in this cell.
            enters = ENDLESS
        block(&sweep.horizons[ray], top * enters, top * max(du * per_far_u, dv * per_far_v))


cdef inline Door door_in(const Quadrant *quadrant, const SweptCell *cell) noexcept nogil:
    cdef const Sweep *sweep = &quadrant.sweep
    cdef Box box = slab_box(sweep.terrain, cell.index, cell.x, cell.y, 0)
    cdef double west = (box.west - sweep.x) * quadrant.step_x, east = (box.east - sweep.x) * quadrant.step_x
    cdef double north = (box.north - sweep.y) * quadrant.step_y, south = (box.south - sweep.y) * quadrant.step_y
    cdef float bottom = door_bottom(sweep, cell), top = cell.area.top - sweep.z
    return Door(min(west, east), max(west, east), min(north, south), max(north, south), bottom, top)


cdef inline floating door_entry(const Door *door, floating u, floating v) noexcept nogil:
    """Find where the line from the emitter through a point, which is at distance 1, enters a door.

    The point's u and v must be positive. The result is the distance times u * v, which saves dividing, or is negative
    if the line misses the door or starts in it. Floats are for samples, which are tested as vectors. A ray needs
    doubles, because in floats one that just clears a door's corner may hit it.
    """
    cdef floating near_u = door.near_u, far_u = door.far_u, near_v = door.near_v, far_v = door.far_v, one = 1
    cdef floating enters = max(near_u * v, near_v * u)
    return enters if enters <= min(far_u * v, far_v * u) else -one


cdef inline float door_bottom(const Sweep *sweep, const SweptCell *cell) noexcept nogil:
    """Return the height above the emitter from which a door stops light, up to the top of its cell.

    Of a door that can be seen through, only the lintel does.
    """
    if not sweep.atlas.appearances[sweep.terrain.cells[cell.index]].is_see_through:
        return -ENDLESS
    return cell.area.z + 1 - sweep.z if is_plain_door(sweep.terrain, cell.index) else ENDLESS


cdef void cross_door(const Quadrant *quadrant, const SweptCell *cell, const Door *door) noexcept nogil:
    cdef double u, v, entry, last_ray = quadrant.sweep.last_ray
    cdef float per_distance
    cdef int ray
    for ray in range(cell.first_ray, cell.end_ray if door.bottom < door.top else 0):
        u, v = max(<double>ray, 1e-7), max(last_ray - ray, 1e-7)
        entry = door_entry(door, u, v)
        if entry >= 0:
            per_distance = min(<float>(u * v) / max(<float>(entry * last_ray), <float>1e-20), 1 / NEAREST)
            block(&quadrant.sweep.horizons[ray], door.bottom * per_distance, door.top * per_distance)


# Exposing the samples


cdef inline bint expose_cell(const Quadrant *quadrant, const SweptCell *cell, const Door *door) noexcept nogil:
    """Count the emitter at the samples that it reaches. Return False if all of the cell's rays are closed.

    Most cells are wholly lit or wholly dark, which shows without a test for each sample.
    """
    cdef const Sweep *sweep = &quadrant.sweep
    cdef float rise = light_height(cell.area) - sweep.z, low = 0, high = 0
    if rise:
        low, high = rise / (cell.far_u + cell.far_v), rise / max(cell.near_u + cell.near_v, NEAREST)
        low, high = min(low, high), max(low, high)
    cdef bint is_open = False, is_partly_lit = False, is_wholly_lit = True, passes
    cdef const Horizon *horizon
    cdef int ray, i
    for ray in range(cell.first_ray, cell.end_ray):
        horizon = &sweep.horizons[ray]
        passes = horizon.open.low <= horizon.open.high
        is_open |= passes
        is_partly_lit |= passes & (horizon.open.low <= high) & (low <= horizon.open.high)
        is_wholly_lit &= (horizon.open.low <= low) & (high <= horizon.open.high)
        if horizon.band_count:
            is_wholly_lit &= not touches_band(horizon, low, high)
    if not is_partly_lit:
        return is_open
    if is_wholly_lit and cell.near_u and cell.near_v and not door:
        expose_wholly(sweep, cell.x, cell.y)
        return True
    cdef int lanes = sweep.grid.lanes & ~3  # This changes nothing, but shows the compiler that vectors fit exactly.
    cdef float *counts = counts_of(sweep, cell.x, cell.y)
    # The emitter's column and row lie in two quadrants each. A sample that is level with it belongs to only one.
    cdef float least_u = -NEAREST * quadrant.step_x - cell.far_u if not cell.near_u else -2
    cdef float least_v = -NEAREST * quadrant.step_y - cell.far_v if not cell.near_v else -2
    cdef int lit[MAX_LANES]
    for i in range(lanes):
        lit[i] = (quadrant.sample_u[i] > least_u) & (quadrant.sample_v[i] > least_v)
    if door:
        shade_behind_door(quadrant, cell, door[0], rise, lit)
    if not is_wholly_lit:
        test_samples(quadrant, cell, rise, lit)
    for i in range(lanes):
        counts[i] += lit[i]
    return True


cdef inline float *counts_of(const Sweep *sweep, int x, int y) noexcept nogil:
    cdef Py_ssize_t number = (y - sweep.cells.north) * (sweep.cells.east - sweep.cells.west) + x - sweep.cells.west
    return sweep.exposures + number * sweep.grid.lanes


cdef inline void expose_wholly(const Sweep *sweep, int x, int y) noexcept nogil:
    cdef float *counts = counts_of(sweep, x, y)
    cdef float one = 1
    cdef int i
    for i in range(sweep.grid.lanes & ~3):
        counts[i] += one


cdef inline bint touches_band(const Horizon *horizon, float low, float high) noexcept nogil:
    cdef int i
    for i in range(horizon.band_count):
        if horizon.bands[i].low < high and low < horizon.bands[i].high:
            return True
    return False


cdef void test_samples(const Quadrant *quadrant, const SweptCell *cell, float rise, int *lit) noexcept nogil:
    """Clear each sample at whose slope the nearest of the cell's rays is closed."""
    cdef int rays[MAX_LANES]
    cdef float slopes[MAX_LANES]
    cdef float u, v, per_distance, last_ray = quadrant.sweep.last_ray, one = 1, half = 0.5, nearest = NEAREST
    cdef float per_ray_u = one / (last_ray * cell.near_u) if cell.near_u else ENDLESS
    cdef float per_ray_v = one / (last_ray * cell.near_v) if cell.near_v else ENDLESS
    cdef const Horizon *horizon
    cdef int i, ray, first = cell.first_ray, last = cell.end_ray - 1
    for i in range(quadrant.sweep.grid.lanes & ~3):
        u, v = max(cell.far_u + quadrant.sample_u[i], nearest), max(cell.far_v + quadrant.sample_v[i], nearest)
        per_distance = one / (u + v)
        ray = min(max(<int>(last_ray * u * per_distance + half), first), last)
        # The sample is taken to be no nearer than where that ray enters the cell.
        per_distance = min(per_distance, (ray + nearest) * per_ray_u, (last_ray - ray + nearest) * per_ray_v)
        rays[i], slopes[i] = ray, rise * per_distance
    for i in range(quadrant.sweep.grid.count):
        horizon = &quadrant.sweep.horizons[rays[i]]
        lit[i] &= (horizon.open.low <= slopes[i]) & (slopes[i] <= horizon.open.high)
        if horizon.band_count and touches_band(horizon, slopes[i], slopes[i]):
            lit[i] = 0


cdef void shade_behind_door(
    const Quadrant *quadrant, const SweptCell *cell, Door door, float rise, int *lit
) noexcept nogil:
    """Clear the samples that the cell's own door hides."""
    # A line to a point on the cell's very edge could slip past the end of the door.
    cdef float nearest = -0.998, farthest = -0.002, tiny = 1e-9, far_u = cell.far_u, far_v = cell.far_v
    cdef float u, v, entry, whole, behind, tolerance = DOOR_TOLERANCE
    cdef const float *sample_u = quadrant.sample_u
    cdef const float *sample_v = quadrant.sample_v
    cdef bint is_blocked
    cdef int i, count = quadrant.sweep.grid.count
    for i in range(quadrant.sweep.grid.lanes & ~3):
        u = max(far_u + min(max(sample_u[i], nearest), farthest), tiny)
        v = max(far_v + min(max(sample_v[i], nearest), farthest), tiny)
        entry, whole = door_entry(&door, u, v), u * v  # the distances to the door and to the sample, both times u * v
        behind = whole - entry
        is_blocked = (entry >= 0) & (behind > 0)
        is_blocked &= (door.bottom * whole < rise * entry) & (rise * entry < door.top * whole)
        is_blocked &= behind * behind * (u * u + v * v) > tolerance * tolerance * whole * whole
        lit[i] &= ~(is_blocked & (i < count))  # The padding must stay set.
