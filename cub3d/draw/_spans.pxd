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

Neighbouring rays often hit the same faces. So rows are filled for `count` neighbouring columns at a time, and what
depends only on the hit is done once for all of them.
"""

from libc.math cimport INFINITY, ceil
from libc.stdint cimport int32_t, int64_t, uint32_t

from cub3d.draw._atlas cimport ALTERNATES, AREA_SIDES
from cub3d.draw._columns cimport FACE_BATCH, FaceBatch, project_walls, set_faces
from cub3d.draw._view cimport (
    SKY, Column, Opening, OpenRows, Pane, Span, ViewState, ceiling_surface, cell_fraction, floor_height, floor_surface,
    reserve, rows_above_horizon, scale_at,
)
from cub3d.sim._dda cimport HIT_AREA_EDGE, HIT_LINTEL, HIT_SLAB, HIT_WALL, WEST, Hit
from cub3d.sim._terrain cimport SLIDE_NORTH, Terrain, cell_index, flags_of, floor_tile
from cub3d.sim._tiles cimport LIFT, OUTSIDE, SOLID, Area

cdef enum:
    MAX_DOORWAY = 8  # The wall beside a door is looked for past this many other doors.

# The end of the open rows from which a face is filled.
cdef enum End:
    FROM_TOP, FROM_BOTTOM

# A height, as `row_of` needs it. The compiler can keep this in registers, unlike the view's fields.
cdef struct HeightInView:
    double horizon  # in rows
    double below_eye  # in cells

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
    int previous  # the index plus 1 of the column's waiting branch that was added before this one, or 0


cdef inline void set_depth(const ViewState *view, OpenRows *rows, double depth) noexcept nogil:
    rows.depth, rows.scale = depth, scale_at(view, depth)


cdef inline void add_spans(
    SpanBuilder *builder, OpenRows *rows, int count, const Hit *hit, bint is_opaque
) noexcept nogil:
    """Fill the rows that a hit decides, once `set_depth` has given each column its depth.

    `is_opaque` says whether the hit is on a wall, or on a slab that hides all behind it.
    """
    cdef ViewState *view = builder.view
    if hit.kind == HIT_AREA_EDGE:
        add_area_edge(builder, rows, count, hit)
    elif hit.kind == HIT_LINTEL:
        add_lintel(builder, rows, count, hit)
    elif not is_opaque:
        add_panes(builder, rows, count, hit)
    elif view.is_mirrored:  # A column has one face, from which `_mirrored_rows` works out its floor and ceiling.
        set_faces(view, hit, hit.glyph, True, rows.x, count, &builder.mirrored_faces, rows.x - builder.first_column)
    else:
        add_opaque_face(builder, rows, count, hit)


cdef inline void add_opaque_face(SpanBuilder *builder, OpenRows *rows, int count, const Hit *hit) noexcept nogil:
    """A wall reaches from the floor to the `top` of the area from which it is seen.

    A single image stands on the floor. Beside a lift, it stays where the lift starts.
    """
    cdef ViewState *view = builder.view
    cdef const Area *area = &view.areas[hit.area]
    cdef Paint plain = Paint(hit.glyph, 0, True)
    cdef double foot
    fill_from_bottom(view, rows, count, floor_surface(view, hit.area), floor_height(view, area))
    fill_overhead(view, rows, count, hit, area.top)
    if view.atlas.appearances[hit.glyph].is_single:
        foot, plain.appearance = view.state.terrain.tile_table.areas[hit.area].z, wall_above(view, hit)
        fill_wall(builder, rows, count, hit, plain, FROM_TOP, foot + 1)
        fill_wall(builder, rows, count, hit, Paint(hit.glyph, foot, True), FROM_TOP, foot)
    fill_wall(builder, rows, count, hit, plain, FROM_TOP, -INFINITY)


cdef inline void add_lintel(SpanBuilder *builder, OpenRows *rows, int count, const Hit *hit) noexcept nogil:
    cdef ViewState *view = builder.view
    cdef const Area *area = &view.areas[hit.area]
    fill_overhead(view, rows, count, hit, area.top)
    fill_wall(builder, rows, count, hit, Paint(wall_above(view, hit), 0, True), FROM_TOP, area.z + 1)
    add_openings(view, rows, count, area.z, ceiling_height(area))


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


cdef inline void add_area_edge(SpanBuilder *builder, OpenRows *rows, int count, const Hit *hit) noexcept nogil:
    """Fill the near area's floor and ceiling, and the faces that join them to those of the far area."""
    cdef ViewState *view = builder.view
    cdef const Area *near = &view.areas[hit.area]
    cdef const Area *far = &view.areas[hit.beyond]
    cdef double near_z = floor_height(view, near), far_z = floor_height(view, far)
    cdef bint ceiling_ends = near.roof != far.roof  # A ceiling that goes on is filled later, as one span.
    fill_from_bottom(view, rows, count, floor_surface(view, hit.area), near_z)
    if ceiling_ends:
        fill_overhead(view, rows, count, hit, max(near.top, far.top) if near.under_sky else near.top)
    elif near_z == far_z:  # Only the floor's image changes.
        return
    if far_z > near_z:
        fill_wall(builder, rows, count, hit, riser_paint(view, far, True), FROM_BOTTOM, far_z)
    if ceiling_ends and (near.under_sky or far.top < near.top):
        fill_wall(builder, rows, count, hit, Paint(AREA_SIDES + far.images, 0, True), FROM_TOP, min(near.top, far.top))
    add_openings(view, rows, count, far_z, ceiling_height(far))


