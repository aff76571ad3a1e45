"""Fill a Legend from a scene's tiles."""

from cub3d.scene._cells cimport BLANK
from cub3d.sim._maths cimport wrap_angle

from cub3d.scene.areas import number_areas
from cub3d.scene.breeds import Manner as Manners
from cub3d.scene.tiles import ARMING, EFFECTS, Form, Kind, Stops

STATS = (
    "health", "armor", "ammo", "score", "red_key", "blue_key", "kills", "treasure", "secrets", "scattergun", "launcher"
)
SWITCHES = frozenset({"red_key", "blue_key", "scattergun", "launcher"})  # the stats that are true or false
CUES = (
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
cdef Gift[MAX_KINDS] GIFTS
cdef Breed[MAX_KINDS] BREEDS


cdef int fill_breed(Breed *out, kind) except -1:
    breed = kind.breed
    assert len(breed.attacks) <= MAX_ATTACKS
    out.health, out.score, out.cooldown, out.flinch = breed.health, breed.score, breed.cooldown, breed.flinch
    out.radius, out.speed, out.stand_off, out.keep_off = breed.radius, breed.speed, breed.stand_off, breed.keep_off
    out.is_wary, out.is_boss, out.effects = breed.is_wary, breed.is_boss, bool(kind.blast)
    for attack in breed.attacks:
        cue = CUES.index(attack.cue) if attack.cue else 0
        out.attacks[out.attack_count] = attack._asdict() | {"manner": attack.manner.value, "cue": cue}
        out.attack_count += 1
        out.range = max(out.range, <double>attack.range)
        if attack.manner in (Manners.BOLT, Manners.SHELL):
            out.effects = max(out.effects, <int>(4 * attack.fan * attack.volleys))
    return 0


cdef int fill_kind(int number, kind) except -1:
    assert number < MAX_KINDS
    cdef Tile *tile = &TILES_OF_KINDS[number]
    tile.flags = (
        STOPS_FEET * (Stops.FEET in kind.stops)
        | STOPS_SIGHT * (Stops.SIGHT in kind.stops)
        | STOPS_SHOTS * (Stops.SHOTS in kind.stops)
        | SOLID * (kind.form in (Form.VOID, Form.BLOCK))
        | OUTSIDE * (kind.form is Form.VOID)
        | SLAB * (kind.form in (Form.DOOR, Form.PANE))
        | DOOR * (kind.form is Form.DOOR)
        | SECRET * (kind is Kind.SECRET)
        | STANDING * (kind.form is Form.SPRITE and not kind.breed)
        | PICKUP * bool(kind.gift)
        | TREASURE * (kind is Kind.SCORE)
        | EXIT * (kind is Kind.EXIT)
        | ENEMY * bool(kind.breed)
        | BARREL * (kind is Kind.BARREL)
    )
    tile.lock = STATS.index(kind.lock) if kind.lock else NO_LOCK
    tile.kind, tile.blast, tile.size = number, kind.blast, kind.size
    tile.gift, tile.breed = &GIFTS[number], &BREEDS[number]
    tile.radius = kind.breed.radius if kind.breed else BARREL_RADIUS
    if kind.gift:
        GIFTS[number] = kind.gift._asdict() | {"stat": STATS.index(kind.gift.stat), "cue": CUES.index(kind.gift.cue)}
    if kind.breed:
        fill_breed(&BREEDS[number], kind)
    return 0


for _kind, _number in KIND_NUMBERS.items():
    fill_kind(_number, _kind)


cdef int take_values(Tile *out, tile) except -1:
    cdef double size = tile.size
    out.radius, out.size = out.radius * size / out.size, size
    if tile.face is not None:
        out.face, out.flags = wrap_angle(tile.face), out.flags | FACES | PATROLS * bool(tile.patrols)
    return 0


cdef int fill_legend(Legend *legend, scene) except -1:
    """A code that the scene does not use is void."""
    cdef uint8_t glyph, number
    cdef Tile void = TILES_OF_KINDS[<int>KIND_NUMBERS[Kind.VOID]]
    cdef Py_ssize_t i
    areas, numbers = number_areas(scene.tiles)
    for i in range(256):
        legend.tiles[i] = void
    for glyph, kind in EFFECTS.items():
        legend.tiles[glyph] = TILES_OF_KINDS[<int>KIND_NUMBERS[kind]]
    legend.has_enemies = legend.has_barrels = legend.has_effects = False
    for glyph, tile in scene.tiles.items():
        legend.tiles[glyph] = TILES_OF_KINDS[<int>KIND_NUMBERS[tile.kind]]
        take_values(&legend.tiles[glyph], tile)
        legend.has_enemies |= legend.tiles[glyph].flags & ENEMY != 0
        legend.has_barrels |= legend.tiles[glyph].flags & BARREL != 0
        legend.has_effects |= tile.kind in ARMING
        if glyph in numbers:
            legend.tiles[glyph].area = numbers[glyph]
            legend.tiles[glyph].flags |= LENDS_AREA * (tile.kind is Kind.FLOOR)
        elif not legend.tiles[glyph].flags & SOLID:
            legend.tiles[glyph].flags |= BORROWS_AREA
    legend.tiles[<uint8_t>BLANK] = void
    roofs = {}
    for i, (area, _glows) in enumerate(areas):
        number, under_sky = <object>i, scene.sky is not None and area.ceiling is None
        roof = roofs.setdefault(None if under_sky else (area.top, area.ceiling or scene.ceiling), number)
        legend.areas[number] = Area(area.z, area.top, under_sky, roof)
    legend.areas[<int>BOUNDLESS] = Area(-1e9, 1e9, True, BOUNDLESS)
    legend.has_areas = len(areas) > 1
    return 0
