"""Turn what a column's ray hits into spans of wall, floor, ceiling and sky.

A ray finds its hits from near to far, and so a column is filled from its two ends toward the middle, as in DOOM.
The rows that are not filled yet are the column's OpenRows. At a hit whose depth is d, the height z appears in the
row `row_of(z, focal_length / d)`, and each kind of hit fills rows as follows.

    top    ceiling     The ceiling that the ray has been under is filled down to its row at this depth.
           ----------
           wall        At the edge between two areas, the face down to a lower ceiling is filled.
           ----------
           still open  A wall or a shut door fills these rows too, and ends the ray.
           ----------
           wall        The step up to a higher floor is filled.
           ----------
    bottom floor       The floor that the ray has been over is filled up to its row at this depth.

So no pixel is filled twice. Under the sky there is no ceiling to fill. The rows above a wall or a building become a
Branch, which `_roofs.pxd` carries on over it.

A lintel fills the rows above its door, and the ray goes on below it.

A see-through slab fills no rows. It is noted as a Pane, and is drawn later over whatever is behind it.
"""

from libc.math cimport INFINITY, ceil
from libc.stdint cimport int64_t

from cub3d.draw._atlas cimport ALTERNATES, AREA_SIDES
from cub3d.draw._columns cimport FACE_BATCH, FaceBatch, project_walls, set_faces
from cub3d.draw._view cimport (
    SKY, Column, Opening, OpenRows, Pane, Span, ViewState, ceiling_surface, cell_fraction, floor_height, floor_surface,
    reserve, row_of, rows_above_horizon, scale_at,
)
from cub3d.sim._dda cimport HIT_AREA_EDGE, HIT_LINTEL, HIT_SLAB, HIT_WALL, WEST, Hit
from cub3d.sim._terrain cimport SLIDE_NORTH, Terrain, cell_index, flags_of, floor_tile
from cub3d.sim._tiles cimport LIFT, OUTSIDE, SOLID, Area

cdef enum:
    MAX_DOORWAY = 8  # The wall beside a door is looked for past this many other doors.

# How a face is painted.
cdef struct Paint:
    int appearance
    double anchor  # a height at which the top edge of its image lies
    bint is_lamplit  # If not, it takes only the ambient light.

# Faces are projected in batches, so that the arithmetic can use vector instructions. This holds those that wait.
cdef struct SpanBuilder:
    ViewState *view
    FaceBatch mirrored_faces  # in a mirrored view, the one opaque face of each column from `first_column` on
    int first_column
    FaceBatch faces  # all other faces
    int face_count

# Rows of a column that pass above a wall, a door or a building, and the place from which their ray goes on.
cdef struct Branch:
    OpenRows rows
    int map_x, map_y  # the cell that the ray has just entered or, with `is_over_slab`, whose slab it has reached
    bint is_over_slab


cdef inline void add_spans(
    SpanBuilder *builder, OpenRows *rows, const Hit *hit, double depth, bint is_opaque
) noexcept nogil:
    """Fill the rows that a hit decides. `is_opaque` says whether it is a wall, or a slab that hides all behind it."""
    cdef ViewState *view = builder.view
    if hit.kind == HIT_AREA_EDGE:
        add_area_edge(builder, rows, hit, depth)
    elif hit.kind == HIT_LINTEL:
        add_lintel(builder, rows, hit, depth)
    elif not is_opaque:
        add_pane(builder, rows, hit, depth)
    elif view.is_mirrored:  # The column has one face, from which `_mirrored_rows` works out its floor and ceiling.
        set_faces(view, hit, hit.glyph, True, rows.x, 1, &builder.mirrored_faces, rows.x - builder.first_column)
    else:
        add_opaque_face(builder, rows, hit, depth)


cdef inline void add_opaque_face(SpanBuilder *builder, OpenRows *rows, const Hit *hit, double depth) noexcept nogil:
    """A wall reaches from the floor to the `top` of the area from which it is seen."""
    cdef ViewState *view = builder.view
    cdef const Area *area = &view.areas[hit.area]
    cdef double scale = scale_at(view, depth)
    rows.depth = depth
    fill_from_bottom(view, rows, floor_surface(view, hit.area), floor_height(view, area), scale)
    fill_overhead(view, rows, hit, area.top, scale)
    if view.atlas.appearances[hit.glyph].is_single:
        fill_single_image(builder, rows, hit, scale)
    else:
        fill_wall_from_top(builder, rows, hit, Paint(hit.glyph, 0, True), rows.bottom)


cdef inline void fill_single_image(SpanBuilder *builder, OpenRows *rows, const Hit *hit, double scale) noexcept nogil:
    """Fill a face whose image stands on the floor. Beside a lift, the image stays where the lift starts."""
    cdef const ViewState *view = builder.view
    cdef double foot = view.state.terrain.tile_table.areas[hit.area].z
    cdef int top = open_row(view, rows, foot + 1, scale), bottom = open_row(view, rows, foot, scale)
    cdef Paint plain = Paint(hit.glyph, 0, True)
    if top > rows.top or bottom < rows.bottom:
        plain.appearance = wall_above(view, hit)
    fill_wall_from_top(builder, rows, hit, plain, top)
    fill_wall_from_top(builder, rows, hit, Paint(hit.glyph, foot, True), bottom)
    fill_wall_from_top(builder, rows, hit, plain, rows.bottom)


