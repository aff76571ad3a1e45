cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

cpdef enum:
    NEVER = 0  # the condition that no state meets
    ALWAYS = 1  # the condition that every state meets

# "If `flag` is set then `high`, else `low`." NEVER and ALWAYS are nodes whose flag comes after every real one.
cdef struct Node:
    int32_t flag, low, high
    int32_t next  # the next node in the same bucket of the hash table, or 0

cdef struct CachedResult:
    int32_t first, second, third, result


@cython.final
cdef class Conditions:
    cdef readonly int32_t count, flag_count
    cdef int32_t capacity, max_nodes
    cdef int64_t steps_left
    cdef Node *nodes
    cdef int32_t *buckets
    cdef CachedResult *cache

    cpdef int spend(self, int64_t steps) except -1
    cdef int grow(self) except -1
    cdef int32_t node(self, int32_t flag, int32_t low, int32_t high) except -1
    cdef int32_t select(self, int32_t test, int32_t then, int32_t otherwise) except -1
    cdef int32_t flipped(self, int32_t condition, int32_t flag) except -1
    cdef bint is_met(self, int32_t condition, const uint8_t *flags) noexcept
    cdef int32_t checked(self, int32_t condition) except -1
