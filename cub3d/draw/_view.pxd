"""The state that the phases of a frame share, and the projection from the world to the frame.

Projection. A point's depth is its distance from the eye along the view direction. At depth d, one cell spans
focal_length / d pixels, so a point at height z appears in the row

    horizon / 2 + (eye's z - z) * focal_length / d

Looking up or down moves the horizon and changes nothing else. A pixel shows what lies at its centre.

Strips. A frame is drawn in strips of whole columns, one strip for each thread. A ViewState describes one strip,
and its columns are counted from the strip's left edge.

Drop and rise. A row's `drop` is the distance from the horizon down to the row's centre, in half pixels. It is
negative above the horizon. A row's `rise` is the absolute value of its drop. The horizon is rounded to a half
pixel, so both are whole numbers.

Mirrored views. If the scene has one area and the eye is half way up it, as in the C program, every wall reaches
as far above the horizon as below it. Such a view is called mirrored. Its rows are drawn in pairs, one above the
horizon and one below, and are counted from the horizon outward. In any other view, rows are counted from the top.
"""

from libc.math cimport ceil, fabs, floor
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memset

from cub3d.draw._atlas cimport Appearance, Atlas, Lamp
from cub3d.draw._lightmap cimport Lightmap, LightmapPoint
from cub3d.sim._maths cimport clamp
from cub3d.sim._state cimport State, awaits_trigger, current_area
from cub3d.sim._tiles cimport Area

cdef enum:
    BLOCK = 16  # the number of columns that are sampled together, with vector instructions
    MAX_BLOCKS = 1024  # in the width of a frame
    MAX_SEGMENT = 512  # the greatest `segment_width`
    MAX_LAMPS = 8  # the number of moving lamps that can light one frame

# What a span shows is called its surface. It is a number made of one of these kinds, the number of an area and, for
# a TOP, the number of an appearance. The functions below make and read surfaces.
cdef enum:
    WALL  # any upright face
    SKY
    FLOOR
    CEILING
    ROOF  # a ceiling seen from above
    TOP  # the top of a wall or a door
    GROUND  # the ground around the map

cdef enum:
    KIND_BITS = 3
    AREA_BITS = 16

# One column of an upright face, ready to be sampled.
cdef struct WallSlice:
    uint32_t base  # the index in the atlas of the first TexelPair in its column of texels
    uint32_t pixel  # the height of one pixel on the face, in units of 2**-30 of a cell
    uint32_t horizon_v  # how far the horizon is below the top of the image, in 2**32nds of a cell
    uint32_t light_scale, fog_add  # each channel of a texel is multiplied by the first, and the second is added
    float depth
    int16_t top, bottom  # the first row in which it shows, and the one after the last
    uint16_t height  # the height in texels of the mip level that is read
    uint8_t label
    uint8_t is_crisp  # whether each of its texels is either opaque or clear, so that no blending is needed

# Rows of one column that show one surface. A span lasts from the row in which it starts to the column's next span.
# Rays find spans by column, and `sort_spans` then puts them in the order in which rows are drawn.
cdef struct Span:
    int32_t shown  # the index of its WallSlice if it is a wall, and otherwise its surface
    uint16_t x  # its column
    uint16_t bucket  # twice the row in which it starts, plus 1 if it is a wall

# The rows of a column that a ray has not filled yet. They shrink as the ray goes on.
cdef struct OpenRows:
    int x  # the column
    int top, bottom  # the first of the rows, and the one after the last
    double depth  # the depth of the last thing that the ray hit
    double scale  # the number of pixels that a cell spans at that depth

# The open rows of a column as they were from some depth on, until its next opening. Sprites are clipped to these.
cdef struct Opening:
    float depth
    float floor, ceiling  # the heights of the level surfaces there, which may be infinite
    int16_t top, bottom  # as in OpenRows

# One column of a see-through slab. The panes of a column form a linked list, from far to near.
cdef struct Pane:
    int32_t nearer  # the index of the next plus 1, or 0 if this is the nearest
    int32_t rank  # its place among them, with 1 for the nearest
    int32_t wall  # the index of its WallSlice
    float depth

# What the rays of one column left for sprites and panes. A column has a main ray, and may have branches that pass
# over walls (see `_roofs.pxd`).
cdef struct Column:
    # The openings of its main ray run from near to far. They lie `opening_stride` apart, because columns that hit
    # the same faces add theirs together.
    int32_t first_opening, opening_count, opening_stride
    # Those of each branch lie next to each other, also from near to far, and end with one that has no rows.
    int32_t first_branch_opening, end_opening
    int32_t branch  # the index plus 1 of the last of its branches that have yet to be cast, or 0
    int32_t farthest_pane  # the index of that pane plus 1, or 0 if the column has none
    int32_t branch_bottom  # no branch shows anything in this row or below it
    float branch_depth  # no branch shows a sprite that is deeper than this
    float branch_overlap  # no opening of a branch is nearer than an earlier one by more than this

