"""One tick, and the player's part in it: motion, pickups and the weapon."""

from libc.math cimport cos, fabs, isfinite, sin

from cub3d.sim._body cimport move_player, place_player, tilt_view
from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._doors cimport move_doors, use_door
from cub3d.sim._enemies cimport make_noise, move_enemies, radius_of, wound
from cub3d.sim._state cimport (
    DEAD, PLAYING, WON, Actor, StateOwner, emit, ray_from, roll,
)
from cub3d.sim._terrain cimport Fixture, fixture_from, floor_to_int, tile_at
from cub3d.sim._tiles cimport (
    AMMO, CUE_DEATH, CUE_EXIT, CUE_PUNCH, CUE_SHOT, EXIT, HEALTH, PICKUP, STOPS_SHOTS, TREASURE, TREASURES, Tile,
)

from cub3d.sim import _body

RADIANS_A_TURN = _body.RADIANS_A_TURN
cdef double PUNCH_REACH = 1.5
cdef double AIM_HELP = 0.02  # radians by which a shot may be off: half of one tick's turn, nearly

cpdef enum:
    RELOAD_TICKS = 20


def tick(
    StateOwner owner not None, double forward, double strafe, double turn, bint use, bint fire, bint run,
    double look, bint jump, bint crouch,
):
    if not (isfinite(forward) and isfinite(strafe) and isfinite(turn) and isfinite(look)):
        raise ValueError(f"a command must be finite, not forward={forward}, strafe={strafe}, turn={turn}, look={look}")
    cdef Command command = Command(forward, strafe, turn, use, fire, run, look, jump, crouch)
    play_tick(&owner.state, &command)


def place(StateOwner owner not None, double x, double y, double angle):
    if not (isfinite(x) and isfinite(y) and isfinite(angle)):
        raise ValueError(f"a pose must be finite, not ({x}, {y}, {angle})")
    place_player(&owner.state, x, y, angle)


def tilt(StateOwner owner not None, double pitch):
    if not isfinite(pitch):
        raise ValueError(f"a pitch must be finite, not {pitch}")
    tilt_view(&owner.state, pitch)


cdef void play_tick(State *state, const Command *command) noexcept nogil:
    state.cue_count = 0
    if state.status != PLAYING:
        return
    state.ticks += 1
    move_player(state, command)
    touch_cell(state)
    if command.use and not state.player.was_using:
        use_door(state)
    state.player.was_using = command.use
    move_doors(state)
    work_weapon(state, command.fire)
    if state.actor_count:
        move_enemies(state)
    if state.stats[<int>HEALTH] <= 0:
        state.status = DEAD
        emit(state, CUE_DEATH, state.player.x, state.player.y)


cdef void touch_cell(State *state) noexcept nogil:
    """Take the pickup underfoot, unless it would add nothing, or leave by the exit."""
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    cdef const Tile *tile = tile_at(state.terrain, x, y)
    if not tile.flags & (PICKUP | EXIT):
        return
    cdef Fixture *fixture = &state.fixtures[fixture_from(state.terrain, x, y)]
    if tile.flags & EXIT:
        state.status = WON
    elif not fixture.is_taken and state.stats[tile.gift.stat] < tile.gift.most:
        state.stats[tile.gift.stat] = min(state.stats[tile.gift.stat] + tile.gift.amount, tile.gift.most)
        state.stats[<int>TREASURES] += tile.flags & TREASURE != 0
    else:
        return
    fixture.is_taken = True
    emit(state, CUE_EXIT if tile.flags & EXIT else tile.gift.cue, x + 0.5, y + 0.5)


cdef void work_weapon(State *state, bint fire) noexcept nogil:
    state.player.reload = max(0, state.player.reload - 1)
    if not fire or state.player.reload:
        return
    cdef bint punching = state.stats[<int>AMMO] <= 0
    state.player.reload, state.player.punching = RELOAD_TICKS, punching
    emit(state, CUE_PUNCH if punching else CUE_SHOT, state.player.x, state.player.y)
    cdef Actor *target = find_target(state, PUNCH_REACH if punching else 1e9)
    if target:
        wound(state, target, roll(state, 8, 12) if punching else roll(state, 18, 28))
    if not punching:
        state.stats[<int>AMMO] -= 1
        make_noise(state)


cdef Actor *find_target(State *state, double reach) noexcept nogil:
    """The nearest enemy on the line of sight that no wall or door shields."""
    cdef double angle = state.player.angle, east, south, ahead
    cdef Ray ray = ray_from(state, state.player.x, state.player.y, cos(angle), sin(angle), reach)
    cdef Hit hit
    cdef Actor *enemy
    cdef Actor *target = NULL
    cdef Py_ssize_t i
    trace(&ray, state.player.eye, 0, STOPS_SHOTS, &hit)
    reach = min(reach, hit.distance)
    for i in range(state.actor_count):
        enemy = &state.actors[i]
        east, south = enemy.x - ray.x, enemy.y - ray.y
        ahead = east * ray.dx + south * ray.dy
        if enemy.destroyed or not 0 < ahead < reach:
            continue
        if fabs(south * ray.dx - east * ray.dy) <= radius_of(state, enemy) + min(AIM_HELP * ahead, 0.15):
            target, reach = enemy, ahead
    return target
