"""Dijkstra's algorithm over the cells of a world, with eight neighbours to a cell.

A straight step costs 5 and a diagonal one 7, which is close to the ratio of 1 to the square root of 2. A path that
is found is then straightened: it goes directly to the farthest of its cells that the player could walk to.
"""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memset

from cub3d.envs._things cimport current_glyph, stands_in
from cub3d.sim._maths cimport length
from cub3d.sim._state cimport (
    StateOwner, ceiling_of, current_area, find_boss, fixture_at, is_wall, player_radius, tile_of,
)
from cub3d.sim._terrain cimport floor_to_int, tile_at
from cub3d.sim._tiles cimport DOOR, ENEMY, EXIT, NO_LOCK, PICKUP, SLAB, STANDING, STAT_COUNT, Area, Tile

import numpy as np

from cub3d.scene import body

cdef double SLACK = 1e-6  # so that rounding cannot make a step of 0.25 too high
cdef double STEP = body.STEP + SLACK, LEDGE = body.LEDGE + SLACK
cdef double STANDING_ROOM = body.STANDING_ROOM - SLACK, CROUCHING_ROOM = body.CROUCHING_ROOM - SLACK

# What a search can look for, besides a glyph.
cdef enum:
    AN_EXIT = 256
    A_KEY, A_BOSS, AN_ENEMY, NOTHING

cdef enum:
    UNREACHED = 0x7F7F7F7F  # as `memset` can write it
    MAX_STRAIGHT = 16  # Straightening looks this many cells ahead, which keeps it linear.

# The four straight steps, and then the four diagonal ones.
cdef int[8] STEP_X = [1, -1, 0, 0, 1, 1, -1, -1]
cdef int[8] STEP_Y = [0, 0, 1, -1, 1, -1, 1, -1]


cdef Query query_for(const State *state, Abilities abilities) noexcept nogil:
    cdef Query query = Query(state, abilities, 0, NOTHING, False)
    cdef int stat
    for stat in range(<int>STAT_COUNT):
        query.keys |= <unsigned int>(state.stats[stat] != 0) << stat
    return query


cdef bint can_step(const Query *query, int x, int y, int to_x, int to_y) noexcept nogil:
    """Whether the player can get from a cell to the one beside it."""
    cdef const State *state = query.state
    cdef const Tile *tile = tile_at(state.terrain, to_x, to_y)
    cdef bint can_open = tile.flags & DOOR and query.abilities.uses and (
        tile.lock == NO_LOCK or query.keys >> tile.lock & 1
    )
    if is_wall(state, to_x, to_y) and not can_open:
        return False
    cdef const Area *here = current_area(state, x, y)
    cdef const Area *there = current_area(state, to_x, to_y)
    cdef double rise = fabs(there.z - here.z) if query.is_reversible else there.z - here.z
    cdef double room = min(ceiling_of(here), ceiling_of(there)) - max(here.z, there.z)
    return rise <= (LEDGE if query.abilities.jumps else STEP) and room >= (
        CROUCHING_ROOM if query.abilities.crouches else STANDING_ROOM
    )


cdef inline bint is_level_ground(const State *state, int x, int y, double z) noexcept nogil:
    """Whether a player whose feet are at `z` can walk into a cell upright."""
    cdef const Area *area = current_area(state, x, y)
    return not is_wall(state, x, y) and fabs(area.z - z) <= STEP and ceiling_of(area) - max(area.z, z) >= STANDING_ROOM


cdef inline bint is_exit(const State *state, int x, int y) noexcept nogil:
    return tile_at(state.terrain, x, y).flags & EXIT and not fixture_at(state, x, y).is_taken


cdef inline bint can_cut_across(const State *state, int x, int y, int to_x, int to_y) noexcept nogil:
    """A diagonal step brushes both of the cells beside it, so they must be open too."""
    cdef double z = current_area(state, x, y).z
    return (
        is_level_ground(state, to_x, y, z) and is_level_ground(state, x, to_y, z)
        and is_level_ground(state, to_x, to_y, z) and not is_exit(state, to_x, y) and not is_exit(state, x, to_y)
    )


cdef bint can_walk_to(const State *state, double x, double y, PathCell cell) noexcept nogil:
    """Slide the player's box along the line, a fifth of a cell at a time."""
    cdef double east = cell.x + 0.5 - x, south = cell.y + 0.5 - y, reach = player_radius() - 0.01
    cdef double z = current_area(state, floor_to_int(x), floor_to_int(y)).z, at_x, at_y
    cdef int samples = <int>(5 * min(length(east, south), 1e4)) + 1, sample, column, row
    for sample in range(1, samples + 1):
        at_x, at_y = x + east * sample / samples, y + south * sample / samples
        for row in range(floor_to_int(at_y - reach), floor_to_int(at_y + reach) + 1):
            for column in range(floor_to_int(at_x - reach), floor_to_int(at_x + reach) + 1):
                if not is_level_ground(state, column, row, z):
                    return False
                if is_exit(state, column, row) and not (column == cell.x and row == cell.y):
                    return False
        z = current_area(state, floor_to_int(at_x), floor_to_int(at_y)).z
    return True


