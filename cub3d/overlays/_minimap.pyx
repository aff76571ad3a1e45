"""Draw the seen cells around the player, north up. The cost depends on the picture's size, not the map's."""

from libc.math cimport cos, fabs, floor, isfinite, sin
from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._blend cimport scale_pixel, blend_term
from cub3d.sim._state cimport State, StateOwner
from cub3d.sim._terrain cimport (
    DOOR_OPEN, SLIDE_NORTH, Fixture, area_at, cell_index, fixture_from, floor_to_int, glyph_at, tile_at,
)
from cub3d.sim._tiles cimport DOOR, SECRET, SLAB, SOLID, STANDING, STOPS_SHOTS

from cub3d.scene import body

cdef enum:
    FLOOR = 256  # the places of the colours that follow those of the glyphs
    HIGH, LOW, UNSEEN, PLAYER

cdef enum:
    EMBLEM = 5  # pixels a side
    LIT = 200  # what is in view keeps this many 255ths of its colour, and takes the rest from the player's

cdef double STEP = body.STEP + 0.01  # a floor that rises by more than this has its edge drawn

cdef struct Chart:
    const State *state
    uint32_t *pixels
    const uint32_t *colours
    int width, height, cell  # `cell` is the size of a cell in pixels
    double ground  # the height of the player's floor


def draw_chart(
    StateOwner owner not None, uint32_t[:, ::1] out not None, const uint32_t[::1] colours not None,
    const uint32_t[::1] emblems not None, const uint8_t[:, ::1] seen not None, const double[::1] depths not None,
    double x, double y, double angle, double plane, int cell,
):
    """`colours` and `emblems` go by glyph. An emblem has a bit for each pixel, the top left one highest."""
    cdef const State *state = &owner.state
    if not (
        colours.shape[0] == PLAYER + 1 and emblems.shape[0] == FLOOR and depths.shape[0] and out.size
        and seen.shape[0] == state.terrain.height and seen.shape[1] == state.terrain.width
        and 1 <= cell <= 64 and isfinite(x + y + angle + plane) and plane > 0
    ):
        raise ValueError("the minimap's arguments are out of range")
    cdef double ground = area_at(state.terrain, floor_to_int(x), floor_to_int(y)).z
    cdef Chart chart = Chart(state, &out[0, 0], &colours[0], <int>out.shape[1], <int>out.shape[0], cell, ground)
    # The picture's corner falls on a whole pixel of the map, or rounding would leave seams between cells.
    cdef double west = floor(x * cell - chart.width / 2.0 + 0.5), north = floor(y * cell - chart.height / 2.0 + 0.5)
    cdef int first_x = max(floor_to_int(west / cell), 0), first_y = max(floor_to_int(north / cell), 0), column, row
    cdef int last_x = min(floor_to_int((west + chart.width) / cell), state.terrain.width - 1)
    cdef int last_y = min(floor_to_int((north + chart.height) / cell), state.terrain.height - 1)
    fill(&chart, 0, 0, chart.width, chart.height, chart.colours[<int>UNSEEN])
    for row in range(first_y, last_y + 1):
        for column in range(first_x, last_x + 1):
            if seen[row, column]:
                draw_cell(
                    &chart, column, row, <int>(<double>column * cell - west), <int>(<double>row * cell - north),
                    emblems[glyph_at(state.terrain, column, row)],
                )
    draw_view(&chart, cos(angle), sin(angle), plane, depths)


cdef void fill(const Chart *chart, int left, int top, int wide, int tall, uint32_t colour) noexcept:
    cdef int row, column
    for row in range(max(top, 0), min(top + tall, chart.height)):
        for column in range(max(left, 0), min(left + wide, chart.width)):
            chart.pixels[<Py_ssize_t>row * chart.width + column] = colour


cdef inline uint32_t mixed(uint32_t colour, uint32_t other, uint32_t scale) noexcept:
    return scale_pixel(colour, scale) + blend_term(other, scale)


cdef void draw_cell(const Chart *chart, int x, int y, int left, int top, uint32_t emblem) noexcept:
    cdef int flags = tile_at(chart.state.terrain, x, y).flags, slide
    cdef uint32_t colour = chart.colours[glyph_at(chart.state.terrain, x, y)]
    cdef Py_ssize_t number = fixture_from(chart.state.terrain, x, y) if flags & (SLAB | STANDING) else 0
    cdef const Fixture *fixture = chart.state.fixtures + number
    if flags & SOLID or flags & SECRET and not fixture.was_opened:
        fill(chart, left, top, chart.cell, chart.cell, colour)
        return
    draw_floor(chart, x, y, left, top)
    if flags & SLAB and not (emblem and fixture.openness == 0):
        slide = chart.state.terrain.slides[cell_index(chart.state.terrain, x, y)]
        draw_slab(chart, flags, slide, fixture.openness, left, top, colour)
    elif flags & SLAB:  # a locked door bears the shape of its key
        fill(chart, left, top, chart.cell, chart.cell, colour)
        draw_emblem(chart, emblem, left, top, chart.colours[<int>PLAYER])
    elif flags & STANDING and not fixture.is_taken:
        draw_emblem(chart, emblem, left, top, colour)


