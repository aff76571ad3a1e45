"""Convert a State to the named fields of `schema.py` and back. A snapshot is those fields with a checksum."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from cub3d.sim._lifts cimport place_lift
from cub3d.sim._maths cimport wrap_angle
from cub3d.sim._pool cimport effect_slots, enemy_slots, remember_position
from cub3d.sim._state cimport (
    LIFT_WAIT, MAX_EVENTS, Actor, GridCell, Mechanism, StateOwner, fixture_at, is_on_map, tile_of,
)
from cub3d.sim._terrain cimport Fixture, Terrain, tile_at
from cub3d.sim._tiles cimport DOOR, ENEMY, FIRES, LIFT, STANDING, SWITCH, TARGETED, TELEPORT, Tile, TileTableOwner

import copyreg
import hashlib
import importlib
import struct
import zlib

import numpy as np

from cub3d.scene.tiles import EFFECTS
from cub3d.sim._state import DIFFICULTIES, PHASES, STATUSES
from cub3d.sim._tiles import BOOLEAN_STATS, STATS
from cub3d.sim._weapons import WEAPONS
from cub3d.sim.fingerprint import describe_areas, describe_tile, describe_values

MAGIC = b"cub3d world 1\n"
FLOOR_FIELDS = "arrival_pad", "is_burning", "burn_carry", "burn_timer"  # the player's, stored with the mechanisms
DEAD_PHASES = "dying", "collapse", "wreck"
EFFECT_GLYPHS = {kind.word: glyph for glyph, kind in EFFECTS.items()}

cdef enum:
    CHECKSUM_BYTES = 16

cdef Actor BLANK_ACTOR  # C zeroes it, since it is static.


cdef object load_schema():
    """Import the schema only when it is needed, since msgspec takes time to load and most runs save nothing."""
    return importlib.import_module("cub3d.sim.schema")


cdef dict fields_of(const State *state):
    """Return the state as plain values, under the names that `schema.SavedState` stores."""
    cdef const Terrain *terrain = state.terrain
    cdef const Fixture *fixture
    cdef Py_ssize_t i
    cdef int y
    schema = load_schema()
    doors, taken, enemies, effects = [], [], [], []
    for y in range(terrain.height):
        for i in range(terrain.row_fixtures[y], terrain.row_fixtures[y + 1]):
            fixture = &state.fixtures[i]
            if fixture.was_opened:
                doors.append(dict(x=terrain.fixture_x[i], y=y, openness=fixture.openness, motion=fixture.motion))
            elif fixture.is_taken:
                taken.append([terrain.fixture_x[i], y])
    names = field_names(schema.SavedEnemy)
    for it in state.actors[:state.enemy_count]:
        enemies.append(stored_fields(names, it, {"phase": PHASES[it.phase]}))
    names = field_names(schema.SavedEffect)
    for it in state.effects[:state.effect_count]:
        effects.append(stored_fields(names, it, {"kind": EFFECTS[it.glyph].word}))
    player = stored_fields(field_names(schema.SavedPlayer), state.player, {"weapon": WEAPONS[state.player.weapon]})
    fields = {
        "difficulty": DIFFICULTIES[state.difficulty],
        "status": STATUSES[state.status],
        "ticks": state.ticks,
        "random": f"{state.random:016x}",
        "stats": {
            name: state.stats[i] != 0 if name in BOOLEAN_STATS else state.stats[i] for i, name in enumerate(STATS)
        },
        "player": player,
        "doors": doors,
        "taken": taken,
        "enemies": enemies,
        "effects": effects,
    }
    if state.mechanisms:
        fields["mechanisms"] = mechanism_fields(state)
    if terrain.tile_table.has_drops:
        fields["drops"] = [i for i in range(state.enemy_count) if state.actors[i].drop]
    return fields


cdef dict mechanism_fields(const State *state):
    cdef dict player = state.player
    cdef const Mechanism *lift
    cdef int glyph
    lifts = []
    for glyph in range(256):
        lift = &state.mechanisms[glyph]
        if lift.position or lift.motion or lift.wait:
            lifts.append(dict(glyph=glyph, position=lift.position, motion=lift.motion, wait=lift.wait))
    on = [glyph for glyph in range(256) if state.mechanisms[glyph].is_on]
    return {"on": on, "lifts": lifts} | {name: player[name] for name in FLOOR_FIELDS}


cdef list field_names(saved_class):
    """Return each field of a class of the schema as its name in the C struct and its stored name."""
    return list(zip(saved_class.__struct_fields__, saved_class.__struct_encode_fields__))


cdef dict stored_fields(list names, dict members, dict replacements):
    """Pick the members of a C struct that are stored, and give them their stored names."""
    members |= replacements
    return {stored: members[name] for name, stored in names}


cdef int require(bint condition, str problem) except -1:
    if not condition:
        raise ValueError(f"the state does not fit this scene: {problem}")
    return 0


cdef int check_against_scene(const State *state, saved) except -1:
    """Raise ValueError unless the doors, pickups and actors of a `SavedState` can exist in this state's scene."""
    cdef const Tile *tile
    cdef uint8_t glyph
    cdef int x, y
    for door in saved.doors:
        x, y = door.x, door.y
        require(tile_at(state.terrain, x, y).flags & DOOR, f"there is no door at {x}, {y}")
    require(len({(door.x, door.y) for door in saved.doors}) == len(saved.doors), "a door is listed twice")
    for x, y in saved.taken:
        require(tile_at(state.terrain, x, y).flags & STANDING, f"nothing can be taken at {x}, {y}")
    require(state.terrain.enemy_count <= len(saved.enemies) <= enemy_slots(state), "the number of enemies differs")
    require(len(saved.effects) <= effect_slots(state), "it has too many effects")
    for actor in saved.enemies + saved.effects:
        require(is_on_map(state, actor.x, actor.y), "an enemy or an effect is off the map")
    for enemy in saved.enemies:
        glyph = enemy.glyph
        tile = &state.terrain.tile_table.tiles[glyph]
        require(tile.flags & ENEMY, f"the glyph {glyph} is not an enemy")
        require(enemy.attack <= tile.enemy_type.usual_count, "an enemy uses an attack that it does not have")
        require(enemy.phase in DEAD_PHASES or enemy.damage < tile.enemy_type.health, "a living enemy has no health")
        for x, y in (enemy.from_x, enemy.from_y), (enemy.to_x, enemy.to_y):
            require(is_on_map(state, x, y), "an enemy walks off the map")
            require(max(abs(x + 0.5 - enemy.x), abs(y + 0.5 - enemy.y)) < 1.01, "an enemy is far from its cell")
    for index in saved.drops:
        require(index < len(saved.enemies) and saved.enemies[index].phase in DEAD_PHASES, "a drop has no dead enemy")
    return check_mechanisms(state, saved.mechanisms)


