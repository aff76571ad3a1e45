"""The floor plan of each task, and its walls and lamps."""

from libc.math cimport M_PI
from libc.stdlib cimport abs
from libc.string cimport memset

from cub3d.draw._blend cimport Pixel
from cub3d.authoring._rng cimport next_bits, random_below
from cub3d.authoring._maze cimport CELLS_FOR_A_LOOP, CELLS_FOR_A_ROOM, carve_maze

cdef enum:
    MEMORY_WIDTH = 7
    CELLS_FOR_A_LAMP = 30


cdef inline int between(Level *level, int low, int high) noexcept nogil:
    return low + random_below(&level.rng, high - low + 1)


cdef inline uint8_t *cell(Level *level, int x, int y) noexcept nogil:
    return level.cells + y * level.width + x


cdef void fill(Level *level, int west, int north, int east, int south, Glyph glyph) noexcept nogil:
    cdef int y
    for y in range(north, south + 1):
        memset(cell(level, west, y), glyph, east - west + 1)


cdef void lay_out(Level *level, Goal goal, int size) noexcept nogil:
    level.width, level.height = MEMORY_WIDTH if goal == MEMORY else size, size
    level.angle = between(level, 0, 359) * (M_PI / 180)
    memset(level.cells, WALL, level.width * level.height)
    if goal == MAZE:
        lay_maze(level, size)
    elif goal == MEMORY:
        lay_memory(level, size)
    else:
        fill(level, 1, 1, size - 2, size - 2, FLOOR)
        level.x = level.y = size // 2
    if goal == ROOM:
        part_player_and_exit(level, size, 1)
    elif goal == KEY_DOOR:
        lay_key_and_door(level, size)
    elif goal == GATHER:
        lay_kits(level, size)
    cell(level, level.x, level.y)[0] = SPAWN


cdef void part_player_and_exit(Level *level, int size, int pitch) noexcept nogil:
    """Both take inner cells that are `pitch` apart, at least half the level's side from each other."""
    cdef int last = (size - 3) // pitch, x, y
    while True:
        level.x = 1 + pitch * between(level, 0, last)
        level.y = 1 + pitch * between(level, 0, last)
        x = 1 + pitch * between(level, 0, last)
        y = 1 + pitch * between(level, 0, last)
        if abs(x - level.x) + abs(y - level.y) >= size // 2:
            cell(level, x, y)[0] = EXIT
            return


cdef void lay_maze(Level *level, int size) noexcept nogil:
    cdef int area = size * size
    carve_maze(
        level.cells, size, size, size, next_bits(&level.rng), area // CELLS_FOR_A_ROOM, area // CELLS_FOR_A_LOOP
    )
    part_player_and_exit(level, size, 2)


cdef void lay_key_and_door(Level *level, int size) noexcept nogil:
    """A wall parts the player and the key from the exit. It is laid north to south, and then turned."""
    cdef int wall = between(level, 3, size - 4), x, y, _
    fill(level, wall, 1, wall, size - 2, WALL)
    cell(level, wall, between(level, 1, size - 2))[0] = RED_DOOR
    x = between(level, wall + 1, size - 2)
    cell(level, x, between(level, 1, size - 2))[0] = EXIT
    level.x = x = between(level, 1, wall - 1)
    level.y = y = between(level, 1, size - 2)
    while abs(x - level.x) + abs(y - level.y) < 2:
        x = between(level, 1, wall - 1)
        y = between(level, 1, size - 2)
    cell(level, x, y)[0] = RED_KEY
    for _ in range(between(level, 0, 3)):
        turn_clockwise(level, size - 1)


cdef void turn_clockwise(Level *level, int last) noexcept nogil:
    cdef int x, y
    cdef uint8_t *a
    cdef uint8_t *b
    cdef uint8_t *c
    cdef uint8_t *d
    for y in range((last + 1) // 2):
        for x in range(y, last - y):
            a, b = cell(level, x, y), cell(level, last - y, x)
            c, d = cell(level, last - x, last - y), cell(level, y, last - x)
            b[0], c[0], d[0], a[0] = a[0], b[0], c[0], d[0]
    level.x, level.y = last - level.y, level.x


cdef void lay_memory(Level *level, int size) noexcept nogil:
    """A corridor leads north, over a key, to a hall with a red and a blue alcove. EXIT is the red one's."""
    cdef bint red_is_west = between(level, 0, 1)
    level.x, level.y = 3, between(level, (size + 7) // 2, size - 2)
    level.angle = (270 + between(level, -15, 15)) * (M_PI / 180)
    fill(level, 3, 5, 3, level.y, FLOOR)
    fill(level, 1, 2, 5, 4, FLOOR)
    fill(level, 0, 0, 2, 1, RED_WALL if red_is_west else BLUE_WALL)
    fill(level, 4, 0, 6, 1, BLUE_WALL if red_is_west else RED_WALL)
    cell(level, 1 if red_is_west else 5, 1)[0] = EXIT
    cell(level, 5 if red_is_west else 1, 1)[0] = BLUE_EXIT
    cell(level, 3, level.y - 2)[0] = RED_KEY if between(level, 0, 1) else BLUE_KEY


cdef void lay_kits(Level *level, int size) noexcept nogil:
    """Every place at which a kit may appear: the cells of one colour of a chessboard."""
    cdef int x, y
    for y in range(1, size - 1):
        for x in range(1 + y % 2, size - 1, 2):
            cell(level, x, y)[0] = KIT


cdef void assign_wall_textures(Level *level, const uint8_t *family, int count) noexcept nogil:
    cdef int i, main = between(level, 0, 1)
    for i in range(level.width * level.height):
        if level.cells[i] == WALL:
            level.cells[i] = family[main if between(level, 0, 2) else between(level, 0, count - 1)]


cdef uint32_t place_lamps(Level *level) noexcept nogil:
    cdef int area = level.width * level.height, left = 1 + area // CELLS_FOR_A_LAMP, place, channel, _
    cdef int brightness = between(level, 60, 200)
    cdef Pixel ambient
    for _ in range(4 * left):
        place = between(level, 0, area - 1)
        if left and level.cells[place] == FLOOR:
            level.cells[place] = between(level, WARM_LAMP, WHITE_LAMP)
            left -= 1
    for channel in range(3):
        ambient.channels[channel] = brightness + between(level, 0, brightness // 4)
    ambient.channels[3] = 255
    return ambient.packed
