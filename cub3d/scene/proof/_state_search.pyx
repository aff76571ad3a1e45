"""Search a graph whose edges test and change flags.

A state is a node together with a combination of flags. The search keeps one condition for each node, which
stands for all its states at once, and passes it along the edges until nothing changes. So flags that do not
depend on each other add to the work, and do not multiply it. A set of states is an array of conditions, by node.
"""

cimport cython
from cpython cimport array
from libc.stdint cimport uint8_t

from cub3d.scene.proof._bdd cimport ALWAYS, NEVER, Conditions

import numpy as np

EDGE = np.dtype([(name, np.int32) for name in ("source", "target", "start", "end", "guard", "flag", "grade")])

# The three kinds of list that an edge is in. The first two are also the values of `backward`.
cdef enum:
    OUT_OF_NODE, INTO_NODE, OF_FLAG

# A node's condition as it was after one step of a search.
cdef struct Growth:
    int32_t condition
    int32_t edge  # the edge by which it grew, or NONE at the start of the search
    int32_t earlier  # the node's growth before this one, or NONE


@cython.final
cdef class NodeQueue:
    """Nodes, first in and first out. A node that is already waiting is not added again."""

    cdef int32_t[::1] ring
    cdef uint8_t[::1] is_waiting
    cdef Py_ssize_t head, count, size

    def __cinit__(self, Py_ssize_t size):
        self.ring, self.is_waiting, self.size = np.empty(size, np.int32), np.zeros(size, np.uint8), size

    cdef inline void push(self, int32_t node) noexcept:
        if not self.is_waiting[node]:
            self.is_waiting[node], self.ring[(self.head + self.count) % self.size] = True, node
            self.count += 1

    cdef inline int32_t pop(self) noexcept:
        cdef int32_t node = self.ring[self.head]
        self.is_waiting[node], self.head, self.count = False, (self.head + 1) % self.size, self.count - 1
        return node


