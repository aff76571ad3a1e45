"""Doors and secret walls. Each is one number, its openness, and only those in motion cost time."""

from libc.math cimport cos, fabs, sin

from cub3d.sim._dda cimport MET_SLAB, Hit, Ray, trace
from cub3d.sim._state cimport DOOR_PASSABLE, Actor, Place, State, emit, player_radius, ray_from
from cub3d.sim._terrain cimport DOOR_OPEN, fixture_from, tile_at
from cub3d.sim._tiles cimport CUE_DOOR, CUE_LOCKED, CUE_SECRET, DOOR, NO_LOCK, SECRET, SECRETS, SLAB, Tile

cdef double USE_REACH = 1.5

cdef enum:
    DOOR_SPEED = 2
    SECRET_SPEED = 1


cdef bint is_occupied(State *state, int x, int y) noexcept nogil:
    cdef double clear = 0.5 + player_radius() - 1e-6
    if fabs(state.player.x - x - 0.5) < clear and fabs(state.player.y - y - 0.5) < clear:
        return True
    cdef Py_ssize_t i
    cdef const Actor *enemy
    for i in range(state.actor_count):
        enemy = &state.actors[i]
        if not enemy.destroyed and (enemy.from_x == x and enemy.from_y == y or enemy.to_x == x and enemy.to_y == y):
            return True
    return False


cdef void set_in_motion(State *state, int x, int y, int direction) noexcept nogil:
    cdef Py_ssize_t door = fixture_from(state.terrain, x, y)
    cdef bint secret = tile_at(state.terrain, x, y).flags & SECRET != 0
    if state.fixtures[door].motion == 0 and state.moving_count < state.terrain.fixture_count:
        state.moving[state.moving_count] = Place(x, y)
        state.moving_count += 1
    state.fixtures[door].motion = direction * (SECRET_SPEED if secret else DOOR_SPEED)
    if secret and not state.fixtures[door].was_opened:
        state.stats[<int>SECRETS] += 1
        emit(state, CUE_SECRET, x + 0.5, y + 0.5)
    else:
        emit(state, CUE_DOOR, x + 0.5, y + 0.5)
    state.fixtures[door].was_opened = True


cdef void open_door(State *state, int x, int y) noexcept nogil:
    if state.fixtures[fixture_from(state.terrain, x, y)].motion <= 0:
        set_in_motion(state, x, y, 1)


cdef void use_door(State *state) noexcept nogil:
    """Open or close the door ahead of the player."""
    cdef double angle = state.player.angle
    cdef Ray ray = ray_from(state, state.player.x, state.player.y, cos(angle), sin(angle), USE_REACH)
    cdef Hit hit
    ray.fills_slabs = True
    trace(&ray, state.player.eye, 0, SLAB, &hit)
    cdef const Tile *tile = tile_at(state.terrain, hit.x, hit.y)
    if not (hit.meeting == MET_SLAB and tile.flags & DOOR and 0 <= hit.distance <= USE_REACH):
        return
    cdef Py_ssize_t door = fixture_from(state.terrain, hit.x, hit.y)
    if tile.lock != NO_LOCK and not state.stats[tile.lock]:
        emit(state, CUE_LOCKED, hit.x + 0.5, hit.y + 0.5)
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