# A wall for each of BLOCK neighbouring columns, with an element for each column.
# Its size is an odd number of cache lines, which keeps neighbouring blocks out of the same cache sets.
cdef struct WallBlock:
    uint32_t[BLOCK] base  # where the column's texels begin in the atlas
    uint32_t[BLOCK] step  # how far down the texture one unit of drop goes, in fixed point
    uint32_t[BLOCK] bias  # how far down the texture the horizon is, in the same fixed point
    # This one is for `_mirrored_walls`.
    uint32_t[BLOCK] cover  # the wall shows in the rows whose rise is less than this
    # These five are for `_patches`.
    uint16_t[BLOCK] height  # the texture's height in texels
    uint16_t[BLOCK] max_band  # the most rows in which the column is sure to cross only one edge between texels
    float[BLOCK] rows_per_texel
    int16_t[BLOCK] top, bottom  # the rows that have yet to be drawn
    # These are as in WallSlice, with `fog_add` widened to 16 bits a channel.
    uint32_t[BLOCK] light_scale
    uint64_t[BLOCK] fog_add
    uint8_t[64] padding  # up to 11 lines of 64 bytes

# A sample of a flat at which its light is looked up (see `_flat_shading.pxd`).
cdef struct Knot:
    LightmapPoint point
    uint64_t light  # as a wide pixel
    Py_ssize_t sample  # its place among the samples of its run

# An array that grows as a frame needs, and keeps its memory for the next frame.
cdef struct DynamicArray:
    void *items
    Py_ssize_t count, capacity

# A light that is not baked, such as that of a projectile or of a muzzle flash.
cdef struct MovingLamp:
    const Lamp *lamp
    double x, y
    float strength  # the factor on its colour

cdef struct ViewState:
    # These are fixed for a strip.
    int width, height  # the size of the whole frame
    bint is_small  # whether the frame has so few pixels that the cost of each row matters more than theirs
    int first_column, column_count  # the strip's place in the frame
    # Strips start at multiples of this, and no light is interpolated across one. That is why the picture does not
    # depend on the number of threads.
    int segment_width
    double focal_length  # the number of pixels that a cell spans at a depth of 1

    # These are set at the start of each frame.
    const State *state
    const Atlas *atlas
    const Lightmap *lightmap
    const Area *areas  # the state's areas, by number; read their floors' heights with `floor_height`
    double x, y, z, angle  # the eye's position and heading
    double dir_x, dir_y  # the view direction, of length 1
    double plane_x, plane_y  # the direction of the camera plane, which points to the right and is of length 1
    int area  # the number of the area that the eye is in
    int horizon  # in half pixels from the top of the frame
    bint is_mirrored
    bint for_colour  # whether colour will be drawn; if not, a mirrored view need not find texels and light
    int first_drop, row_count  # the drop of row 0, and the number of rows or, in a mirrored view, of pairs of rows
    double lag  # moving things are drawn as they stood this fraction of a tick ago
    size_t animation_frame  # the number of frames that animated images have shown so far
    double highest  # in a scene with a sky, neither the map nor any sprite reaches higher than this
    bint only_colour  # whether nothing else will be drawn, so that rays can end where fog or glass hides all
    double reach  # the depth at which rays may end
    bint boss_lives  # which seals every exit
    MovingLamp lamps[MAX_LAMPS]
    int lamp_count

    # These hold what the rays found.
    double west, east, north, south  # a box around the eye and every place that a ray reached
    DynamicArray walls, spans, openings, panes, sprites  # of WallSlice, Span, Opening, Pane and Sprite
    DynamicArray sorted_spans  # the spans in the order of their buckets
    DynamicArray branches  # the Branches of the columns that are being filled
    bint has_branch_openings  # whether any column has
    bint out_of_memory  # whether one of those arrays could not grow, which spoils the frame
    int32_t *bucket_starts  # for each bucket, the index of its first sorted span; one more entry ends the last

    # These have an element for each column, with room to fill the last block and four more blocks.
    float *camera_x  # how far the column's ray goes to the right for each cell of depth
    uint32_t *bearing  # the angle from the view direction to that ray, in units of 2**-32 of a turn
    float *depth  # the depth of the last face that the column's main ray hit
    uint8_t *label  # the label of that face, in a mirrored view only
    int32_t *surfaces  # the surface that it shows in the current row
    uint16_t *runs  # the columns at which that surface changes
    Column *columns
    WallBlock *blocks  # one for each BLOCK columns
    # These hold the samples of one run of a flat, of which there are never more than columns.
    uint32_t *texel_indices
    uint32_t *upper_subcells
    uint32_t *lower_subcells
    uint64_t *light_scales
    Knot *knots
    # These are six lines of scratch memory, named for what they hold while rows of colour are drawn. Depth,
    # shadows, sprites and panes are drawn before or after that, and borrow them as any type of four bytes.
    uint32_t *upper  # the walls of a row above the horizon
    uint32_t *lower  # the walls of a row below it
    uint32_t *sky_line  # a row of the sky
    uint32_t *sky_columns  # the sky's texel for each column
    uint32_t *upper_flats  # the ceiling of a row above the horizon
    uint32_t *lower_flats  # the floor of a row below it

