"""The player's body: a box that walks, slides, steps, jumps, falls and crouches."""

from libc.math cimport INFINITY, M_PI, fabs, sqrt

from cub3d.sim._maths cimport Vector, clamp, direction, length, wrap_angle
from cub3d.sim._state cimport Actor, ceiling_of, contact_distance, current_area, emit, is_wall, player_radius, tile_of
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport EVENT_JUMP, EVENT_LAND, EVENT_STEP

from cub3d.scene import body

cdef double WALK_SPEED = 1 / 30.0  # cells per tick
cdef double RUN_SPEED = 2 * WALK_SPEED
cdef double TURN_SPEED = 0.05  # radians per tick
cdef double PITCH_LIMIT = 0.6  # radians, up or down
TURN_PER_TICK, MAX_PITCH = TURN_SPEED, PITCH_LIMIT

cdef double STEP = body.STEP, STANDING_ROOM = body.STANDING_ROOM, CROUCHING_ROOM = body.CROUCHING_ROOM
cdef double EYE = 0.5, CROUCHED_EYE = 0.25
cdef double EYE_MARGIN = 0.05  # The eye comes no nearer than this to a floor or a ceiling.
cdef double JUMP_SPEED = 0.072, GRAVITY = 0.005  # A jump peaks at 0.555 cells, after a quarter of a second.
cdef double MAX_FALL_SPEED = 0.5
cdef double LOUD_FALL_SPEED = 0.04  # A landing from a faster fall than this is heard.
cdef double STRIDE = 1.1  # cells between footsteps
cdef double SKIN = 1e-9  # This gap is kept between the box and a wall, so that touching is not overlapping.
cdef double EPSILON = 1e-6  # It allows for rounding, which could otherwise make a step of 0.25 too high.
cdef double HEAD_MARGIN = 0.1  # Feet this near the top of an enemy are on its head, even as it climbs stairs.
cdef double PUSH_SPEED = 0.1  # This is faster than a run, so the player cannot stay on an enemy's head.

cdef enum:
    MAX_PUSH_TICKS = 15  # A free spot is looked for within this many ticks of pushing.
    MAX_NEIGHBOURS = 36  # Enemies never share a cell, so no more than this can be near those spots.

cdef Vector[8] PUSHES
cdef int eighth
for eighth in range(8):
    PUSHES[eighth] = direction(eighth * M_PI / 4)
    PUSHES[eighth].x *= PUSH_SPEED
    PUSHES[eighth].y *= PUSH_SPEED

cdef struct Circle:
    double x, y, radius

# The heights between which the player's box can move.
cdef struct Headroom:
    double floor, ceiling


cdef void place_player(State *state, double x, double y, double angle) noexcept nogil:
    cdef Player *player = &state.player
    cdef const Area *area = current_area(state, floor_to_int(x), floor_to_int(y))
    player.x, player.y, player.angle = x, y, wrap_angle(angle)
    player.z, player.velocity_z, player.stride, player.on_ground = area.z, 0, 0, True
    player.crouched, player.eye = is_cramped(area), resting_eye(area)
    player.arrival_pad, player.is_burning = 0, False


cdef inline bint is_cramped(const Area *area) noexcept nogil:
    """Whether the area is too low to stand up in."""
    return ceiling_of(area) - area.z < STANDING_ROOM - EPSILON


cdef double resting_eye(const Area *area) noexcept nogil:
    return min(area.z + (CROUCHED_EYE if is_cramped(area) else EYE), max(ceiling_of(area) - EYE_MARGIN, area.z))


cdef double player_height(const Player *player) noexcept nogil:
    return CROUCHING_ROOM if player.crouched else STANDING_ROOM


cdef void tilt_view(State *state, double pitch) noexcept nogil:
    state.player.pitch = clamp(pitch, -PITCH_LIMIT, PITCH_LIMIT)


cdef void move_player(State *state, const Command *command) noexcept nogil:
    cdef Player *player = &state.player
    player.angle = wrap_angle(player.angle + command.turn * TURN_SPEED)
    tilt_view(state, player.pitch + command.look * TURN_SPEED)
    if command.crouch or player.crouched:
        player.crouched = True  # so that the headroom is measured for a crouching body
        player.crouched = command.crouch or headroom_over_box(state).ceiling - player.z < STANDING_ROOM - EPSILON
    if command.forward != 0 or command.strafe != 0:
        walk(state, command.forward, command.strafe, RUN_SPEED if command.run else WALK_SPEED)
    push_clear_of_enemies(state)
    cdef Headroom headroom = headroom_over_box(state)
    rise_or_fall(state, headroom, command.jump)
    ease_eye(player, headroom)


