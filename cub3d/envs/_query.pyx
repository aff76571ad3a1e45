"""Answer the planner's questions about single cells. `_query.pxd` describes them."""

from libc.math cimport fabs
from libc.string cimport memset

from cub3d.envs._things cimport covered_floor, current_glyph, lies_in, stands_in
from cub3d.sim._state cimport ceiling_of, current_area, find_boss, fixture_at, is_wall, tile_of
from cub3d.sim._terrain cimport area_at, floor_tile, glyph_at, tile_at
from cub3d.sim._tiles cimport (
    DOOR, ENEMY, EXIT, FIRES, LIFT, MOVES_LIFT, NO_LOCK, PICKUP, PLATE, STAT_COUNT, SWITCH, TARGETED, TELEPORT, Area,
    Tile, is_automatic_lift,
)

from cub3d.scene import body

cdef double SLACK = 1e-6  # so that rounding cannot make a step of 0.25 too high
cdef double STEP = body.STEP + SLACK, LEDGE = body.LEDGE + SLACK
cdef double STANDING_ROOM = body.STANDING_ROOM - SLACK, CROUCHING_ROOM = body.CROUCHING_ROOM - SLACK

cdef int[4] SIDE_X = [1, -1, 0, 0]
cdef int[4] SIDE_Y = [0, 0, 1, -1]


cdef inline const Tile *tile_for(const Query *query, uint8_t glyph) noexcept nogil:
    return &query.state.terrain.tile_table.tiles[glyph]


cdef void start_query(Query *query, const State *state, Abilities abilities) noexcept nogil:
    cdef int i
    query.state, query.abilities, query.target, query.is_reversible = state, abilities, NOTHING, False
    query.keys = query.kill_count = 0
    for i in range(<int>STAT_COUNT):
        query.keys |= <unsigned int>(state.stats[i] != 0) << i
    memset(query.is_on, False, 256)
    for i in range(256 if state.mechanisms else 0):
        query.is_on[i] = state.mechanisms[i].is_on


cdef int usual_target(const State *state) noexcept nogil:
    cdef Py_ssize_t i
    cdef int y
    if find_boss(state):
        return A_BOSS
    for y in range(state.terrain.height):
        for i in range(state.terrain.row_fixtures[y], state.terrain.row_fixtures[y + 1]):
            if is_exit(state, state.terrain.fixture_x[i], y):
                return AN_EXIT
    return AN_ENEMY if state.enemy_count else NOTHING


# Where the player can go


cdef inline bint can_open(const Query *query, int x, int y) noexcept nogil:
    cdef const Tile *tile = tile_at(query.state.terrain, x, y)
    if not tile.flags & DOOR:
        return False
    if tile.flags & TARGETED:
        return query.is_on[glyph_at(query.state.terrain, x, y)] or fixture_at(query.state, x, y).motion > 0
    return query.abilities.uses and (tile.lock == NO_LOCK or query.keys >> tile.lock & 1)


cdef inline bint fits(const Query *query, double z, double to_z, double ceiling) noexcept nogil:
    """Whether the player can step from one height to another under a ceiling.

    No action both jumps and crouches, so a route never needs both at once. A place to spawn need not be on a route.
    """
    cdef double rise = fabs(to_z - z) if query.is_reversible else to_z - z
    cdef bint may_crouch = query.abilities.crouches and (rise <= STEP or query.is_reversible)
    cdef double room = CROUCHING_ROOM if may_crouch else STANDING_ROOM
    return rise <= (LEDGE if query.abilities.jumps else STEP) and ceiling - max(z, to_z) >= room


cdef inline double resting_height(const Query *query, const Area *area) noexcept nogil:
    """The height at which a floor will come to rest. An automatic lift always returns to where it starts."""
    cdef const Tile *tile = tile_for(query, area.glyph)
    return area.z + tile.travel if tile.flags & TARGETED and query.is_on[area.glyph] else area.z


cdef bint can_step(const Query *query, int x, int y, int to_x, int to_y) noexcept nogil:
    if is_wall(query.state, to_x, to_y) and not can_open(query, to_x, to_y):
        return False
    cdef const Area *here = area_at(query.state.terrain, x, y)
    cdef const Area *there = area_at(query.state.terrain, to_x, to_y)
    cdef double ceiling = min(ceiling_of(here), ceiling_of(there))
    if not query.state.mechanisms:
        return fits(query, here.z, there.z, ceiling)
    cdef const Tile *this_floor = tile_for(query, here.glyph)
    cdef const Tile *next_floor = tile_for(query, there.glyph)
    cdef double z = resting_height(query, here), to_z = resting_height(query, there)
    if query.is_reversible and (next_floor.hurt or next_floor.flags & TELEPORT):
        return False
    if this_floor.hurt and is_automatic_lift(next_floor) and here.glyph != there.glyph:
        return False  # The lift may be away, and the player could not afford to wait for it.
    if fits(query, z, to_z, ceiling):
        return True
    if here.glyph == there.glyph:
        return False
    if is_automatic_lift(this_floor):  # Standing on it takes the player to its other end.
        return fits(query, z + this_floor.travel, to_z, ceiling)
    return is_automatic_lift(next_floor) and query.abilities.uses and fits(query, z, to_z + next_floor.travel, ceiling)


