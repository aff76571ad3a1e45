"""Convert a scene's tiles to a TileTable, and give Python the names of the stats and events."""

cimport cython
from libc.math cimport ceil
from libc.stdlib cimport free, malloc

from cub3d.scene._cells cimport BLANK
from cub3d.sim._maths cimport wrap_angle

import functools
from array import array

from cub3d.scene.areas import number_areas
from cub3d.scene.model import TileArea
from cub3d.scene.tiles import COMBAT_KINDS, EFFECTS, FLOORS, Kind, Stops, TileShape


cdef tuple member_names(enum_class, str prefix):
    return tuple([name.removeprefix(prefix).lower() for name in enum_class.__members__ if not name.endswith("COUNT")])


STATS = member_names(Stat, "STAT_")
BOOLEAN_STATS = frozenset({"red_key", "blue_key", "scattergun", "launcher", "repeater"})
# To users, an enemy's death and the player's have the same name.
EVENT_NAMES = tuple(["death" if name == "enemy_death" else name for name in member_names(EventType, "EVENT_")])
cdef tuple ATTACK_TYPES = member_names(AttackType, "ATTACK_")

cdef double BARREL_RADIUS = 0.3

cdef enum:
    ATTACKS_IN_FLIGHT = 4  # The effect pool has room for this many attacks' projectiles from each enemy.

cdef bytes NO_GLYPHS = b""


@cython.final
cdef class CompiledKind:
    """The structs for a kind of tile with an author's numbers. Scenes whose numbers are equal share them."""

    cdef Tile tile
    cdef PickupEffect pickup_effect
    cdef EnemyType enemy_type


@functools.lru_cache(1024)
def compile_kind(kind, pickup_effect=None, enemy_type=None, int blast=0):
    cdef CompiledKind compiled = CompiledKind()
    cdef Tile *tile = &compiled.tile
    tile.flags, tile.lock = flags_of_kind(kind), STATS.index(kind.lock) if kind.lock else NO_LOCK
    tile.blast, tile.size, tile.targets = blast, kind.size, NO_GLYPHS
    tile.radius = enemy_type.radius if enemy_type else BARREL_RADIUS
    if pickup_effect:
        stat, amount, limit, cue, ammo = pickup_effect
        compiled.pickup_effect = PickupEffect(STATS.index(stat), EVENT_NAMES.index(cue), ammo, amount, limit)
        tile.pickup_effect = &compiled.pickup_effect
    if enemy_type:
        fill_enemy_type(&compiled.enemy_type, enemy_type, kind.blast > 0)
        tile.enemy_type = &compiled.enemy_type
    return compiled


cdef int fill_enemy_type(EnemyType *out, enemy_type, bint explodes) except -1:
    """Convert a `cub3d.scene.enemy_types.EnemyType`."""
    attacks = [
        attack._asdict() | {
            "type": ATTACK_TYPES.index(attack.type.name.lower()),
            "event": EVENT_NAMES.index(attack.cue) if attack.cue else 0,
        }
        for attack in enemy_type.attacks
    ]
    assert len(attacks) <= MAX_ATTACKS
    thrown = [it.projectiles * it.volleys for it in enemy_type.attacks if it.type.name in ("BOLT", "SHELL")]
    out[0] = enemy_type._asdict() | {
        "attacks": attacks + [attacks[0]] * (<int>MAX_ATTACKS - len(attacks)),  # The C array must be filled.
        "usual_count": len(enemy_type.usual_attacks),
        "range": max([attack.range for attack in enemy_type.usual_attacks]),
        "effect_slots": <int>ATTACKS_IN_FLIGHT * max(thrown, default=0) + explodes,
    }
    return 0


cdef int flags_of_kind(kind) except -1:
    return (
        STOPS_FEET * (Stops.FEET in kind.stops)
        | STOPS_SIGHT * (Stops.SIGHT in kind.stops)
        | STOPS_SHOTS * (Stops.SHOTS in kind.stops)
        | SOLID * (kind.shape in (TileShape.VOID, TileShape.BLOCK))
        | OUTSIDE * (kind.shape is TileShape.VOID)
        | SLAB * (kind.shape in (TileShape.DOOR, TileShape.PANE))
        | DOOR * (kind.shape is TileShape.DOOR)
        | SECRET * (kind is Kind.SECRET)
        | STANDING * (kind.shape is TileShape.SPRITE and not kind.enemy_type)
        | PICKUP * bool(kind.pickup_effect)
        | TREASURE * (kind is Kind.SCORE)
        | EXIT * (kind is Kind.EXIT)
        | ENEMY * bool(kind.enemy_type)
        | BARREL * (kind is Kind.BARREL)
        | SWITCH * (kind is Kind.SWITCH)
        | LIFT * (kind is Kind.LIFT)
        | TELEPORT * (kind is Kind.TELEPORT)
    )