cdef inline double climb_height(const Player *player) noexcept nogil:
    """Return how far the player can step up. In the air, that is at most the height that the jump has left."""
    if player.on_ground:
        return STEP
    return min(STEP, max(player.velocity_z, 0.0) * player.velocity_z / (2 * GRAVITY))


cdef inline bint include_cell(const State *state, Headroom *headroom, int x, int y) noexcept nogil:
    """Narrow the headroom to this cell's floor and ceiling. If the player cannot enter the cell, return False."""
    cdef const Player *player = &state.player
    cdef const Area *area = current_area(state, x, y)
    cdef Headroom narrowed = Headroom(max(headroom.floor, area.z), min(headroom.ceiling, ceiling_of(area)))
    if is_wall(state, x, y) or area.z > player.z + climb_height(player) + EPSILON:
        return False
    if narrowed.ceiling - max(narrowed.floor, player.z) < player_height(player) - EPSILON:
        return False
    headroom[0] = narrowed
    return True


cdef inline int first_cell_under(double centre) noexcept nogil:
    """Return the first row or column that the box overlaps, given its centre on that axis."""
    return floor_to_int(centre - player_radius() + SKIN / 2)


cdef inline int last_cell_under(double centre) noexcept nogil:
    return floor_to_int(centre + player_radius() - SKIN / 2)


cdef Headroom headroom_over_box(const State *state) noexcept nogil:
    """Return the highest floor and the lowest ceiling of the cells that the box overlaps.

    An assigned pose can make the box overlap a cell that the player could not enter. Such cells are ignored.
    """
    cdef const Player *player = &state.player
    cdef const Area *area = current_area(state, floor_to_int(player.x), floor_to_int(player.y))
    cdef Headroom headroom = Headroom(area.z, ceiling_of(area))
    cdef int x, y
    if state.terrain.areas:
        for y in range(first_cell_under(player.y), last_cell_under(player.y) + 1):
            for x in range(first_cell_under(player.x), last_cell_under(player.x) + 1):
                include_cell(state, &headroom, x, y)
    return headroom


cdef void walk(State *state, double forward, double strafe, double speed) noexcept nogil:
    """Move along one axis and then the other, which slides along walls and cannot cut a corner."""
    cdef Player *player = &state.player
    cdef Vector ahead = direction(player.angle)
    cdef double excess = max(1.0, fabs(forward), fabs(strafe))  # Dividing by this first stops squares from overflowing.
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
        emit(state, EVENT_STEP, 0, player.x, player.y)


cdef double slide(const State *state, double start, double step, double across, bint along_x) noexcept nogil:
    """Return the coordinate that the box reaches when it tries to move by `step` along one axis.

    `across` is its coordinate on the other axis. The cells under its two leading corners can stop it.
    """
    cdef double radius = player_radius()
    cdef int here = floor_to_int(start), lead = floor_to_int(start + step + (radius if step > 0 else -radius)), side
    cdef Headroom headroom = headroom_over_box(state)
    for side in range(first_cell_under(across), last_cell_under(across) + 1):
        if include_cell(state, &headroom, lead if along_x else side, side if along_x else lead):
            continue
        # An assigned pose can put the side of the box inside a wall. The box may then move along that wall.
        if side == floor_to_int(across) or include_cell(
            state, &headroom, here if along_x else side, side if along_x else here
        ):
            return max(start, lead - radius - SKIN) if step > 0 else min(start, lead + 1 + radius + SKIN)
    return start + step


cdef inline bint is_level_with(const State *state, const Actor *enemy, double margin) noexcept nogil:
    """Whether the player's body and an enemy's share some height, if the enemy is `margin` taller than it is."""
    return -player_height(&state.player) < state.player.z - enemy.z < tile_of(state, enemy).size + margin


cdef inline bint is_in_contact(const State *state, const Actor *enemy, double x, double y) noexcept nogil:
    """Whether a player at (x, y) would overlap a living enemy, as seen from above."""
    if enemy.destroyed or fabs(enemy.x - x) >= 1 or fabs(enemy.y - y) >= 1:
        return False
    return length(enemy.x - x, enemy.y - y) < contact_distance(state, enemy)


