"""Carve a maze by a depth-first walk over the junctions, which are the cells with an odd x and an odd y.

While the walk lasts, each junction on its trail holds the direction back, so the walk needs no stack.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from cub3d.authoring._rng cimport random_below

cdef enum:
    # A value below START is the direction back: west, east, north or south.
    START = 4
    UNVISITED = 5
    FLOOR = 48
    WALL = 49
    MAX_ROOM = 4  # junctions along the side of a room

ctypedef struct Maze:
    uint8_t *first  # the junction at 1, 1
    Py_ssize_t stride
    int columns, rows  # of junctions
    uint64_t rng


cdef inline uint8_t *junction(Maze *maze, int column, int row) noexcept nogil:
    return maze.first + 2 * (row * maze.stride + column)


cdef void clear_room(Maze *maze) noexcept nogil:
    cdef int columns = 2 + random_below(&maze.rng, MAX_ROOM - 1), rows = 2 + random_below(&maze.rng, MAX_ROOM - 1), y
    columns, rows = min(columns, (maze.columns + 1) // 2), min(rows, (maze.rows + 1) // 2)
    cdef int left = random_below(&maze.rng, maze.columns - columns + 1)
    cdef int top = random_below(&maze.rng, maze.rows - rows + 1)
    for y in range(2 * rows - 1):
        memset(junction(maze, left, top) + y * maze.stride, FLOOR, 2 * columns - 1)


cdef void walk(Maze *maze) noexcept nogil:
    """Visit every junction. Inside a room the walk prefers the room's own, so the room gets few entrances."""
    cdef Py_ssize_t[4] steps = [-1, 1, -maze.stride, maze.stride]
    cdef int column = random_below(&maze.rng, maze.columns), row = random_below(&maze.rng, maze.rows)
    cdef uint8_t *here = junction(maze, column, row)
    cdef int[4] choices, open_choices
    cdef bint[4] inside
    cdef int direction, count, open_count
    here[0] = START
    while True:
        inside[:] = [column > 0, column < maze.columns - 1, row > 0, row < maze.rows - 1]
        count = open_count = 0
        for direction in range(4):
            if inside[direction] and here[2 * steps[direction]] == UNVISITED:
                choices[count] = open_choices[open_count] = direction
                count += 1
                open_count += here[steps[direction]] == FLOOR
        if count:
            if open_count:
                direction = open_choices[random_below(&maze.rng, open_count)]
            else:
                direction = choices[random_below(&maze.rng, count)]
            here[steps[direction]], here[2 * steps[direction]] = FLOOR, direction ^ 1
        else:
            direction = here[0]
            here[0] = FLOOR
            if direction == START:
                return
        here += 2 * steps[direction]
        column += (direction == 1) - (direction == 0)
        row += (direction == 3) - (direction == 2)


cdef void open_loop(Maze *maze) noexcept nogil:
    """Remove one of the four walls around a random post, which is a cell with an even x and an even y."""
    cdef Py_ssize_t[4] steps = [-1, 1, -maze.stride, maze.stride]
    cdef int column = random_below(&maze.rng, maze.columns - 1), row = random_below(&maze.rng, maze.rows - 1)
    cdef int first = random_below(&maze.rng, 4), turn
    cdef uint8_t *post = junction(maze, column, row) + maze.stride + 1
    for turn in range(first, first + 4):
        if post[steps[turn & 3]] == WALL:
            post[steps[turn & 3]] = FLOOR
            return


cdef void carve_maze(
    uint8_t *cells, int width, int height, Py_ssize_t stride, uint64_t seed, int rooms, int loops
) noexcept nogil:
    cdef Maze maze = Maze(cells + stride + 1, stride, (width - 1) // 2, (height - 1) // 2, seed)
    cdef int column, row
    for row in range(height):
        memset(cells + row * stride, WALL, width)
    for _ in range(rooms):
        clear_room(&maze)
    for row in range(maze.rows):
        for column in range(maze.columns):
            junction(&maze, column, row)[0] = UNVISITED
    walk(&maze)
    if maze.columns > 1 and maze.rows > 1:
        for _ in range(loops):
            open_loop(&maze)
    # An even width or height leaves one cell over, which widens the last corridors.
    if width % 2 == 0:
        for row in range(height):
            cells[row * stride + width - 2] = cells[row * stride + width - 3]
    if height % 2 == 0:
        memcpy(cells + (height - 2) * stride, cells + (height - 3) * stride, width)


def carve(uint8_t[:, ::1] cells not None, uint64_t seed, rooms=None, loops=None):
    """Call `carve_maze` from Python. By default, the numbers of rooms and loops grow with the area."""
    if min(cells.shape[0], cells.shape[1]) < 3 or cells.shape[0] * cells.shape[1] >> 31:
        raise ValueError("a maze needs sides of 3 or more, and under 2**31 cells")
    cdef int width = cells.shape[1], height = cells.shape[0]
    cdef int room_count = width * height // CELLS_FOR_A_ROOM if rooms is None else rooms
    cdef int loop_count = width * height // CELLS_FOR_A_LOOP if loops is None else loops
    with nogil:
        carve_maze(&cells[0, 0], width, height, cells.strides[0], seed, room_count, loop_count)