cdef inline bint hunts(const Query *query) noexcept nogil:
    if query.target < AN_EXIT:
        return query.state.terrain.tile_table.tiles[query.target].flags & ENEMY != 0
    return query.target == A_BOSS or query.target == AN_ENEMY


cdef const Actor *wanted_enemy(const Query *query, int x, int y) noexcept nogil:
    cdef const Actor *enemy
    cdef Py_ssize_t i
    for i in range(query.state.enemy_count):
        enemy = &query.state.actors[i]
        if stands_in(enemy, x, y) and (
            query.target == AN_ENEMY or query.target == enemy.glyph
            or query.target == A_BOSS and tile_of(query.state, enemy).enemy_type.is_boss
        ):
            return enemy
    return NULL


cdef unsigned int key_at(const State *state, int x, int y) noexcept nogil:
    """The bit of `Query.keys` that the pickup in a cell gives, if a door of the level needs it, or else 0."""
    cdef const Tile *tile = tile_at(state.terrain, x, y)
    cdef int glyph
    if tile.flags & PICKUP and not fixture_at(state, x, y).is_taken:
        for glyph in range(256):
            if state.terrain.tile_table.tiles[glyph].lock == tile.pickup_effect.stat:
                return 1U << tile.pickup_effect.stat
    return 0


cdef inline bint is_target(const Query *query, int x, int y) noexcept nogil:
    if query.target == AN_EXIT:
        return is_exit(query.state, x, y)
    if query.target == A_KEY:
        return key_at(query.state, x, y) & ~query.keys != 0
    if hunts(query):
        return wanted_enemy(query, x, y) != NULL
    return query.target == current_glyph(query.state, x, y)


cdef int usual_target(const State *state) noexcept nogil:
    cdef Py_ssize_t i
    cdef int y
    if find_boss(state):
        return A_BOSS
    for y in range(state.terrain.height):
        for i in range(state.terrain.row_fixtures[y], state.terrain.row_fixtures[y + 1]):
            if is_exit(state, state.terrain.fixture_x[i], y):
                return AN_EXIT
    return AN_ENEMY if state.enemy_count else NOTHING


