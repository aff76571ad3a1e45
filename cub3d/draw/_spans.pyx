"""Cast the rays, and cut each column into spans of wall, floor, ceiling and sky.

A column is walked front to back, as in DOOM. Each edge between areas fills some of its rows from the top and
some from the bottom, and leaves a window for what lies beyond.
"""

from libc.string cimport memset

from cub3d.draw._atlas cimport SIDES, Look
from cub3d.draw._columns cimport GROUP, Faces, project_columns, project_walls, set_faces
from cub3d.draw._view cimport (
    BLOCK, WALL, Column, Opening, Pane, Span, ceiling_of, first_pixel, floor_of, reserve, row_of,
)
from cub3d.sim._dda cimport MET_EDGE, MET_SLAB, WEST, Hit, Ray, Walk, perform_dda, start_walk
from cub3d.sim._tiles cimport Area

cdef enum:
    MAX_PANES = 64  # in one column; the next is drawn as a wall

cdef struct Caster:
    View *view
    const Area *areas
    Faces columns  # of a folded view: the one face of each column of the current group
    int first  # column of that group
    Faces walls  # all other faces, waiting to be projected
    int waiting

# The rows of a column that nothing has filled yet.
cdef struct Window:
    int x, top, bottom


cdef void cast_rays(View *view) noexcept nogil:
    cdef Caster caster
    cdef Hit left, right
    cdef int start = 0, last
    cdef bint left_is_plain, right_is_plain
    caster.view, caster.waiting = view, 0
    caster.areas = &view.state.terrain.legend.areas[0]
    view.walls.count = view.spans.count = view.openings.count = view.panes.count = 0
    memset(view.row_spans, -1, view.rows * sizeof(int))
    while start < view.count:
        caster.first, last = start, min(start + GROUP, view.count) - 1
        left_is_plain = cast_ray(&caster, start, &left)
        if last > start:
            right_is_plain = cast_ray(&caster, last, &right)
            cast_between(&caster, start, &left, left_is_plain, last, &right, right_is_plain)
        if view.is_folded:
            project_columns(view, &caster.columns, start, last + 1 - start)
        start = last + 1
    project_walls(view, &caster.walls, caster.waiting)


