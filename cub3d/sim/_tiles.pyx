"""Convert a scene's tiles to a TileTable, and give Python the names of the stats and events."""

from cub3d.scene._cells cimport BLANK
from cub3d.sim._maths cimport wrap_angle

from cub3d.scene.areas import number_areas
from cub3d.scene.tiles import COMBAT_KINDS, EFFECTS, Kind, Stops, TileShape


cdef tuple member_names(enum_class, str prefix):
    return tuple([name.removeprefix(prefix).lower() for name in enum_class.__members__ if not name.endswith("COUNT")])


STATS = member_names(Stat, "STAT_")
BOOLEAN_STATS = frozenset({"red_key", "blue_key", "scattergun", "launcher"})
# To users, an enemy's death and the player's have the same name.
EVENT_NAMES = tuple(["death" if name == "enemy_death" else name for name in member_names(EventType, "EVENT_")])
cdef tuple ATTACK_TYPES = member_names(AttackType, "ATTACK_")

cdef double BARREL_RADIUS = 0.3

cdef enum:
    MAX_KINDS = 64
    ATTACKS_IN_FLIGHT = 4  # The effect pool has room for this many attacks' projectiles from each enemy.

cdef dict KIND_NUMBERS = {kind: number for number, kind in enumerate(Kind)}
cdef Tile[MAX_KINDS] KIND_TILES
cdef PickupEffect[MAX_KINDS] PICKUP_EFFECTS
cdef EnemyType[MAX_KINDS] ENEMY_TYPES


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


cdef int fill_kind(int number, kind) except -1:
    """Fill in what all tiles of one kind have in common."""
    assert number < MAX_KINDS
    cdef Tile *tile = &KIND_TILES[number]
    tile.flags = (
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
    )
    tile.lock = STATS.index(kind.lock) if kind.lock else NO_LOCK
    tile.kind, tile.blast, tile.size = number, kind.blast, kind.size
    tile.pickup_effect, tile.enemy_type = &PICKUP_EFFECTS[number], &ENEMY_TYPES[number]
    tile.radius = kind.enemy_type.radius if kind.enemy_type else BARREL_RADIUS
    if kind.pickup_effect:
        stat, amount, limit, cue, ammo = kind.pickup_effect
        PICKUP_EFFECTS[number] = PickupEffect(STATS.index(stat), EVENT_NAMES.index(cue), ammo, amount, limit)
    if kind.enemy_type:
        fill_enemy_type(&ENEMY_TYPES[number], kind.enemy_type, kind.blast > 0)
    return 0


for _kind, _number in KIND_NUMBERS.items():
    fill_kind(_number, _kind)


cdef int apply_tile_values(Tile *out, tile) except -1:
    """Apply the `size=`, `face=` and `patrol=` of a TILE line."""
    cdef double size = tile.size
    out.radius, out.size = out.radius * size / out.size, size
    if tile.face is not None:
        out.face, out.flags = wrap_angle(tile.face), out.flags | FACES | PATROLS * bool(tile.patrols)
    return 0


cdef int fill_tile_table(TileTable *tile_table, scene) except -1:
    """Describe each glyph and area of a scene. A glyph that the scene does not use is void."""
    cdef uint8_t glyph, number
    cdef Tile void = KIND_TILES[<int>KIND_NUMBERS[Kind.VOID]]
    cdef Py_ssize_t i
    areas, numbers = number_areas(scene.tiles)
    for i in range(256):
        tile_table.tiles[i] = void
    for glyph, kind in EFFECTS.items():
        tile_table.tiles[glyph] = KIND_TILES[<int>KIND_NUMBERS[kind]]
    tile_table.has_enemies = tile_table.has_barrels = tile_table.has_effects = False
    for glyph, tile in scene.tiles.items():
        tile_table.tiles[glyph] = KIND_TILES[<int>KIND_NUMBERS[tile.kind]]
        apply_tile_values(&tile_table.tiles[glyph], tile)
        tile_table.has_enemies |= tile_table.tiles[glyph].flags & ENEMY != 0
        tile_table.has_barrels |= tile_table.tiles[glyph].flags & BARREL != 0
        tile_table.has_effects |= tile.kind in COMBAT_KINDS
        if glyph in numbers:
            tile_table.tiles[glyph].area = numbers[glyph]
            tile_table.tiles[glyph].flags |= LENDS_AREA * (tile.kind is Kind.FLOOR)
        elif not tile_table.tiles[glyph].flags & SOLID:
            tile_table.tiles[glyph].flags |= BORROWS_AREA
    tile_table.tiles[<uint8_t>BLANK] = void
    roofs = {}
    for i, (area, _glows) in enumerate(areas):
        number, under_sky = <object>i, scene.sky is not None and area.ceiling is None
        roof = roofs.setdefault(None if under_sky else (area.top, area.ceiling or scene.ceiling), number)
        tile_table.areas[number] = Area(area.z, area.top, under_sky, roof)
    tile_table.areas[<int>BOUNDLESS] = Area(-1e9, 1e9, True, BOUNDLESS)
    tile_table.has_areas = len(areas) > 1
    return 0