@cython.final
cdef class Planner:
    def __dealloc__(self):
        free(self.costs)
        free(self.directions)
        free(self.path)
        free(self.heap)

    cdef void update_route(self, Route *route, const State *state, Abilities abilities, uint8_t goal) noexcept nogil:
        cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y), step
        if route.is_current and route.goal == goal and route.start.x == x and route.start.y == y:
            return
        cdef Query query = query_for(state, abilities)
        route.goal, route.start, route.enemy = goal, PathCell(x, y), NULL
        route.is_found = self.next_leg(&query, x, y, goal)
        route.is_current = not state.enemy_count  # Enemies move, and open doors.
        if not route.is_found:
            return
        route.end, route.cell_count = self.path_cell(self.path_length - 1), min(self.path_length - 1, LOOKAHEAD)
        for step in range(route.cell_count):
            route.cells[step] = self.path_cell(step + 1)
        if hunts(&query):
            route.enemy = wanted_enemy(&query, route.end.x, route.end.y)

    cdef double path_to_goal(self, const State *state, Abilities abilities, uint8_t goal) noexcept nogil:
        cdef Query query = query_for(state, abilities)
        cdef double x = state.player.x, y = state.player.y, total = 0
        cdef PathCell end
        while self.next_leg(&query, floor_to_int(x), floor_to_int(y), goal):
            total += self.straightened_length(&query, x, y)
            if query.target != A_KEY:
                return total
            end = self.path_cell(self.path_length - 1)
            query.keys |= key_at(state, end.x, end.y)
            x, y = end.x + 0.5, end.y + 0.5
        return INFINITY

    cdef bint next_leg(self, Query *query, int x, int y, uint8_t goal) noexcept nogil:
        """Search for the goal and, if that cannot be reached yet, for the nearest key that the player lacks."""
        query.target = goal if goal else usual_target(query.state)
        if query.target == NOTHING:
            return False
        if self.search(query, x, y, SEARCH_RADIUS):
            return True
        query.target = A_KEY
        return self.search(query, x, y, SEARCH_RADIUS)

    cdef bint search(self, const Query *query, int x, int y, int radius) noexcept nogil:
        """Return whether a target can be reached from a cell. If so, `path_cell` gives the path to the nearest."""
        cdef int64_t entry
        cdef int32_t cost, index, next_cost, next_index
        cdef int direction, to_x, to_y
        if not self.open_window(query.state, x, y, radius):
            return False
        self.push(0, (y - self.north) * self.width + x - self.west)
        while self.heap_size:
            entry = self.pop()
            cost, index = entry >> 32, <int32_t>entry
            if cost > self.costs[index]:
                continue
            x, y = self.west + index % self.width, self.north + index // self.width
            if is_target(query, x, y):
                self.trace_back(index)
                return True
            if cost and is_exit(query.state, x, y):
                continue  # To pass through an exit would end the episode.
            for direction in range(8):
                to_x, to_y = x + STEP_X[direction], y + STEP_Y[direction]
                if not (0 <= to_x - self.west < self.width and 0 <= to_y - self.north < self.height):
                    continue
                next_cost = cost + (5 if direction < 4 else 7)
                next_index = index + STEP_Y[direction] * self.width + STEP_X[direction]
                if next_cost < self.costs[next_index] and (
                    can_step(query, x, y, to_x, to_y) if direction < 4
                    else can_cut_across(query.state, x, y, to_x, to_y)
                ):
                    self.directions[next_index] = direction
                    self.push(next_cost, next_index)
        return False

    cdef bint open_window(self, const State *state, int x, int y, int radius) noexcept nogil:
        """Make room for a search of the cells around one. Returns False if that is off the map, or memory ran out."""
        if not (0 <= x < state.terrain.width and 0 <= y < state.terrain.height):
            return False
        self.west, self.north = max(x - radius, 0), max(y - radius, 0)
        self.width = min(x + radius + 1, state.terrain.width) - self.west
        self.height = min(y + radius + 1, state.terrain.height) - self.north
        cdef Py_ssize_t cells = <Py_ssize_t>self.width * self.height
        if cells > self.capacity:
            free(self.costs)
            free(self.directions)
            free(self.path)
            self.costs, self.path = <int32_t *>malloc(4 * cells), <int32_t *>malloc(4 * cells)
            self.directions = <uint8_t *>malloc(cells)
            self.capacity = cells if self.costs and self.path and self.directions else 0
        if not self.capacity:
            self.is_out_of_memory = True
            return False
        memset(self.costs, UNREACHED & 255, 4 * cells)
        self.heap_size = 0
        return True

    cdef void push(self, int32_t cost, int32_t index) noexcept nogil:
        """Record a cell's cost, and add the cell to a binary heap whose entries have the cost in their high half."""
        cdef int64_t entry = <int64_t>cost << 32 | index
        cdef Py_ssize_t place = self.heap_size
        cdef void *larger
        if place == self.heap_capacity:
            larger = realloc(self.heap, 2 * (place + 64) * sizeof(int64_t))
            if not larger:
                self.is_out_of_memory = True
                return
            self.heap, self.heap_capacity = <int64_t *>larger, 2 * (place + 64)
        while place and self.heap[(place - 1) // 2] > entry:
            self.heap[place] = self.heap[(place - 1) // 2]
            place = (place - 1) // 2
        self.heap[place], self.costs[index] = entry, cost
        self.heap_size += 1

    cdef int64_t pop(self) noexcept nogil:
        self.heap_size -= 1
        cdef int64_t least = self.heap[0], last = self.heap[self.heap_size]
        cdef Py_ssize_t place = 0, child = 1
        while child < self.heap_size:
            child += child + 1 < self.heap_size and self.heap[child + 1] < self.heap[child]
            if last <= self.heap[child]:
                break
            self.heap[place], place, child = self.heap[child], child, 2 * child + 1
        self.heap[place] = last
        return least

    cdef void trace_back(self, int32_t index) noexcept nogil:
        """Store the path from a cell back to the start, both included."""
        self.path[0], self.path_length = index, 1
        while self.costs[index]:
            index -= STEP_Y[self.directions[index]] * self.width + STEP_X[self.directions[index]]
            self.path[self.path_length] = index
            self.path_length += 1

    cdef PathCell path_cell(self, Py_ssize_t step) noexcept nogil:
        """A cell of the path that was last found, where step 0 is the start."""
        cdef int32_t index = self.path[self.path_length - 1 - step]
        return PathCell(self.west + index % self.width, self.north + index // self.width)

    cdef double straightened_length(self, const Query *query, double x, double y) noexcept nogil:
        cdef Py_ssize_t step = 0, limit
        cdef double total = 0
        cdef PathCell corner
        while step < self.path_length - 1:
            step += 1
            limit = min(step + MAX_STRAIGHT, self.path_length - 1)
            while step < limit and can_walk_to(query.state, x, y, self.path_cell(step + 1)):
                step += 1
            corner = self.path_cell(step)
            total += length(corner.x + 0.5 - x, corner.y + 0.5 - y)
            x, y = corner.x + 0.5, corner.y + 0.5
        return total


def spawn_cells(StateOwner owner not None):
    """The x and y of each empty cell that the player can reach with no key, and can come back from."""
    cdef const State *state = &owner.state
    cdef Query query = query_for(state, Abilities(True, True, True, True))
    cdef Planner planner = Planner()
    cdef int x, y
    query.is_reversible = True
    planner.search(&query, floor_to_int(state.player.x), floor_to_int(state.player.y), 1 << 28)
    if planner.is_out_of_memory:
        raise MemoryError
    cdef uint8_t[:, ::1] is_free = np.zeros((planner.height, planner.width), np.uint8)
    for y in range(planner.height):
        for x in range(planner.width):
            is_free[y, x] = planner.costs[<Py_ssize_t>y * planner.width + x] != UNREACHED and not (
                tile_at(state.terrain, x, y).flags & (SLAB | STANDING | ENEMY)
            )
    return np.argwhere(is_free)[:, ::-1].astype(np.int32)
