"""Cast the rays, and cut each column into spans of wall, floor, ceiling and sky.

A column is walked front to back, as in DOOM. Each edge between areas fills some of its rows from the top and
some from the bottom, and leaves a window for what lies beyond.
"""

from libc.string cimport memset

from cub3d.draw._atlas cimport AREA_SIDES
from cub3d.draw._columns cimport GROUP, Faces, project_columns, project_walls, set_faces
from cub3d.draw._passing cimport pass_unseen
from cub3d.draw._view cimport (
    WALL, Column, Pane, Span, Window, add_opening, first_pixel, floor_surface, ceiling_surface, ray_x, ray_y, reserve, row_of,
)
from cub3d.sim._dda cimport (
    HIT_AREA_EDGE, HIT_SLAB, HIT_WALL, WEST, Hit, Ray, Walk, aim_walk, inverse, perform_dda, place_walk,
)
from cub3d.sim._tiles cimport Area

cdef enum:
    MAX_PANES = 64  # in one column; the next is drawn as a wall
    PLAIN_WALL = 0  # the look that no glyph has
    MAX_PATH = 12  # meetings that are remembered for the rays beside one

cdef struct Caster:
    ViewState *view
    Walk placed  # at the eye
    Faces columns  # of a folded view: the one face of each column of the current group
    int first  # column of that group
    Faces walls  # all other faces, waiting to be projected
    int waiting

# What a ray met, in order. `count` is 0 where that proves nothing of other rays.
cdef struct Path:
    Hit hits[MAX_PATH]
    int count


