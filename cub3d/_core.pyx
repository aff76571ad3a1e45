"""The raycaster. It takes the steps of a C cub3D, in the same order and under the same names.

    set_player_dir_and_plane        the view direction, and the camera plane at right angles to it
    for each column of the frame:
        init_ray                    the direction of the column's ray
        perform_dda                 step through the grid until the ray hits something
        calculate_wall_distance     the distance to that, measured along the view direction
    draw                            the ceiling, the walls and the floor, and then the sprites

There are two differences. A ray goes on past a step, a window or a low wall, so `cast_ray` repeats the last two
steps of the loop until its column is full. And a column is not painted as soon as it is cast, because writing down
a column is slow. It is stored as a few spans, and `draw` paints the frame from those, many columns at once.

Those steps come first in this file. They are followed by the loop over the columns, which saves most rays, and by
the class through which Python calls all this. `draw/_view.pxd` gives the projection.

The axes are those of the world: x runs east, y south and z up, and the unit is a cell.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport M_PI, atan, cos, fabs, isfinite, lround, sin, tan
from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from cub3d.draw._atlas cimport PLAIN_WALL, AtlasOwner
from cub3d.draw._columns cimport FACE_BATCH, project_mirrored_walls, project_walls, set_faces
from cub3d.draw._fog cimport fog_reach
from cub3d.draw._lightmap cimport LightmapOwner
from cub3d.draw._moving_lamps cimport gather_lamps
from cub3d.draw._ray_skip cimport skip_between_floors_and_ceilings
from cub3d.draw._roofs cimport add_mirrored_branches, end_branch, start_branch
from cub3d.draw._rows cimport draw_rows
from cub3d.draw._spans cimport Branch, SpanBuilder, add_spans, set_depth
from cub3d.draw._sprite_list cimport gather_sprites, highest_sprite
from cub3d.draw._sprites cimport draw_sprites_and_panes
from cub3d.draw._view cimport (
    BLOCK, MAX_BLOCKS, MAX_SEGMENT, Column, Knot, OpenRows, PixelValue, WallBlock, blocks_in, extend_box, first_pixel,
    floor_height, ray_dir_x, ray_dir_y, sort_spans,
)
from cub3d.sim._body cimport resting_eye
from cub3d.sim._dda cimport (
    FIXED_ALONG_X, FIXED_ALONG_Y, HIT_LINTEL, HIT_NOTHING, HIT_SLAB, HIT_WALL, WEST, Hit, Ray, SlabKind, Walk,
    find_next_hit, inverse, place_at_origin, place_in_cell, set_side_dists, slab_kind,
)
from cub3d.sim._maths cimport clamp, wrap_angle
from cub3d.sim._state cimport TICKS_PER_SECOND, StateOwner, current_area, find_boss
from cub3d.sim._terrain cimport Terrain, area_number, cell_index, has_sky
from cub3d.sim._tiles cimport Area

import numpy as np

cpdef enum:
    MAX_FRAME_SIDE = MAX_BLOCKS * BLOCK

cpdef enum Layer:
    COLOUR, DEPTH, LABEL

cdef enum:
    ANIMATION_RATE = 8  # the frames that an animated image shows in a second
    SMALL_FRAME = 40_000  # A frame with no more pixels than this is small.
    MAX_PANES = 64  # After this many see-through slabs on one ray, the next is drawn as a wall.
    MAX_HITS = 80  # the number of a ray's hits that are kept for its neighbours
    HITS_BEFORE_SKIPPING = 12  # After this many edges between areas, a ray tries to skip those that fill no row.

cdef double MAX_PITCH = 1  # radians
cdef double MIN_GAP = 0.02  # The eye keeps this many cells from the floor and the ceiling.
cdef double MAX_RAY_GAP = 0.99  # No cell fits between two rays that are this far apart, even allowing for rounding.
cdef float MIN_TRANSMISSION = 0.02  # Less than this, through a stack of glass, is lost in the rounding of its blends.

# The see-through slabs that a ray has passed through.
cdef struct PanesPassed:
    int count
    int map_x, map_y  # the cell of the last one
    int area  # the area of the last one
    float transmission  # the most that shows through those which are known to cover the last one in the frame

# 1 / dx and 1 / dy for a ray. Division is slow, so they are found once for all of its hits.
cdef struct Inverses:
    double per_dx, per_dy

# What a ray hit, from near to far. `count` is 0 if that tells nothing about the rays beside it.
cdef struct HitList:
    Hit hits[MAX_HITS]
    int count


# The steps of the C program


cdef void set_player_dir_and_plane(ViewState *view, const CameraPose *camera) noexcept nogil:
    """Place the eye and point it. If it is outside the map or its room, it moves to the nearest point inside.

    The C program makes the plane 0.66 long, and lets camera_x run from -1 to 1 across the frame. Here the plane is
    1 long and camera_x runs from -0.66 to 0.66, or as far as the field of view asks. The rays are the same.
    """
    cdef const Terrain *terrain = view.state.terrain
    view.x, view.y = clamp(camera.x, 0, terrain.width - 1e-6), clamp(camera.y, 0, terrain.height - 1e-6)
    view.angle = wrap_angle(camera.angle) if isfinite(camera.angle) else 0
    view.dir_x, view.dir_y = cos(view.angle), sin(view.angle)
    view.plane_x, view.plane_y = -view.dir_y, view.dir_x

    view.area = area_number(terrain, cell_index(terrain, <int>view.x, <int>view.y))
    cdef const Area *area = &view.areas[view.area]
    cdef double floor = floor_height(view, area), gap = min(MIN_GAP, (area.top - floor) / 2)
    view.z = clamp(camera.z, floor + gap, 1e4 if area.under_sky else area.top - gap)
    view.horizon = view.height + lround(2 * view.focal_length * tan(clamp(camera.pitch, -MAX_PITCH, MAX_PITCH)))


cdef inline Ray init_ray(const ViewState *view, int x) noexcept nogil:
    """The ray of a column goes from the eye through that column's point on the camera plane."""
    cdef double dx = ray_dir_x(view, view.camera_x[x]), dy = ray_dir_y(view, view.camera_x[x])
    return Ray(view.state.terrain, view.areas, view.state.fixtures, view.x, view.y, dx, dy, view.reach, view.lag, False)


