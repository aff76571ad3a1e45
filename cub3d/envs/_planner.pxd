"""Find the shortest path from the player to what a task wants the player to reach next."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from cub3d.envs._query cimport Abilities, Query
from cub3d.sim._state cimport Actor, State

cdef enum:
    SEARCH_RADIUS = 255  # A search looks this many cells each way, which bounds its cost in a huge scene.
    LOOKAHEAD = 8  # A route remembers this many of its cells.

cdef struct PathCell:
    int32_t x, y

cdef struct Route:
    bint is_current  # If false, the rest is out of date.
    bint is_found
    uint8_t goal  # the goal that it was found for
    PathCell start
    PathCell end  # its last cell, or the switch beside that cell
    PathCell cells[LOOKAHEAD]  # the first cells after the start, up to the first teleport
    int cell_count
    const Actor *enemy  # the enemy at its end, or NULL


# It holds scratch memory, so it serves one thread.
@cython.final
cdef class Planner:
    cdef int32_t *costs
    cdef int32_t *previous  # the cell from which each was reached
    cdef uint8_t *directions  # the direction of that step
    cdef int32_t *path
    cdef int64_t *heap
    cdef Py_ssize_t capacity, heap_size, heap_capacity, path_length
    cdef int west, north, width, height  # the window of the map that the last search covered
    cdef readonly bint is_out_of_memory

    # Bring a route up to date. `goal` is a glyph, or 0 for the usual goal: see `Task.goal`.
    cdef void update_route(self, Route *route, const State *state, Abilities abilities, uint8_t goal) noexcept nogil
    # The length of the whole path to the goal, by way of the keys and triggers that it needs. It is infinity if
    # none is found.
    cdef double path_to_goal(self, const State *state, Abilities abilities, uint8_t goal) noexcept nogil

    cdef bint next_leg(self, Query *query, int x, int y, uint8_t goal) noexcept nogil
    cdef bint search(self, const Query *query, int x, int y, int radius) noexcept nogil
    cdef bint open_window(self, const State *state, int x, int y, int radius) noexcept nogil
    cdef void push(self, int32_t cost, int32_t index) noexcept nogil
    cdef int64_t pop(self) noexcept nogil
    cdef void trace_back(self, int32_t index) noexcept nogil
    cdef PathCell path_cell(self, Py_ssize_t step) noexcept nogil
    cdef bint is_teleport(self, Py_ssize_t step) noexcept nogil
    cdef bint cut_at_trigger(self, const Query *query) noexcept nogil
    cdef double harm_on_path(self, const State *state) noexcept nogil
    cdef double straightened_length(self, const Query *query, double x, double y) noexcept nogil


# Whether the player can walk in a straight line to the centre of a cell, with no jump, and through no closed door.
cdef bint can_walk_to(const State *state, double x, double y, PathCell cell) noexcept nogil