@cython.final
cdef class TileTableOwner:
    """Builds a scene's TileTable, and keeps alive what the table points to."""

    def __cinit__(self, scene):
        self.pointed_to, self.table.owner = [], <PyObject *>self
        self.tiles, self.areas = scene.tiles, scene.areas
        self.has_sky, self.has_layers = scene.sky is not None, scene.layers is not None
        self.add_tiles(scene)
        self.add_mechanisms(scene)
        self.add_areas(scene)

    def __dealloc__(self):
        free(self.area_memory)

    cdef const uint8_t *hold(self, bytes data) except NULL:
        """Keep some bytes alive, and return their address. Python ends all bytes with a 0."""
        self.pointed_to.append(data)
        return data

    cdef int add_tiles(self, scene) except -1:
        """Describe each glyph. One that the scene does not use is void."""
        cdef TileTable *table = &self.table
        cdef Tile void = (<CompiledKind>compile_kind(Kind.VOID)).tile
        cdef CompiledKind compiled
        cdef Tile *out
        cdef uint8_t glyph
        cdef double size
        cdef Py_ssize_t i
        for i in range(256):
            table.tiles[i] = void
        for glyph, kind in EFFECTS.items():
            table.tiles[glyph] = (<CompiledKind>compile_kind(kind)).tile
        for glyph, tile in scene.tiles.items():
            compiled = compile_kind(tile.kind, tile.pickup_effect, tile.enemy_type, tile.blast)
            self.pointed_to.append(compiled)
            out, size = &table.tiles[glyph], tile.size
            out[0] = compiled.tile
            out.radius, out.size = out.radius * size / out.size, size
            if tile.face is not None:
                out.face, out.flags = wrap_angle(tile.face), out.flags | FACES | PATROLS * bool(tile.patrols)
            if tile.drop in scene.tiles and scene.tiles[tile.drop].kind.pickup_effect:
                out.drop, table.has_drops = tile.drop, True
            table.has_enemies |= out.flags & ENEMY != 0
            table.has_barrels |= out.flags & BARREL != 0
            table.has_effects |= tile.kind in COMBAT_KINDS
        table.tiles[<uint8_t>BLANK] = void
        return 0

    cdef int add_mechanisms(self, scene) except -1:
        """Join what fires to its targets, and describe the lifts, the teleports and the floors that hurt."""
        cdef TileTable *table = &self.table
        cdef Tile *out
        cdef uint8_t glyph, target
        lifts = bytearray()
        for glyph, tile in scene.tiles.items():
            out = &table.tiles[glyph]
            out.hurt = round(100 * tile.hurt)
            if out.flags & TELEPORT:
                out.to_x, out.to_y = tile.destination
            elif out.flags & LIFT:
                out.travel = tile.travel
                out.travel_ticks = max(<int>ceil(abs(out.travel) * TICKS_PER_LIFT_CELL - 1e-6), 1)
                lifts.append(glyph)
            elif tile.fires:
                out.flags |= FIRES | SAYS * bool(tile.say) | PLATE * (tile.kind is Kind.FLOOR)
                out.targets = self.hold(bytes(dict.fromkeys(tile.targets)))
                for target in tile.targets:
                    out.flags |= MOVES_LIFT * (table.tiles[target].flags & LIFT != 0)
                    table.tiles[target].flags |= TARGETED | DOOR * (table.tiles[target].flags & SLAB != 0)
            table.has_mechanisms |= out.hurt or out.flags & (FIRES | SWITCH | LIFT | TELEPORT) != 0
        table.lifts, table.has_lifts = self.hold(bytes(lifts)), len(lifts) > 0
        return 0

    cdef int add_areas(self, scene) except -1:
        cdef TileTable *table = &self.table
        cdef uint8_t glyph
        cdef int number
        table.area_count, table.has_areas = len(scene.areas), len(scene.areas) > 1
        self.area_memory = <Area *>malloc((table.area_count + 1) * sizeof(Area))
        if not self.area_memory:
            raise MemoryError
        cdef Area *areas = self.area_memory + 1
        table.areas, areas[<int>BOUNDLESS] = areas, Area(-1e9, 1e9, -1e9, True, BOUNDLESS, BOUNDLESS, 0, 0)
        images = number_areas(scene.tiles)[1]
        roofs, floors, lift_areas = {}, {}, {}
        for number, (z, top, glyph) in enumerate(scene.areas):
            tile = scene.tiles.get(glyph)
            art = tile and tile.area or TileArea()
            under_sky = self.has_sky and art.ceiling is None
            roof = roofs.setdefault(None if under_sky else (top, art.ceiling or scene.ceiling), number)
            glows = bool(tile and tile.kind in FLOORS and tile.light)
            label = glyph if table.tiles[glyph].flags & (LIFT | TELEPORT) else None
            same_floor = floors.setdefault((z, art.floor or scene.floor, glows, label), number)
            areas[number] = Area(z, top, z, under_sky, roof, same_floor, glyph, images.get(glyph, 0))
            if table.tiles[glyph].flags & LIFT:
                lift_areas.setdefault(glyph, array("H")).append(number)
        for glyph, numbers in lift_areas.items():
            table.tiles[glyph].areas = <const uint16_t *>self.hold(numbers.tobytes())
            table.tiles[glyph].area_count = len(numbers)
        return 0
