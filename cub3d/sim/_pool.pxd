"""Allocate slots of the actor pool for effects, which are sparks, bursts, bolts and shells."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State, is_on_map, tile_of
from cub3d.sim._tiles cimport BOLT, BURST, SPARK, Tile


cdef inline Py_ssize_t enemy_slots(const State *state) noexcept nogil:
    return state.effects - state.actors


cdef inline Py_ssize_t effect_slots(const State *state) noexcept nogil:
    return state.actor_count - enemy_slots(state)


cdef inline double centre_height(const State *state, const Actor *effect) noexcept nogil:
    """Return the height of an effect's centre. Its `z`, like that of any actor, is the bottom of its sprite."""
    return effect.z + tile_of(state, effect).size / 2


cdef inline void move_centre_to(const State *state, Actor *effect, double x, double y, double z) noexcept nogil:
    effect.x, effect.y, effect.z = x, y, z - tile_of(state, effect).size / 2


cdef inline void remember_position(Actor *actor) noexcept nogil:
    """Make the current position the one from which the renderer interpolates."""
    actor.last_x, actor.last_y, actor.last_z = actor.x, actor.y, actor.z


cdef inline Actor *add_effect(State *state, uint8_t glyph, double x, double y, double z) noexcept nogil:
    """Add an effect centred on a point, or return NULL if there is no room.

    Sparks may not take the last 12 slots, nor bolts the last 8, so that shells and bursts still find room.
    """
    cdef int kept_free = 12 if glyph == SPARK else 8 if glyph == BOLT else 0
    if state.effect_count + kept_free >= effect_slots(state) or not is_on_map(state, x, y):
        return NULL
    cdef Actor *effect = &state.effects[state.effect_count]  # Free slots are always zeroed.
    state.effect_count += 1
    effect.glyph = glyph
    move_centre_to(state, effect, x, y, z)
    remember_position(effect)
    return effect


cdef inline bint add_burst(State *state, uint8_t source, double x, double y, double z) noexcept nogil:
    """Add the explosion of a barrel or an enemy that stood at height `z`. Return whether there was room."""
    cdef const Tile *tile = &state.terrain.tile_table.tiles[source]
    cdef Actor *burst = add_effect(state, BURST, x, y, z + min(tile.size, 1.0) / 2)
    if burst:
        burst.source, burst.damage = source, tile.blast
    return burst != NULL
