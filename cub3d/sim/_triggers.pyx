"""Join what fires to what responds. CAN_FIRE and CAN_RESPOND in `cub3d.scene.tiles` say which kinds do each."""

from cub3d.sim._doors cimport open_all
from cub3d.sim._lifts cimport send_lift
from cub3d.sim._phases cimport wake
from cub3d.sim._state cimport IDLE, Mechanism, awaits_trigger, emit, find_boss, tile_of
from cub3d.sim._tags cimport emit_at_nearest
from cub3d.sim._tiles cimport (
    DOOR, ENEMY, EVENT_ALERT, EVENT_MESSAGE, EVENT_UNSEAL, EXIT, FIRES, LIFT, SAYS, SWITCH, Tile,
)


cdef void fire(State *state, uint8_t glyph, double x, double y) noexcept nogil:
    cdef const Tile *tile = &state.terrain.tile_table.tiles[glyph]
    cdef const uint8_t *target = tile.targets
    cdef Mechanism *trigger = &state.mechanisms[glyph]
    if tile.flags & SAYS:
        emit(state, EVENT_MESSAGE, glyph, x, y)
    if trigger.is_on and not tile.flags & SWITCH:
        return
    trigger.is_on = not trigger.is_on
    while target[0]:
        respond(state, target[0])
        target += 1


cdef void respond(State *state, uint8_t glyph) noexcept nogil:
    cdef int flags = state.terrain.tile_table.tiles[glyph].flags
    if flags & DOOR:
        open_all(state, glyph)
    elif flags & LIFT:
        send_lift(state, glyph)
    elif flags & ENEMY:
        wake_all(state, glyph)
    elif flags & EXIT and not state.mechanisms[glyph].is_on:
        state.mechanisms[glyph].is_on = True
        if not find_boss(state):
            emit_at_nearest(state, EVENT_UNSEAL, glyph)


cdef void wake_all(State *state, uint8_t glyph) noexcept nogil:
    """Only the first enemy cries out, so that a large ambush leaves room for the tick's other events."""
    cdef bint is_first = True
    cdef Actor *enemy
    cdef Py_ssize_t i
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if enemy.glyph == glyph and enemy.phase == IDLE:
            wake(state, enemy)
            if is_first:
                emit(state, EVENT_ALERT, glyph, enemy.x, enemy.y)
            is_first = False


cdef void answer_death(State *state, const Actor *enemy) noexcept nogil:
    cdef int glyph
    if tile_of(state, enemy).enemy_type.is_boss and not find_boss(state):
        for glyph in range(256):
            if state.terrain.tile_table.tiles[glyph].flags & EXIT and not awaits_trigger(state, glyph):
                emit(state, EVENT_UNSEAL, glyph, enemy.x, enemy.y)
                break
    if tile_of(state, enemy).flags & FIRES and not any_lives(state, enemy.glyph):
        fire(state, enemy.glyph, enemy.x, enemy.y)


cdef bint any_lives(const State *state, uint8_t glyph) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(state.enemy_count):
        if state.actors[i].glyph == glyph and not state.actors[i].destroyed:
            return True
    return False
