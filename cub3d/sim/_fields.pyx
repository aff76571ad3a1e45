"""Turn a State into the named fields of `schema.py` and back, and seal those as a snapshot."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from cub3d.sim._maths cimport wrap_angle
from cub3d.sim._pool cimport effect_room, enemy_room, note_place
from cub3d.sim._state cimport Actor, Place, StateOwner, fixture_at, is_on_map
from cub3d.sim._terrain cimport Fixture, Terrain, tile_at
from cub3d.sim._tiles cimport BARREL, DOOR, ENEMY, EXIT, PICKUP, Area, Tile

import copyreg
import hashlib
import importlib
import struct
import zlib

from cub3d.scene.tiles import EFFECTS, Kind
from cub3d.sim._enemies import PHASES
from cub3d.sim._state import DIFFICULTIES, STATUSES
from cub3d.sim._tiles import STATS, SWITCHES
from cub3d.sim._weapons import WEAPONS

MAGIC = b"cub3d world 1\n"
DESTROYED = "dying", "collapse", "wreck"
EFFECT_GLYPHS = {kind.word: glyph for glyph, kind in EFFECTS.items()}
WORDS = [kind.word for kind in Kind]

cdef enum:
    SEAL_BYTES = 16

cdef Actor BLANK_ACTOR  # zeroed, as it is static


cdef object schema():
    """Imported when needed, as most runs save nothing."""
    return importlib.import_module("cub3d.sim.schema")


cdef dict fields_of(const State *state):
    cdef const Terrain *terrain = state.terrain
    cdef const Fixture *fixture
    cdef Py_ssize_t i
    cdef int y
    doors, taken = [], []
    for y in range(terrain.height):
        for i in range(terrain.row_fixtures[y], terrain.row_fixtures[y + 1]):
            fixture = &state.fixtures[i]
            if fixture.was_opened:
                doors.append(dict(x=terrain.fixture_x[i], y=y, openness=fixture.openness, motion=fixture.motion))
            elif fixture.is_taken:
                taken.append([terrain.fixture_x[i], y])
    names = schema().Enemy.__struct_fields__
    enemies = [part_of(it, names, {"phase": PHASES[it.phase]}) for it in state.actors[:state.enemy_count]]
    names = schema().Effect.__struct_fields__
    effects = [part_of(it, names, {"kind": EFFECTS[it.glyph].word}) for it in state.effects[:state.effect_count]]
    return {
        "difficulty": DIFFICULTIES[state.difficulty],
        "status": STATUSES[state.status],
        "ticks": state.ticks,
        "random": f"{state.random:016x}",
        "stats": {name: state.stats[i] != 0 if name in SWITCHES else state.stats[i] for i, name in enumerate(STATS)},
        "player": part_of(state.player, schema().Player.__struct_fields__, {"weapon": WEAPONS[state.player.weapon]}),
        "doors": doors,
        "taken": taken,
        "enemies": enemies,
        "effects": effects,
    }


cdef dict part_of(dict members, names, dict worded):
    members |= worded
    return {name: members[name] for name in names}


cdef int require(bint holds, str fault) except -1:
    if not holds:
        raise ValueError(f"the state does not fit this scene: {fault}")
    return 0


cdef int check_fit(const State *state, dict fields) except -1:
    cdef const Tile *tile
    cdef uint8_t glyph
    cdef int x, y
    for door in fields["doors"]:
        x, y = door["x"], door["y"]
        require(tile_at(state.terrain, x, y).flags & DOOR, f"there is no door at {x}, {y}")
    require(len({(door["x"], door["y"]) for door in fields["doors"]}) == len(fields["doors"]), "a door comes twice")
    for x, y in fields["taken"]:
        require(tile_at(state.terrain, x, y).flags & (PICKUP | BARREL | EXIT), f"nothing can be taken at {x}, {y}")
    require(state.terrain.enemy_count <= len(fields["enemies"]) <= enemy_room(state), "it has other enemies")
    require(len(fields["effects"]) <= effect_room(state), "it has too many effects")
    for actor in fields["enemies"] + fields["effects"]:
        require(is_on_map(state, actor["x"], actor["y"]), "an actor is off the map")
    for enemy in fields["enemies"]:
        glyph = enemy["glyph"]
        tile = &state.terrain.tile_table.tiles[glyph]
        require(tile.flags & ENEMY, f"the glyph {glyph} is no enemy")
        require(enemy["attack"] < tile.enemy_type.attack_count, "an enemy lacks its attack")
        require(enemy["phase"] in DESTROYED or enemy["damage"] < tile.enemy_type.health, "an enemy lives without health")
        for end in "from", "to":
            x, y = enemy[f"{end}_x"], enemy[f"{end}_y"]
            require(is_on_map(state, x, y), "an enemy walks off the map")
            require(max(abs(x + 0.5 - enemy["x"]), abs(y + 0.5 - enemy["y"])) < 1.01, "an enemy is far from its cell")
    return 0


cdef int take_fields(State *state, given) except -1:
    """Everything is checked before anything is written, and in place, as another thread may be drawing."""
    cdef dict fields = schema().checked(given), blank = BLANK_ACTOR
    cdef Py_ssize_t i
    check_fit(state, fields)
    state.difficulty, state.status = DIFFICULTIES.index(fields["difficulty"]), STATUSES.index(fields["status"])
    state.ticks, state.random = fields["ticks"], int(fields["random"], 16)
    for i, name in enumerate(STATS):
        state.stats[i] = fields["stats"][name]
    state.player = fields["player"] | {"weapon": WEAPONS.index(fields["player"]["weapon"])}
    state.player.angle = wrap_angle(state.player.angle)
    state.event_count, state.moving_count, state.flow_is_fresh = 0, 0, False
    memset(state.fixtures, 0, state.terrain.fixture_count * sizeof(Fixture))
    for door in fields["doors"]:
        fixture_at(state, door["x"], door["y"])[0] = Fixture(door["openness"], door["motion"], True, False)
        if door["motion"]:
            state.moving[state.moving_count] = Place(door["x"], door["y"])
            state.moving_count += 1
    for x, y in fields["taken"]:
        fixture_at(state, x, y).is_taken = True
    memset(state.actors, 0, state.actor_count * sizeof(Actor))
    state.enemy_count = state.effect_count = 0
    for enemy in fields["enemies"]:
        enemy |= {"phase": PHASES.index(enemy["phase"]), "destroyed": enemy["phase"] in DESTROYED}
        state.actors[state.enemy_count] = blank | enemy
        note_place(&state.actors[state.enemy_count])
        state.enemy_count += 1
    for effect in fields["effects"]:
        state.effects[state.effect_count] = blank | effect | {"glyph": EFFECT_GLYPHS[effect["kind"]]}
        note_place(&state.effects[state.effect_count])
        state.effect_count += 1
    return 0


cdef bytes seal(const Terrain *terrain, bytes body):
    """A digest of the body and of all in the scene that play depends on, which its images are not."""
    cdef Py_ssize_t count = terrain.stride * (terrain.height + 2), i
    cdef uint8_t in_use[256]
    cdef const Tile *tile
    cdef const Area *area
    memset(in_use, 0, 256)
    for i in range(count):
        in_use[terrain.cells[i]] = True
    digest = hashlib.blake2b(body, digest_size=SEAL_BYTES)
    digest.update(struct.pack("<3I", terrain.width, terrain.height, zlib.crc32(terrain.cells[:count])))
    for i in range(256):
        if in_use[i]:
            tile = &terrain.tile_table.tiles[i]
            area = &terrain.tile_table.areas[tile.area]
            digest.update(WORDS[tile.kind].encode())
            digest.update(struct.pack("<4dI?", area.z, area.top, tile.size, tile.face, tile.flags, area.under_sky))
    return digest.digest()


cdef bytes snapshot_of(const State *state):
    body = schema().encode(fields_of(state))
    return MAGIC + seal(state.terrain, body) + body


cdef int restore_state(State *state, data) except -1:
    cdef bytes whole = bytes(memoryview(data))
    cdef Py_ssize_t start = len(MAGIC) + <int>SEAL_BYTES
    if not whole.startswith(MAGIC):
        raise ValueError("these bytes are no snapshot of a world")
    if whole[len(MAGIC):start] != seal(state.terrain, whole[start:]):
        raise ValueError("the snapshot is damaged, or is of another scene")
    return take_fields(state, schema().decode(whole[start:]))


def to_fields(StateOwner owner not None):
    return fields_of(&owner.state)


def from_fields(StateOwner owner not None, fields):
    take_fields(&owner.state, fields)


def snapshot(StateOwner owner not None):
    return snapshot_of(&owner.state)


def restore(StateOwner owner not None, data):
    restore_state(&owner.state, data)


def rebuild(scene, fields, cues):
    cdef StateOwner owner = StateOwner(scene, 0, 0)
    take_fields(&owner.state, fields)
    for cue in cues[:sizeof(owner.state.events) // sizeof(owner.state.events[0])]:
        owner.state.events[owner.state.event_count] = cue
        owner.state.event_count += 1
    return owner


def reduce_owner(StateOwner owner not None):
    cues = [cue for cue in owner.state.events[:owner.state.event_count]]
    return rebuild, (owner.scene, fields_of(&owner.state), cues)


copyreg.pickle(StateOwner, reduce_owner)