cdef inline void add_panes(SpanBuilder *builder, const OpenRows *rows, int count, const Hit *hit) noexcept nogil:
    cdef ViewState *view = builder.view
    cdef double z = view.areas[hit.area].z
    cdef HeightInView top = height_in_view(view, view.areas[hit.area].top), foot = height_in_view(view, z)
    cdef int i, first_row, end_row, first_wall = reserve_wall_slices(builder, count), slice_count = 0
    if not reserve(view, &view.panes, count, sizeof(Pane)):
        return
    for i in range(count):
        first_row, end_row = open_row(top, &rows[i]), open_row(foot, &rows[i])
        if first_row < end_row:
            insert_pane(view, &view.columns[rows[i].x], Pane(0, 1, first_wall + i, rows[i].depth))
            set_slice_rows(builder, i, first_row, end_row)
            slice_count = i + 1
    cdef double anchor = z if view.atlas.appearances[hit.glyph].is_single else 0
    add_wall_slices(builder, rows.x, slice_count, hit, Paint(hit.glyph, anchor, True))


cdef inline void insert_pane(ViewState *view, Column *column, Pane pane) noexcept nogil:
    """Add a pane to the list of its column, which stays in order of depth. The view must have room for it."""
    cdef Pane *panes = <Pane *>view.panes.items
    cdef int32_t *link = &column.farthest_pane
    while link[0] and panes[link[0] - 1].depth > pane.depth:  # Only a branch finds one that is nearer than the last.
        panes[link[0] - 1].rank += 1
        link = &panes[link[0] - 1].nearer
    if link[0]:
        pane.nearer, pane.rank = link[0], panes[link[0] - 1].rank + 1
    panes[view.panes.count] = pane
    view.panes.count += 1
    link[0] = view.panes.count


cdef inline HeightInView height_in_view(const ViewState *view, double z) noexcept nogil:
    return HeightInView(view.horizon / 2.0, view.z - z)


cdef inline int open_row(HeightInView level, const OpenRows *rows) noexcept nogil:
    """The first row that shows something at or below a level, clamped to the open rows.

    This is `first_pixel` of `row_of` without its clamping of the float, as heights and scales are bounded well within
    64 bits.
    """
    return min(max(<int64_t>ceil(level.horizon + level.below_eye * rows.scale - 0.5), rows.top), rows.bottom)


cdef inline Span *reserve_spans(ViewState *view, int count) noexcept nogil:
    """Return where the next span goes, with room for `count`, or NULL if memory ran out."""
    return <Span *>view.spans.items + view.spans.count if reserve(view, &view.spans, count, sizeof(Span)) else NULL


cdef inline void keep_spans(ViewState *view, const Span *end) noexcept nogil:
    """Count the spans that have been written to that room, up to `end`."""
    view.spans.count = end - <Span *>view.spans.items


cdef inline void fill_from_bottom(ViewState *view, OpenRows *rows, int count, int surface, double z) noexcept nogil:
    """Fill the rows that show a level surface at height `z`, out to each column's depth."""
    cdef HeightInView level = height_in_view(view, z)
    cdef Span *span = reserve_spans(view, count)
    cdef int i, row
    if not span:
        return
    for i in range(count):
        row = open_row(level, &rows[i])
        span[0] = Span(surface, rows[i].x, 2 * row)
        span += row < rows[i].bottom
        rows[i].bottom = row
    keep_spans(view, span)


