"""One tick, and the player's part in it: motion, pickups and the weapon."""

from libc.math cimport cos, fabs, hypot, isfinite, sin

from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._doors cimport move_doors, use_door
from cub3d.sim._enemies cimport make_noise, move_enemies, radius_of, wound
from cub3d.sim._state cimport (
    DEAD, PLAYING, WON, Actor, StateOwner, emit, is_wall, player_radius, ray_from, roll, wrap_angle,
)
from cub3d.sim._terrain cimport Fixture, fixture_from, floor_to_int, tile_at
from cub3d.sim._tiles cimport (
    AMMO, CUE_DEATH, CUE_EXIT, CUE_PUNCH, CUE_SHOT, EXIT, HEALTH, PICKUP, STOPS_SHOTS, TREASURE, TREASURES, Tile,
)

cdef double WALK = 1 / 30.0  # cells a tick
cdef double RUN = 2 * WALK
cdef double TURN = 0.05  # radians a tick
RADIANS_A_TURN = TURN
cdef double SKIN = 1e-9  # kept between the box and a wall, so that touching is not overlapping
cdef double PUNCH_REACH = 1.5
cdef double AIM_HELP = 0.02  # radians by which a shot may be off: half of one tick's turn, nearly

cpdef enum:
    RELOAD_TICKS = 20


def tick(StateOwner owner not None, double forward, double strafe, double turn, bint use, bint fire, bint run):
    if not (isfinite(forward) and isfinite(strafe) and isfinite(turn)):
        raise ValueError(f"a command must be finite, not forward={forward}, strafe={strafe}, turn={turn}")
    cdef Command command = Command(forward, strafe, turn, use, fire, run)
    play_tick(&owner.state, &command)


cdef void play_tick(State *state, const Command *command) noexcept nogil:
    state.cue_count = 0
    if state.status != PLAYING:
        return
    state.ticks += 1
    state.player.angle = wrap_angle(state.player.angle + command.turn * TURN)
    move_player(state, command.forward, command.strafe, RUN if command.run else WALK)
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


cdef void move_player(State *state, double forward, double strafe, double speed) noexcept nogil:
    """Move along one axis and then the other, which slides along walls and cannot cut a corner."""
    if forward == 0 and strafe == 0:
        return
    cdef double c = cos(state.player.angle), s = sin(state.player.angle)
    cdef double excess = max(0.5, hypot(forward / 2, strafe / 2))  # halved, so that it cannot overflow
    forward, strafe = forward / excess * speed / 2, strafe / excess * speed / 2
    cdef double x = slide(state, state.player.x, forward * c - strafe * s, state.player.y, True)
    if not bumps_enemy(state, x, state.player.y):
        state.player.x = x
    cdef double y = slide(state, state.player.y, forward * s + strafe * c, state.player.x, False)
    if not bumps_enemy(state, state.player.x, y):
        state.player.y = y


cdef double slide(State *state, double start, double step, double across, bint along_x) noexcept nogil:
    """How far the box gets on one axis, by its two leading corners."""
    cdef double radius = player_radius()
    cdef int lead = floor_to_int(start + step + (radius if step > 0 else -radius)), side
    for side in range(floor_to_int(across - radius + SKIN / 2), floor_to_int(across + radius - SKIN / 2) + 1):
        if is_wall(state, lead, side) if along_x else is_wall(state, side, lead):
            return max(start, lead - radius - SKIN) if step > 0 else min(start, lead + 1 + radius + SKIN)
    return start + step


cdef bint bumps_enemy(State *state, double x, double y) noexcept nogil:
    cdef Py_ssize_t i
    cdef const Actor *enemy
    cdef double gap
    for i in range(state.actor_count):
        enemy = &state.actors[i]
        if not enemy.destroyed and fabs(enemy.x - x) < 1 and fabs(enemy.y - y) < 1:
            gap = min(radius_of(state, enemy) + 0.3, hypot(enemy.x - state.player.x, enemy.y - state.player.y))
            if hypot(enemy.x - x, enemy.y - y) < gap:
                return True
    return False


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