cdef bint is_level_ground(const State *state, int x, int y, double z) noexcept nogil:
    cdef const Area *area = current_area(state, x, y)
    cdef const Tile *floor = floor_tile(state.terrain, area)
    if state.mechanisms != NULL and (floor.hurt or floor.flags & (LIFT | TELEPORT) or is_live_trigger(state, x, y)):
        return False
    return not is_wall(state, x, y) and fabs(area.z - z) <= STEP and ceiling_of(area) - max(area.z, z) >= STANDING_ROOM


cdef inline uint8_t plate_at(const State *state, int x, int y) noexcept nogil:
    """The glyph of a cell's floor if that is a plate, or else 0."""
    cdef const Area *area = area_at(state.terrain, x, y)
    return area.glyph if floor_tile(state.terrain, area).flags & PLATE else 0


cdef inline uint8_t pickup_at(const State *state, int x, int y) noexcept nogil:
    """The glyph of the pickup that stands in a cell, or else 0."""
    if tile_at(state.terrain, x, y).flags & PICKUP and not fixture_at(state, x, y).is_taken:
        return glyph_at(state.terrain, x, y)
    return 0


cdef bint is_live_trigger(const State *state, int x, int y) noexcept nogil:
    """Whether a cell has a plate or a pickup that has yet to fire."""
    cdef uint8_t[2] glyphs = [plate_at(state, x, y), pickup_at(state, x, y)]
    cdef uint8_t glyph
    for glyph in glyphs:
        if state.terrain.tile_table.tiles[glyph].flags & FIRES and not state.mechanisms[glyph].is_on:
            return True
    return False


cdef bint is_exit(const State *state, int x, int y) noexcept nogil:
    return tile_at(state.terrain, x, y).flags & EXIT and not fixture_at(state, x, y).is_taken


cdef inline bint is_sealed(const Query *query, uint8_t glyph) noexcept nogil:
    return tile_for(query, glyph).flags & (EXIT | TARGETED) == EXIT | TARGETED and not query.is_on[glyph]


cdef bint is_open_exit(const Query *query, int x, int y) noexcept nogil:
    return is_exit(query.state, x, y) and not is_sealed(query, glyph_at(query.state.terrain, x, y))


# What the player looks for


cdef inline bint has_unfired_targets(const Query *query, uint8_t glyph) noexcept nogil:
    return tile_for(query, glyph).targets[0] and not query.is_on[glyph]


cdef bint fires_on_entry(const Query *query, int x, int y) noexcept nogil:
    return query.state.mechanisms != NULL and (
        has_unfired_targets(query, plate_at(query.state, x, y))
        or has_unfired_targets(query, pickup_at(query.state, x, y))
    )


cdef unsigned int new_key(const Query *query, uint8_t glyph) noexcept nogil:
    """The bit of `Query.keys` that a pickup adds, if the player lacks it and a door needs it, or else 0."""
    cdef const Tile *tile = tile_for(query, glyph)
    cdef int door
    if tile.flags & PICKUP and not query.keys >> tile.pickup_effect.stat & 1:
        for door in range(256):
            if tile_for(query, door).lock == tile.pickup_effect.stat:
                return 1U << tile.pickup_effect.stat
    return 0


cdef inline bint is_wanted(const Query *query, uint8_t pickup) noexcept nogil:
    if query.target == A_KEY:
        return new_key(query, pickup) != 0
    return has_unfired_targets(query, pickup) if query.target == A_TRIGGER else pickup == query.target


cdef bint has_wanted_drop(const Query *query, int x, int y) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(query.state.enemy_count if query.state.terrain.tile_table.has_drops else 0):
        if lies_in(&query.state.actors[i], x, y) and is_wanted(query, query.state.actors[i].drop):
            return True
    return False


cdef bint will_live(const Query *query, const Actor *enemy) noexcept nogil:
    cdef int i
    for i in range(query.kill_count):
        if query.killed[i] == enemy:
            return False
    return not enemy.destroyed


