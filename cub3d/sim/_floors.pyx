"""Floors that do something to the player who is on them."""

from libc.stdint cimport uint8_t

from cub3d.sim._body cimport is_within_reach, place_player
from cub3d.sim._damage cimport hurt_enemy
from cub3d.sim._lifts cimport is_parked, send_lift
from cub3d.sim._maths cimport Vector3
from cub3d.sim._state cimport (
    TICKS_PER_SECOND, Actor, Player, add_to_stat, by_difficulty, ceiling_of, current_area, emit, is_wall, tile_of,
)
from cub3d.sim._terrain cimport floor_tile, floor_to_int
from cub3d.sim._tiles cimport (
    EVENT_BURN, EVENT_PLATE, EVENT_TELEPORT, PLATE, STAT_HEALTH, TELEPORT, Area, is_automatic_lift,
)
from cub3d.sim._triggers cimport fire

from cub3d.scene import body

cdef double CROUCHING_ROOM = body.CROUCHING_ROOM - 1e-6

cdef enum:
    BURN_EVENT_TICKS = 20  # the least time between two events for a floor that hurts
    # The `Player.burn_carry` that makes a point of health. `Tile.hurt` is in hundredths a second, and the
    # difficulty's share is in hundredths too.
    CARRY_PER_POINT = 100 * 100 * TICKS_PER_SECOND


cdef bint touch_floor(State *state) noexcept nogil:
    """A plate or a teleport acts from as high as a pickup is taken, so the player cannot hop over it."""
    cdef Player *player = &state.player
    cdef int x = floor_to_int(player.x), y = floor_to_int(player.y)
    cdef const Area *area = current_area(state, x, y)
    cdef const Tile *tile = floor_tile(state.terrain, area)
    cdef bint is_standing = player.on_ground and player.z - area.z < 1e-6
    burn(state, area.glyph, is_standing)
    if player.arrival_pad != area.glyph:
        player.arrival_pad = 0
    if is_automatic_lift(tile):
        if is_standing and is_parked(state, area.glyph) and not state.mechanisms[area.glyph].wait:
            send_lift(state, area.glyph)
    elif is_within_reach(player, area.z):
        if tile.flags & PLATE and not state.mechanisms[area.glyph].is_on:
            emit(state, EVENT_PLATE, area.glyph, x + 0.5, y + 0.5)
            fire(state, area.glyph, x + 0.5, y + 0.5)
        elif tile.flags & TELEPORT and not player.arrival_pad and can_arrive(state, tile):
            teleport(state, area.glyph)
            return True
    return False


cdef void burn(State *state, uint8_t glyph, bint is_standing) noexcept nogil:
    """Take one tick's share of a floor's `hurt=`. A jump from such a floor gives no relief until it leaves it."""
    cdef Player *player = &state.player
    cdef int hurt = state.terrain.tile_table.tiles[glyph].hurt
    player.burn_timer = max(player.burn_timer - 1, 0)
    player.is_burning = hurt > 0 and (is_standing or player.is_burning and not player.on_ground)
    if not player.is_burning:
        return
    player.burn_carry += hurt * by_difficulty(state, 100, 50, 150)
    cdef int points = player.burn_carry // CARRY_PER_POINT
    player.burn_carry %= CARRY_PER_POINT
    add_to_stat(state, STAT_HEALTH, -points)
    if points and not player.burn_timer:
        player.burn_timer = BURN_EVENT_TICKS
        emit(state, EVENT_BURN, glyph, player.x, player.y)


cdef bint can_arrive(const State *state, const Tile *teleport) noexcept nogil:
    cdef const Area *area = current_area(state, teleport.to_x, teleport.to_y)
    return not is_wall(state, teleport.to_x, teleport.to_y) and ceiling_of(area) - area.z >= CROUCHING_ROOM


cdef void teleport(State *state, uint8_t glyph) noexcept nogil:
    """Move the player to a teleport's destination, and kill any enemy that is in that cell."""
    cdef int x = state.terrain.tile_table.tiles[glyph].to_x, y = state.terrain.tile_table.tiles[glyph].to_y
    cdef const Area *area = current_area(state, x, y)
    cdef Actor *enemy
    cdef Py_ssize_t i
    place_player(state, x + 0.5, y + 0.5, state.player.angle)
    state.player.arrival_pad = area.glyph if floor_tile(state.terrain, area).flags & TELEPORT else 0
    emit(state, EVENT_TELEPORT, glyph, x + 0.5, y + 0.5)
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed and floor_to_int(enemy.x) == x and floor_to_int(enemy.y) == y:
            hurt_enemy(state, enemy, tile_of(state, enemy).enemy_type.health, Vector3(enemy.x, enemy.y, enemy.z))
