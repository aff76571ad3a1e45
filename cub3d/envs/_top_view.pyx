"""The `top_view` observation: each cell as a square of one colour, with discs for enemies and the player."""

from libc.string cimport memcpy

from cub3d.envs._things cimport current_glyph
from cub3d.sim._maths cimport Vector, direction
from cub3d.sim._state cimport Actor, is_wall
from cub3d.sim._terrain cimport floor_to_int, tile_at
from cub3d.sim._tiles cimport DOOR

cdef struct MapCanvas:
    uint32_t *pixels
    int width, height
    double scale  # pixels for each cell

cdef uint32_t WHITE = 0xFFFFFFFFU


cdef void draw_from_above(
    const State *state, const uint32_t *colours, uint32_t *pixels, int width, int height
) noexcept nogil:
    cdef double scale = min(<double>width / state.terrain.width, <double>height / state.terrain.height)
    cdef MapCanvas canvas = MapCanvas(pixels, width, height, scale)
    cdef const Actor *enemy
    cdef Py_ssize_t i
    draw_cells(&canvas, state, colours)
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            draw_disc(&canvas, enemy.x, enemy.y, 0.35, colours[enemy.glyph])
        elif enemy.drop:
            draw_disc(&canvas, enemy.x, enemy.y, 0.25, colours[enemy.drop])
    # A smaller disc in front of the player shows the heading.
    cdef Vector ahead = direction(state.player.angle)
    cdef double nose = max(0.35, 1.5 / scale)
    draw_disc(&canvas, state.player.x, state.player.y, 0.3, WHITE)
    draw_disc(&canvas, state.player.x + nose * ahead.x, state.player.y + nose * ahead.y, 0.12, WHITE)


cdef void draw_cells(const MapCanvas *canvas, const State *state, const uint32_t *colours) noexcept nogil:
    cdef uint32_t *line = canvas.pixels
    cdef int row, column, x, y, last_y = -1
    cdef bint is_open_door
    for row in range(canvas.height):
        y = floor_to_int((row + 0.5) / canvas.scale)
        if y == last_y:
            memcpy(line, line - canvas.width, canvas.width * sizeof(uint32_t))
        else:
            for column in range(canvas.width):
                x = floor_to_int((column + 0.5) / canvas.scale)
                is_open_door = tile_at(state.terrain, x, y).flags & DOOR and not is_wall(state, x, y)
                line[column] = colours[c"0" if is_open_door else current_glyph(state, x, y)]
        line, last_y = line + canvas.width, y


cdef void draw_disc(const MapCanvas *canvas, double x, double y, double radius, uint32_t colour) noexcept nogil:
    """The centre and the radius are in cells. The disc covers at least one pixel, however small the cells are."""
    cdef int row, column
    x, y, radius = x * canvas.scale - 0.5, y * canvas.scale - 0.5, max(radius * canvas.scale, 0.71)
    for row in range(max(floor_to_int(y - radius), 0), min(floor_to_int(y + radius) + 1, canvas.height)):
        for column in range(max(floor_to_int(x - radius), 0), min(floor_to_int(x + radius) + 1, canvas.width)):
            if (column - x) * (column - x) + (row - y) * (row - y) <= radius * radius:
                canvas.pixels[<Py_ssize_t>row * canvas.width + column] = colour
