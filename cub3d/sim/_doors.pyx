"""Doors and secret walls. Each is one number, its openness, and only those in motion cost time."""

from libc.math cimport fabs

from cub3d.sim._dda cimport HIT_SLAB, Hit, Ray, trace
from cub3d.sim._maths cimport Vector, direction
from cub3d.sim._state cimport DOOR_PASSABLE, Actor, Place, StateOwner, emit, fixture_at, player_radius, ray_from
from cub3d.sim._terrain cimport DOOR_OPEN, Fixture, area_at, fixture_from, floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport CUE_DOOR, CUE_LOCKED, CUE_SECRET, DOOR, NO_LOCK, SECRET, SECRETS, SLAB, Area, Tile

cdef double USE_REACH = 1.5
cdef double HAND = 0.7  # how far above the feet the foot of a door may be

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


cdef void set_in_motion(State *state, int x, int y, int sense) noexcept nogil:
    cdef Py_ssize_t door = fixture_from(state.terrain, x, y)
    cdef bint secret = tile_at(state.terrain, x, y).flags & SECRET != 0
    if state.fixtures[door].motion == 0 and state.moving_count < state.terrain.fixture_count:
        state.moving[state.moving_count] = Place(x, y)
        state.moving_count += 1
    state.fixtures[door].motion = sense * (SECRET_SPEED if secret else DOOR_SPEED)
    if secret and not state.fixtures[door].was_opened:
        state.stats[<int>SECRETS] += 1
        emit(state, CUE_SECRET, glyph_at(state.terrain, x, y), x + 0.5, y + 0.5)
    else:
        emit(state, CUE_DOOR, glyph_at(state.terrain, x, y), x + 0.5, y + 0.5)
    state.fixtures[door].was_opened = True


cdef void open_door(State *state, int x, int y) noexcept nogil:
    if state.fixtures[fixture_from(state.terrain, x, y)].motion <= 0:
        set_in_motion(state, x, y, 1)


cdef void use_door(State *state) noexcept nogil:
    """Open or close the door ahead of the player."""
    cdef Vector ahead = direction(state.player.angle)
    cdef Ray ray = ray_from(state, state.player.x, state.player.y, ahead.x, ahead.y, USE_REACH)
    cdef Hit hit
    ray.slabs_fill_cells = True
    trace(&ray, state.player.eye, 0, SLAB, &hit)
    cdef const Tile *tile = tile_at(state.terrain, hit.x, hit.y)
    if not (hit.kind == HIT_SLAB and tile.flags & DOOR and 0 <= hit.distance <= USE_REACH):
        return
    cdef const Area *area = area_at(state.terrain, hit.x, hit.y)
    if not area.z - HAND <= state.player.z < area.top:
        return
    cdef Py_ssize_t door = fixture_from(state.terrain, hit.x, hit.y)
    if tile.lock != NO_LOCK and not state.stats[tile.lock]:
        emit(state, CUE_LOCKED, hit.glyph, hit.x + 0.5, hit.y + 0.5)
    elif state.fixtures[door].motion < 0 or state.fixtures[door].openness == 0:
        open_door(state, hit.x, hit.y)
    elif not is_occupied(state, hit.x, hit.y):
        set_in_motion(state, hit.x, hit.y, -1)


cdef void move_doors(State *state) noexcept nogil:
    cdef Py_ssize_t i, door, kept = 0
    cdef int x, y, before, after
    for i in range(state.moving_count):
        x, y = state.moving[i].x, state.moving[i].y
        door = fixture_from(state.terrain, x, y)
        before = state.fixtures[door].openness
        # Someone can slip in while a closing door is still passable.
        if state.fixtures[door].motion < 0 and is_occupied(state, x, y):
            state.fixtures[door].motion *= -1
        after = min(max(before + state.fixtures[door].motion, 0), DOOR_OPEN)
        state.fixtures[door].openness = after
        if (before < DOOR_PASSABLE) != (after < DOOR_PASSABLE):
            state.flow_is_fresh = False
        if 0 < after < DOOR_OPEN:
            state.moving[kept] = Place(x, y)
            kept += 1
        else:
            state.fixtures[door].motion = 0
    state.moving_count = kept


def opened_doors(StateOwner owner not None):
    cdef const State *state = &owner.state
    cdef Py_ssize_t i
    cdef int y
    return [
        (state.terrain.fixture_x[i], y)
        for y in range(state.terrain.height)
        for i in range(state.terrain.row_fixtures[y], state.terrain.row_fixtures[y + 1])
        if state.fixtures[i].motion > 0 or state.fixtures[i].openness == DOOR_OPEN and state.fixtures[i].motion == 0
    ]


def throw_open(StateOwner owner not None, double east, double south):
    cdef State *state = &owner.state
    cdef int x = floor_to_int(east) if east == east else -1, y = floor_to_int(south) if south == south else -1
    if not tile_at(state.terrain, x, y).flags & DOOR:
        return
    cdef Fixture *door = fixture_at(state, x, y)
    state.stats[<int>SECRETS] += tile_at(state.terrain, x, y).flags & SECRET != 0 and not door.was_opened
    door.openness, door.was_opened, state.flow_is_fresh = DOOR_OPEN, True, False
    if door.motion < 0:  # it is in the list of those in motion, and leaves that in the next tick
        door.motion *= -1
