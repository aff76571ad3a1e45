from cub3d.sim._state cimport Command, State

cdef enum:
    WEAPON_COUNT = 3

cdef void work_weapon(State *state, const Command *command) noexcept nogil
# Puts in hand the weapon that this stat stands for, if there is one.
cdef void take_up(State *state, int stat) noexcept nogil
