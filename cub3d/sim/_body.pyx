"""The player's body: a box that walks, slides, steps, jumps, falls and crouches."""

from libc.math cimport fabs, sqrt

from cub3d.sim._maths cimport Vector, direction, length, clamp, wrap_angle
from cub3d.sim._state cimport Actor, ceiling_of, emit, is_wall, player_radius, tile_of
from cub3d.sim._terrain cimport area_at, floor_to_int
from cub3d.sim._tiles cimport CUE_JUMP, CUE_LAND, CUE_STEP

from cub3d.scene import body

cdef double WALK = 1 / 30.0  # cells a tick
cdef double RUN = 2 * WALK
cdef double TURN = 0.05  # radians a tick
cdef double TILT = 0.6  # radians, up or down
TURN_PER_TICK, MAX_PITCH = TURN, TILT

cdef double STEP = body.STEP, STANDING_ROOM = body.STANDING_ROOM, CROUCHING_ROOM = body.CROUCHING_ROOM
cdef double EYE = 0.5, CROUCHED_EYE = 0.25
cdef double BROW = 0.05  # the eye comes no nearer to a floor or a ceiling
cdef double LEAP = 0.072, GRAVITY = 0.005  # a jump peaks at 0.555, after a quarter of a second
cdef double FASTEST_FALL = 0.5
cdef double THUD = 0.04  # a fall that is faster than this is heard to land
cdef double STRIDE = 1.1  # cells between footsteps
cdef double SKIN = 1e-9  # kept between the box and a wall, so that touching is not overlapping
cdef double SLACK = 1e-6  # so that rounding cannot make a step of 0.25 too high

cdef struct Gap:
    double floor, ceiling


cdef void place_player(State *state, double x, double y, double angle) noexcept nogil:
    """Stand the player on the floor of that cell."""
    cdef Player *player = &state.player
    cdef const Area *area = area_at(state.terrain, floor_to_int(x), floor_to_int(y))
    player.x, player.y, player.angle = x, y, wrap_angle(angle)
    player.z, player.rise, player.on_ground = area.z, 0, True
    player.crouched, player.eye = is_cramped(area), resting_eye(area)


cdef inline bint is_cramped(const Area *area) noexcept nogil:
    return ceiling_of(area) - area.z < STANDING_ROOM - SLACK


cdef double resting_eye(const Area *area) noexcept nogil:
    """That of a player who is placed there."""
    return min(area.z + (CROUCHED_EYE if is_cramped(area) else EYE), max(ceiling_of(area) - BROW, area.z))


cdef double player_height(const Player *player) noexcept nogil:
    return CROUCHING_ROOM if player.crouched else STANDING_ROOM


cdef void tilt_view(State *state, double pitch) noexcept nogil:
    state.player.pitch = clamp(pitch, -TILT, TILT)


cdef void move_player(State *state, const Command *command) noexcept nogil:
    cdef Player *player = &state.player
    player.angle = wrap_angle(player.angle + command.turn * TURN)
    tilt_view(state, player.pitch + command.look * TURN)
    if command.crouch or player.crouched:
        player.crouched = True
        player.crouched = command.crouch or gap_around(state).ceiling - player.z < STANDING_ROOM - SLACK
    if command.forward != 0 or command.strafe != 0:
        walk(state, command.forward, command.strafe, RUN if command.run else WALK)
    cdef Gap gap = gap_around(state)
    rise_or_fall(state, gap, command.jump)
    ease_eye(player, gap)


cdef inline double climb(const Player *player) noexcept nogil:
    """How far above the feet a floor can be gained. In the air, that is no more than is left of the jump."""
    return STEP if player.on_ground else min(STEP, max(player.rise, 0.0) * player.rise / (2 * GRAVITY))


cdef inline bint narrow(const State *state, Gap *gap, int x, int y) noexcept nogil:
    """Take this cell into the gap, if the player then still fits."""
    cdef const Player *player = &state.player
    cdef const Area *area = area_at(state.terrain, x, y)
    cdef Gap narrowed = Gap(max(gap.floor, area.z), min(gap.ceiling, ceiling_of(area)))
    if is_wall(state, x, y) or area.z > player.z + climb(player) + SLACK:
        return False
    if narrowed.ceiling - max(narrowed.floor, player.z) < player_height(player) - SLACK:
        return False
    gap[0] = narrowed
    return True


cdef inline int first_under(double centre) noexcept nogil:
    return floor_to_int(centre - player_radius() + SKIN / 2)


cdef inline int last_under(double centre) noexcept nogil:
    return floor_to_int(centre + player_radius() - SKIN / 2)


