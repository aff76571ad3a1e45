"""Carry a ray on over walls and roofs, so that what stands taller behind them is drawn.

Seen from above, a scene with a sky is a height field: every cell has a top, as `sim/_terrain.pxd` describes. When
a column's ray hits a wall or a building from under the sky, the rows above that face become a Branch. A branch
has no ceiling, so it is filled only from the bottom. For each cell that it crosses, it takes the rows that show
the cell's top, and then those that show the face of the next cell if that is higher. It ends in one of four ways.

- It comes to a cell under the sky. From there it is cast like any other ray, and may have branches of its own.
- It leaves the map. The rows below the horizon show the ground, and the others show the sky.
- It is lost in the fog, where the sky has the same colour as all else (see `_fog.pxd`).
- Its lowest row is above the skyline and is not going down. Nothing more can show, so all its rows show the sky.

The last of these ends most branches within a few cells.
"""

from libc.math cimport INFINITY

from cub3d.draw._atlas cimport AREA_SIDES
from cub3d.draw._ray_skip cimport skip_above_roofs
from cub3d.draw._spans cimport (
    FROM_BOTTOM, Branch, Paint, SpanBuilder, add_openings, fill_from_bottom, fill_wall, fill_with_sky,
    height_in_view, open_row, plain_appearance, riser_paint, set_depth, stays_above, wall_above,
)
from cub3d.draw._view cimport (
    GROUND, ROOF, TOP, Column, OpenRows, ViewState, extend_box, floor_height, make_surface, opening_at, ray_dir_x,
    ray_dir_y, rows_above_horizon, scale_at,
)
from cub3d.sim._dda cimport (
    HIT_AREA_EDGE, Hit, Ray, Walk, hits_lintel, hits_slab, place_in_cell, record_cell_edge, step,
)
from cub3d.sim._terrain cimport Terrain, area_number, flags_of, is_in_map, is_open_air, top_area, top_height
from cub3d.sim._tiles cimport OUTSIDE, SOLID, Area

cdef enum:
    SKIP_DEPTH = 48  # Beyond this many cells, it is worth asking whether a branch can skip whole squares.


cdef inline bint start_branch(SpanBuilder *builder, const Ray *ray, Walk *walk, Branch *branch) noexcept nogil:
    """Take a branch across what it passes over. Returns whether it has rows left to cast, from open air."""
    if branch.is_over_slab:
        return cross_slab(builder.view, ray, walk, &branch.rows)
    return cross_roofs(builder, ray, walk, &branch.rows)


cdef inline bint cross_slab(ViewState *view, const Ray *ray, Walk *walk, OpenRows *rows) noexcept nogil:
    """Fill the top of the lintel, the door or the secret wall in the walk's cell."""
    cdef const Area *area = &view.areas[walk.area]
    cdef Hit hit
    cdef int appearance = -1
    walk.must_test_slab = False
    if hits_lintel(ray, walk, &hit):
        appearance = wall_above(view, &hit)
    elif hits_slab(ray, walk, &hit) and not view.atlas.appearances[hit.glyph].is_see_through:
        appearance = hit.glyph
    if appearance >= 0:
        add_openings(view, rows, 1, area.top, INFINITY)
        set_depth(view, rows, hit.exit_distance)
        fill_from_bottom(view, rows, 1, make_surface(TOP, walk.area, appearance), area.top)
    add_openings(view, rows, 1, area.z, INFINITY)
    return rows.top < rows.bottom


cdef inline bint cross_roofs(SpanBuilder *builder, const Ray *ray, Walk *walk, OpenRows *rows) noexcept nogil:
    """Walk over walls, roofs and the ground, one cell at a time, from the cell that the walk has just entered."""
    cdef ViewState *view = builder.view
    cdef const Terrain *terrain = ray.terrain
    cdef Py_ssize_t behind
    cdef bint crosses_x
    cdef Hit hit
    hit.kind = HIT_AREA_EDGE
    add_openings(view, rows, 1, top_height(terrain, walk.cell), INFINITY)
    while is_in_map(terrain, walk.map_x, walk.map_y) and not stays_above(view, rows, rows.depth, terrain.skyline):
        if rows.depth >= view.reach:
            fill_with_sky(view, rows)
            return False
        if rows.depth > SKIP_DEPTH and terrain.small_squares and skip_above_roofs(view, ray, walk, rows):
            if resumes_in_open_air(view, ray, walk, rows):
                return True
        behind = walk.cell
        crosses_x = step(walk, &rows.depth)
        if rows.depth < min(view.reach, <double>SKIP_DEPTH) and has_same_top(terrain, behind, walk.cell):
            continue  # A top that goes on is filled later, as one span. Skipping would need its rows to be gone.
        if stays_above(view, rows, rows.depth, max(top_height(terrain, behind), top_height(terrain, walk.cell))):
            continue  # Nothing in the new cell shows, even if it is open air.
        record_cell_edge(ray, walk, crosses_x, rows.depth, &hit)
        fill_cell_edge(builder, rows, &hit, behind, walk.cell)
        if rows.top == rows.bottom:
            return False
        if resumes_in_open_air(view, ray, walk, rows):
            return True
    fill_to_horizon(view, rows)
    return False


cdef inline bint has_same_top(const Terrain *terrain, Py_ssize_t cell, Py_ssize_t other) noexcept nogil:
    """Whether two cells belong to one roof, to the top of one wall, or to the ground."""
    if terrain.cells[cell] != terrain.cells[other] or top_area(terrain, cell) != top_area(terrain, other):
        return False
    return not is_open_air(terrain, cell)


