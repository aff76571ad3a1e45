"""What the phases of a frame share.

A frame is drawn in strips of whole columns, one to a thread. A row's `drop` is twice the distance in pixels
from the horizon down to its centre, and its `rise` is the size of that. The horizon lies on a half pixel, so
both are whole numbers.

A view is folded where the eye is half way up the scene's only area. Then each row above the horizon mirrors
one below it, the two are drawn together, and the rows are counted from the horizon outward. Otherwise they are
counted from the top.
"""

from libc.math cimport ceil, fabs
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport realloc

from cub3d.draw._atlas cimport Atlas, Lamp
from cub3d.draw._lightmap cimport Lightmap
from cub3d.sim._maths cimport clamp
from cub3d.sim._state cimport State
from cub3d.sim._tiles cimport Area

cdef enum:
    BLOCK = 16  # columns that are sampled together
    MAX_BLOCKS = 1024
    MAX_SEGMENT = 512
    MAX_LAMPS = 8

# What a span shows is a wall, the sky, or the floor or ceiling of an area.
cdef enum:
    WALL, SKY, FIRST_FLAT
    GROUND = FIRST_FLAT + 2 * 256
    FIRST_TOP = GROUND + 1
    ROOF = 32  # stands in for a glyph in `top_surface`

# One column of an upright face.
cdef struct WallSlice:
    uint32_t base  # the first of its pairs in the atlas; they are BAND apart, from the middle outward
    uint32_t pixel  # the size of a pixel on it, in 2**30ths of a cell
    uint32_t light_scale, fog_add
    float depth
    uint16_t height  # in texels
    uint8_t label
    uint8_t is_crisp  # whether each texel is solid or clear

# Part of a column, from some row down to the column's next span.
cdef struct Span:
    int32_t next  # that starts in the same row, or -1
    int32_t wall
    uint16_t x, surface

# The rows of a column that nothing has filled yet.
cdef struct Window:
    int x, top, bottom

# What a column still shows beyond an edge between areas.
cdef struct Opening:
    float depth
    int16_t top, bottom
    uint16_t area, roof  # the areas of the floor and of the ceiling there; either may be BOUNDLESS where none shows

# A column's panes lie in a row, near to far.
cdef struct Pane:
    int32_t rank  # 1 for the nearest
    int32_t wall
    int16_t top, bottom

cdef struct Column:
    int32_t opening_count, end_opening
    int32_t farthest_pane  # counted from 1, so that 0 is none

# The walls that BLOCK columns show in the current row. An odd number of cache lines keeps blocks off the same sets.
cdef struct WallBlock:
    uint32_t[BLOCK] base, step, bias, cover, height, middle
    float[BLOCK] rows_per_texel, switch_row  # see `_walls`
    uint32_t[BLOCK] old_texel, new_texel, light_scale
    uint64_t[BLOCK] fog_add

# An array that grows as a frame needs, and keeps its room for the next.
cdef struct Pool:
    void *items
    Py_ssize_t count, room

cdef struct MovingLamp:
    const Lamp *lamp
    double x, y
    float strength

cdef struct ViewState:
    int width, height  # of the frame
    bint is_small  # whether the frame is
    int first_column, column_count  # the strip's columns
    int segment_width  # strips start at multiples of this, and no sum is carried across one, so any split is the same
    double focal_length  # pixels that a cell spans at a distance of one

    const State *state
    const Atlas *atlas
    const Lightmap *lightmap
    const Area *areas  # of the state's tile_table
    double x, y, z, angle, dir_x, dir_y  # of the eye
    int area  # of its cell
    int horizon  # in half pixels from the top
    bint is_mirrored
    bint for_colour  # or else depth or labels, for which a folded view needs no texels or light of walls
    int first_drop, row_count
    double lag  # moving things are drawn as they stood this part of a tick ago
    size_t animation_frame  # the frame that animations have reached
    MovingLamp lamps[MAX_LAMPS]
    int lamp_count

    # What the rays found.
    double west, east, north, south  # around the eye and every wall that it sees
    Pool walls, spans, openings, panes, sprites
    bint ran_out  # of memory
    int32_t *row_spans  # the first that starts in each row, or -1

    # By column of the strip, with room to fill the last block and two more.
    float *camera_x  # how far the ray goes to the right for each cell ahead
    uint32_t *bearing  # from the view axis, in 2**32nds of a turn
    float *depth  # of the last face that the ray met
    uint8_t *label  # of that face, in a folded view
    uint16_t *surfaces  # this and the next are for `_rows`
    uint16_t *runs
    Column *columns
    WallBlock *blocks
    WallBlock *pane_blocks
    # Six lines of scratch memory, named for what they hold while rows of colour are drawn. The depth layer,
    # shadows, sprites and panes come before or after that, and each borrows them as any four-byte type.
    uint32_t *upper
    uint32_t *lower
    uint32_t *sky_line
    uint32_t *sky_columns
    uint32_t *upper_flats
    uint32_t *lower_flats

    # Short rows written backward defeat the processor's write streaming. So a small frame's top half
    # gathers here and is copied out in one go. NULL unless the strip is such a frame, in whole blocks.
    uint32_t *top_half