cdef void cast_rays(ViewState *view) noexcept nogil:
    cdef Caster caster
    cdef Path left, right
    cdef int start = 0, last
    cdef Ray ray = ray_through(view, 0)
    place_walk(&ray, &caster.placed)
    caster.view, caster.waiting = view, 0
    view.walls.count = view.spans.count = view.openings.count = view.panes.count = 0
    memset(view.row_spans, -1, view.row_count * sizeof(int))
    memset(view.columns, 0, view.column_count * sizeof(Column))
    while start < view.column_count:
        caster.first, last = start, min(start + GROUP, (start // view.segment_width + 1) * view.segment_width, view.column_count) - 1
        cast_ray(&caster, start, &left)
        if last > start:
            cast_ray(&caster, last, &right)
            cast_between(&caster, start, &left, last, &right)
        if view.is_mirrored:
            project_columns(view, &caster.columns, start, last + 1 - start)
        start = last + 1
    project_walls(view, &caster.walls, caster.waiting)


cdef inline Ray ray_through(const ViewState *view, int x) noexcept nogil:
    cdef double dx = ray_x(view, view.camera_x[x]), dy = ray_y(view, view.camera_x[x])
    return Ray(view.state.terrain, view.state.fixtures, view.x, view.y, dx, dy, 1e30, view.lag, False)


cdef void cast_between(Caster *caster, int start, const Path *left, int end, const Path *right) noexcept nogil:
    """Set the columns between two that are cast, casting as few rays as will do.

    No cell fits between two rays that meet one face, so if two meet all the same faces, all between them do.
    """
    cdef Path middle
    if end - start <= 1:
        return
    if is_same(left, right):
        follow_path(caster, left, start + 1, end)
    else:
        cast_ray(caster, (start + end) // 2, &middle)
        cast_between(caster, start, left, (start + end) // 2, &middle)
        cast_between(caster, (start + end) // 2, &middle, end, right)


cdef inline bint is_same(const Path *left, const Path *right) noexcept nogil:
    cdef const Hit *a
    cdef const Hit *b
    cdef int i
    for i in range(left.count if left.count == right.count else 0):
        a = &left.hits[i]
        b = &right.hits[i]
        if a.x != b.x or a.y != b.y or a.side != b.side or a.kind != b.kind or a.glyph != b.glyph:
            return False
    return left.count == right.count > 0


cdef void cast_ray(Caster *caster, int x, Path *path) noexcept nogil:
    cdef ViewState *view = caster.view
    cdef Ray ray = ray_through(view, x)
    cdef Window window = Window(x, 0, view.height)
    cdef int count = 0, panes = 0, pane_x = 0, pane_y = 0
    cdef bint is_last, is_joint
    cdef Hit *hit
    cdef Walk walk = caster.placed
    aim_walk(&ray, &walk)
    while True:
        hit = &path.hits[min(count, MAX_PATH - 1)]
        perform_dda(&ray, &walk, hit)
        if hit.kind == HIT_SLAB:
            is_joint = panes and is_end_against(hit, pane_x, pane_y) and view.atlas.appearances[hit.glyph].is_see_through
            pane_x, pane_y = hit.x, hit.y
            if is_joint:  # the ray is still inside a row of panes
                walk.missed_slab = True
                continue
            panes += 1
            if panes > MAX_PANES and view.atlas.appearances[hit.glyph].is_see_through:
                hit.glyph = PLAIN_WALL
        count += 1
        is_last = hit.kind == HIT_WALL or hit.kind == HIT_SLAB and not view.atlas.appearances[hit.glyph].is_see_through
        meet(caster, &window, hit, hit.distance, is_last)
        if is_last or window.top >= window.bottom:
            break
        if count > MAX_PATH and ray.terrain.small_plots:
            pass_unseen(view, &ray, &window, &walk, hit.distance)
    # Part of a slab does fit between two rays, so one that passed a slab by proves nothing.
    path.count = count if is_last and count <= MAX_PATH and not walk.missed_slab else 0
    view.west, view.east = min(view.west, <double>hit.x), max(view.east, <double>hit.x)
    view.north, view.south = min(view.north, <double>hit.y), max(view.south, <double>hit.y)


cdef inline bint is_end_against(const Hit *hit, int x, int y) noexcept nogil:
    """Whether the face is the end of a slab, on its cell's border with this one."""
    if hit.side >= WEST:
        return hit.y == y and abs(hit.x - x) == 1 and hit.plane == max(hit.x, x)
    return hit.x == x and abs(hit.y - y) == 1 and hit.plane == max(hit.y, y)


cdef void follow_path(Caster *caster, const Path *path, int start, int end) noexcept nogil:
    """For columns whose rays are known to meet what another's did."""
    cdef ViewState *view = caster.view
    cdef const Hit *hit = &path.hits[0]
    cdef Window window
    cdef double right, dx, dy
    cdef int x, i
    if view.is_mirrored and path.count == 1:  # the usual case, for all its columns at once
        set_faces(view, hit, hit.glyph, start, end, &caster.columns, start - caster.first)
        return
    for x in range(start, end):
        window, right = Window(x, 0, view.height), view.camera_x[x]
        dx, dy = ray_x(view, right), ray_y(view, right)
        for i in range(path.count):
            hit = &path.hits[i]
            if window.top < window.bottom:
                meet(caster, &window, hit, distance_to(view, hit, dx, dy), i == path.count - 1)


cdef inline double distance_to(const ViewState *view, const Hit *hit, double dx, double dy) noexcept nogil:
    """As the ray walk works it out."""
    return (hit.plane - view.x) * inverse(dx) if hit.side >= WEST else (hit.plane - view.y) * inverse(dy)


cdef inline void meet(Caster *caster, Window *window, const Hit *hit, double distance, bint is_last) noexcept nogil:
    cdef ViewState *view = caster.view
    if hit.kind == HIT_AREA_EDGE:
        cross_edge(caster, window, hit, distance)
    elif not is_last:
        add_pane(caster, window, hit, distance)
    elif view.is_mirrored:
        set_faces(view, hit, hit.glyph, window.x, window.x + 1, &caster.columns, window.x - caster.first)
    else:
        close_column(caster, window, hit, distance)


cdef inline double scale_at(const ViewState *view, double distance) noexcept nogil:
    return view.focal_length / (distance if distance > 1e-5 else 1e-5)


cdef inline int row_within(const ViewState *view, const Window *window, double z, double scale) noexcept nogil:
    return first_pixel(row_of(view, z, scale), window.top, window.bottom)


cdef inline void add_span(ViewState *view, int x, int row, int surface, int wall) noexcept nogil:
    if reserve(view, &view.spans, 1, sizeof(Span)):
        (<Span *>view.spans.items)[view.spans.count] = Span(view.row_spans[row], wall, x, surface)
        view.row_spans[row] = view.spans.count
        view.spans.count += 1


cdef inline int add_wall(Caster *caster, int x, const Hit *hit, int appearance) noexcept nogil:
    """Returns the number that it will have among the view's walls."""
    if caster.waiting == GROUP:
        project_walls(caster.view, &caster.walls, GROUP)
        caster.waiting = 0
    set_faces(caster.view, hit, appearance, x, x + 1, &caster.walls, caster.waiting)
    caster.waiting += 1
    return caster.view.walls.count + caster.waiting - 1


cdef inline void fill_flats(Caster *caster, Window *window, int area, double scale, bint has_top) noexcept nogil:
    """The floor of an area and, if it `has_top`, its ceiling, as far as the distance where `scale` holds."""
    cdef ViewState *view = caster.view
    cdef int row = row_within(view, window, view.areas[area].z, scale)
    if row < window.bottom:
        add_span(view, window.x, row, floor_surface(view, area), 0)
        window.bottom = row
    row = row_within(view, window, view.areas[area].top, scale)
    if has_top and row > window.top:
        add_span(view, window.x, window.top, ceiling_surface(view, area), 0)
        window.top = row


cdef inline void close_column(Caster *caster, Window *window, const Hit *hit, double distance) noexcept nogil:
    cdef ViewState *view = caster.view
    fill_flats(caster, window, hit.area, scale_at(view, distance), True)
    if window.top < window.bottom:
        add_span(view, window.x, window.top, WALL, add_wall(caster, window.x, hit, hit.glyph))
    window.top, view.depth[window.x] = window.bottom, distance


cdef inline void cross_edge(Caster *caster, Window *window, const Hit *hit, double distance) noexcept nogil:
    cdef ViewState *view = caster.view
    cdef const Area *near = &view.areas[hit.area]
    cdef const Area *far = &view.areas[hit.beyond]
    cdef double scale = scale_at(view, distance)
    cdef bint has_top = near.roof != far.roof  # a ceiling or a sky that goes on is filled where it ends
    fill_flats(caster, window, hit.area, scale, has_top)
    view.depth[window.x] = distance
    if near.z == far.z and not has_top:  # only the floor's image changes
        return
    cdef int tread = row_within(view, window, far.z, scale)
    cdef int lintel = min(row_within(view, window, far.top, scale), tread) if has_top else window.top
    cdef int wall = 0
    if tread < window.bottom or lintel > window.top:
        wall = add_wall(caster, window.x, hit, AREA_SIDES + hit.beyond)
    if tread < window.bottom:
        add_span(view, window.x, tread, WALL, wall)
    if lintel > window.top:
        add_span(view, window.x, window.top, WALL, wall)
    window.top, window.bottom = lintel, tread
    add_opening(view, window, distance, hit.beyond, hit.beyond)


cdef void add_pane(Caster *caster, const Window *window, const Hit *hit, double distance) noexcept nogil:
    cdef ViewState *view = caster.view
    cdef Column *column = &view.columns[window.x]
    cdef double scale = scale_at(view, distance)
    cdef int top = row_within(view, window, view.areas[hit.area].top, scale)
    cdef int bottom = row_within(view, window, view.areas[hit.area].z, scale)
    cdef Pane *pane
    if top < bottom and reserve(view, &view.panes, 1, sizeof(Pane)):
        pane = <Pane *>view.panes.items + view.panes.count
        pane[0] = Pane(1, add_wall(caster, window.x, hit, hit.glyph), top, bottom)
        pane.rank += (pane - 1).rank if column.farthest_pane else 0
        view.panes.count += 1
        column.farthest_pane = view.panes.count