# The three things that can be drawn for a pixel. A kernel that takes this type is compiled once for each.
ctypedef fused PixelValue:
    uint32_t  # colour
    float  # depth
    uint8_t  # label


cdef inline int blocks_in(int columns) noexcept nogil:
    return (columns + BLOCK - 1) // BLOCK


# Surfaces


cdef inline int make_surface(int kind, int area, int appearance) noexcept nogil:
    return (appearance << AREA_BITS | area) << KIND_BITS | kind


cdef inline int floor_surface(const ViewState *view, int area) noexcept nogil:
    """Areas whose floors are alike share a surface, so that a row draws them as one run."""
    return make_surface(FLOOR, view.areas[area].same_floor, 0)


cdef inline int ceiling_surface(const ViewState *view, int area) noexcept nogil:
    """The surface above an area, which may be the sky. Areas whose ceilings are alike share one."""
    return SKY if view.areas[area].under_sky else make_surface(CEILING, view.areas[area].roof, 0)


cdef inline int kind_of(int surface) noexcept nogil:
    return surface & (1 << KIND_BITS) - 1


cdef inline const Area *area_of(const ViewState *view, int surface) noexcept nogil:
    """The area of a level surface. A TOP is as high as its area's `top`, and the ground has area 0's floor image."""
    return &view.areas[surface >> KIND_BITS & (1 << AREA_BITS) - 1]


cdef inline const Appearance *appearance_of_top(const ViewState *view, int surface) noexcept nogil:
    return &view.atlas.appearances[surface >> KIND_BITS + AREA_BITS]


cdef inline bint is_exterior(int surface) noexcept nogil:
    """Whether a level surface is the ground, a roof or the top of a wall. No lamp lights these."""
    return kind_of(surface) >= ROOF


cdef inline bint is_ceiling(int surface) noexcept nogil:
    """Whether a level surface is a ceiling, seen from below or from above."""
    return kind_of(surface) == CEILING or kind_of(surface) == ROOF


cdef inline double floor_height(const ViewState *view, const Area *area) noexcept nogil:
    """The height at which an area's floor is drawn. That of a lift lies between those of the last two ticks."""
    return interpolate(view, area.z, area.last_z)


cdef inline double floor_at(const ViewState *view, int x, int y) noexcept nogil:
    """The same for a cell."""
    return floor_height(view, current_area(view.state, x, y))


cdef inline double height_from_eye(const ViewState *view, int surface) noexcept nogil:
    """How far a level surface is below or above the eye. The result is never quite 0."""
    cdef const Area *area = area_of(view, surface)
    cdef double z = floor_height(view, area) if kind_of(surface) == FLOOR else area.top
    return max(fabs(view.z - (view.state.terrain.ground if surface == GROUND else z)), 1e-4)


cdef inline uint32_t cell_fraction(double cells) noexcept nogil:
    """The fractional part of a position or a step, in 2**32nds of a cell."""
    return <uint32_t><int64_t>((cells - floor(cells)) * 4294967296.0)


cdef inline bint is_sealed(const ViewState *view, uint8_t glyph) noexcept nogil:
    """Whether a glyph is that of an exit that cannot be taken yet."""
    return view.atlas.appearances[glyph].can_be_sealed and (view.boss_lives or awaits_trigger(view.state, glyph))


# Projection


cdef inline double ray_dir_x(const ViewState *view, double camera_x) noexcept nogil:
    """With `ray_dir_y`, the direction of a column's ray. One length of it is one cell of depth."""
    return view.dir_x + view.plane_x * camera_x


cdef inline double ray_dir_y(const ViewState *view, double camera_x) noexcept nogil:
    return view.dir_y + view.plane_y * camera_x