# The three things that a pixel can be asked for.
ctypedef fused PixelValue:
    uint32_t  # colour
    float  # depth
    uint8_t  # label


cdef inline int blocks_in(int columns) noexcept nogil:
    return (columns + BLOCK - 1) // BLOCK


cdef inline int floor_surface(const ViewState *view, int area) noexcept nogil:
    return FIRST_FLAT + 2 * view.atlas.flats[area].same_floor


cdef inline int ceiling_surface(const ViewState *view, int area) noexcept nogil:
    return FIRST_FLAT + 2 * view.areas[area].roof + 1 if view.atlas.flats[area].ceiling else SKY


cdef inline int area_of(int surface) noexcept nogil:
    if surface >= GROUND:
        return 0 if surface == GROUND else (surface - FIRST_TOP) % 256
    return (surface - FIRST_FLAT) >> 1


cdef inline bint is_exterior(int surface) noexcept nogil:
    """Whether a level surface is the ground, a roof or the top of a wall. No lamp lights these."""
    return surface >= GROUND


cdef inline int top_glyph(int surface) noexcept nogil:
    """The glyph of the wall or the door whose top this surface is, or 0 for any other surface."""
    return ROOF + (surface - FIRST_TOP) // 256 if surface >= FIRST_TOP + 256 else 0


cdef inline bint is_ceiling(int surface) noexcept nogil:
    return (surface - FIRST_FLAT) & 1 if surface < GROUND else FIRST_TOP <= surface < FIRST_TOP + 256


cdef inline double height_from_eye(const ViewState *view, int surface) noexcept nogil:
    """How far a floor or a ceiling is below or above the eye."""
    cdef const Area *area = &view.areas[area_of(surface)]
    return max(fabs(view.z - (area.top if is_ceiling(surface) else area.z)), 1e-4)


cdef inline double ray_x(const ViewState *view, double across) noexcept nogil:
    """With `ray_y`, how far a column's ray goes for each cell ahead."""
    return view.dir_x - view.dir_y * across


cdef inline double ray_y(const ViewState *view, double across) noexcept nogil:
    return view.dir_y + view.dir_x * across


cdef inline double interpolate(const ViewState *view, double now, double last) noexcept nogil:
    """Where a moving thing is drawn, between its places in the last two ticks."""
    return now + (last - now) * view.lag


cdef inline int first_pixel(double edge, int low, int high) noexcept nogil:
    """The first pixel from `low` to `high` whose centre is past an edge."""
    cdef int pixel = <int>ceil(clamp(edge - 0.5, -1e9, 1e9))
    return min(max(pixel, low), high)  # as integers, which take no branch


cdef inline double row_of(const ViewState *view, double z, double scale) noexcept nogil:
    """Where a height falls in the frame, at the distance where a cell spans `scale` pixels."""
    return view.horizon / 2.0 + (view.z - z) * scale


cdef inline bint reserve(ViewState *view, Pool *pool, Py_ssize_t more, size_t size) noexcept nogil:
    """Make room for more items, or note that memory ran out."""
    if pool.count + more <= pool.room:
        return True
    cdef Py_ssize_t room = 2 * (pool.count + more)
    cdef void *larger = realloc(pool.items, room * size) if room < 1 << 30 else NULL
    if larger:
        pool.items, pool.room = larger, room
    else:
        view.ran_out = True
    return larger != NULL


cdef inline const WallSlice *wall_at(const ViewState *view, Py_ssize_t number) noexcept nogil:
    return <const WallSlice *>view.walls.items + number


cdef inline void add_opening(ViewState *view, const Window *window, double depth, int area, int roof) noexcept nogil:
    if reserve(view, &view.openings, 1, sizeof(Opening)):
        (<Opening *>view.openings.items)[view.openings.count] = Opening(depth, window.top, window.bottom, area, roof)
        view.openings.count += 1
        view.columns[window.x].end_opening = view.openings.count
        view.columns[window.x].opening_count += 1


cdef inline Opening opening_at(const ViewState *view, Py_ssize_t x, double depth) noexcept nogil:
    """The last that a column's ray passed before this depth."""
    cdef const Opening *openings = <const Opening *>view.openings.items
    cdef Py_ssize_t high = view.columns[x].end_opening, low = high - view.columns[x].opening_count, middle
    if not (low < high and openings[low].depth < depth):
        return Opening(0, 0, view.height, view.area, view.area)
    while high - low > 1:
        middle = (low + high) >> 1
        if openings[middle].depth < depth:
            low = middle
        else:
            high = middle
    return openings[low]
