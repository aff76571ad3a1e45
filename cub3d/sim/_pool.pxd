"""Take places in the pool for effects: sparks, bursts, bolts and shells."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State, is_on_map, tile_of
from cub3d.sim._tiles cimport BOLT, BURST, SPARK


cdef inline Py_ssize_t enemy_room(const State *state) noexcept nogil:
    return state.effects - state.actors


cdef inline Py_ssize_t effect_room(const State *state) noexcept nogil:
    return state.actor_count - enemy_room(state)


cdef inline double centre_of(const State *state, const Actor *effect) noexcept nogil:
    """Its height. The renderer stands every actor on its feet."""
    return effect.z + tile_of(state, effect).size / 2


cdef inline void centre_on(const State *state, Actor *effect, double x, double y, double z) noexcept nogil:
    effect.x, effect.y, effect.z = x, y, z - tile_of(state, effect).size / 2


cdef inline void note_place(Actor *actor) noexcept nogil:
    actor.last_x, actor.last_y, actor.last_z = actor.x, actor.y, actor.z


cdef inline Actor *add_effect(State *state, uint8_t glyph, double x, double y, double z) noexcept nogil:
    """NULL where there is no room. Sparks, and then bolts, leave the last places to what matters more."""
    cdef int kept_free = 12 if glyph == SPARK else 8 if glyph == BOLT else 0
    if state.effect_count + kept_free >= effect_room(state) or not is_on_map(state, x, y):
        return NULL
    cdef Actor *effect = &state.effects[state.effect_count]  # free places are zeroed
    state.effect_count += 1
    effect.glyph = glyph
    centre_on(state, effect, x, y, z)
    note_place(effect)
    return effect


cdef inline bint add_burst(State *state, uint8_t source, double x, double y, double z) noexcept nogil:
    """That of a barrel or an enemy, which stood at `z`."""
    cdef Actor *burst = add_effect(state, BURST, x, y, z + min(state.terrain.tile_table.tiles[source].size, 1.0) / 2)
    if burst:
        burst.source, burst.damage = source, state.terrain.tile_table.tiles[source].blast
    return burst != NULL