cdef Gap gap_around(const State *state) noexcept nogil:
    """The highest floor and the lowest ceiling over the box. Cells that a pose has put it into do not count."""
    cdef const Player *player = &state.player
    cdef const Area *area = area_at(state.terrain, floor_to_int(player.x), floor_to_int(player.y))
    cdef Gap gap = Gap(area.z, ceiling_of(area))
    cdef int x, y
    if state.terrain.areas:
        for y in range(first_under(player.y), last_under(player.y) + 1):
            for x in range(first_under(player.x), last_under(player.x) + 1):
                narrow(state, &gap, x, y)
    return gap


cdef void walk(State *state, double forward, double strafe, double speed) noexcept nogil:
    """Move along one axis and then the other, which slides along walls and cannot cut a corner."""
    cdef Player *player = &state.player
    cdef Vector ahead = direction(player.angle)
    cdef double excess = max(1.0, fabs(forward), fabs(strafe))  # taken out first, so that no square overflows
    forward, strafe = forward / excess, strafe / excess
    speed /= max(1.0, length(forward, strafe))
    cdef Vector start = Vector(player.x, player.y)
    cdef double x = slide(state, player.x, (forward * ahead.x - strafe * ahead.y) * speed, player.y, True)
    if not bumps_enemy(state, x, player.y):
        player.x = x
    cdef double y = slide(state, player.y, (forward * ahead.y + strafe * ahead.x) * speed, player.x, False)
    if not bumps_enemy(state, player.x, y):
        player.y = y
    if player.on_ground:
        player.stride += length(player.x - start.x, player.y - start.y)
    if player.stride >= STRIDE:
        player.stride = 0
        emit(state, CUE_STEP, 0, player.x, player.y)


cdef double slide(const State *state, double start, double step, double across, bint along_x) noexcept nogil:
    """How far the box gets on one axis, by its two leading corners."""
    cdef double radius = player_radius()
    cdef int here = floor_to_int(start), lead = floor_to_int(start + step + (radius if step > 0 else -radius)), side
    cdef Gap gap = gap_around(state)
    for side in range(first_under(across), last_under(across) + 1):
        if narrow(state, &gap, lead if along_x else side, side if along_x else lead):
            continue
        # A pose can put the side of the box into a wall, and going along that wall takes it no further in.
        if side == floor_to_int(across) or narrow(state, &gap, here if along_x else side, side if along_x else here):
            return max(start, lead - radius - SKIN) if step > 0 else min(start, lead + 1 + radius + SKIN)
    return start + step


cdef bint bumps_enemy(const State *state, double x, double y) noexcept nogil:
    cdef Py_ssize_t i
    cdef const Actor *enemy
    cdef double gap
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if enemy.destroyed or fabs(enemy.x - x) >= 1 or fabs(enemy.y - y) >= 1:
            continue
        if -player_height(&state.player) < state.player.z - enemy.z < tile_of(state, enemy).size:
            gap = min(tile_of(state, enemy).radius + 0.3, 1.0)
            if length(enemy.x - x, enemy.y - y) < min(gap, length(enemy.x - state.player.x, enemy.y - state.player.y)):
                return True
    return False


cdef void rise_or_fall(State *state, Gap gap, bint jump) noexcept nogil:
    """The eye goes with a jump or a fall, and is left behind by a step."""
    cdef Player *player = &state.player
    cdef double highest = max(gap.ceiling - player_height(player), gap.floor)
    if gap.floor > player.z:
        if player.rise > 0:  # the jump goes on to the same peak
            player.rise = sqrt(max(player.rise * player.rise - 2 * GRAVITY * (gap.floor - player.z), 0.0))
        player.z = gap.floor
    if player.on_ground and player.z - gap.floor <= STEP + SLACK:
        player.z = gap.floor
        if not jump or highest - player.z < SLACK:
            return
        player.rise = LEAP
        emit(state, CUE_JUMP, 0, player.x, player.y)
    cdef double z = clamp(player.z + player.rise, gap.floor, highest)
    player.eye += z - player.z
    player.z, player.on_ground = z, z == gap.floor
    if player.on_ground and player.rise < -THUD:
        emit(state, CUE_LAND, 0, player.x, player.y)
    if player.on_ground or z == highest and player.rise > 0:
        player.rise = 0
    else:
        player.rise = max(player.rise - GRAVITY, -FASTEST_FALL)


cdef void ease_eye(Player *player, Gap gap) noexcept nogil:
    cdef double rest = player.z + (CROUCHED_EYE if player.crouched else EYE)
    cdef double pace = max(fabs(rest - player.eye) / 5, 0.01)
    player.eye = clamp(rest, player.eye - pace, player.eye + pace)
    player.eye = max(min(player.eye, gap.ceiling - BROW), player.z + min(BROW, (gap.ceiling - gap.floor) / 2))