cdef bint bumps_enemy(const State *state, double x, double y) noexcept nogil:
    """Whether a move to (x, y) would take the player into an enemy, or further into one."""
    cdef const Player *player = &state.player
    cdef Py_ssize_t i
    cdef const Actor *enemy
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if is_in_contact(state, enemy, x, y) and is_level_with(state, enemy, -EPSILON):
            if length(enemy.x - x, enemy.y - y) < length(enemy.x - player.x, enemy.y - player.y):
                return True
    return False


cdef double highest_head_below(const State *state) noexcept nogil:
    """Return the top of the tallest enemy that is under the player's feet, or -INFINITY if there is none."""
    cdef double highest = -INFINITY, top
    cdef Py_ssize_t i
    cdef const Actor *enemy
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if is_in_contact(state, enemy, state.player.x, state.player.y):
            top = enemy.z + tile_of(state, enemy).size
            if top <= state.player.z + HEAD_MARGIN:
                highest = max(highest, top)
    return highest


cdef inline bint is_on_or_in_enemy(const State *state) noexcept nogil:
    cdef Py_ssize_t i
    cdef const Actor *enemy
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if is_in_contact(state, enemy, state.player.x, state.player.y) and is_level_with(state, enemy, HEAD_MARGIN):
            return True
    return False


cdef inline bint is_in_any_circle(const Circle *circles, int count, double x, double y) noexcept nogil:
    cdef int i
    cdef double dx, dy
    for i in range(count):
        dx, dy = circles[i].x - x, circles[i].y - y
        if dx * dx + dy * dy < circles[i].radius * circles[i].radius:
            return True
    return False


cdef bint try_push(State *state, Vector push, int ticks) noexcept nogil:
    """Move the player by `push` once, if the terrain would allow that move this many times in a row."""
    cdef Player *player = &state.player
    cdef Vector start = Vector(player.x, player.y)
    cdef int _
    for _ in range(ticks):
        player.x = slide(state, player.x, push.x, player.y, True)
        player.y = slide(state, player.y, push.y, player.x, False)
    cdef double shortfall = length(start.x + ticks * push.x - player.x, start.y + ticks * push.y - player.y)
    player.x, player.y = start.x, start.y
    if shortfall > EPSILON:
        return False
    player.x = slide(state, player.x, push.x, player.y, True)
    player.y = slide(state, player.y, push.y, player.x, False)
    return True


cdef void push_clear_of_enemies(State *state) noexcept nogil:
    """If the player is on an enemy's head or inside it, move the player toward the nearest free spot.

    Pushing straight away from the enemy could wedge the player in a corner, so eight directions are searched,
    at growing distances. If there is no free spot, as in a pit one cell wide, the player stays on the head.
    """
    if not is_on_or_in_enemy(state):
        return
    cdef double x = state.player.x, y = state.player.y, reach = 1 + MAX_PUSH_TICKS * PUSH_SPEED
    cdef Circle[MAX_NEIGHBOURS] neighbours  # the spots that nearby enemies keep the player out of
    cdef int count = 0
    cdef Py_ssize_t i
    cdef const Actor *enemy
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if count < MAX_NEIGHBOURS and not enemy.destroyed and max(fabs(enemy.x - x), fabs(enemy.y - y)) < reach:
            if is_level_with(state, enemy, HEAD_MARGIN):
                neighbours[count] = Circle(enemy.x, enemy.y, contact_distance(state, enemy))
                count += 1
    cdef Vector push
    cdef int ticks
    for ticks in range(1, MAX_PUSH_TICKS + 1):
        for push in PUSHES:
            if not is_in_any_circle(neighbours, count, x + ticks * push.x, y + ticks * push.y):
                if try_push(state, push, ticks):
                    return


