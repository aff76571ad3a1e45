"""Conditions on a level's flags, stored as binary decision diagrams (Bryant, 1986).

A flag is one fact that play can change, such as "the switch S has been used". A condition is a set of
combinations of flags, and is named by a number. Equal conditions have equal numbers, and share their parts, so
"any combination of 80 switches" takes no more room than one of them.
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport calloc, free, realloc

cdef enum:
    FLIP = -1  # It marks an entry of the cache as a result of `flipped`.
    MAX_DEPTH = 2000  # The operations recurse once for each flag.


class TooComplexError(Exception):
    """The search has passed one of its limits. The message says which."""


cdef inline uint32_t hash_of(uint32_t first, uint32_t second, uint32_t third) noexcept:
    cdef uint32_t mixed = first * 0x9E3779B1U + second * 0x85EBCA77U + third * 0xC2B2AE3DU
    return mixed ^ mixed >> 15


cdef inline int32_t branch(const Node *nodes, int32_t condition, int32_t flag, bint is_set) noexcept:
    """Return what is left of a condition once a flag is known. No earlier flag may be part of the condition."""
    if nodes[condition].flag != flag:
        return condition
    return nodes[condition].high if is_set else nodes[condition].low


@cython.final
cdef class Conditions:
    """All the conditions of one search. Past `max_nodes` or `max_steps`, any method raises TooComplexError."""

    def __cinit__(self, int flag_count, int max_nodes, int64_t max_steps):
        if not 0 <= flag_count <= MAX_DEPTH:
            raise TooComplexError(f"it has over {MAX_DEPTH:,} switches, keys and groups of enemies")
        self.flag_count, self.max_nodes, self.steps_left = flag_count, max_nodes, max_steps
        self.grow()
        self.nodes[<int>NEVER] = self.nodes[<int>ALWAYS] = Node(flag_count, NEVER, NEVER, 0)
        self.count = 2

    def __dealloc__(self):
        free(self.nodes)
        free(self.buckets)
        free(self.cache)

    cpdef int spend(self, int64_t steps) except -1:
        """Count work toward `max_steps`. A step takes about as long as following one edge."""
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooComplexError("it takes too many steps to search")
        return 0

    cdef int grow(self) except -1:
        """Double the tables. The cache starts again empty."""
        cdef int32_t capacity = max(2 * self.capacity, 64), index
        if self.capacity >= min(self.max_nodes, 1 << 29):
            raise TooComplexError("its mechanisms depend on each other in too many ways")
        cdef Node *nodes = <Node *>realloc(self.nodes, capacity * sizeof(Node))
        cdef int32_t *buckets = <int32_t *>calloc(capacity, sizeof(int32_t))
        cdef CachedResult *cache = <CachedResult *>calloc(capacity, sizeof(CachedResult))
        if nodes:
            self.nodes = nodes
        if not (nodes and buckets and cache):
            free(buckets)
            free(cache)
            raise MemoryError
        free(self.buckets)
        free(self.cache)
        self.buckets, self.cache, self.capacity = buckets, cache, capacity
        cdef int32_t *bucket
        for index in range(2, self.count):
            bucket = &buckets[hash_of(nodes[index].flag, nodes[index].low, nodes[index].high) & (capacity - 1)]
            nodes[index].next, bucket[0] = bucket[0], index
        return 0

    cdef int32_t node(self, int32_t flag, int32_t low, int32_t high) except -1:
        """Return the one node with these fields, and make it if it is new."""
        if low == high:
            return low
        if self.count == self.capacity:
            self.grow()
        cdef int32_t *bucket = &self.buckets[hash_of(flag, low, high) & (self.capacity - 1)]
        cdef int32_t index = bucket[0]
        while index:
            if self.nodes[index].flag == flag and self.nodes[index].low == low and self.nodes[index].high == high:
                return index
            index = self.nodes[index].next
        self.nodes[self.count] = Node(flag, low, high, bucket[0])
        bucket[0] = self.count
        self.count += 1
        return bucket[0]

    cdef int32_t select(self, int32_t test, int32_t then, int32_t otherwise) except -1:
        """Return "if `test` then `then`, else `otherwise`". And, or and not are all cases of this."""
        then = <int32_t>ALWAYS if then == test else then
        otherwise = <int32_t>NEVER if otherwise == test else otherwise
        if test == ALWAYS or then == otherwise:
            return then
        if test == NEVER:
            return otherwise
        if then == ALWAYS and otherwise == NEVER:
            return test
        cdef uint32_t slot = hash_of(test, then, otherwise)
        cdef CachedResult cached = self.cache[slot & (self.capacity - 1)]
        if cached.first == test and cached.second == then and cached.third == otherwise:
            return cached.result
        self.spend(1)
        cdef int32_t flag = min(self.nodes[test].flag, self.nodes[then].flag, self.nodes[otherwise].flag)
        cdef int32_t[2] halves
        cdef int is_set
        for is_set in range(2):
            halves[is_set] = self.select(
                branch(self.nodes, test, flag, is_set),
                branch(self.nodes, then, flag, is_set),
                branch(self.nodes, otherwise, flag, is_set),
            )
        cdef int32_t result = self.node(flag, halves[0], halves[1])
        self.cache[slot & (self.capacity - 1)] = CachedResult(test, then, otherwise, result)
        return result

    cdef int32_t flipped(self, int32_t condition, int32_t flag) except -1:
        """Return the combinations of a condition, each with this flag changed."""
        cdef Node top = self.nodes[condition]
        if top.flag >= flag:
            return self.node(flag, top.high, top.low) if top.flag == flag else condition
        cdef uint32_t slot = hash_of(condition, flag, <uint32_t>FLIP)
        cdef CachedResult cached = self.cache[slot & (self.capacity - 1)]
        if cached.first == condition and cached.second == flag and cached.third == FLIP:
            return cached.result
        self.spend(1)
        cdef int32_t result = self.node(top.flag, self.flipped(top.low, flag), self.flipped(top.high, flag))
        self.cache[slot & (self.capacity - 1)] = CachedResult(condition, flag, FLIP, result)
        return result

    cdef bint is_met(self, int32_t condition, const uint8_t *flags) noexcept:
        while condition > ALWAYS:
            condition = self.nodes[condition].high if flags[self.nodes[condition].flag] else self.nodes[condition].low
        return condition

    cdef int32_t checked(self, int32_t condition) except -1:
        if not 0 <= condition < self.count:
            raise ValueError("there is no such condition")
        return condition

    def is_set(self, int flag):
        if not 0 <= flag < self.flag_count:
            raise ValueError("there is no such flag")
        return self.node(flag, NEVER, ALWAYS)

    def all_of(self, *conditions):
        cdef int32_t result = ALWAYS
        for condition in conditions:
            result = self.select(self.checked(condition), result, NEVER)
        return result

    def any_of(self, *conditions):
        cdef int32_t result = NEVER
        for condition in conditions:
            result = self.select(self.checked(condition), ALWAYS, result)
        return result

    def odd_number_of(self, *conditions):
        cdef int32_t result = NEVER
        for condition in conditions:
            result = self.select(self.checked(condition), self.select(result, NEVER, ALWAYS), result)
        return result

    def opposite(self, int32_t condition):
        return self.select(self.checked(condition), NEVER, ALWAYS)

    def holds(self, int32_t condition, flags):
        """Return whether the condition is met when these flags, and no others, are set."""
        cdef bytes values = bytes([flag in flags for flag in range(self.flag_count)])
        return self.is_met(self.checked(condition), values)

    def example(self, int32_t condition):
        """Return the set flags of one combination that meets the condition. As few as possible are left unset."""
        flags = set(range(self.flag_count))
        self.checked(condition)
        while condition > ALWAYS:
            if self.nodes[condition].high == NEVER:
                flags.remove(self.nodes[condition].flag)
            condition = self.nodes[condition].high or self.nodes[condition].low
        return flags
