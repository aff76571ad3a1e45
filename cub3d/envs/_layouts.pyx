"""The floor plans of the built-in tasks, made without the GIL, and the walls and lamps that vary them.

A snapshot holds only a level's number. So the order in which these functions draw random numbers is part of the
snapshot's format, and must not change.
"""

from libc.math cimport M_PI
from libc.stdlib cimport abs
from libc.string cimport memset

from cub3d.authoring._maze cimport CELLS_FOR_A_LOOP, CELLS_FOR_A_ROOM, carve_maze
from cub3d.authoring._rng cimport next_bits, random_below
from cub3d.draw._blend cimport Pixel

cdef enum:
    CELLS_PER_LAMP = 30
    SMALLEST_RICH_SIZE = 9  # A smaller Maze or KeyDoor has so few layouts that different numbers often share one.


cdef inline int between(Grid *grid, int low, int high) noexcept nogil:
    return low + random_below(&grid.rng, high - low + 1)


cdef inline uint8_t *cell(Grid *grid, int x, int y) noexcept nogil:
    return grid.cells + y * grid.width + x


cdef void fill(Grid *grid, int west, int north, int east, int south, Glyph glyph) noexcept nogil:
    cdef int y
    for y in range(north, south + 1):
        memset(cell(grid, west, y), glyph, east - west + 1)


cdef class Layout:
    """A square room with the player in the middle. Subclasses make the other layouts."""

    def __cinit__(self, int size):
        if not self.min_size <= size <= MAX_SIZE:
            raise ValueError(f"size must be from {self.min_size} to {MAX_SIZE}, not {size}")
        self.size = size

    min_size = 7

    cdef void lay_out(self, Grid *grid) noexcept nogil:
        grid.width = grid.height = self.size
        grid.angle = between(grid, 0, 359) * (M_PI / 180)
        memset(grid.cells, WALL, self.size * self.size)
        fill(grid, 1, 1, self.size - 2, self.size - 2, FLOOR)
        grid.x = grid.y = self.size // 2
        grid.offset_x = grid.offset_y = 0.5
        self.furnish(grid)
        cell(grid, grid.x, grid.y)[0] = SPAWN

    cdef void furnish(self, Grid *grid) noexcept nogil:
        pass


cdef class RoomLayout(Layout):
    min_size = 5

    cdef void furnish(self, Grid *grid) noexcept nogil:
        place_player_and_exit(grid, 1)
        jitter_start(grid)


cdef class MazeLayout(Layout):
    min_size = 5

    cdef void furnish(self, Grid *grid) noexcept nogil:
        cdef int size = self.size, area = size * size
        carve_maze(
            grid.cells, size, size, size, next_bits(&grid.rng), area // CELLS_FOR_A_ROOM, area // CELLS_FOR_A_LOOP
        )
        place_player_and_exit(grid, 2)
        if size < SMALLEST_RICH_SIZE:
            jitter_start(grid)


cdef class KeyDoorLayout(Layout):
    cdef void furnish(self, Grid *grid) noexcept nogil:
        """A wall with a door keeps the player and the key from the exit. It is built north to south, then turned."""
        cdef int size = self.size, wall = between(grid, 3, size - 4), x, y, _
        fill(grid, wall, 1, wall, size - 2, WALL)
        cell(grid, wall, between(grid, 1, size - 2))[0] = RED_DOOR
        x = between(grid, wall + 1, size - 2)
        cell(grid, x, between(grid, 1, size - 2))[0] = EXIT
        grid.x = x = between(grid, 1, wall - 1)
        grid.y = y = between(grid, 1, size - 2)
        while abs(x - grid.x) + abs(y - grid.y) < 2:
            x = between(grid, 1, wall - 1)
            y = between(grid, 1, size - 2)
        cell(grid, x, y)[0] = RED_KEY
        for _ in range(between(grid, 0, 3)):
            turn_clockwise(grid, size - 1)
        if size < SMALLEST_RICH_SIZE:
            jitter_start(grid)