cdef inline int flags_of_glyph(const State *state, uint8_t glyph) noexcept:
    return state.terrain.tile_table.tiles[glyph].flags


cdef int check_mechanisms(const State *state, saved) except -1:
    cdef uint8_t glyph
    for glyph in saved.on:
        require(flags_of_glyph(state, glyph) & (FIRES | SWITCH | LIFT | TARGETED), f"the glyph {glyph} cannot be on")
    require(not saved.arrival_pad or flags_of_glyph(state, saved.arrival_pad) & TELEPORT, "a teleport is missing")
    for lift in saved.lifts:
        glyph = lift.glyph
        require(flags_of_glyph(state, glyph) & LIFT, f"the glyph {glyph} is not a lift")
        end = state.terrain.tile_table.tiles[glyph].travel_ticks
        require(lift.position <= end and lift.wait <= LIFT_WAIT, "a lift is past its end, or waits too long")
        require(lift.motion or lift.position in (0, end), "a lift has stopped half way")
    return 0


cdef int load_mechanisms(State *state, saved) except -1:
    cdef const uint8_t *lifts = state.terrain.tile_table.lifts
    cdef uint8_t glyph
    memset(state.mechanisms, 0, 256 * sizeof(Mechanism))
    for lift in saved.lifts:
        glyph = lift.glyph
        state.mechanisms[glyph] = Mechanism(False, lift.position, lift.position, lift.wait, lift.motion)
    for glyph in saved.on:
        state.mechanisms[glyph].is_on = True
    for glyph in <bytes>lifts:
        place_lift(state, glyph)
    state.lifts_are_active = len(saved.lifts) > 0
    return 0


