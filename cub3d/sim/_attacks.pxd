from cub3d.sim._state cimport Actor, State

# Starts the wind-up of the enemy's next usual attack that reaches `distance`. One of them must reach it.
cdef void begin_attack(State *state, Actor *enemy, double distance) noexcept nogil
# Starts the counterattack of an enemy that was hurt in this tick, if its usual attacks are no answer.
cdef void answer_hit(State *state, Actor *enemy) noexcept nogil
# Plays one tick of the phase WIND_UP.
cdef void wind_up(State *state, Actor *enemy) noexcept nogil
# Plays one tick of the phase ATTACK.
cdef void continue_attack(State *state, Actor *enemy) noexcept nogil
