"""The changes of an enemy's phase that other modules than its state machine can cause."""

from cub3d.sim._state cimport NOTICE, Actor, State, random_int


cdef inline void set_phase(Actor *enemy, int phase) noexcept nogil:
    """Only an idle enemy keeps a heading, so any change of phase also turns it to face the player."""
    enemy.phase, enemy.timer, enemy.has_heading = phase, 0, False


cdef inline void wake(State *state, Actor *enemy) noexcept nogil:
    set_phase(enemy, NOTICE)
    enemy.cooldown = random_int(state, 0, 30)  # so that the enemies of a group do not all fire together