@cython.final
cdef class StateSearch:
    """The searches of a graph of `size` nodes. `edges` is an array of EDGE, of which only the grades may change."""

    cdef Conditions conditions
    cdef const Edge[::1] edges
    cdef Py_ssize_t size
    cdef int32_t[:, ::1] first, following  # the heads of the lists of edges, and the next edge in each list
    cdef array.array history  # Growth records, kept only for `find_path`
    cdef int32_t[::1] latest  # by node, its last Growth

    def __cinit__(self, Conditions conditions not None, edges, Py_ssize_t size):
        self.conditions, self.edges, self.size = conditions, edges, size
        self.first = np.full((3, max(size, conditions.flag_count)), NONE, np.int32)
        self.following = np.empty((3, len(edges)), np.int32)
        cdef Py_ssize_t index
        cdef Edge edge
        for index in range(self.edges.shape[0] - 1, -1, -1):
            edge = self.edges[index]
            if not (0 <= edge.source < size and 0 <= edge.target < size and NONE <= edge.flag < conditions.flag_count):
                raise ValueError("an edge names a node or a flag that does not exist")
            conditions.checked(edge.guard)
            self.prepend(OUT_OF_NODE, edge.source, index)
            self.prepend(INTO_NODE, edge.target, index)
            if edge.flag != NONE:
                self.prepend(OF_FLAG, edge.flag, index)

    cdef inline void prepend(self, int row, int32_t owner, int32_t edge) noexcept:
        self.following[row, edge], self.first[row, owner] = self.first[row, owner], edge

    cdef int32_t[::1] copy_of(self, states):
        cdef int32_t[::1] copied = np.array(states, np.int32)
        cdef Py_ssize_t node
        if copied.shape[0] != self.size:
            raise ValueError("the states are of another graph")
        for node in range(self.size):
            self.conditions.checked(copied[node])
        return copied

    cdef inline int32_t follow(self, const Edge *edge, int32_t condition, bint backward) except -1:
        """Return the states at one end of an edge, given those at the other end."""
        if backward and edge.flag != NONE:
            condition = self.conditions.flipped(condition, edge.flag)
        if edge.guard != ALWAYS:
            condition = self.conditions.select(edge.guard, condition, NEVER)
        return condition if backward or edge.flag == NONE else self.conditions.flipped(condition, edge.flag)

    cdef int remember(self, int32_t node, int32_t condition, int32_t edge) except -1:
        cdef Growth growth = Growth(condition, edge, self.latest[node])
        self.latest[node] = len(self.history) // 3
        self.conditions.spend(10)  # This keeps the history's memory within bounds.
        return array.extend_buffer(self.history, <char *>&growth, 3)

    cdef int grow(
        self, int32_t[::1] found, int grade, bint backward, bint is_guarded, const int32_t[::1] within,
        const uint8_t[::1] is_costly,
    ) except -1:
        """Add to `found` until no edge adds more. With `is_costly`, go on from such nodes last, and keep a history.

        The moves are followed to the end before any one flag is changed, and again after it. Changing all the
        flags in one round would pass through sets such as "any 7 of these 30 switches", whose diagrams are large.
        """
        cdef NodeQueue queue = NodeQueue(self.size), later = NodeQueue(0 if is_costly is None else self.size)
        cdef int32_t flag_count = self.conditions.flag_count, node, other, index, gained, flag = 0
        cdef uint8_t[::1] is_due = np.zeros(flag_count + 1, np.uint8)  # by flag: whether its edges may add more
        cdef int32_t due_count = 0
        cdef const Edge *edge
        for node in range(self.size):
            if found[node] != NEVER:
                queue.push(node)
                if is_costly is not None:
                    self.remember(node, found[node], NONE)
        while queue.count or due_count or later.count:
            if not (queue.count or due_count):
                queue, later = later, queue
            node = queue.pop() if queue.count else <int32_t>NONE
            if node != NONE:
                index = self.first[backward, node]
            else:
                while not is_due[flag]:
                    flag = (flag + (flag_count - 1 if backward else 1)) % flag_count
                index, is_due[flag] = self.first[OF_FLAG, flag], False
                flag, due_count = (flag + (flag_count - 1 if backward else 1)) % flag_count, due_count - 1
            while index != NONE:
                edge = &self.edges[index]
                other = edge.source if backward else edge.target
                self.conditions.spend(1)
                if node != NONE and edge.flag != NONE:
                    due_count += not is_due[edge.flag]
                    is_due[edge.flag] = True
                elif edge.grade <= grade and found[other] != ALWAYS:
                    gained = found[edge.target if backward else edge.source]
                    if is_guarded:
                        gained = self.follow(edge, gained, backward)
                    if within is not None:
                        gained = self.conditions.select(within[other], gained, NEVER)
                    gained = self.conditions.select(found[other], ALWAYS, gained)
                    if gained != found[other]:
                        found[other] = gained
                        (later if is_costly is not None and is_costly[other] else queue).push(other)
                        if is_costly is not None:
                            self.remember(other, gained, index)
                index = self.following[backward if node != NONE else <int>OF_FLAG, index]
        return 0

    def reach(self, starts, int grade, *, bint backward=False, bint is_guarded=True, within=None):
        """Return the states that can be reached from `starts` or, with `backward`, from which those can be reached.

        Unless `is_guarded`, every edge is open and none changes a flag. No state outside `within` is added.
        """
        cdef int32_t[::1] found = self.copy_of(starts)
        self.grow(found, grade, backward, is_guarded, None if within is None else self.copy_of(within), None)
        return np.asarray(found)

    def find_path(self, int32_t node, goals, int grade, within, const uint8_t[::1] is_costly not None):
        """Return the edges of a path from a node, with no flag set, to one of `goals`. Return None if there is none.

        The search runs back from the goals. Each state then takes the edge by which it was first found, which
        leads to a state that was found earlier. The path goes through few costly nodes.
        """
        cdef int32_t[::1] found = self.copy_of(goals)
        if is_costly.shape[0] != self.size or not 0 <= node < self.size:
            raise ValueError("the nodes are of another graph")
        self.history, self.latest = array.array("i"), np.full(self.size, NONE, np.int32)
        self.grow(found, grade, True, True, self.copy_of(within), is_costly)
        cdef const Growth *history = <Growth *>self.history.data.as_ints
        cdef uint8_t[::1] flags = np.zeros(self.conditions.flag_count + 1, np.uint8)
        cdef Growth growth
        if not self.conditions.is_met(found[node], &flags[0]):
            return None
        path = []
        while True:
            growth = history[self.latest[node]]
            while growth.earlier != NONE and self.conditions.is_met(history[growth.earlier].condition, &flags[0]):
                growth = history[growth.earlier]
            if growth.edge == NONE:
                return path
            path.append(growth.edge)
            node = self.edges[growth.edge].target
            if self.edges[growth.edge].flag != NONE:
                flags[self.edges[growth.edge].flag] ^= 1

    def find_losing_edges(self, reached, winning, const uint8_t[::1] is_exempt not None, int grade, Py_ssize_t limit):
        """Find edges that lead from a state that is reached and winning, to one that is not winning.

        At an exempt node, every state counts as winning. Return the index of each edge and the states that it
        leads to, with one edge for each flag changed or node entered, and at most `limit` in all.
        """
        cdef const int32_t[::1] is_reached = self.copy_of(reached)
        cdef const int32_t[::1] can_win = self.copy_of(np.where(is_exempt, ALWAYS, winning))
        cdef Py_ssize_t index
        cdef int32_t before, lost
        cdef const Edge *edge
        cdef dict found = {}
        for index in range(self.edges.shape[0]):
            edge = &self.edges[index]
            if edge.grade <= grade and can_win[edge.target] != is_reached[edge.target]:
                before = self.conditions.select(can_win[edge.source], is_reached[edge.source], NEVER)
                lost = self.conditions.select(can_win[edge.target], NEVER, self.follow(edge, before, False))
                if lost != NEVER:
                    found.setdefault(edge.target if edge.flag == NONE else -1 - edge.flag, (index, lost))
                    if len(found) >= limit:
                        break
        return list(found.values())

    def least_costs(self, const double[::1] costs not None, double limit, bint backward):
        """Return for each node the least sum of costs on a path to it from any free node, up to `limit`.

        The sum includes the node's own cost. With `backward` the path leads to a free node. Guards are ignored.
        """
        if costs.shape[0] != self.size:
            raise ValueError("the costs are of another graph")
        cdef double[::1] totals = np.where(np.asarray(costs) > 0, limit, 0.0)
        cdef NodeQueue queue = NodeQueue(self.size)
        cdef int32_t node, other, index
        for node in range(self.size):
            if totals[node] == 0:
                queue.push(node)
        while queue.count:
            node = queue.pop()
            index = self.first[backward, node]
            while index != NONE:
                other = self.edges[index].source if backward else self.edges[index].target
                self.conditions.spend(1)
                if costs[other] > 0 and totals[node] + costs[other] < totals[other]:
                    totals[other] = totals[node] + costs[other]
                    queue.push(other)
                index = self.following[backward, index]
        return np.asarray(totals)