cdef inline void add_lintel(SpanBuilder *builder, OpenRows *rows, const Hit *hit, double depth) noexcept nogil:
    cdef ViewState *view = builder.view
    cdef const Area *area = &view.areas[hit.area]
    cdef double scale = scale_at(view, depth)
    rows.depth = depth
    fill_overhead(view, rows, hit, area.top, scale)
    cdef int row = open_row(view, rows, area.z + 1, scale)
    fill_wall_from_top(builder, rows, hit, Paint(wall_above(view, hit), 0, True), row)
    add_opening(view, rows, depth, area.z, ceiling_height(area))


cdef inline int plain_appearance(const ViewState *view, int glyph) noexcept nogil:
    """The appearance of a wall where its single image, if it has one, does not show."""
    return ALTERNATES + glyph if view.atlas.appearances[glyph].is_single else glyph


cdef inline int wall_above(const ViewState *view, const Hit *hit) noexcept nogil:
    """The appearance of the wall above a single image. A wall that is borrowed is the west or north one by choice."""
    cdef const Terrain *terrain = view.state.terrain
    cdef Py_ssize_t cell = cell_index(terrain, hit.x, hit.y), beside
    cdef bint runs_along_x = hit.side < WEST if hit.kind == HIT_WALL else terrain.slides[cell] < SLIDE_NORTH
    cdef int direction, _
    for direction in range(-1, 2 if view.atlas.appearances[hit.glyph].borrows_wall else -1, 2):
        beside = cell
        for _ in range(MAX_DOORWAY):  # The void around the map ends this, as it borrows nothing.
            beside += direction * (1 if runs_along_x else terrain.stride)
            if not view.atlas.appearances[terrain.cells[beside]].borrows_wall:
                if flags_of(terrain, beside) & (SOLID | OUTSIDE) == SOLID:
                    return plain_appearance(view, terrain.cells[beside])
                break
    return ALTERNATES + hit.glyph


cdef inline Paint riser_paint(const ViewState *view, const Area *area, bint is_lamplit) noexcept nogil:
    """How the face below an area's floor is painted. That of a lift moves with it."""
    if floor_tile(view.state.terrain, area).flags & LIFT:
        return Paint(ALTERNATES + area.glyph, floor_height(view, area), is_lamplit)
    return Paint(AREA_SIDES + area.images, 0, is_lamplit)


cdef inline void add_area_edge(SpanBuilder *builder, OpenRows *rows, const Hit *hit, double depth) noexcept nogil:
    """Fill the near area's floor and ceiling, and the faces that join them to those of the far area."""
    cdef ViewState *view = builder.view
    cdef const Area *near = &view.areas[hit.area]
    cdef const Area *far = &view.areas[hit.beyond]
    cdef double scale = scale_at(view, depth), near_z = floor_height(view, near), far_z = floor_height(view, far)
    cdef bint ceiling_ends = near.roof != far.roof  # A ceiling that goes on is filled later, as one span.
    cdef int row
    rows.depth = depth
    fill_from_bottom(view, rows, floor_surface(view, hit.area), near_z, scale)
    if ceiling_ends:
        fill_overhead(view, rows, hit, max(near.top, far.top) if near.under_sky else near.top, scale)
    elif near_z == far_z:  # Only the floor's image changes.
        return
    if far_z > near_z:
        fill_wall_from_bottom(builder, rows, hit, riser_paint(view, far, True), open_row(view, rows, far_z, scale))
    if ceiling_ends and (near.under_sky or far.top < near.top):
        row = open_row(view, rows, min(near.top, far.top), scale)
        fill_wall_from_top(builder, rows, hit, Paint(AREA_SIDES + far.images, 0, True), row)
    add_opening(view, rows, depth, far_z, ceiling_height(far))


cdef inline void add_pane(SpanBuilder *builder, const OpenRows *rows, const Hit *hit, double depth) noexcept nogil:
    """Insert a pane among those of its column, which stay in order of depth."""
    cdef ViewState *view = builder.view
    cdef Column *column = &view.columns[rows.x]
    cdef double scale = scale_at(view, depth)
    cdef int top = open_row(view, rows, view.areas[hit.area].top, scale)
    cdef int bottom = open_row(view, rows, view.areas[hit.area].z, scale)
    if not (top < bottom and reserve(view, &view.panes, 1, sizeof(Pane))):
        return
    cdef Pane *place = <Pane *>view.panes.items + view.panes.count
    cdef int rank = (place - 1).rank + 1 if column.farthest_pane else 1
    while rank > 1 and (place - 1).depth > depth:  # Only a branch finds a pane that is nearer than an earlier one.
        place[0] = (place - 1)[0]
        place.rank = rank
        place, rank = place - 1, rank - 1
    cdef double anchor = view.areas[hit.area].z if view.atlas.appearances[hit.glyph].is_single else 0
    place[0] = Pane(rank, add_wall_slice(builder, rows.x, hit, Paint(hit.glyph, anchor, True)), depth, top, bottom)
    view.panes.count += 1
    column.farthest_pane = view.panes.count