cdef int load_fields(State *state, fields) except -1:
    """Replace the state with stored fields. Everything is checked before anything is written.

    The arrays are overwritten and not reallocated, since another thread may be drawing them.
    """
    schema = load_schema()
    saved = schema.validate(fields)
    check_against_scene(state, saved)
    cdef dict blank = BLANK_ACTOR
    cdef Py_ssize_t i
    state.difficulty, state.status = DIFFICULTIES.index(saved.difficulty), STATUSES.index(saved.status)
    state.ticks, state.random = saved.ticks, int(saved.random, 16)
    for i, name in enumerate(STATS):
        state.stats[i] = getattr(saved.stats, name)
    player = {name: getattr(saved.mechanisms, name) for name in FLOOR_FIELDS}
    state.player = player | schema.asdict(saved.player) | {"weapon": WEAPONS.index(saved.player.weapon)}
    state.player.angle = wrap_angle(state.player.angle)
    state.event_count, state.touched, state.moving_door_count, state.paths_are_valid = 0, 0, 0, False
    memset(state.fixtures, 0, state.terrain.fixture_count * sizeof(Fixture))
    for door in saved.doors:
        fixture_at(state, door.x, door.y)[0] = Fixture(door.openness, door.motion, True, False)
        if door.motion:
            state.moving_doors[state.moving_door_count] = GridCell(door.x, door.y)
            state.moving_door_count += 1
    for x, y in saved.taken:
        fixture_at(state, x, y).is_taken = True
    memset(state.actors, 0, state.actor_count * sizeof(Actor))
    state.enemy_count = state.effect_count = 0
    for enemy in saved.enemies:
        members = blank | schema.asdict(enemy)
        members["phase"], members["destroyed"] = PHASES.index(enemy.phase), enemy.phase in DEAD_PHASES
        state.actors[state.enemy_count] = members
        remember_position(&state.actors[state.enemy_count])
        state.enemy_count += 1
    for effect in saved.effects:
        state.effects[state.effect_count] = blank | schema.asdict(effect) | {"glyph": EFFECT_GLYPHS[effect.kind]}
        remember_position(&state.effects[state.effect_count])
        state.effect_count += 1
    for i in saved.drops:
        state.actors[i].drop = tile_of(state, &state.actors[i]).drop
    return load_mechanisms(state, saved.mechanisms) if state.mechanisms else 0


cdef bytes checksum(const Terrain *terrain, bytes body):
    """Hash a snapshot's body together with everything in the scene that affects play, which images do not.

    Stored snapshots hold this hash, so what goes into it must not change.
    """
    cdef Py_ssize_t count = terrain.stride * (terrain.height + 2), i
    cdef uint8_t in_use[256]
    cdef const Tile *tile
    cdef TileTableOwner source = <TileTableOwner>terrain.tile_table.owner
    memset(in_use, 0, 256)
    for i in range(count):
        in_use[terrain.cells[i]] = True
    digest = hashlib.blake2b(body, digest_size=CHECKSUM_BYTES)
    digest.update(struct.pack("<3I", terrain.width, terrain.height, zlib.crc32(terrain.cells[:count])))
    for i in range(256):
        if in_use[i]:
            tile = &terrain.tile_table.tiles[i]
            digest.update(describe_tile(source.tiles.get(i), tile.flags, tile.face, source.has_sky))
    digest.update(describe_values(source.tiles))
    if source.has_layers and terrain.areas:
        numbers = np.frombuffer((<const char *>terrain.areas)[:2 * count], np.uint16).astype("<u2")
        digest.update(describe_areas(source.areas) + struct.pack("<I", zlib.crc32(numbers)))
    return digest.digest()


cdef bytes snapshot_of(const State *state):
    body = load_schema().encode(fields_of(state))
    return MAGIC + checksum(state.terrain, body) + body


cdef int restore_state(State *state, data) except -1:
    cdef bytes whole = bytes(memoryview(data))
    cdef Py_ssize_t start = len(MAGIC) + <int>CHECKSUM_BYTES
    if not whole.startswith(MAGIC):
        raise ValueError("these bytes are not a snapshot of a world")
    if whole[len(MAGIC):start] != checksum(state.terrain, whole[start:]):
        raise ValueError("the snapshot is damaged, or is of another scene")
    return load_fields(state, load_schema().decode(whole[start:]))


def to_fields(StateOwner owner not None):
    return fields_of(&owner.state)


def from_fields(StateOwner owner not None, fields):
    load_fields(&owner.state, fields)


def snapshot(StateOwner owner not None):
    return snapshot_of(&owner.state)


def restore(StateOwner owner not None, data):
    restore_state(&owner.state, data)


def rebuild(scene, fields, events):
    """Unpickle a StateOwner."""
    cdef StateOwner owner = StateOwner(scene, 0, 0)
    load_fields(&owner.state, fields)
    for event in events[:<int>MAX_EVENTS]:
        owner.state.events[owner.state.event_count] = event
        owner.state.event_count += 1
    return owner


def reduce_owner(StateOwner owner not None):
    """Pickle a StateOwner. Unlike a snapshot, a pickle includes the scene and the last tick's events."""
    events = [event for event in owner.state.events[:owner.state.event_count]]
    return rebuild, (owner.scene, fields_of(&owner.state), events)


copyreg.pickle(StateOwner, reduce_owner)