cdef inline bint is_prey(const Query *query, const Actor *enemy) noexcept nogil:
    cdef const Tile *tile = tile_of(query.state, enemy)
    if query.target != A_TRIGGER:
        return query.target in (AN_ENEMY, enemy.glyph) or query.target == A_BOSS and tile.enemy_type.is_boss
    return query.abilities.fires and will_live(query, enemy) and (
        has_unfired_targets(query, enemy.glyph) or has_unfired_targets(query, tile.drop) or new_key(query, tile.drop)
    )


cdef const Actor *wanted_enemy(const Query *query, int x, int y) noexcept nogil:
    cdef Py_ssize_t i
    if query.target < AN_EXIT and not tile_for(query, query.target).flags & ENEMY:
        return NULL
    for i in range(0 if query.target in (AN_EXIT, A_KEY, A_LIFT_SWITCH) else query.state.enemy_count):
        if stands_in(&query.state.actors[i], x, y) and is_prey(query, &query.state.actors[i]):
            return &query.state.actors[i]
    return NULL


cdef bint is_wanted_switch(const Query *query, uint8_t glyph, uint8_t floor) noexcept nogil:
    """`floor` is the glyph of the floor from which the switch would be used."""
    cdef const Tile *tile = tile_for(query, glyph)
    cdef const uint8_t *target = tile.targets
    if query.target == A_TRIGGER:
        return not tile.flags & MOVES_LIFT and has_unfired_targets(query, glyph)
    if query.target != A_LIFT_SWITCH:
        return query.target == glyph and (tile.flags & MOVES_LIFT or not query.is_on[glyph])
    while target[0] and target[0] != floor:
        target += 1
    return tile.flags & MOVES_LIFT and (target[0] or not query.is_on[glyph])


cdef bint find_switch(const Query *query, int x, int y, GridCell *found) noexcept nogil:
    cdef int side
    cdef uint8_t glyph
    for side in range(4 if query.state.mechanisms != NULL and query.abilities.uses else 0):
        glyph = glyph_at(query.state.terrain, x + SIDE_X[side], y + SIDE_Y[side])
        if tile_for(query, glyph).flags & SWITCH:
            if is_wanted_switch(query, glyph, area_at(query.state.terrain, x, y).glyph):
                found[0] = GridCell(x + SIDE_X[side], y + SIDE_Y[side])
                return True
    return False


cdef bint is_target(const Query *query, int x, int y) noexcept nogil:
    cdef GridCell found
    if query.target == AN_EXIT:
        return is_open_exit(query, x, y)
    if wanted_enemy(query, x, y) != NULL or has_wanted_drop(query, x, y) or find_switch(query, x, y, &found):
        return True
    if query.target == A_KEY:
        return is_wanted(query, pickup_at(query.state, x, y))
    if query.target == A_TRIGGER:
        return fires_on_entry(query, x, y)
    if query.target == current_glyph(query.state, x, y):
        return not is_sealed(query, query.target)
    return query.target != c"0" and query.target == covered_floor(query.state, x, y)


# What would follow


cdef void imagine_firing(Query *query, uint8_t glyph) noexcept nogil:
    cdef const uint8_t *target = tile_for(query, glyph).targets
    query.is_on[glyph] = not query.is_on[glyph]
    while target[0]:
        if not tile_for(query, target[0]).flags & ENEMY:
            query.is_on[target[0]] = not (tile_for(query, target[0]).flags & LIFT and query.is_on[target[0]])
        target += 1


cdef void imagine_touching(Query *query, uint8_t glyph) noexcept nogil:
    """Take a pickup, or step on a plate. A glyph of 0 is nothing."""
    query.keys |= new_key(query, glyph)
    if has_unfired_targets(query, glyph):
        imagine_firing(query, glyph)


cdef void imagine_entry(Query *query, int x, int y) noexcept nogil:
    cdef Py_ssize_t i
    imagine_touching(query, pickup_at(query.state, x, y))
    imagine_touching(query, plate_at(query.state, x, y))
    for i in range(query.state.enemy_count):
        if lies_in(&query.state.actors[i], x, y):
            imagine_touching(query, query.state.actors[i].drop)


cdef void imagine_action(Query *query, int x, int y) noexcept nogil:
    cdef const Actor *enemy = wanted_enemy(query, x, y)
    cdef GridCell found
    cdef Py_ssize_t i
    if not enemy:
        if find_switch(query, x, y, &found):
            imagine_firing(query, glyph_at(query.state.terrain, found.x, found.y))
        return
    if query.kill_count < MAX_LEGS:
        query.killed[query.kill_count] = enemy
        query.kill_count += 1
    imagine_touching(query, tile_of(query.state, enemy).drop)
    for i in range(query.state.enemy_count):
        if query.state.actors[i].glyph == enemy.glyph and will_live(query, &query.state.actors[i]):
            return
    imagine_touching(query, enemy.glyph)
