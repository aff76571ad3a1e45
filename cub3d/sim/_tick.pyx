"""Run the steps of one tick in order, and handle pickups and exits."""

from libc.math cimport isfinite

from cub3d.sim._body cimport move_player
from cub3d.sim._doors cimport move_doors, use_door
from cub3d.sim._effects cimport move_effects
from cub3d.sim._enemies cimport move_enemies
from cub3d.sim._state cimport (
    DEAD, PLAYING, WON, Actor, StateOwner, add_to_stat, by_difficulty, current_area, emit, find_boss, fixture_at,
)
from cub3d.sim._terrain cimport floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport (
    EVENT_DEATH, EVENT_EXIT, EVENT_LOCKED, EXIT, PICKUP, STAT_AMMO, STAT_HEALTH, STAT_TREASURE, TREASURE,
    PickupEffect, Tile,
)
from cub3d.sim._weapons cimport WEAPON_COUNT, equip_new_weapon, update_weapon

import operator

from cub3d.scene.tiles import MAX_AMMO

cdef double PICKUP_REACH = 0.6  # The player takes what lies this far below the feet, so a jump misses nothing.
cdef int AMMO_LIMIT = MAX_AMMO


cdef Command command_of(command) except *:
    cdef Command it
    it.forward, it.strafe, it.turn, it.use, it.fire, it.run, it.look, it.jump, it.crouch, weapon = command
    if not (isfinite(it.forward) and isfinite(it.strafe) and isfinite(it.turn) and isfinite(it.look)):
        raise ValueError(
            f"a command must be finite, not forward={it.forward}, strafe={it.strafe}, turn={it.turn}, look={it.look}"
        )
    if type(weapon) is not int:
        weapon = operator.index(weapon)
    if not 0 <= weapon <= <int>WEAPON_COUNT:
        raise ValueError(f"weapon must be 0 to keep the one in hand, or 1 to {<int>WEAPON_COUNT}, not {weapon}")
    it.weapon = weapon
    return it


def tick(StateOwner owner not None, command):
    cdef Command checked = command_of(command)
    play_tick(&owner.state, &checked)


cdef void play_tick(State *state, const Command *command) noexcept nogil:
    state.event_count = state.touched = 0
    if state.status != PLAYING:
        return
    state.ticks += 1
    cdef int last_x = floor_to_int(state.player.x), last_y = floor_to_int(state.player.y)
    move_player(state, command)
    touch_cell(state, last_x, last_y)
    if state.status == PLAYING:
        update_world(state, command)
    if state.status != PLAYING:
        state.player.flash = 0


cdef inline void update_world(State *state, const Command *command) noexcept nogil:
    """Run the steps that follow the player's move. They are skipped if that move reached the exit."""
    if command.use and not state.player.was_using:
        use_door(state)
    state.player.was_using = command.use
    if state.moving_door_count:
        move_doors(state)
    update_weapon(state, command)
    if state.effect_count:
        move_effects(state)
    if state.enemy_count:
        move_enemies(state)
    if state.stats[<int>STAT_HEALTH] <= 0:
        state.status = DEAD
        emit(state, EVENT_DEATH, 0, state.player.x, state.player.y)


cdef inline void touch_cell(State *state, int last_x, int last_y) noexcept nogil:
    """Take the pickup, or use the exit, in the player's cell. The player was in (last_x, last_y) a tick ago."""
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    cdef const Tile *tile = tile_at(state.terrain, x, y)
    cdef const Actor *boss
    if not tile.flags & (PICKUP | EXIT) or state.player.z - current_area(state, x, y).z > PICKUP_REACH:
        return
    if fixture_at(state, x, y).is_taken:
        return
    if tile.flags & EXIT:
        boss = find_boss(state)
        if boss:
            if x != last_x or y != last_y:
                emit(state, EVENT_LOCKED, boss.glyph, x + 0.5, y + 0.5)
            return
        state.status = WON
    elif apply_pickup(state, tile.pickup_effect):
        add_to_stat(state, STAT_TREASURE, tile.flags & TREASURE != 0)
    else:
        return
    fixture_at(state, x, y).is_taken, state.touched = True, glyph_at(state.terrain, x, y)
    cdef int event_type = EVENT_EXIT if tile.flags & EXIT else tile.pickup_effect.event
    emit(state, event_type, state.touched, x + 0.5, y + 0.5)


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