cdef inline double scale_at(const ViewState *view, double depth) noexcept nogil:
    """The number of pixels that a cell spans at a depth."""
    return view.focal_length / (depth if depth > 1e-5 else 1e-5)


cdef inline double row_of(const ViewState *view, double z, double scale) noexcept nogil:
    """The row, with its fraction, in which a height appears at the depth where a cell spans `scale` pixels."""
    return view.horizon / 2.0 + (view.z - z) * scale


cdef inline double rows_above_horizon(const ViewState *view, int row) noexcept nogil:
    """How many pixels a row's centre is above the horizon. Divided by the focal length, this is its ray's slope."""
    return view.horizon / 2.0 - row - 0.5


cdef inline int first_pixel(double edge, int low, int high) noexcept nogil:
    """The first pixel whose centre is at or past an edge, clamped to the range from `low` to `high`."""
    cdef int pixel = <int>ceil(clamp(edge - 0.5, -1e9, 1e9))
    return min(max(pixel, low), high)  # Clamping integers needs no branch.


cdef inline double interpolate(const ViewState *view, double now, double last) noexcept nogil:
    """The coordinate at which a moving thing is drawn, between those that it had in the last two ticks."""
    return now + (last - now) * view.lag


# The arrays of what the rays found


cdef inline bint reserve(ViewState *view, DynamicArray *array, Py_ssize_t more, size_t size) noexcept nogil:
    """Make room for `more` items of `size` bytes. If memory runs out, note that in the view and return False."""
    if array.count + more <= array.capacity:
        return True
    cdef Py_ssize_t capacity = 2 * (array.count + more)
    cdef void *larger = realloc(array.items, capacity * size) if capacity < 1 << 30 else NULL
    if larger:
        array.items, array.capacity = larger, capacity
    else:
        view.out_of_memory = True
    return larger != NULL


cdef inline void sort_spans(ViewState *view) noexcept nogil:
    """Fill `sorted_spans` and `bucket_starts`. This is a counting sort."""
    cdef int32_t *starts = view.bucket_starts
    cdef Py_ssize_t i, count = view.spans.count, bucket_count = 2 * view.row_count
    cdef int32_t total = 0
    memset(starts, 0, (bucket_count + 1) * sizeof(int32_t))
    if not reserve(view, &view.sorted_spans, count, sizeof(Span)):
        return
    cdef const Span *spans = <const Span *>view.spans.items
    cdef Span *sorted_spans = <Span *>view.sorted_spans.items
    cdef Span span
    for i in range(count):
        starts[spans[i].bucket] += 1
    for i in range(bucket_count + 1):
        total += starts[i]
        starts[i] = total
    for i in range(count):  # Each bucket is filled from its end, which leaves its entry at its start.
        span = spans[i]
        starts[span.bucket] -= 1
        sorted_spans[starts[span.bucket]] = span


cdef inline const WallSlice *wall_at(const ViewState *view, Py_ssize_t index) noexcept nogil:
    return <const WallSlice *>view.walls.items + index


cdef inline const Opening *opening_at(const ViewState *view, Py_ssize_t index) noexcept nogil:
    return <const Opening *>view.openings.items + index


cdef inline const Opening *main_opening(const ViewState *view, const Column *column, Py_ssize_t number) noexcept nogil:
    """One of the openings of a column's main ray. The nearest is number 0."""
    return opening_at(view, column.first_opening + number * column.opening_stride)


cdef inline Py_ssize_t first_branch_opening_near(const ViewState *view, Py_ssize_t x, double depth) noexcept nogil:
    """The index at which to start looking for those openings of a column's branches that last until a depth.

    They are nearly in order, so this is a binary search. `is_past_branch_openings` says where to stop.
    Both allow one more cell, for rounding.
    """
    cdef const Column *column = &view.columns[x]
    cdef Py_ssize_t low = column.first_branch_opening, high = column.end_opening, middle
    while high - low > 1:
        middle = (low + high) >> 1
        if opening_at(view, middle).depth + column.branch_overlap + 1 < depth:
            low = middle
        else:
            high = middle
    return low


cdef inline bint is_past_branch_openings(
    const ViewState *view, Py_ssize_t x, Py_ssize_t i, double depth
) noexcept nogil:
    """Whether no opening of a column's branches, from the index `i` on, begins before a depth."""
    cdef const Column *column = &view.columns[x]
    return i >= column.end_opening - 1 or opening_at(view, i).depth - column.branch_overlap - 1 > depth


cdef inline void extend_box(ViewState *view, double x, double y) noexcept nogil:
    """Note that a ray reached a place, so that sprites are looked for there."""
    view.west, view.east = min(view.west, x), max(view.east, x)
    view.north, view.south = min(view.north, y), max(view.south, y)
