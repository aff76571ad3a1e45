"""Dijkstra's algorithm over the cells of a world, with eight neighbours to a cell.

A straight step costs 5 and a diagonal one 7, which is close to the ratio of 1 to the square root of 2. A path that
is found is then straightened: it goes directly to the farthest of its cells that the player could walk to.

A step onto a teleport leads straight to its destination. Floors that hurt, and triggers, cost extra, so a path keeps
off them where it can.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memmove, memset

from cub3d.envs._query cimport (
    A_KEY, A_LIFT_SWITCH, MAX_LEGS, NOTHING, can_step, find_switch, fires_on_entry, imagine_action, imagine_entry,
    is_exit, is_level_ground, is_open_exit, is_target, start_query, usual_target, wanted_enemy,
)
from cub3d.sim._floors cimport can_arrive
from cub3d.sim._maths cimport length
from cub3d.sim._state cimport GridCell, StateOwner, by_difficulty, current_area, player_radius
from cub3d.sim._terrain cimport area_at, floor_tile, floor_to_int, tile_at
from cub3d.sim._tiles cimport ENEMY, LIFT, PLATE, SLAB, STANDING, STAT_HEALTH, TELEPORT, Area, Tile

import numpy as np

cdef enum:
    UNREACHED = 0x7F7F7F7F  # as `memset` can write it
    MAX_STRAIGHT = 16  # Straightening looks this many cells ahead, which keeps it linear.
    HURT_COST = 500  # The planner would sooner walk 100 cells than cross one that hurts.
    TRIGGER_COST = 50
    TELEPORTED = 8  # This is added to a direction if the step was onto a teleport.
    TELEPORT_MARK = 1 << 30  # This is added to the index of a cell of the path from which the player is teleported.

# The four straight steps, and then the four diagonal ones.
cdef int[8] STEP_X = [1, -1, 0, 0, 1, 1, -1, -1]
cdef int[8] STEP_Y = [0, 0, 1, -1, 1, -1, 1, -1]


cdef inline bint can_cut_across(const State *state, int x, int y, int to_x, int to_y) noexcept nogil:
    """A diagonal step brushes both of the cells beside it, so they must be open too."""
    cdef double z = current_area(state, x, y).z
    if floor_tile(state.terrain, area_at(state.terrain, x, y)).flags & LIFT:
        return False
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


cdef inline const Tile *teleport_ahead(const Query *query, int x, int y, int to_x, int to_y) noexcept nogil:
    """The teleport that a step would set off, or NULL. One on which the player has arrived does nothing."""
    cdef const Area *there = area_at(query.state.terrain, to_x, to_y)
    cdef const Tile *floor = floor_tile(query.state.terrain, there)
    if floor.flags & TELEPORT and there.glyph != area_at(query.state.terrain, x, y).glyph:
        return NULL if is_target(query, to_x, to_y) else floor
    return NULL


cdef inline int extra_cost(const Query *query, int x, int y) noexcept nogil:
    cdef bint hurts = floor_tile(query.state.terrain, area_at(query.state.terrain, x, y)).hurt > 0
    return HURT_COST * hurts + TRIGGER_COST * fires_on_entry(query, x, y)


@cython.final
cdef class Planner:
    def __dealloc__(self):
        free(self.costs)
        free(self.previous)
        free(self.directions)
        free(self.path)
        free(self.heap)

    cdef void update_route(self, Route *route, const State *state, Abilities abilities, uint8_t goal) noexcept nogil:
        cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y), step
        if route.is_current and route.goal == goal and route.start.x == x and route.start.y == y:
            return
        cdef Query query
        cdef GridCell lever
        start_query(&query, state, abilities)
        route.goal, route.start, route.enemy, route.cell_count = goal, PathCell(x, y), NULL, 0
        route.is_found = self.next_leg(&query, x, y, goal)
        route.is_current = not state.enemy_count  # Enemies move, and open doors.
        if not route.is_found:
            return
        for step in range(1, min(self.path_length, LOOKAHEAD + 1)):
            route.cells[step - 1], route.cell_count = self.path_cell(step), step
            if self.is_teleport(step):
                break
        route.end = self.path_cell(self.path_length - 1)
        route.enemy = wanted_enemy(&query, route.end.x, route.end.y)
        if not route.enemy and find_switch(&query, route.end.x, route.end.y, &lever):
            route.end = PathCell(lever.x, lever.y)

    cdef double path_to_goal(self, const State *state, Abilities abilities, uint8_t goal) noexcept nogil:
        """A path whose floors would kill a player who walks it does not count."""
        cdef Query query
        cdef double x = state.player.x, y = state.player.y, total = 0, harm = 0
        cdef PathCell end
        cdef bint is_cut
        cdef int _
        start_query(&query, state, abilities)
        for _ in range(MAX_LEGS):
            if not self.next_leg(&query, floor_to_int(x), floor_to_int(y), goal):
                break
            is_cut = self.cut_at_trigger(&query)
            total += self.straightened_length(&query, x, y)
            harm += self.harm_on_path(state)
            if harm and harm >= state.stats[<int>STAT_HEALTH]:
                break
            if query.target < A_KEY and not is_cut:
                return total
            end = self.path_cell(self.path_length - 1)
            if not is_cut:
                imagine_action(&query, end.x, end.y)
            imagine_entry(&query, end.x, end.y)
            x, y = end.x + 0.5, end.y + 0.5
        return INFINITY

    cdef bint next_leg(self, Query *query, int x, int y, uint8_t goal) noexcept nogil:
        """Search for the goal and, if that cannot be reached yet, for the nearest key or trigger that may help."""
        query.target = goal if goal else usual_target(query.state)
        if query.target == NOTHING:
            return False
        if self.search(query, x, y, SEARCH_RADIUS):
            return True
        cdef bint has_triggers = query.state.mechanisms != NULL or query.state.terrain.tile_table.has_drops
        cdef int target
        for target in range(A_KEY, (A_LIFT_SWITCH if has_triggers else A_KEY) + 1):
            query.target = target
            if self.search(query, x, y, SEARCH_RADIUS):
                return True
        return False

    cdef bint search(self, const Query *query, int x, int y, int radius) noexcept nogil:
        """Return whether a target can be reached from a cell. If so, `path_cell` gives the path to the nearest."""
        cdef int64_t entry
        cdef int32_t cost, index, next_cost, next_index
        cdef int direction, to_x, to_y
        cdef const Tile *teleport = NULL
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
            if cost and is_open_exit(query, x, y):
                continue  # To pass through an exit would end the episode.
            for direction in range(8):
                to_x, to_y = x + STEP_X[direction], y + STEP_Y[direction]
                next_cost = cost + (5 if direction < 4 else 7)
                if query.state.mechanisms:
                    teleport = teleport_ahead(query, x, y, to_x, to_y)
                    if teleport:
                        to_x, to_y = teleport.to_x, teleport.to_y
                    next_cost += extra_cost(query, to_x, to_y)
                if not (0 <= to_x - self.west < self.width and 0 <= to_y - self.north < self.height):
                    continue
                next_index = (to_y - self.north) * self.width + to_x - self.west
                if next_cost >= self.costs[next_index] or teleport != NULL and not can_arrive(query.state, teleport):
                    continue
                to_x, to_y = x + STEP_X[direction], y + STEP_Y[direction]
                if not (0 <= to_x - self.west < self.width and 0 <= to_y - self.north < self.height):
                    continue
                if (
                    can_step(query, x, y, to_x, to_y) if direction < 4
                    else can_cut_across(query.state, x, y, to_x, to_y)
                ):
                    self.previous[next_index] = index
                    self.directions[next_index] = direction + (TELEPORTED if teleport else 0)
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
            free(self.previous)
            free(self.directions)
            free(self.path)
            self.costs, self.previous = <int32_t *>malloc(4 * cells), <int32_t *>malloc(4 * cells)
            self.directions = <uint8_t *>malloc(cells)
            self.path = <int32_t *>malloc(2 * 4 * cells)  # Each cell of a path may follow a teleport.
            self.capacity = cells if self.costs and self.previous and self.path and self.directions else 0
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
        cdef int direction
        self.path[0], self.path_length = index, 1
        while self.costs[index]:
            direction, index = self.directions[index] - TELEPORTED, self.previous[index]
            if direction >= 0:
                self.path[self.path_length] = index + STEP_Y[direction] * self.width + STEP_X[direction] + TELEPORT_MARK
                self.path_length += 1
            self.path[self.path_length] = index
            self.path_length += 1

    cdef PathCell path_cell(self, Py_ssize_t step) noexcept nogil:
        """A cell of the path that was last found, where step 0 is the start."""
        cdef int32_t index = self.path[self.path_length - 1 - step] & ~TELEPORT_MARK
        return PathCell(self.west + index % self.width, self.north + index // self.width)

    cdef bint is_teleport(self, Py_ssize_t step) noexcept nogil:
        """Whether the player is teleported from this cell of the path to the next."""
        return self.path[self.path_length - 1 - step] & TELEPORT_MARK != 0

    cdef bint cut_at_trigger(self, const Query *query) noexcept nogil:
        """End the path at the first trigger that it crosses, which may move what lies beyond. Return whether it did."""
        cdef Py_ssize_t step
        cdef PathCell cell
        for step in range(1, self.path_length - 1):
            cell = self.path_cell(step)
            if fires_on_entry(query, cell.x, cell.y) and not self.is_teleport(step):
                memmove(self.path, self.path + self.path_length - 1 - step, (step + 1) * sizeof(int32_t))
                self.path_length = step + 1
                return True
        return False

    cdef double harm_on_path(self, const State *state) noexcept nogil:
        """The health that the path's floors take from a player who walks, at two cells a second."""
        cdef Py_ssize_t step
        cdef PathCell cell
        cdef double hurt = 0
        for step in range(1, self.path_length if state.mechanisms else 0):
            cell = self.path_cell(step)
            hurt += floor_tile(state.terrain, area_at(state.terrain, cell.x, cell.y)).hurt / 100.0
        return hurt / 2 * by_difficulty(state, 100, 50, 150) / 100

    cdef double straightened_length(self, const Query *query, double x, double y) noexcept nogil:
        cdef Py_ssize_t step = 0, limit
        cdef double total = 0
        cdef PathCell corner
        while step < self.path_length - 1:
            step += 1
            limit = step if self.is_teleport(step) else min(step + MAX_STRAIGHT, self.path_length - 1)
            while step < limit and can_walk_to(query.state, x, y, self.path_cell(step + 1)):
                step += 1
            corner = self.path_cell(step)
            total += length(corner.x + 0.5 - x, corner.y + 0.5 - y)
            if self.is_teleport(step):
                step += 1
                corner = self.path_cell(step)
            x, y = corner.x + 0.5, corner.y + 0.5
        return total


def spawn_cells(StateOwner owner not None):
    """The x and y of each empty cell that the player can reach with no key, and can come back from."""
    cdef const State *state = &owner.state
    cdef Query query
    start_query(&query, state, Abilities(True, True, True, True))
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
                or floor_tile(state.terrain, area_at(state.terrain, x, y)).flags & (LIFT | PLATE)
            )
    return np.argwhere(is_free)[:, ::-1].astype(np.int32)