cdef void cast_between(
    Caster *caster, int start, const Hit *left, bint left_is_plain, int end, const Hit *right, bint right_is_plain
) noexcept nogil:
    """Set the columns between two that are cast, casting as few rays as will do.

    No cell fits between two rays that meet one face, so all the rays between them meet it too. Part of a slab
    does fit, and an edge has its own place in each column, so rays that came by either prove nothing.
    """
    cdef Hit middle
    cdef bint is_plain
    cdef int x
    if end - start <= 1:
        return
    if left_is_plain and right_is_plain and left.x == right.x and left.y == right.y and left.side == right.side:
        fill_between(caster, left, start + 1, end)
    elif left_is_plain or right_is_plain or end - start > BLOCK:
        is_plain = cast_ray(caster, (start + end) // 2, &middle)
        cast_between(caster, start, left, left_is_plain, (start + end) // 2, &middle, is_plain)
        cast_between(caster, (start + end) // 2, &middle, is_plain, end, right, right_is_plain)
    else:
        for x in range(start + 1, end):
            cast_ray(caster, x, &middle)


cdef void fill_between(Caster *caster, const Hit *hit, int start, int end) noexcept nogil:
    cdef View *view = caster.view
    cdef Window window
    cdef double right, distance
    cdef int x
    for x in range(start, end):
        view.columns[x] = Column(0, 0, -1)
    if view.is_folded:
        set_faces(view, hit, &view.atlas.looks[hit.glyph], start, end, &caster.columns, start - caster.first)
        return
    for x in range(start, end):
        window, right = Window(x, 0, view.height), view.across[x]
        if hit.side >= WEST:
            distance = (hit.plane - view.x) / (view.dir_x - view.dir_y * right)
        else:
            distance = (hit.plane - view.y) / (view.dir_y + view.dir_x * right)
        close_column(caster, &window, hit, distance)


cdef bint cast_ray(Caster *caster, int x, Hit *hit) noexcept nogil:
    """Returns whether the ray met nothing but its wall."""
    cdef View *view = caster.view
    cdef double right = view.across[x]
    cdef Ray ray = Ray(
        view.state.terrain, view.state.fixtures, view.x, view.y,
        view.dir_x - view.dir_y * right, view.dir_y + view.dir_x * right, 1e30, view.lag, False,
    )
    cdef Window window = Window(x, 0, view.height)
    cdef int meetings = 0, panes = 0
    cdef Walk walk
    view.columns[x] = Column(view.openings.count, 0, -1)
    start_walk(&ray, &walk)
    while window.top < window.bottom:
        perform_dda(&ray, &walk, hit)
        meetings += 1
        if hit.meeting == MET_EDGE:
            cross_edge(caster, &window, hit, walk.area)
        elif hit.meeting == MET_SLAB and view.atlas.looks[hit.glyph].is_see_through and panes < MAX_PANES:
            add_pane(caster, &window, hit)
            panes += 1
        elif view.is_folded:
            set_faces(view, hit, &view.atlas.looks[hit.glyph], x, x + 1, &caster.columns, x - caster.first)
            break
        else:
            close_column(caster, &window, hit, hit.distance)
    view.columns[x].end_opening = view.openings.count
    view.west, view.east = min(view.west, <double>hit.x), max(view.east, <double>hit.x)
    view.north, view.south = min(view.north, <double>hit.y), max(view.south, <double>hit.y)
    return meetings == 1 and hit.meeting != MET_EDGE and not walk.came_by_slab


cdef inline double scale_at(const View *view, double distance) noexcept nogil:
    return view.scale / (distance if distance > 1e-5 else 1e-5)


cdef inline int row_within(const View *view, const Window *window, double z, double scale) noexcept nogil:
    return first_pixel(row_of(view, z, scale), window.top, window.bottom)


cdef inline void add_span(View *view, int x, int row, int surface, int wall) noexcept nogil:
    if reserve(view, &view.spans, 1, sizeof(Span)):
        (<Span *>view.spans.items)[view.spans.count] = Span(view.row_spans[row], wall, x, surface)
        view.row_spans[row] = view.spans.count
        view.spans.count += 1


cdef inline int add_wall(Caster *caster, int x, const Hit *hit, const Look *look) noexcept nogil:
    """Returns the number that it will have among the view's walls."""
    if caster.waiting == GROUP:
        project_walls(caster.view, &caster.walls, GROUP)
        caster.waiting = 0
    set_faces(caster.view, hit, look, x, x + 1, &caster.walls, caster.waiting)
    caster.waiting += 1
    return caster.view.walls.count + caster.waiting - 1


cdef inline void fill_flats(Caster *caster, Window *window, int area, double scale, bint has_top) noexcept nogil:
    """The floor of an area and, if it `has_top`, its ceiling, as far as the distance where `scale` holds."""
    cdef View *view = caster.view
    cdef int row = row_within(view, window, caster.areas[area].z, scale)
    if row < window.bottom:
        add_span(view, window.x, row, floor_of(area), 0)
        window.bottom = row
    row = row_within(view, window, caster.areas[area].top, scale)
    if has_top and row > window.top:
        add_span(view, window.x, window.top, ceiling_of(view, area), 0)
        window.top = row


cdef inline void close_column(Caster *caster, Window *window, const Hit *hit, double distance) noexcept nogil:
    cdef View *view = caster.view
    fill_flats(caster, window, hit.area, scale_at(view, distance), True)
    if window.top < window.bottom:
        add_span(view, window.x, window.top, WALL, add_wall(caster, window.x, hit, &view.atlas.looks[hit.glyph]))
    window.top, view.depth[window.x] = window.bottom, distance


cdef inline void cross_edge(Caster *caster, Window *window, const Hit *hit, int beyond) noexcept nogil:
    cdef View *view = caster.view
    cdef const Area *near = &caster.areas[hit.area]
    cdef const Area *far = &caster.areas[beyond]
    cdef double scale = scale_at(view, hit.distance)
    cdef bint has_top = not (near.under_sky and far.under_sky)
    fill_flats(caster, window, hit.area, scale, has_top)
    cdef int step = row_within(view, window, far.z, scale)
    cdef int lintel = min(row_within(view, window, far.top, scale), step) if has_top else window.top
    cdef int wall = 0
    if step < window.bottom or lintel > window.top:
        wall = add_wall(caster, window.x, hit, &view.atlas.looks[SIDES + beyond])
    if step < window.bottom:
        add_span(view, window.x, step, WALL, wall)
    if lintel > window.top:
        add_span(view, window.x, window.top, WALL, wall)
    window.top, window.bottom, view.depth[window.x] = lintel, step, hit.distance
    if reserve(view, &view.openings, 1, sizeof(Opening)):
        (<Opening *>view.openings.items)[view.openings.count] = Opening(hit.distance, lintel, step, beyond)
        view.openings.count += 1


cdef void add_pane(Caster *caster, const Window *window, const Hit *hit) noexcept nogil:
    cdef View *view = caster.view
    cdef Column *column = &view.columns[window.x]
    cdef double scale = scale_at(view, hit.distance)
    cdef int top = row_within(view, window, caster.areas[hit.area].top, scale)
    cdef int bottom = row_within(view, window, caster.areas[hit.area].z, scale)
    if top < bottom and reserve(view, &view.panes, 1, sizeof(Pane)):
        (<Pane *>view.panes.items)[view.panes.count] = Pane(
            column.farthest_pane, add_wall(caster, window.x, hit, &view.atlas.looks[hit.glyph]), top, bottom
        )
        column.farthest_pane = view.panes.count
        view.panes.count += 1
