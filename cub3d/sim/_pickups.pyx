"""Pickups and exits, which act when the player comes to them."""

from libc.math cimport fabs
from libc.stdint cimport uint8_t

from cub3d.sim._body cimport is_within_reach, player_height
from cub3d.sim._state cimport (
    WON, Actor, add_to_stat, awaits_trigger, by_difficulty, current_area, emit, find_boss, fixture_at,
)
from cub3d.sim._terrain cimport floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport (
    EVENT_EXIT, EVENT_LOCKED, EXIT, FIRES, PICKUP, STAT_AMMO, STAT_TREASURE, TREASURE, PickupEffect, Tile,
)
from cub3d.sim._triggers cimport fire
from cub3d.sim._weapons cimport equip_new_weapon

from cub3d.scene.tiles import MAX_AMMO

cdef double DROP_REACH = 0.5  # A drop may lie on the edge of its cell, so it is also taken from this near.
cdef int AMMO_LIMIT = MAX_AMMO


cdef void touch_cell(State *state, int last_x, int last_y) noexcept nogil:
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    cdef int flags = tile_at(state.terrain, x, y).flags
    if not (flags & (PICKUP | EXIT) and is_within_reach(&state.player, current_area(state, x, y).z)):
        return
    if fixture_at(state, x, y).is_taken:
        return
    cdef uint8_t glyph = glyph_at(state.terrain, x, y)
    if flags & PICKUP:
        fixture_at(state, x, y).is_taken = take_pickup(state, glyph, x + 0.5, y + 0.5)
        return
    cdef const Actor *boss = find_boss(state)
    if not (boss or awaits_trigger(state, glyph)):
        state.status, state.touched, fixture_at(state, x, y).is_taken = WON, glyph, True
        emit(state, EVENT_EXIT, glyph, x + 0.5, y + 0.5)
    elif x != last_x or y != last_y:
        emit(state, EVENT_LOCKED, boss.glyph if boss else glyph, x + 0.5, y + 0.5)


cdef inline bint is_beside(double player, double drop) noexcept nogil:
    """Whether the player is near enough to a drop on one axis."""
    return fabs(player - drop) < DROP_REACH or floor_to_int(player) == floor_to_int(drop)


cdef void touch_drops(State *state) noexcept nogil:
    cdef Actor *wreck
    cdef Py_ssize_t i
    for i in range(state.enemy_count):
        wreck = &state.actors[i]
        if not (wreck.drop and is_beside(state.player.x, wreck.x) and is_beside(state.player.y, wreck.y)):
            continue
        if is_within_reach(&state.player, wreck.z) and wreck.z < state.player.z + player_height(&state.player):
            if take_pickup(state, wreck.drop, wreck.x, wreck.y):
                wreck.drop = 0


cdef bint take_pickup(State *state, uint8_t glyph, double x, double y) noexcept nogil:
    """Return whether the player takes a pickup. One that adds nothing is left lying, unless it has yet to fire."""
    cdef const Tile *tile = &state.terrain.tile_table.tiles[glyph]
    if not (apply_pickup(state, tile.pickup_effect) or tile.flags & FIRES and not state.mechanisms[glyph].is_on):
        return False
    add_to_stat(state, STAT_TREASURE, tile.flags & TREASURE != 0)
    state.touched = glyph
    emit(state, tile.pickup_effect.event, glyph, x, y)
    if tile.flags & FIRES:
        fire(state, glyph, x, y)
    return True


cdef bint apply_pickup(State *state, const PickupEffect *pickup_effect) noexcept nogil:
    """Give the player what a pickup holds, and return whether that added anything."""
    cdef bint is_new = top_up(state, pickup_effect.stat, pickup_effect.amount, pickup_effect.limit)
    if is_new:
        equip_new_weapon(state, pickup_effect.stat)
    return pickup_effect.ammo and top_up(state, STAT_AMMO, pickup_effect.ammo, AMMO_LIMIT) or is_new


cdef bint top_up(State *state, int stat, int amount, long long limit) noexcept nogil:
    """Raise a stat, but not past a limit. Return False if it was at the limit already."""
    if state.stats[stat] >= limit:
        return False
    if stat == STAT_AMMO:
        amount = by_difficulty(state, amount, 150, 100)
    add_to_stat(state, stat, min(<long long>amount, limit - state.stats[stat]))
    return True
