"""Doors and secret walls. Each is one number, its progress, and only those in motion cost time."""

from libc.math cimport cos, fabs, sin

from cub3d.sim._dda cimport Hit, Ray, perform_dda
from cub3d.sim._state cimport (
    CUE_DOOR, CUE_LOCKED, CUE_SECRET, DOOR_OPEN, DOOR_PASSABLE, Enemy, State, emit, player_radius,
)
from cub3d.sim._terrain cimport BLUE_DOOR, RED_DOOR, SECRET, fixture_from, is_door, kind_at

cdef double USE_REACH = 1.5

cdef enum:
    DOOR_SPEED = 2
    SECRET_SPEED = 1


cdef bint is_occupied(State state, int x, int y) noexcept:
    cdef double clear = 0.5 + player_radius() - 1e-6
    if fabs(state.player.x - x - 0.5) < clear and fabs(state.player.y - y - 0.5) < clear:
        return True
    cdef Py_ssize_t i
    cdef const Enemy *enemy
    for i in range(state.enemy_count):
        enemy = &state.enemies[i]
        if not enemy.destroyed and (enemy.from_x == x and enemy.from_y == y or enemy.to_x == x and enemy.to_y == y):
            return True
    return False


cdef void set_in_motion(State state, int x, int y, int direction) noexcept:
    cdef Py_ssize_t door = fixture_from(state.terrain, x, y)
    cdef bint secret = kind_at(state.terrain, x, y) == SECRET
    if state.motion[door] == 0 and state.moving_count < state.moving.shape[0]:
        state.moving[state.moving_count, 0], state.moving[state.moving_count, 1] = x, y
        state.moving_count += 1
    state.motion[door] = direction * (SECRET_SPEED if secret else DOOR_SPEED)
    if secret and not state.visited[door]:
        state.stats.secrets += 1
        emit(state, CUE_SECRET, x + 0.5, y + 0.5)
    else:
        emit(state, CUE_DOOR, x + 0.5, y + 0.5)
    state.visited[door] = True


cdef void open_door(State state, int x, int y) noexcept:
    if state.motion[fixture_from(state.terrain, x, y)] <= 0:
        set_in_motion(state, x, y, 1)


cdef void use_door(State state) noexcept:
    """Open or close the door ahead of the player."""
    cdef double angle = state.player.angle
    cdef Ray ray = Ray(state.player.x, state.player.y, cos(angle), sin(angle), USE_REACH, 0, True)
    cdef Hit hit
    perform_dda(state, &ray, &hit)
    cdef int kind = kind_at(state.terrain, hit.x, hit.y)
    if not (is_door(kind) and 0 <= hit.distance <= USE_REACH):
        return
    cdef Py_ssize_t door = fixture_from(state.terrain, hit.x, hit.y)
    if kind == RED_DOOR and not state.stats.red_key or kind == BLUE_DOOR and not state.stats.blue_key:
        emit(state, CUE_LOCKED, hit.x + 0.5, hit.y + 0.5)
    elif state.motion[door] < 0 or state.progress[door] == 0:
        open_door(state, hit.x, hit.y)
    elif not is_occupied(state, hit.x, hit.y):
        set_in_motion(state, hit.x, hit.y, -1)


cdef void move_doors(State state) noexcept:
    cdef Py_ssize_t i, door, kept = 0
    cdef int x, y, before, after
    for i in range(state.moving_count):
        x, y = state.moving[i, 0], state.moving[i, 1]
        door = fixture_from(state.terrain, x, y)
        before = state.progress[door]
        # Someone can slip in while a closing door is still passable.
        if state.motion[door] < 0 and is_occupied(state, x, y):
            state.motion[door] *= -1
        after = min(max(before + state.motion[door], 0), DOOR_OPEN)
        state.progress[door] = after
        if (before < DOOR_PASSABLE) != (after < DOOR_PASSABLE):
            state.flow_is_fresh = False
        if 0 < after < DOOR_OPEN:
            state.moving[kept, 0], state.moving[kept, 1] = x, y
            kept += 1
        else:
            state.motion[door] = 0
    state.moving_count = kept