cdef inline bint perform_dda(
    const ViewState *view, const Ray *ray, Walk *walk, PanesPassed *panes, Hit *hit
) noexcept nogil:
    """Step through the grid to the next face that is to be drawn, and return whether that face is opaque.

    The loop that compares side_dist_x with side_dist_y is `find_next_hit`, in `sim/_dda.pxd`. It is kept there
    because shots, sight and light go through the grid with it too.
    """
    cdef bint is_hidden_end
    while True:
        find_next_hit(ray, walk, hit)
        if hit.kind == HIT_NOTHING:  # The ray is lost in the fog, where any wall looks as all else does.
            hit.kind, hit.glyph = HIT_WALL, PLAIN_WALL
        if hit.kind != HIT_SLAB:
            return hit.kind == HIT_WALL
        if not view.atlas.appearances[hit.glyph].is_see_through:
            return True
        # In a row of panes, the ends at which they touch each other are not drawn.
        is_hidden_end = panes.count and touches_cell(hit, panes.map_x, panes.map_y)
        panes.map_x, panes.map_y = hit.x, hit.y
        if not is_hidden_end:
            break
        walk.missed_slabs |= slab_kind(ray.terrain, walk.cell)
    return not passes_pane(view, panes, hit)


cdef inline bint passes_pane(const ViewState *view, PanesPassed *panes, Hit *hit) noexcept nogil:
    """Count a pane, and return True. If it lies behind too many others, turn it into a plain wall instead.

    One pane covers a farther one in the frame if both are of one area, and the eye is between its floor and its top.
    """
    cdef const Area *area = &view.areas[hit.area]
    if not (view.only_colour and hit.area == panes.area and area.z <= view.z <= area.top):
        panes.transmission = 1
    if panes.count == MAX_PANES or panes.transmission < MIN_TRANSMISSION:
        hit.glyph = PLAIN_WALL
        return False
    panes.count, panes.area = panes.count + 1, hit.area
    panes.transmission *= view.atlas.appearances[hit.glyph].transmission
    return True


