from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State

# Shows a glyph's message, and fires its targets. The tile must have the flag FIRES, and (x, y) is where it fired.
# After the first time, only a switch fires its targets again.
cdef void fire(State *state, uint8_t glyph, double x, double y) noexcept nogil
# Does what follows from an enemy's death: it may fire, and a boss may have been all that sealed the exits.
cdef void answer_death(State *state, const Actor *enemy) noexcept nogil