cdef inline void fill_wall(
    SpanBuilder *builder, OpenRows *rows, int count, const Hit *hit, Paint paint, End end, double z
) noexcept nogil:
    """Fill the open rows with a face, from one end as far as the height `z`, which may be minus infinity."""
    cdef ViewState *view = builder.view
    cdef HeightInView level = height_in_view(view, z)
    cdef int i, row, top, bottom, first_wall = reserve_wall_slices(builder, count), slice_count = 0
    cdef Span *span = reserve_spans(view, count)
    if not span:
        return
    for i in range(count):
        row = rows[i].bottom if z == -INFINITY else open_row(level, &rows[i])
        if end == FROM_TOP:
            top, bottom, rows[i].top = rows[i].top, row, row
        else:
            top, bottom, rows[i].bottom = row, rows[i].bottom, row
        span[0] = Span(first_wall + i, rows[i].x, 2 * top + 1)
        set_slice_rows(builder, i, top, bottom)
        span += top < bottom
        slice_count = i + 1 if top < bottom else slice_count
    keep_spans(view, span)
    add_wall_slices(builder, rows.x, slice_count, hit, paint)


cdef inline void fill_overhead(ViewState *view, OpenRows *rows, int count, const Hit *hit, double z) noexcept nogil:
    """Take away the rows that are above the height `z` at a hit.

    Indoors they show the ceiling. Under the sky they become a branch, unless nothing can show in them.
    """
    cdef HeightInView level = height_in_view(view, z)
    cdef Span *span = reserve_spans(view, count)
    cdef int i, top, row, surface = ceiling_surface(view, hit.area)
    cdef OpenRows above
    if not span:
        return
    for i in range(count):
        top, row = rows[i].top, open_row(level, &rows[i])
        rows[i].top, span[0] = row, Span(surface, rows[i].x, 2 * top)
        if surface == SKY and top < row:
            above = OpenRows(rows[i].x, top, row, rows[i].depth, rows[i].scale)
            if above.depth < view.reach and not stays_above(view, &above, above.depth, view.highest):
                add_branch(view, above, hit)
                continue
        span += top < row
    keep_spans(view, span)


cdef inline void add_branch(ViewState *view, OpenRows rows, const Hit *hit) noexcept nogil:
    cdef Column *column = &view.columns[rows.x]
    cdef bint is_over_slab = hit.kind == HIT_SLAB or hit.kind == HIT_LINTEL
    if reserve(view, &view.branches, 1, sizeof(Branch)):
        (<Branch *>view.branches.items)[view.branches.count] = Branch(rows, hit.x, hit.y, is_over_slab, column.branch)
        view.branches.count += 1
        column.branch = view.branches.count


cdef inline bint stays_above(const ViewState *view, const OpenRows *rows, double depth, double z) noexcept nogil:
    """Whether the rays of all these rows are above a height at a depth, and never come down to it again."""
    cdef double lowest = rows_above_horizon(view, rows.bottom - 1)
    return lowest >= 0 and lowest * depth > (z - view.z) * view.focal_length


cdef inline void fill_with_sky(ViewState *view, const OpenRows *rows) noexcept nogil:
    """Fill whatever rows are still open with the sky."""
    cdef Span *span = reserve_spans(view, 1)
    if span and rows.top < rows.bottom:
        span[0] = Span(SKY, rows.x, 2 * rows.top)
        keep_spans(view, span + 1)


cdef inline int reserve_wall_slices(SpanBuilder *builder, int count) noexcept nogil:
    """Make room in the batch for `count` columns of a face, and return the index of the first one's WallSlice."""
    if builder.face_count + count > FACE_BATCH:
        project_walls(builder.view, &builder.faces, builder.face_count)
        builder.face_count = 0
    return builder.view.walls.count + builder.face_count


cdef inline void set_slice_rows(SpanBuilder *builder, int i, int top, int bottom) noexcept nogil:
    """Set the rows in which the i-th of those columns shows."""
    builder.faces.top[builder.face_count + i], builder.faces.bottom[builder.face_count + i] = top, bottom


cdef inline void add_wall_slices(SpanBuilder *builder, int x, int count, const Hit *hit, Paint paint) noexcept nogil:
    """Queue `count` columns of a face for projection, from column `x` on, in the room that was reserved."""
    if not count:
        return
    cdef uint32_t horizon_v = cell_fraction(paint.anchor - builder.view.z)
    cdef int i, place = builder.face_count
    set_faces(builder.view, hit, paint.appearance, paint.is_lamplit, x, count, &builder.faces, place)
    for i in range(place, place + count):
        builder.faces.horizon_v[i] = horizon_v
    builder.face_count += count


cdef inline double ceiling_height(const Area *area) noexcept nogil:
    return INFINITY if area.under_sky else area.top


cdef inline void add_openings(
    ViewState *view, const OpenRows *rows, int count, double floor, double ceiling
) noexcept nogil:
    """Record the open rows of each column, as they are from its depth on."""
    if not reserve(view, &view.openings, count, sizeof(Opening)):
        return
    cdef Opening *openings = <Opening *>view.openings.items + view.openings.count
    cdef int i
    for i in range(count):
        openings[i] = Opening(rows[i].depth, floor, ceiling, rows[i].top, rows[i].bottom)
    view.openings.count += count