cdef inline bint resumes_in_open_air(ViewState *view, const Ray *ray, Walk *walk, OpenRows *rows) noexcept nogil:
    """Note the level of the walk's cell for sprites. If the cell is open air, make the walk ready for `perform_dda`."""
    if not is_open_air(ray.terrain, walk.cell):
        add_openings(view, rows, 1, top_height(ray.terrain, walk.cell), INFINITY)
        return False
    place_in_cell(ray, walk, walk.map_x, walk.map_y)
    add_openings(view, rows, 1, floor_height(view, &view.areas[walk.area]), INFINITY)
    return True


cdef inline void fill_cell_edge(
    SpanBuilder *builder, OpenRows *rows, const Hit *hit, Py_ssize_t behind, Py_ssize_t ahead
) noexcept nogil:
    """Fill the top of the cell that a branch leaves, and then the faces that rise from its edge with the next."""
    cdef ViewState *view = builder.view
    cdef const Terrain *terrain = view.state.terrain
    cdef double top = top_height(terrain, ahead)
    cdef const Area *area = &view.areas[area_number(terrain, ahead)]
    cdef bint from_open_air = is_open_air(terrain, behind)  # The branch is then too high to see that cell's floor.
    set_depth(view, rows, rows.depth)
    if not from_open_air:
        fill_from_bottom(view, rows, 1, surface_on_top(view, behind), top_height(terrain, behind))
    if is_open_air(terrain, ahead):
        fill_wall(builder, rows, 1, hit, riser_paint(view, area, from_open_air), FROM_BOTTOM, floor_height(view, area))
        if not from_open_air:  # This is the back of the parapet: the face that is seen from the cell ahead.
            fill_wall(builder, rows, 1, hit, outer_paint(view, behind, False), FROM_BOTTOM, top)
    elif flags_of(terrain, behind) & (SOLID | OUTSIDE) == SOLID and not flags_of(terrain, ahead) & SOLID:
        # A room that is taller than its wall looks from outside as that wall does from inside.
        fill_wall(builder, rows, 1, hit, outer_paint(view, behind, False), FROM_BOTTOM, top)
    else:
        fill_wall(builder, rows, 1, hit, outer_paint(view, ahead, from_open_air), FROM_BOTTOM, top)


cdef inline int surface_on_top(const ViewState *view, Py_ssize_t cell) noexcept nogil:
    cdef const Terrain *terrain = view.state.terrain
    if flags_of(terrain, cell) & OUTSIDE:
        return GROUND
    if flags_of(terrain, cell) & SOLID:
        return make_surface(TOP, top_area(terrain, cell), plain_appearance(view, terrain.cells[cell]))
    return make_surface(ROOF, top_area(terrain, cell), 0)


cdef inline Paint outer_paint(const ViewState *view, Py_ssize_t cell, bint is_lamplit) noexcept nogil:
    """A wall shows its plain image, and the outside of a cell with a roof shows the `side` of its area."""
    cdef const Terrain *terrain = view.state.terrain
    if flags_of(terrain, cell) & SOLID:
        return Paint(plain_appearance(view, terrain.cells[cell]), 0, is_lamplit)
    return Paint(AREA_SIDES + view.areas[area_number(terrain, cell)].images, 0, is_lamplit)


cdef inline void fill_to_horizon(ViewState *view, OpenRows *rows) noexcept nogil:
    """Fill a branch that can hit nothing more with the ground and the sky."""
    # This is the row of the ground at a depth so great that only a row on the horizon itself stays above it.
    rows.scale = 1
    fill_from_bottom(view, rows, 1, GROUND, view.z - 0.25)
    fill_with_sky(view, rows)
    rows.depth = max(rows.depth, sprite_depth_limit(view, rows))


cdef inline double sprite_depth_limit(const ViewState *view, const OpenRows *rows) noexcept nogil:
    """The depth beyond which even the highest sprite appears below these rows. It may be very large."""
    cdef double lowest = rows_above_horizon(view, rows.bottom - 1)
    return (view.highest - view.z) * view.focal_length / lowest if lowest > 0 and rows.top < rows.bottom else 1e9


cdef inline void end_branch(ViewState *view, int bottom, const OpenRows *rows) noexcept nogil:
    """Record how far a finished branch can show sprites. `bottom` is the `rows.bottom` with which it began."""
    cdef Column *column = &view.columns[rows.x]
    cdef OpenRows no_rows = OpenRows(rows.x, 0, 0, rows.depth, rows.scale)
    cdef double camera_x = view.camera_x[rows.x], depth = min(rows.depth, view.reach)
    add_openings(view, &no_rows, 1, -INFINITY, INFINITY)
    if view.out_of_memory:
        return
    column.branch_overlap = max(column.branch_overlap, column.branch_depth - opening_at(view, column.end_opening).depth)
    column.end_opening, view.has_branch_openings = view.openings.count, True
    column.branch_bottom, column.branch_depth = max(column.branch_bottom, bottom), max(column.branch_depth, rows.depth)
    extend_box(view, view.x + ray_dir_x(view, camera_x) * depth, view.y + ray_dir_y(view, camera_x) * depth)


cdef inline void add_mirrored_branches(ViewState *view) noexcept nogil:
    """In a mirrored view all walls are of one height, so only a tall sprite can show above one. Let it."""
    cdef OpenRows rows
    cdef int x
    for x in range(view.column_count):
        rows = OpenRows(x, 0, view.height, view.depth[x], scale_at(view, view.depth[x]))
        rows.bottom = open_row(height_in_view(view, view.state.terrain.skyline), &rows)
        if rows.bottom > 0:
            view.columns[x].first_branch_opening = view.columns[x].end_opening = view.openings.count
            add_openings(view, &rows, 1, -INFINITY, INFINITY)
            rows.depth = max(rows.depth, sprite_depth_limit(view, &rows))
            end_branch(view, rows.bottom, &rows)
