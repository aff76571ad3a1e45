"""Fill a TileTable from a scene's tiles."""

from cub3d.scene._cells cimport BLANK
from cub3d.sim._maths cimport wrap_angle

from cub3d.scene.areas import number_areas
from cub3d.scene.enemy_types import AttackType as AttackTypes
from cub3d.scene.tiles import COMBAT_KINDS, EFFECTS, TileShape, Kind, Stops

STATS = (
    "health", "armor", "ammo", "score", "red_key", "blue_key", "kills", "treasure", "secrets", "scattergun", "launcher"
)
SWITCHES = frozenset({"red_key", "blue_key", "scattergun", "launcher"})  # the stats that are true or false
EVENT_NAMES = (
    "shot", "punch", "door", "locked", "secret",
    "health", "ammo", "armor", "score", "key", "hurt", "death", "exit",
    "alert", "windup", "slash", "enemy_shot", "cannon", "hit", "death",
    "scattergun", "launcher", "weapon", "switch", "bolt", "spark", "burst", "step", "jump", "land",
)

cdef double BARREL_RADIUS = 0.3

cdef enum:
    MAX_KINDS = 64

cdef dict KIND_NUMBERS = {kind: number for number, kind in enumerate(Kind)}
cdef Tile[MAX_KINDS] TILES_OF_KINDS
cdef PickupEffect[MAX_KINDS] GIFTS
cdef EnemyType[MAX_KINDS] ENEMY_TYPES


cdef int fill_enemy_type(EnemyType *out, kind) except -1:
    enemy_type = kind.enemy_type
    assert len(enemy_type.attacks) <= MAX_ATTACKS
    out.health, out.score, out.cooldown, out.flinch = enemy_type.health, enemy_type.score, enemy_type.cooldown, enemy_type.flinch
    out.radius, out.speed, out.stand_off, out.keep_off = enemy_type.radius, enemy_type.speed, enemy_type.stand_off, enemy_type.keep_off
    out.is_wary, out.is_boss, out.effects = enemy_type.is_wary, enemy_type.is_boss, bool(kind.blast)
    for attack in enemy_type.attacks:
        cue = EVENT_NAMES.index(attack.cue) if attack.cue else 0
        out.attacks[out.attack_count] = attack._asdict() | {"type": attack.type.value, "cue": cue}
        out.attack_count += 1
        out.range = max(out.range, <double>attack.range)
        if attack.type in (AttackTypes.BOLT, AttackTypes.SHELL):
            out.effects = max(out.effects, <int>(4 * attack.fan * attack.volleys))
    return 0


cdef int fill_kind(int number, kind) except -1:
    assert number < MAX_KINDS
    cdef Tile *tile = &TILES_OF_KINDS[number]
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
    tile.pickup_effect, tile.enemy_type = &GIFTS[number], &ENEMY_TYPES[number]
    tile.radius = kind.enemy_type.radius if kind.enemy_type else BARREL_RADIUS
    if kind.pickup_effect:
        GIFTS[number] = kind.pickup_effect._asdict() | {"stat": STATS.index(kind.pickup_effect.stat), "cue": EVENT_NAMES.index(kind.pickup_effect.cue)}
    if kind.enemy_type:
        fill_enemy_type(&ENEMY_TYPES[number], kind)
    return 0


for _kind, _number in KIND_NUMBERS.items():
    fill_kind(_number, _kind)


cdef int take_values(Tile *out, tile) except -1:
    cdef double size = tile.size
    out.radius, out.size = out.radius * size / out.size, size
    if tile.face is not None:
        out.face, out.flags = wrap_angle(tile.face), out.flags | FACES | PATROLS * bool(tile.patrols)
    return 0


cdef int fill_tile_table(TileTable *tile_table, scene) except -1:
    """A code that the scene does not use is void."""
    cdef uint8_t glyph, number
    cdef Tile void = TILES_OF_KINDS[<int>KIND_NUMBERS[Kind.VOID]]
    cdef Py_ssize_t i
    areas, numbers = number_areas(scene.tiles)
    for i in range(256):
        tile_table.tiles[i] = void
    for glyph, kind in EFFECTS.items():
        tile_table.tiles[glyph] = TILES_OF_KINDS[<int>KIND_NUMBERS[kind]]
    tile_table.has_enemies = tile_table.has_barrels = tile_table.has_effects = False
    for glyph, tile in scene.tiles.items():
        tile_table.tiles[glyph] = TILES_OF_KINDS[<int>KIND_NUMBERS[tile.kind]]
        take_values(&tile_table.tiles[glyph], tile)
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
