"""Doors and secret walls. The state of each is how far it is open, and only moving doors cost time in a tick."""

from libc.math cimport fabs, isnan

from cub3d.sim._dda cimport HIT_SLAB, Hit, Ray, trace
from cub3d.sim._maths cimport Vector, direction
from cub3d.sim._state cimport (
    DOOR_PASSABLE, Actor, GridCell, StateOwner, add_to_stat, current_area, emit, fixture_at, player_radius, ray_from,
)
from cub3d.sim._terrain cimport DOOR_OPEN, Fixture, fixture_from, floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport (
    DOOR, EVENT_DOOR, EVENT_LOCKED, EVENT_SECRET, NO_LOCK, SECRET, SLAB, STAT_SECRETS, Area, Tile,
)

cdef double USE_REACH = 1.5
cdef double USE_HEIGHT = 0.7  # The bottom of a door that the player can use is at most this far above the feet.

# These are changes of openness per tick.
cdef enum:
    DOOR_SPEED = 2
    SECRET_SPEED = 1


cdef bint is_occupied(const State *state, int x, int y) noexcept nogil:
    cdef double clear = 0.5 + player_radius() - 1e-6
    if fabs(state.player.x - x - 0.5) < clear and fabs(state.player.y - y - 0.5) < clear:
        return True
    cdef Py_ssize_t i
    cdef const Actor *enemy
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed and (enemy.from_x == x and enemy.from_y == y or enemy.to_x == x and enemy.to_y == y):
            return True
    return False


cdef void set_in_motion(State *state, int x, int y, int sign) noexcept nogil:
    """Start to open a door if `sign` is 1, or to close it if it is -1. A secret counts when it first opens."""
    cdef Py_ssize_t door = fixture_from(state.terrain, x, y)
    cdef bint secret = tile_at(state.terrain, x, y).flags & SECRET != 0
    if state.fixtures[door].motion == 0 and state.moving_door_count < state.terrain.fixture_count:
        state.moving_doors[state.moving_door_count] = GridCell(x, y)
        state.moving_door_count += 1
    state.fixtures[door].motion = sign * (SECRET_SPEED if secret else DOOR_SPEED)
    if secret and not state.fixtures[door].was_opened:
        add_to_stat(state, STAT_SECRETS, 1)
        emit(state, EVENT_SECRET, glyph_at(state.terrain, x, y), x + 0.5, y + 0.5)
    else:
        emit(state, EVENT_DOOR, glyph_at(state.terrain, x, y), x + 0.5, y + 0.5)
    state.fixtures[door].was_opened = True


cdef void open_door(State *state, int x, int y) noexcept nogil:
    if state.fixtures[fixture_from(state.terrain, x, y)].motion <= 0:
        set_in_motion(state, x, y, 1)


cdef bint find_door_ahead(const State *state, Hit *hit) noexcept nogil:
    """Whether the player faces a door that is within reach. If so, `hit` holds its cell."""
    cdef Vector ahead = direction(state.player.angle)
    cdef Ray ray = ray_from(state, state.player.x, state.player.y, ahead.x, ahead.y, USE_REACH)
    ray.slabs_fill_cells = True
    trace(&ray, state.player.eye, 0, SLAB, hit)
    if not (hit.kind == HIT_SLAB and tile_at(state.terrain, hit.x, hit.y).flags & DOOR):
        return False
    cdef const Area *area = current_area(state, hit.x, hit.y)
    return 0 <= hit.distance <= USE_REACH and area.z - USE_HEIGHT <= state.player.z < area.top


cdef Fixture *door_ahead(const State *state) noexcept nogil:
    cdef Hit hit
    return fixture_at(state, hit.x, hit.y) if find_door_ahead(state, &hit) else NULL


cdef void use_door(State *state) noexcept nogil:
    cdef Hit hit
    if not find_door_ahead(state, &hit):
        return
    cdef const Tile *tile = tile_at(state.terrain, hit.x, hit.y)
    cdef const Fixture *door = fixture_at(state, hit.x, hit.y)
    state.touched = glyph_at(state.terrain, hit.x, hit.y)
    if tile.lock != NO_LOCK and not state.stats[tile.lock]:
        emit(state, EVENT_LOCKED, state.touched, hit.x + 0.5, hit.y + 0.5)
    elif door.motion < 0 or door.openness == 0:
        open_door(state, hit.x, hit.y)
    elif not is_occupied(state, hit.x, hit.y):
        set_in_motion(state, hit.x, hit.y, -1)


cdef void move_doors(State *state) noexcept nogil:
    cdef Py_ssize_t i, door, kept = 0
    cdef int x, y, before, after
    for i in range(state.moving_door_count):
        x, y = state.moving_doors[i].x, state.moving_doors[i].y
        door = fixture_from(state.terrain, x, y)
        before = state.fixtures[door].openness
        # Someone can step in while a closing door is still passable. The door then opens again.
        if state.fixtures[door].motion < 0 and is_occupied(state, x, y):
            state.fixtures[door].motion *= -1
        after = min(max(before + state.fixtures[door].motion, 0), DOOR_OPEN)
        state.fixtures[door].openness = after
        if (before < DOOR_PASSABLE) != (after < DOOR_PASSABLE):
            state.paths_are_valid = False
        if 0 < after < DOOR_OPEN:
            state.moving_doors[kept] = GridCell(x, y)
            kept += 1
        else:
            state.fixtures[door].motion = 0
    state.moving_door_count = kept


def opened_doors(StateOwner owner not None):
    """Return the cells of the doors that are fully open or are opening."""
    cdef const State *state = &owner.state
    cdef Py_ssize_t i
    cdef int y
    return [
        (state.terrain.fixture_x[i], y)
        for y in range(state.terrain.height)
        for i in range(state.terrain.row_fixtures[y], state.terrain.row_fixtures[y + 1])
        if state.fixtures[i].motion > 0 or state.fixtures[i].openness == DOOR_OPEN and state.fixtures[i].motion == 0
    ]


def open_at_once(StateOwner owner not None, double east, double south):
    """Fully open the door at this position, if there is one."""
    cdef State *state = &owner.state
    if isnan(east) or isnan(south):
        return
    cdef int x = floor_to_int(east), y = floor_to_int(south)
    if not tile_at(state.terrain, x, y).flags & DOOR:
        return
    cdef Fixture *door = fixture_at(state, x, y)
    if tile_at(state.terrain, x, y).flags & SECRET and not door.was_opened:
        add_to_stat(state, STAT_SECRETS, 1)
    door.openness, door.was_opened, state.paths_are_valid = DOOR_OPEN, True, False
    if door.motion < 0:  # It was closing. Once it is reversed, the next tick takes it off the list of moving doors.
        door.motion *= -1
