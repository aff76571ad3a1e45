"""A depth-first maze over the junctions, which are the cells with an odd x and an odd y.

While the walk lasts, each junction on its trail holds the way back, so it needs no stack.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from cub3d.authoring._rng cimport random_below

cdef enum:
    # A value below START is the way back: west, east, north or south.
    START = 4
    UNVISITED = 5
    FLOOR = 48
    WALL = 49
    MAX_ROOM = 4  # junctions a side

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
    """Visit every junction. A room's own come first, which leaves a room few ways in."""
    cdef Py_ssize_t[4] steps = [-1, 1, -maze.stride, maze.stride]
    cdef int column = random_below(&maze.rng, maze.columns), row = random_below(&maze.rng, maze.rows)
    cdef uint8_t *here = junction(maze, column, row)
    cdef int[4] ways, open_ways
    cdef bint[4] inside
    cdef int way, count, open_count
    here[0] = START
    while True:
        inside[:] = [column > 0, column < maze.columns - 1, row > 0, row < maze.rows - 1]
        count = open_count = 0
        for way in range(4):
            if inside[way] and here[2 * steps[way]] == UNVISITED:
                ways[count] = open_ways[open_count] = way
                count += 1
                open_count += here[steps[way]] == FLOOR
        if count:
            way = open_ways[random_below(&maze.rng, open_count)] if open_count else ways[random_below(&maze.rng, count)]
            here[steps[way]], here[2 * steps[way]] = FLOOR, way ^ 1
        else:
            way = here[0]
            here[0] = FLOOR
            if way == START:
                return
        here += 2 * steps[way]
        column += (way == 1) - (way == 0)
        row += (way == 3) - (way == 2)


cdef void open_loop(Maze *maze) noexcept nogil:
    """Knock through one of the four walls around a post, if any still stands."""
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
    # An even side has a cell to spare, which widens the last corridors.
    if width % 2 == 0:
        for row in range(height):
            cells[row * stride + width - 2] = cells[row * stride + width - 3]
    if height % 2 == 0:
        memcpy(cells + (height - 2) * stride, cells + (height - 3) * stride, width)


def carve(uint8_t[:, ::1] cells not None, uint64_t seed, rooms=None, loops=None):
    """`carve_maze` for Python. By default the numbers of rooms and loops go with the area."""
    if min(cells.shape[0], cells.shape[1]) < 3 or cells.shape[0] * cells.shape[1] >> 31:
        raise ValueError("a maze needs sides of 3 or more, and under 2**31 cells")
    cdef int width = cells.shape[1], height = cells.shape[0]
    cdef int room_count = width * height // CELLS_FOR_A_ROOM if rooms is None else rooms
    cdef int loop_count = width * height // CELLS_FOR_A_LOOP if loops is None else loops
    with nogil:
        carve_maze(&cells[0, 0], width, height, cells.strides[0], seed, room_count, loop_count)
