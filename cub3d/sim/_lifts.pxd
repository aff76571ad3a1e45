"""Lifts. All the cells of a lift's glyph move together, and its state is that glyph's Mechanism."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport State

# Sends a lift to its other height. One that is on its way turns round.
cdef void send_lift(State *state, uint8_t glyph) noexcept nogil
# Advances every lift that is moving or waiting by one tick, with whatever stands on it.
cdef void move_lifts(State *state) noexcept nogil
# Sets the heights of a lift's areas from its `position` and its `last_position`.
cdef void place_lift(State *state, uint8_t glyph) noexcept nogil


cdef inline bint is_parked(const State *state, uint8_t glyph) noexcept nogil:
    """Whether a lift stands still at the height where it starts. Only then can an automatic lift be started."""
    return state.mechanisms[glyph].position == state.mechanisms[glyph].motion == 0