cdef inline Inverses inverses_of(Ray ray) noexcept nogil:
    return Inverses(inverse(ray.dx), inverse(ray.dy))


cdef inline double calculate_wall_distance(const ViewState *view, Inverses ray, const Hit *hit) noexcept nogil:
    """The C program's perp_wall_dist: the depth of the face that a ray hit.

    One length of the ray's direction goes exactly one cell along the view direction, so the number of lengths to
    the face is its depth. The true distance from the eye would bend straight walls, as a fisheye lens does.
    """
    if hit.side >= WEST:
        return (hit.plane - view.x) * ray.per_dx
    return (hit.plane - view.y) * ray.per_dy


cdef void cast_ray(SpanBuilder *builder, const Walk *start, OpenRows *rows, HitList *found) noexcept nogil:
    """Follow a column's ray from the cell of `start`, hit by hit, until it has filled the open rows with spans."""
    cdef ViewState *view = builder.view
    cdef Ray ray = init_ray(view, rows.x)
    cdef Inverses inverses = inverses_of(ray)
    cdef Walk walk = start[0]
    cdef PanesPassed panes = PanesPassed(0, 0, 0, 0, 1)
    cdef int count = 0
    cdef bint is_opaque, may_have_skipped = False
    cdef Hit *hit
    set_side_dists(&ray, &walk)
    while True:
        hit = &found.hits[min(count, MAX_HITS - 1)]
        is_opaque = perform_dda(view, &ray, &walk, &panes, hit)
        count += 1
        walk.missed_slabs &= ~parallel_slabs(hit)
        set_depth(view, rows, calculate_wall_distance(view, inverses, hit))
        add_spans(builder, rows, 1, hit, is_opaque)
        if is_opaque or rows.top == rows.bottom:
            break
        if count - panes.count > HITS_BEFORE_SKIPPING and ray.terrain.small_squares:
            skip_between_floors_and_ceilings(view, &ray, &walk, rows)
            may_have_skipped = True
    found.count = count if is_opaque and count <= MAX_HITS and not (may_have_skipped or walk.missed_slabs) else 0
    extend_box(view, hit.x, hit.y)


cdef inline bint draw(ViewState *view, PixelValue *frame) noexcept nogil:
    """Paint the spans, and then the sprites and the panes over them. Returns False if memory ran out."""
    if not view.out_of_memory:
        draw_rows(view, frame)
        draw_sprites_and_panes(view, frame)
    return not view.out_of_memory


# A whole frame


cdef void cast_view(
    ViewState *view, const State *state, const Atlas *atlas, const Lightmap *lightmap, const CameraPose *camera,
    bint for_colour, bint for_values,
) noexcept nogil:
    view.state, view.atlas, view.lightmap = state, atlas, lightmap
    view.areas = state.areas
    view.for_colour, view.only_colour, view.lag = for_colour, not for_values, camera.lag
    view.animation_frame = state.ticks * ANIMATION_RATE // TICKS_PER_SECOND
    set_player_dir_and_plane(view, camera)
    start_frame(view)
    gather_lamps(view)
    cast_columns(view)
    gather_sprites(view)


cdef bint draw_colour(ViewState *view, uint32_t *frame) noexcept nogil:
    return draw(view, frame)


cdef bint draw_depth(ViewState *view, float *frame) noexcept nogil:
    return draw(view, frame)


cdef bint draw_labels(ViewState *view, uint8_t *frame) noexcept nogil:
    return draw(view, frame)


