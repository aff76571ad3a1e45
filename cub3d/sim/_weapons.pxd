from cub3d.sim._state cimport Command, State

# The weapons that can be in hand. WEAPONS is made from these, and `Command.weapon` counts them from 1.
cpdef enum WeaponType:
    PISTOL, SCATTERGUN, LAUNCHER, REPEATER
    WEAPON_COUNT

# Switches, reloads and fires the player's weapon for one tick.
cdef void update_weapon(State *state, const Command *command) noexcept nogil
# If this stat records that the player has a weapon, puts that weapon in hand.
cdef void equip_new_weapon(State *state, int stat) noexcept nogil