cdef class GatherLayout(Layout):
    min_size = 5

    cdef void furnish(self, Grid *grid) noexcept nogil:
        """Put a health kit wherever one may appear, which is on the cells of one colour of a chessboard."""
        cdef int x, y
        for y in range(1, self.size - 1):
            for x in range(1 + y % 2, self.size - 1, 2):
                cell(grid, x, y)[0] = HEALTH_KIT


cdef void place_player_and_exit(Grid *grid, int spacing) noexcept nogil:
    """Choose two inner cells, of those that are `spacing` apart, with at least half the grid's side between them."""
    cdef int last = (grid.width - 3) // spacing, x, y
    while True:
        grid.x = 1 + spacing * between(grid, 0, last)
        grid.y = 1 + spacing * between(grid, 0, last)
        x = 1 + spacing * between(grid, 0, last)
        y = 1 + spacing * between(grid, 0, last)
        if abs(x - grid.x) + abs(y - grid.y) >= grid.width // 2:
            cell(grid, x, y)[0] = EXIT
            return


cdef void jitter_start(Grid *grid) noexcept nogil:
    """Start up to a quarter of a cell off its centre, so that two numbers that share a layout still differ."""
    cdef uint64_t bits = next_bits(&grid.rng)
    grid.offset_x = 0.25 + (bits >> 32) / 8589934592.0
    grid.offset_y = 0.25 + <uint32_t>bits / 8589934592.0


cdef void turn_clockwise(Grid *grid, int last) noexcept nogil:
    cdef int x, y
    cdef uint8_t *a
    cdef uint8_t *b
    cdef uint8_t *c
    cdef uint8_t *d
    for y in range((last + 1) // 2):
        for x in range(y, last - y):
            a, b = cell(grid, x, y), cell(grid, last - y, x)
            c, d = cell(grid, last - x, last - y), cell(grid, y, last - x)
            b[0], c[0], d[0], a[0] = a[0], b[0], c[0], d[0]
    grid.x, grid.y = last - grid.y, grid.x


cdef void assign_wall_textures(Grid *grid, const uint8_t *glyphs, int count) noexcept nogil:
    cdef int i, main = between(grid, 0, 1)
    for i in range(grid.width * grid.height):
        if grid.cells[i] == WALL:
            grid.cells[i] = glyphs[main if between(grid, 0, 2) else between(grid, 0, count - 1)]


cdef uint32_t place_lamps(Grid *grid, const uint8_t *glyphs) noexcept nogil:
    cdef int area = grid.width * grid.height, left = 1 + area // CELLS_PER_LAMP, place, channel, _
    cdef int brightness = between(grid, 60, 200)
    cdef Pixel ambient
    for _ in range(4 * left):
        place = between(grid, 0, area - 1)
        if left and grid.cells[place] == FLOOR:
            grid.cells[place] = glyphs[between(grid, 0, LAMP_KINDS - 1)]
            left -= 1
    for channel in range(3):
        ambient.channels[channel] = brightness + between(grid, 0, brightness // 4)
    ambient.channels[3] = 255
    return ambient.packed


def add_lamps(uint8_t[:, ::1] cells not None, bytes glyphs not None, uint64_t seed):
    """`place_lamps` for a grid of any scene. Returns the ambient light as three channels."""
    if len(glyphs) != LAMP_KINDS or not 0 < cells.size < 1 << 28:
        raise ValueError("lamps need three glyphs, and a grid of 1 to 2**28 cells")
    cdef Grid grid
    grid.cells, grid.width, grid.height, grid.rng = &cells[0, 0], cells.shape[1], cells.shape[0], seed
    cdef uint32_t ambient = place_lamps(&grid, glyphs)
    return tuple((<const uint8_t *>&ambient)[:3])


def next_random(uint64_t state):
    """One step of the levels' random number generator: 64 random bits, and the state that follows."""
    cdef uint64_t bits = next_bits(&state)
    return bits, state
