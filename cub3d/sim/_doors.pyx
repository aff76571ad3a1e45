"""Doors and secret walls. The state of each is how far it is open, and only moving doors cost time in a tick."""

from libc.math cimport fabs, isnan

from cub3d.sim._state cimport DOOR_PASSABLE, Actor, GridCell, StateOwner, add_to_stat, emit, fixture_at, player_radius
from cub3d.sim._tags cimport emit_at_nearest, tagged_cell
from cub3d.sim._terrain cimport DOOR_OPEN, Fixture, fixture_from, floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport DOOR, EVENT_DOOR, EVENT_SECRET, SECRET, STAT_SECRETS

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


cdef int set_in_motion(State *state, int x, int y, int sign) noexcept nogil:
    """Start to open a door if `sign` is 1, or to close it if it is -1, and return the type of event for that.

    A secret counts when it first opens.
    """
    cdef Fixture *door = fixture_at(state, x, y)
    cdef bint secret = tile_at(state.terrain, x, y).flags & SECRET != 0, is_found = secret and not door.was_opened
    if door.motion == 0 and state.moving_door_count < state.terrain.fixture_count:
        state.moving_doors[state.moving_door_count] = GridCell(x, y)
        state.moving_door_count += 1
    door.motion, door.was_opened = sign * (SECRET_SPEED if secret else DOOR_SPEED), True
    add_to_stat(state, STAT_SECRETS, is_found)
    return EVENT_SECRET if is_found else EVENT_DOOR


cdef void open_door(State *state, int x, int y) noexcept nogil:
    if fixture_at(state, x, y).motion <= 0:
        emit(state, set_in_motion(state, x, y, 1), glyph_at(state.terrain, x, y), x + 0.5, y + 0.5)


cdef void close_door(State *state, int x, int y) noexcept nogil:
    emit(state, set_in_motion(state, x, y, -1), glyph_at(state.terrain, x, y), x + 0.5, y + 0.5)


cdef void open_all(State *state, uint8_t glyph) noexcept nogil:
    cdef int event_type = -1
    cdef const Fixture *door
    cdef GridCell cell
    cdef Py_ssize_t i
    for i in range(state.terrain.first_tagged[glyph], state.terrain.first_tagged[glyph + 1]):
        cell = tagged_cell(state.terrain, i)
        door = fixture_at(state, cell.x, cell.y)
        if door.motion < 0 or door.motion == 0 and door.openness < DOOR_OPEN:
            event_type = set_in_motion(state, cell.x, cell.y, 1)
    if event_type >= 0:
        emit_at_nearest(state, event_type, glyph)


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
