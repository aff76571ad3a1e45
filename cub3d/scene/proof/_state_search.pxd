from libc.stdint cimport int32_t

cpdef enum:
    NONE = -1  # no node, no flag, or the end of a list

# How far an edge can be relied on. A search follows the edges up to one of these grades.
cpdef enum:
    SURE  # Any player can do it.
    HARD  # a leap or a climb at the limit of what the body can do, or perhaps beyond it
    DOUBTFUL  # a shot or a switch from afar, slipping past an enemy, or catching a moving lift
    FATAL  # part of a crossing of floors that hurt, which no health survives

# One thing that the player can do: a move from one node to another, or an action, such as using a switch.
cdef struct Edge:
    int32_t source, target  # nodes
    int32_t start, end  # the cell where the player stands, and the cell that the player moves to or acts on
    int32_t guard  # the condition on which it can be done
    int32_t flag  # the flag that it changes, or NONE
    int32_t grade
