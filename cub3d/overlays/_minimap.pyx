"""Draw the cells around the player, north up. The cost depends on the picture's size, not the map's."""

from libc.math cimport cos, fabs, floor, isfinite, sin
from libc.stdint cimport uint32_t

from cub3d.render._blend cimport dim, veil
from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._state cimport State, StateOwner, ray_from
from cub3d.sim._terrain cimport DOOR_OPEN, SLIDE_NORTH, fixture_from, floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport SECRET, SLAB, SOLID, STANDING, STOPS_SIGHT

cdef enum:
    RAYS = 96
    FLOOR = 256  # the places of two colours, after those of the glyphs
    PLAYER = 257
    LIT = 165  # floor in view keeps this many 255ths of its colour, and takes the rest from the player's

cdef struct Chart:
    double x, y, dir_x, dir_y  # the player
    double plane, cell  # `cell` is the size of a cell in pixels


def draw_cells(
    StateOwner owner not None, uint32_t[:, ::1] out not None, const uint32_t[::1] colours not None,
    double x, double y, double angle, double plane, int cell,
):
    """`colours` go by glyph, and those of floor and of the player follow."""
    if colours.shape[0] != PLAYER + 1 or cell < 1 or not (isfinite(x + y + angle + plane) and plane > 0):
        raise ValueError("the minimap's arguments are out of range")
    cdef Chart chart = Chart(x, y, cos(angle), sin(angle), plane, cell)
    draw_tiles(&owner.state, &chart, out, colours)
    draw_sight(&owner.state, &chart, out, colours[<int>PLAYER])


cdef void fill(uint32_t[:, ::1] out, double x, double y, double wide, double tall, uint32_t colour) noexcept:
    """A rectangle of at least one pixel, by its corner."""
    cdef int left = floor_to_int(x + 0.4), top = floor_to_int(y + 0.4), row, column
    cdef int right = left + max(1, floor_to_int(wide + 0.5)), bottom = top + max(1, floor_to_int(tall + 0.5))
    for row in range(max(top, 0), min(bottom, out.shape[0])):
        for column in range(max(left, 0), min(right, out.shape[1])):
            out[row, column] = colour


cdef void draw_tiles(
    const State *state, const Chart *chart, uint32_t[:, ::1] out, const uint32_t[::1] colours
) noexcept:
    cdef double size = chart.cell, left, top, length
    # The picture's corner falls on a whole pixel of the map, or rounding would leave seams between cells.
    cdef double west = floor(chart.x * size - out.shape[1] / 2.0 + 0.5) / size
    cdef double north = floor(chart.y * size - out.shape[0] / 2.0 + 0.5) / size
    cdef int x, y, flags
    cdef uint32_t colour
    cdef Py_ssize_t fixture
    for y in range(floor_to_int(north), floor_to_int(north + out.shape[0] / size) + 1):
        for x in range(floor_to_int(west), floor_to_int(west + out.shape[1] / size) + 1):
            left, top = (x - west) * size, (y - north) * size
            flags, colour = tile_at(state.terrain, x, y).flags, colours[glyph_at(state.terrain, x, y)]
            if not flags & (SLAB | STANDING):
                fill(out, left, top, size, size, colour if flags & SOLID else colours[<int>FLOOR])
                continue
            fixture = fixture_from(state.terrain, x, y)
            if flags & SECRET and not state.fixtures[fixture].was_opened:
                fill(out, left, top, size, size, colour)
                continue
            fill(out, left, top, size, size, colours[<int>FLOOR])
            if flags & SLAB:
                length = size * (1 - 0.8 * state.fixtures[fixture].openness / <double>DOOR_OPEN)
                draw_door(out, state.terrain.slides[fixture], left, top, size, length, colour)
            elif not state.fixtures[fixture].is_taken:
                fill(out, left + size / 4, top + size / 4, size / 2, size / 2, colour)


cdef void draw_door(
    uint32_t[:, ::1] out, int slide, double left, double top, double size, double length, uint32_t colour
) noexcept:
    cdef double start = (size - length) * (slide & 1)  # the odd slides go east and south
    if slide < SLIDE_NORTH:
        fill(out, left + start, top + size / 3, length, size / 3, colour)
    else:
        fill(out, left + size / 3, top + start, size / 3, length, colour)


cdef void draw_sight(const State *state, const Chart *chart, uint32_t[:, ::1] out, uint32_t colour) noexcept:
    """Light the floor that the player sees, and mark the player with an arrowhead."""
    cdef double seen[RAYS]
    cdef double right, east, south, ahead, aside
    cdef Ray ray = ray_from(state, chart.x, chart.y, 0, 0, out.shape[0] / chart.cell)
    cdef Hit hit
    cdef Py_ssize_t i, row, column
    for i in range(RAYS):
        right = chart.plane * (2 * (i + 0.5) / <double>RAYS - 1)
        ray.dx, ray.dy = chart.dir_x - chart.dir_y * right, chart.dir_y + chart.dir_x * right
        trace(&ray, state.player.eye, 0, STOPS_SIGHT, &hit)
        seen[i] = hit.distance * chart.cell
    for row in range(out.shape[0]):
        for column in range(out.shape[1]):
            east, south = column + 0.5 - out.shape[1] / 2.0, row + 0.5 - out.shape[0] / 2.0
            ahead, aside = east * chart.dir_x + south * chart.dir_y, south * chart.dir_x - east * chart.dir_y
            if -3 < ahead < 5 - 2.2 * fabs(aside):
                out[row, column] = colour
            elif fabs(aside) < ahead * chart.plane:
                i = floor_to_int((aside / (ahead * chart.plane) + 1) / 2 * <double>RAYS)
                if ahead < seen[min(max(i, 0), RAYS - 1)]:
                    out[row, column] = dim(out[row, column], LIT) + veil(colour, LIT)
