"""What the player's `use` acts on: a door, a switch or a lift."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport State

# USE_ACTIONS is made from these.
cpdef enum UseAction:
    USE_NOTHING
    USE_OPEN, USE_CLOSE  # a door
    USE_LOCKED  # a door that needs a key, or that only a trigger opens
    USE_SWITCH, USE_LIFT

cdef struct UseTarget:
    UseAction action
    uint8_t glyph  # 0 if there is nothing to try. A door that cannot close now has a glyph, but no action.
    int x, y

# Returns what `use_ahead` would act on now.
cdef UseTarget find_use_target(const State *state) noexcept nogil
cdef void use_ahead(State *state) noexcept nogil
# Whether the switches of this glyph can fire, which they do once unless they move a lift.
cdef bint is_switch_ready(const State *state, uint8_t glyph) noexcept nogil