cdef void start_frame(ViewState *view) noexcept nogil:
    """Decide how the rows are counted, and forget what the last frame's rays found."""
    cdef const Terrain *terrain = view.state.terrain
    cdef int top = 1 - view.horizon, bottom = top + 2 * (view.height - 1)  # the drops of the first and last rows
    view.is_mirrored = view.z == 0.5 and not terrain.tile_table.has_areas
    view.first_drop, view.row_count = top, view.height
    if view.is_mirrored:  # The pairs of rows run from the one nearest the horizon to the one farthest from it.
        view.first_drop = max(top, -bottom, top & 1)
        view.row_count = (max(-top, bottom) - view.first_drop) // 2 + 1
    view.highest = max(terrain.skyline, highest_sprite(view)) if has_sky(terrain) else terrain.skyline
    view.reach = fog_reach(view) if view.only_colour else 1e30
    view.boss_lives = view.atlas.has_boss and find_boss(view.state) != NULL
    view.west = view.east = view.x
    view.north = view.south = view.y
    view.walls.count = view.spans.count = view.openings.count = view.panes.count = 0
    view.out_of_memory = view.has_branch_openings = False
    memset(view.columns, 0, view.column_count * sizeof(Column))


# The loop over the columns
#
# Neighbouring rays mostly hit the same faces. Two rays that hit one face are less than a cell apart all the way to
# it, so no wall fits between them. Therefore, if two rays hit all the same faces, so does every ray between them,
# and those need no `perform_dda`. The same holds for two faces that lie side by side and are alike, so long as the
# rays are less than a cell apart there.
#
# A slab can fit between two rays, so one that missed a slab proves nothing. But if the slab is a whole cell long, and
# the rays go on to a face that is parallel to it, they were too close together for that.


cdef inline SlabKind parallel_slabs(const Hit *hit) noexcept nogil:
    return FIXED_ALONG_Y if hit.side >= WEST else FIXED_ALONG_X