cdef void draw_floor(const Chart *chart, int x, int y, int left, int top) noexcept:
    """Lighter above the player and darker below, with a line along each edge that is too high to walk up."""
    cdef double z = area_at(chart.state.terrain, x, y).z
    cdef uint32_t toward = chart.colours[<int>HIGH if z > chart.ground else <int>LOW]
    cdef uint32_t colour = mixed(chart.colours[<int>FLOOR], toward, <uint32_t>(255 / (1 + fabs(z - chart.ground))))
    cdef int size = chart.cell, side
    fill(chart, left, top, size, size, colour)
    if not chart.state.terrain.areas:
        return
    for side in range(2):
        if drops_to(chart, z, x + 2 * side - 1, y):
            fill(chart, left + side * (size - 1), top, 1, size, chart.colours[<int>HIGH])
        if drops_to(chart, z, x, y + 2 * side - 1):
            fill(chart, left, top + side * (size - 1), size, 1, chart.colours[<int>HIGH])


cdef inline bint drops_to(const Chart *chart, double z, int x, int y) noexcept:
    """A secret wall counts as a wall, or the edge would give it away."""
    if tile_at(chart.state.terrain, x, y).flags & (SOLID | SECRET):
        return False
    return z - area_at(chart.state.terrain, x, y).z > STEP


cdef void draw_slab(
    const Chart *chart, int flags, int slide, int openness, int left, int top, uint32_t colour
) noexcept:
    """A door is thick, glass is thin, and a grate is dotted."""
    cdef int size = chart.cell, thickness = max(1, size // 3) if flags & DOOR else 1, along
    cdef int length = max(1, size - size * openness * 4 // (5 * DOOR_OPEN)), across = (size - thickness) // 2
    cdef int start = (size - length) * (slide & 1)  # the odd slides go east and south
    for along in range(start, start + length):
        if along & 1 and not flags & (DOOR | STOPS_SHOTS):
            continue
        if slide < SLIDE_NORTH:
            fill(chart, left + along, top + across, 1, thickness, colour)
        else:
            fill(chart, left + across, top + along, thickness, 1, colour)


cdef void draw_emblem(const Chart *chart, uint32_t emblem, int left, int top, uint32_t colour) noexcept:
    """With none, or no room for it, a dot."""
    cdef int zoom = chart.cell // EMBLEM, bit
    cdef int side = EMBLEM * zoom if emblem and zoom else max(1, chart.cell // 2)
    left, top = left + (chart.cell - side) // 2, top + (chart.cell - side) // 2
    if not (emblem and zoom):
        fill(chart, left, top, side, side, colour)
        return
    for bit in range(EMBLEM * EMBLEM):
        if emblem >> (EMBLEM * EMBLEM - 1 - bit) & 1:
            fill(chart, left + bit % EMBLEM * zoom, top + bit // EMBLEM * zoom, zoom, zoom, colour)


cdef void draw_view(const Chart *chart, double dir_x, double dir_y, double plane, const double[::1] depths) noexcept:
    """Light what the player sees now, and mark the player with an arrowhead."""
    cdef uint32_t *pixel = chart.pixels
    cdef uint32_t colour = chart.colours[<int>PLAYER]
    cdef double east, south, ahead, aside
    cdef Py_ssize_t rays = depths.shape[0], ray
    cdef int row, column
    for row in range(chart.height):
        for column in range(chart.width):
            east, south = column + 0.5 - chart.width / 2.0, row + 0.5 - chart.height / 2.0
            ahead, aside = east * dir_x + south * dir_y, south * dir_x - east * dir_y
            if -3 < ahead < 5 - 2.2 * fabs(aside):
                pixel[0] = colour
            elif pixel[0] != chart.colours[<int>UNSEEN] and fabs(aside) < ahead * plane:
                ray = floor_to_int((aside / (ahead * plane) + 1) / 2 * <double>rays)
                if ahead < depths[min(max(ray, 0), rays - 1)] * chart.cell:
                    pixel[0] = mixed(pixel[0], colour, LIT)
            pixel += 1
