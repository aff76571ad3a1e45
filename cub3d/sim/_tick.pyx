"""Run the steps of one tick in order."""

from libc.math cimport isfinite

from cub3d.sim._body cimport move_player
from cub3d.sim._doors cimport move_doors
from cub3d.sim._effects cimport move_effects
from cub3d.sim._enemies cimport move_enemies
from cub3d.sim._floors cimport touch_floor
from cub3d.sim._lifts cimport move_lifts
from cub3d.sim._pickups cimport touch_cell, touch_drops
from cub3d.sim._state cimport DEAD, PLAYING, StateOwner, emit
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport EVENT_DEATH, STAT_HEALTH
from cub3d.sim._use cimport use_ahead
from cub3d.sim._weapons cimport WEAPON_COUNT, update_weapon

import operator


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
    if state.mechanisms != NULL and state.status == PLAYING and touch_floor(state):
        touch_cell(state, last_x, last_y)  # The player has been teleported to another cell.
    if state.status == PLAYING:
        update_world(state, command)
    if state.status != PLAYING:
        state.player.flash = 0


cdef inline void update_world(State *state, const Command *command) noexcept nogil:
    """Run the steps that follow the player's move. They are skipped if that move reached the exit."""
    if state.terrain.tile_table.has_drops:
        touch_drops(state)
    if command.use and not state.player.was_using:
        use_ahead(state)
    state.player.was_using = command.use
    if state.moving_door_count:
        move_doors(state)
    if state.lifts_are_active:
        move_lifts(state)
    update_weapon(state, command)
    if state.effect_count:
        move_effects(state)
    if state.enemy_count:
        move_enemies(state)
    if state.stats[<int>STAT_HEALTH] <= 0:
        state.status = DEAD
        emit(state, EVENT_DEATH, 0, state.player.x, state.player.y)