cdef void rise_or_fall(State *state, Headroom headroom, bint jump) noexcept nogil:
    """Step, jump or fall. The eye moves with a jump or a fall, but after a step `ease_eye` brings it along."""
    cdef Player *player = &state.player
    cdef double highest = max(headroom.ceiling - player_height(player), headroom.floor), squared
    if headroom.floor > player.z:
        if player.velocity_z > 0:  # Slow the jump, so that stepping up does not raise its peak.
            squared = player.velocity_z * player.velocity_z - 2 * GRAVITY * (headroom.floor - player.z)
            player.velocity_z = sqrt(max(squared, 0.0))
        player.z = headroom.floor
    if player.on_ground and player.z - headroom.floor <= STEP + EPSILON:
        player.z = headroom.floor
        if not jump or highest - player.z < EPSILON:
            return
        player.velocity_z = JUMP_SPEED
        emit(state, EVENT_JUMP, 0, player.x, player.y)
    # An enemy's head stops a fall, but it is not ground, so the player cannot jump from it.
    cdef double lowest = clamp(highest_head_below(state), headroom.floor, highest)
    cdef double z = clamp(player.z + player.velocity_z, lowest, highest)
    player.eye += z - player.z
    player.z, player.on_ground = z, z == headroom.floor
    if player.on_ground and player.velocity_z < -LOUD_FALL_SPEED:
        emit(state, EVENT_LAND, 0, player.x, player.y)
    if z == lowest or z == highest and player.velocity_z > 0:
        player.velocity_z = 0
    else:
        player.velocity_z = max(player.velocity_z - GRAVITY, -MAX_FALL_SPEED)


cdef void ease_eye(Player *player, Headroom headroom) noexcept nogil:
    """Move the eye smoothly toward its resting height, and keep it clear of the floor and the ceiling."""
    cdef double rest = player.z + (CROUCHED_EYE if player.crouched else EYE)
    cdef double pace = max(fabs(rest - player.eye) / 5, 0.01)
    player.eye = clamp(rest, player.eye - pace, player.eye + pace)
    cdef double lowest = player.z + min(EYE_MARGIN, (headroom.ceiling - headroom.floor) / 2)
    player.eye = max(min(player.eye, headroom.ceiling - EYE_MARGIN), lowest)


cdef double lift_under_box(const State *state, uint8_t lift) noexcept nogil:
    """Return the height of a lift's highest floor under the player's box, or -INFINITY if there is none."""
    cdef const Player *player = &state.player
    cdef const Area *area
    cdef double highest = -INFINITY
    cdef int x, y
    for y in range(first_cell_under(player.y), last_cell_under(player.y) + 1):
        for x in range(first_cell_under(player.x), last_cell_under(player.x) + 1):
            area = current_area(state, x, y)
            if area.glyph == lift and area.z <= player.z + EPSILON:
                highest = max(highest, area.z)
    return highest


cdef inline double toward_own_cell(double centre) noexcept nogil:
    """Move the box along one axis, by at most PUSH_SPEED, to overlap only the cell in which its centre is."""
    cdef double cell = floor_to_int(centre), margin = player_radius() + SKIN
    return clamp(clamp(centre, cell + margin, cell + 1 - margin), centre - PUSH_SPEED, centre + PUSH_SPEED)


cdef bint push_into_own_cell(Player *player) noexcept nogil:
    """Push the box for one tick, and return whether that push has brought it wholly into one cell."""
    cdef double x = toward_own_cell(player.x), y = toward_own_cell(player.y)
    cdef bint has_moved = x != player.x or y != player.y
    player.x, player.y = x, y
    return has_moved and toward_own_cell(x) == x and toward_own_cell(y) == y


cdef Ride raise_player(State *state, uint8_t lift, double rise) noexcept nogil:
    """A player who would be caught between two cells is moved wholly into one. One who must duck is made to."""
    cdef Player *player = &state.player
    cdef double floor = lift_under_box(state, lift) + rise
    if floor <= player.z:
        return RIDE_CLEAR
    cdef const Area *own = current_area(state, floor_to_int(player.x), floor_to_int(player.y))
    cdef double ceiling = headroom_over_box(state).ceiling
    if ceiling - floor < player_height(player) - EPSILON:
        if own.glyph != lift or ceiling_of(own) - (own.z + rise) > ceiling - floor + EPSILON:
            if not push_into_own_cell(player):
                return RIDE_WAIT
            # The lift goes on in this same tick, or a player who keeps walking into the gap would hold it for ever.
            return raise_player(state, lift, rise)
        if ceiling - floor < CROUCHING_ROOM - EPSILON:
            return RIDE_BLOCKED
        player.crouched = True
    player.eye, player.z = min(player.eye + floor - player.z, ceiling - EYE_MARGIN), floor
    return RIDE_CLEAR


cdef void follow_floor(State *state, double distance) noexcept nogil:
    cdef Player *player = &state.player
    cdef double floor = headroom_over_box(state).floor
    if player.on_ground and fabs(floor - player.z) <= distance + EPSILON:
        player.eye, player.z = player.eye + (floor - player.z), floor