cdef void cast_columns(ViewState *view) noexcept nogil:
    """Cast the columns in batches: the first and the last of each batch, and then as few others as are needed."""
    cdef SpanBuilder builder
    cdef HitList left, right
    cdef Walk at_eye
    cdef int first = 0, last
    cdef Ray ray = init_ray(view, 0)
    place_at_origin(&ray, &at_eye)
    builder.view, builder.face_count = view, 0
    while first < view.column_count:
        last = min(first + FACE_BATCH, (first // view.segment_width + 1) * view.segment_width, view.column_count) - 1
        builder.first_column = first
        cast_column(&builder, &at_eye, first, &left)
        if last > first:
            cast_column(&builder, &at_eye, last, &right)
            cast_between(&builder, &at_eye, first, &left, last, &right)
        if view.is_mirrored:
            project_mirrored_walls(view, &builder.mirrored_faces, first, last + 1 - first)
        first = last + 1
    project_walls(view, &builder.faces, builder.face_count)
    if not view.is_mirrored:
        sort_spans(view)
    elif view.highest > view.state.terrain.skyline:
        add_mirrored_branches(view)


cdef inline void cast_column(SpanBuilder *builder, const Walk *at_eye, int x, HitList *found) noexcept nogil:
    cdef OpenRows rows = OpenRows(x, 0, builder.view.height, 0, 0)
    cdef int first_opening = builder.view.openings.count
    cast_ray(builder, at_eye, &rows, found)
    finish_columns(builder, &rows, 1, first_opening)


cdef void cast_between(
    SpanBuilder *builder, const Walk *at_eye, int first, const HitList *left, int last, const HitList *right
) noexcept nogil:
    """Fill the columns between two that have been cast. If those two differ, cast the middle one and recurse."""
    cdef HitList found
    cdef int middle = (first + last) // 2
    if last - first <= 1:
        return
    if have_same_hits(builder.view, first, left, last, right):
        reuse_hits(builder, left, right, first + 1, last)
    else:
        cast_column(builder, at_eye, middle, &found)
        cast_between(builder, at_eye, first, left, middle, &found)
        cast_between(builder, at_eye, middle, &found, last, right)


cdef inline bint have_same_hits(
    const ViewState *view, int first, const HitList *left, int last, const HitList *right
) noexcept nogil:
    """Whether the rays of two columns hit the same faces, or ones that lie side by side and are alike."""
    cdef const Hit *a
    cdef const Hit *b
    cdef int i
    if left.count != right.count:
        return False
    for i in range(left.count):
        a = &left.hits[i]
        b = &right.hits[i]
        if a.side != b.side or a.kind != b.kind or a.glyph != b.glyph:
            return False
        if a.x == b.x and a.y == b.y:
            continue
        if a.plane != b.plane or a.beyond != b.beyond or not (is_whole_face(view, a) and is_whole_face(view, b)):
            return False
        if fabs(distance_along(view, first, a) - distance_along(view, last, b)) > MAX_RAY_GAP:
            return False
    return left.count > 0


cdef inline bint is_whole_face(const ViewState *view, const Hit *hit) noexcept nogil:
    """Whether a face is a whole cell long and looks as its neighbours do, unlike a door, a lintel or a slab's end."""
    if hit.kind != HIT_SLAB and hit.kind != HIT_LINTEL:
        return True
    return slab_kind(view.state.terrain, cell_index(view.state.terrain, hit.x, hit.y)) == parallel_slabs(hit)


cdef inline double distance_along(const ViewState *view, int x, const Hit *hit) noexcept nogil:
    """How far along the plane of a face, from the point that is nearest the eye, a column's ray hit it."""
    cdef Ray ray = init_ray(view, x)
    return hit.distance * (ray.dy if hit.side >= WEST else ray.dx)


cdef inline int first_column_past(const ViewState *view, const Hit *left, const Hit *right) noexcept nogil:
    """The first column whose ray passes to the right of the corner that two neighbouring faces share."""
    cdef double corner = max(left.origin, right.origin)
    cdef double x = (left.plane if left.side >= WEST else corner) - view.x
    cdef double y = (corner if left.side >= WEST else left.plane) - view.y
    cdef double camera_x = (x * view.plane_x + y * view.plane_y) / (x * view.dir_x + y * view.dir_y)
    return first_pixel(view.width / 2.0 + camera_x * view.focal_length, 0, view.width) - view.first_column


cdef inline void reuse_hits(
    SpanBuilder *builder, const HitList *left, const HitList *right, int start, int end
) noexcept nogil:
    """Fill the columns between two rays with the same hits. Each hit is that of one ray or of the other."""
    cdef int changes[MAX_HITS]  # for each hit, the first column in which it is that of the right-hand ray
    cdef const Hit *hits[MAX_HITS]
    cdef int i, stop
    for i in range(left.count):
        changes[i] = end
        if left.hits[i].x != right.hits[i].x or left.hits[i].y != right.hits[i].y:
            changes[i] = first_column_past(builder.view, &left.hits[i], &right.hits[i])
    while start < end:
        stop = end
        for i in range(left.count):
            hits[i] = &left.hits[i] if start < changes[i] else &right.hits[i]
            stop = min(stop, changes[i] if start < changes[i] else end)
        fill_columns(builder, hits, left.count, start, stop)
        start = stop


cdef void fill_columns(SpanBuilder *builder, const Hit **hits, int hit_count, int start, int end) noexcept nogil:
    """Fill columns whose rays are known to hit these faces. Only the distances are worked out for each column."""
    cdef ViewState *view = builder.view
    cdef const Hit *hit = hits[0]
    cdef OpenRows rows[FACE_BATCH]
    cdef Inverses inverses[FACE_BATCH]
    cdef int i, number, count = end - start, first_opening = view.openings.count
    if view.is_mirrored and hit_count == 1:  # `_columns.pyx` finds these distances, for a whole batch at once.
        set_faces(view, hit, hit.glyph, True, start, count, &builder.mirrored_faces, start - builder.first_column)
        return
    for i in range(count):
        rows[i], inverses[i] = OpenRows(start + i, 0, view.height, 0, 0), inverses_of(init_ray(view, start + i))
    for number in range(hit_count):
        hit = hits[number]
        for i in range(count):
            set_depth(view, &rows[i], calculate_wall_distance(view, inverses[i], hit))
        add_spans(builder, rows, count, hit, number == hit_count - 1)
    finish_columns(builder, rows, count, first_opening)


cdef inline void finish_columns(
    SpanBuilder *builder, const OpenRows *rows, int count, int first_opening
) noexcept nogil:
    """Record where the main rays of `count` columns ended, and which openings are theirs. Then cast their branches."""
    cdef ViewState *view = builder.view
    cdef int i, opening_count = (view.openings.count - first_opening) // count
    cdef Column *column
    if view.is_mirrored:  # It has no openings, and its depths are found as its faces are projected.
        return
    for i in range(count):
        column, view.depth[rows[i].x] = &view.columns[rows[i].x], rows[i].depth
        column.first_opening, column.opening_count, column.opening_stride = first_opening + i, opening_count, count
        if column.branch:
            cast_branches(builder, rows[i].x)
    view.branches.count = 0


cdef void cast_branches(SpanBuilder *builder, int x) noexcept nogil:
    """Cast the rows of a column that passed above a wall or a building. A branch may add more branches."""
    cdef ViewState *view = builder.view
    cdef Ray ray = init_ray(view, x)
    cdef Branch branch
    cdef HitList unused
    cdef Walk walk
    cdef int bottom
    cdef Column *column = &view.columns[x]
    column.first_branch_opening = column.end_opening = view.openings.count
    while column.branch:
        branch = (<Branch *>view.branches.items)[column.branch - 1]
        column.branch, bottom = branch.previous, branch.rows.bottom
        place_in_cell(&ray, &walk, branch.map_x, branch.map_y)
        set_side_dists(&ray, &walk)
        if start_branch(builder, &ray, &walk, &branch):
            cast_ray(builder, &walk, &branch.rows, &unused)
        end_branch(view, bottom, &branch.rows)


cdef inline bint touches_cell(const Hit *hit, int x, int y) noexcept nogil:
    """Whether a face lies on the border between its own cell and the cell (x, y)."""
    if hit.side >= WEST:
        return hit.y == y and abs(hit.x - x) == 1 and hit.plane == max(hit.x, x)
    return hit.x == x and abs(hit.y - y) == 1 and hit.plane == max(hit.y, y)


# The interface for Python


cpdef int strip_alignment(int width) noexcept:
    """The strips of a frame of this width must start at multiples of this, or the picture would depend on them."""
    cdef int segments = 2 * ((max(width, 1) - 1) // (2 * MAX_SEGMENT) + 1)  # even, so two threads get equal halves
    return max(blocks_in((width + segments - 1) // segments) * BLOCK, MAX_SEGMENT // 2)


@cython.final
cdef class Strip:
    """Draws the columns from `first` to just before `end`, in frames of one size.

    `plane` is the tangent of half the field of view. A strip holds scratch memory, so it serves one thread at a time.
    """

    def __cinit__(self, int width, int height, double plane, int first, int end):
        if not (0 < height <= MAX_FRAME_SIDE and 0 <= first < end <= width <= MAX_FRAME_SIDE):
            raise ValueError("the strip is not inside a frame of a possible size")
        if not 1e-3 < plane < 1e4:
            raise ValueError("the camera plane is out of range")
        cdef ViewState *view = &self.view
        cdef int x, count = end - first
        view.width, view.height, view.first_column, view.column_count = width, height, first, count
        view.focal_length, view.segment_width = width / (2 * plane), strip_alignment(width)
        self.memory = []
        view.bucket_starts = <int32_t *>self.allocate((2 * height + 1) * sizeof(int32_t))
        view.blocks = <WallBlock *>self.allocate(blocks_in(count) * sizeof(WallBlock))
        view.columns, view.label = <Column *>self.allocate_columns(sizeof(Column)), <uint8_t *>self.allocate_columns(1)
        view.surfaces, view.runs = <int32_t *>self.allocate_columns(4), <uint16_t *>self.allocate_columns(2)
        view.camera_x, view.depth = <float *>self.allocate_columns(4), <float *>self.allocate_columns(4)
        view.bearing = <uint32_t *>self.allocate_columns(4)
        view.upper_flats, view.lower_flats = <uint32_t *>self.allocate_columns(4), <uint32_t *>self.allocate_columns(4)
        view.upper, view.lower = <uint32_t *>self.allocate_columns(4), <uint32_t *>self.allocate_columns(4)
        view.sky_line, view.sky_columns = <uint32_t *>self.allocate_columns(4), <uint32_t *>self.allocate_columns(4)
        view.texel_indices = <uint32_t *>self.allocate_columns(4)
        view.upper_subcells = <uint32_t *>self.allocate_columns(4)
        view.lower_subcells = <uint32_t *>self.allocate_columns(4)
        view.light_scales = <uint64_t *>self.allocate_columns(8)
        view.knots = <Knot *>self.allocate_columns(sizeof(Knot))
        view.is_small = width * height <= SMALL_FRAME
        for x in range(count):
            view.camera_x[x] = (first + x + 0.5 - width / 2.0) / view.focal_length
            view.bearing[x] = <uint32_t><int64_t>(atan(view.camera_x[x]) / (2 * M_PI) * 4294967296.0)

    def __dealloc__(self):
        free(self.view.walls.items)
        free(self.view.spans.items)
        free(self.view.sorted_spans.items)
        free(self.view.openings.items)
        free(self.view.panes.items)
        free(self.view.sprites.items)
        free(self.view.branches.items)

    cdef void *allocate(self, size_t size) except NULL:
        """Zeroed memory that starts on a cache line and lives as long as the strip."""
        cdef uint8_t[::1] memory = np.zeros(size + 64, np.uint8)
        self.memory.append(memory)
        return &memory[0] + -<size_t>&memory[0] % 64

    cdef void *allocate_columns(self, size_t size) except NULL:
        """An array with `size` bytes for each column, and spare room, because kernels write whole blocks."""
        return self.allocate((blocks_in(self.view.column_count) + 4) * BLOCK * size)

    def draw(
        self, StateOwner owner not None, AtlasOwner atlas not None, LightmapOwner light not None, int layer,
        moment, const double[:, ::1] poses, out,
    ):
        """Draw one frame into the buffer `out` for each row (x, y, angle) of `poses`.

        If `poses` is None, one frame is drawn from the player's pose. `moment` is the lag, the eye's height and the
        pitch. If it is None, they are the player's, but at each of `poses` the eye is at standing height.
        """
        cdef const State *state = &owner.state
        cdef Py_ssize_t i, count = 1 if poses is None else poses.shape[0]
        cdef Py_ssize_t pixel_size = 1 if layer == LABEL else 4, size = pixel_size * self.view.width * self.view.height
        cdef CameraPose camera = player_camera(state)
        cdef bint is_complete = True, is_standing = moment is None, has_poses = poses is not None
        cdef bint is_colour = layer != DEPTH and layer != LABEL
        cdef Py_buffer target
        if moment is not None:
            camera.lag, camera.z, camera.pitch = moment
        if not 0 <= camera.lag <= 1:
            raise ValueError(f"lag must be from 0 to 1, not {camera.lag}")
        if self.busy:
            raise RuntimeError("a strip serves one thread at a time")
        if has_poses and poses.shape[1] != 3:
            raise ValueError("a pose is three numbers")
        PyObject_GetBuffer(out, &target, PyBUF_WRITABLE)
        try:
            if target.len != count * size:
                raise ValueError("the poses and the output do not fit together")
            if <size_t>target.buf % pixel_size:
                raise ValueError("out must start at an address that is a multiple of 4")
            self.busy = True
            with nogil:
                for i in range(count):
                    if has_poses:
                        camera.x, camera.y, camera.angle = poses[i, 0], poses[i, 1], poses[i, 2]
                    if has_poses and is_standing:
                        camera.z = resting_eye(nearest_area(state, camera.x, camera.y))
                    cast_view(&self.view, state, &atlas.atlas, &light.lightmap, &camera, is_colour, not is_colour)
                    is_complete &= draw_layer(&self.view, layer, <char *>target.buf + i * size)
        finally:
            self.busy = False
            PyBuffer_Release(&target)
        if not is_complete:
            raise MemoryError


cdef bint draw_layer(ViewState *view, int layer, void *frame) noexcept nogil:
    if layer == LABEL:
        return draw_labels(view, <uint8_t *>frame)
    return draw_depth(view, <float *>frame) if layer == DEPTH else draw_colour(view, <uint32_t *>frame)


cdef inline const Area *nearest_area(const State *state, double x, double y) noexcept nogil:
    return current_area(state, <int>clamp(x, 0, state.terrain.width - 1), <int>clamp(y, 0, state.terrain.height - 1))