cdef inline int open_row(const ViewState *view, const OpenRows *rows, double z, double scale) noexcept nogil:
    """The first row that shows something at or below a height, clamped to the open rows.

    This is `first_pixel` without its clamping of the float, as heights and scales are bounded well within 64 bits.
    """
    return min(max(<int64_t>ceil(row_of(view, z, scale) - 0.5), rows.top), rows.bottom)


cdef inline void fill_from_bottom(ViewState *view, OpenRows *rows, int surface, double z, double scale) noexcept nogil:
    """Fill the rows that show a level surface at height `z`, out to the depth at which `scale` holds."""
    cdef int row = open_row(view, rows, z, scale)
    if row < rows.bottom:
        add_span(view, rows.x, row, surface, False)
        rows.bottom = row


cdef inline void fill_wall_from_bottom(
    SpanBuilder *builder, OpenRows *rows, const Hit *hit, Paint paint, int row
) noexcept nogil:
    """Fill the open rows from `row` down with a face."""
    if row < rows.bottom:
        add_span(builder.view, rows.x, row, add_wall_slice(builder, rows.x, hit, paint), True)
        rows.bottom = row


cdef inline void fill_wall_from_top(
    SpanBuilder *builder, OpenRows *rows, const Hit *hit, Paint paint, int row
) noexcept nogil:
    """Fill the open rows above `row` with a face."""
    if row > rows.top:
        add_span(builder.view, rows.x, rows.top, add_wall_slice(builder, rows.x, hit, paint), True)
        rows.top = row


cdef inline void fill_overhead(ViewState *view, OpenRows *rows, const Hit *hit, double z, double scale) noexcept nogil:
    """Take away the rows that are above the height `z` at a hit.

    Indoors they show the ceiling. Under the sky they become a branch, unless nothing can show in them.
    """
    cdef OpenRows above = OpenRows(rows.x, rows.top, open_row(view, rows, z, scale), rows.depth)
    cdef bint is_over_slab = hit.kind == HIT_SLAB or hit.kind == HIT_LINTEL
    if above.top == above.bottom:
        return
    rows.top = above.bottom
    if not view.areas[hit.area].under_sky:
        add_span(view, above.x, above.top, ceiling_surface(view, hit.area), False)
    elif above.depth >= view.reach or stays_above(view, &above, above.depth, view.highest):
        add_span(view, above.x, above.top, SKY, False)
    elif reserve(view, &view.branches, 1, sizeof(Branch)):
        (<Branch *>view.branches.items)[view.branches.count] = Branch(above, hit.x, hit.y, is_over_slab)
        view.branches.count += 1


cdef inline bint stays_above(const ViewState *view, const OpenRows *rows, double depth, double z) noexcept nogil:
    """Whether the rays of all these rows are above a height at a depth, and never come down to it again."""
    cdef double lowest = rows_above_horizon(view, rows.bottom - 1)
    return lowest >= 0 and lowest * depth > (z - view.z) * view.focal_length


cdef inline void add_span(ViewState *view, int x, int row, int shown, bint is_wall) noexcept nogil:
    if reserve(view, &view.spans, 1, sizeof(Span)):
        (<Span *>view.spans.items)[view.spans.count] = Span(view.row_spans[row], shown, x, is_wall)
        view.row_spans[row] = view.spans.count
        view.spans.count += 1


cdef inline int add_wall_slice(SpanBuilder *builder, int x, const Hit *hit, Paint paint) noexcept nogil:
    """Queue a face for projection, and return the index that its WallSlice will have."""
    if builder.face_count == FACE_BATCH:
        project_walls(builder.view, &builder.faces, FACE_BATCH)
        builder.face_count = 0
    set_faces(builder.view, hit, paint.appearance, paint.is_lamplit, x, 1, &builder.faces, builder.face_count)
    builder.faces.horizon_v[builder.face_count] = cell_fraction(paint.anchor - builder.view.z)
    builder.face_count += 1
    return builder.view.walls.count + builder.face_count - 1


cdef inline double ceiling_height(const Area *area) noexcept nogil:
    return INFINITY if area.under_sky else area.top


cdef inline void add_opening(
    ViewState *view, const OpenRows *rows, double depth, double floor, double ceiling
) noexcept nogil:
    if reserve(view, &view.openings, 1, sizeof(Opening)):
        (<Opening *>view.openings.items)[view.openings.count] = Opening(depth, floor, ceiling, rows.top, rows.bottom)
        view.openings.count += 1
