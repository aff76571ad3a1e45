"""The functions through which `World` reads and changes a State."""

from libc.math cimport isfinite
from libc.stdint cimport uint8_t

from cub3d.sim._body cimport place_player, tilt_view
from cub3d.sim._effects cimport projectile_speed
from cub3d.sim._pool cimport centre_height
from cub3d.sim._state cimport (
    IDLE, Actor, State, StateOwner, awaits_trigger, ceiling_of, current_area, find_boss, fixture_at, is_wall, tile_of,
)
from cub3d.sim._terrain cimport Terrain, cell_index, floor_to_int, glyph_at, glyph_underneath, is_in_map, tile_at
from cub3d.sim._tiles cimport BOLT, DOOR, ENEMY, LIFT, SHELL, STANDING, TELEPORT, Area
from cub3d.sim._weapons cimport WEAPON_COUNT


def set_pose(StateOwner owner not None, double x, double y, double angle):
    if not (isfinite(x) and isfinite(y) and isfinite(angle)):
        raise ValueError(f"a pose must be finite, not ({x}, {y}, {angle})")
    place_player(&owner.state, x, y, angle)


def set_pitch(StateOwner owner not None, double pitch):
    if not isfinite(pitch):
        raise ValueError(f"a pitch must be finite, not {pitch}")
    tilt_view(&owner.state, pitch)


def set_weapon(StateOwner owner not None, unsigned int weapon):
    owner.state.player.weapon = weapon % <int>WEAPON_COUNT


def heights_at(StateOwner owner not None, double x, double y):
    """Return the heights of a cell's floor and ceiling. Under the sky, the ceiling is 1e9."""
    cdef const Area *area = current_area(&owner.state, floor_to_int(x), floor_to_int(y))
    return area.z, ceiling_of(area)


def last_events(StateOwner owner not None):
    """Return the type, glyph, x and y of each event of the last tick."""
    return [(it.type, it.glyph, it.x, it.y) for it in owner.state.events[:owner.state.event_count]]


def living_enemies(StateOwner owner not None):
    """Return the glyph, x, y, z, health and greatest health of each living enemy, and whether it is alerted."""
    cdef int health
    found = []
    for it in owner.state.actors[:owner.state.enemy_count]:
        if not it.destroyed:
            health = tile_of(&owner.state, &it).enemy_type.health
            found.append((it.glyph, it.x, it.y, it.z, health - it.damage, health, it.phase != IDLE))
    return found


def drops(StateOwner owner not None):
    """Return the glyph, x, y and z of each pickup that an enemy has dropped, and that is still lying."""
    return [(it.drop, it.x, it.y, it.z) for it in owner.state.actors[:owner.state.enemy_count] if it.drop]


def is_on(StateOwner owner not None, uint8_t glyph):
    return owner.state.mechanisms != NULL and owner.state.mechanisms[glyph].is_on


def is_sealed(StateOwner owner not None, uint8_t exit_glyph):
    return find_boss(&owner.state) != NULL or awaits_trigger(&owner.state, exit_glyph)


def projectiles(StateOwner owner not None):
    """Return the glyph of each projectile, the position of its centre, and its velocity in cells per tick."""
    cdef const State *state = &owner.state
    cdef double speed
    found = []
    for it in state.effects[:state.effect_count]:
        if it.glyph == BOLT or it.glyph == SHELL:
            speed = projectile_speed(state, &it)
            velocity = it.dx * speed, it.dy * speed, it.slope * speed
            found.append((it.glyph, it.x, it.y, centre_height(state, &it), *velocity))
    return found


def boss_health(StateOwner owner not None):
    """Return the fraction of its health that an alerted boss has left, or None if there is no such boss."""
    cdef const Actor *boss = find_boss(&owner.state)
    if not boss or boss.phase == IDLE:
        return None
    return 1 - boss.damage / <double>tile_of(&owner.state, boss).enemy_type.health


def label_cells(
    StateOwner owner not None, const uint8_t[::1] labels not None, uint8_t floor, uint8_t[:, ::1] out not None
):
    """Write `labels[glyph]` for each cell. An enemy's start, an open door and a thing that is gone show their floor.

    That is `floor`, unless the floor is a lift or a teleport. A drop shows unless another thing is in its cell.
    """
    cdef const State *state = &owner.state
    cdef const Terrain *terrain = state.terrain
    cdef Py_ssize_t i
    cdef int x, y, flags
    if labels.shape[0] != 256 or out.shape[0] != terrain.height or out.shape[1] != terrain.width:
        raise ValueError("there must be 256 labels, and the output must have the shape of the grid")
    for y in range(terrain.height):
        for x in range(terrain.width):
            out[y, x] = labels[glyph_at(terrain, x, y)]
            if tile_at(terrain, x, y).flags & ENEMY:
                out[y, x] = floor_label(terrain, &labels[0], floor, x, y)
        for i in range(terrain.row_fixtures[y], terrain.row_fixtures[y + 1]):
            x = terrain.fixture_x[i]
            flags = tile_at(terrain, x, y).flags
            if flags & STANDING and state.fixtures[i].is_taken or flags & DOOR and not is_wall(state, x, y):
                out[y, x] = floor_label(terrain, &labels[0], floor, x, y)
    for it in state.actors[:state.enemy_count]:
        x, y = floor_to_int(it.x), floor_to_int(it.y)
        if it.drop and is_in_map(terrain, x, y):
            if not tile_at(terrain, x, y).flags & STANDING or fixture_at(state, x, y).is_taken:
                out[y, x] = labels[it.drop]


cdef inline uint8_t floor_label(const Terrain *terrain, const uint8_t *labels, uint8_t floor, int x, int y) noexcept:
    cdef uint8_t underneath = glyph_underneath(terrain, cell_index(terrain, x, y))
    return labels[underneath] if terrain.tile_table.tiles[underneath].flags & (LIFT | TELEPORT) else floor
