"""The campaign: `check` proves each level, the bot wins it, and what looks dangerous or locked is so."""

import math
import re
from functools import cache
from itertools import compress, islice

import pytest

import cub3d
from cub3d.assets import MAPS
from cub3d.game.model.campaign import chapters
from cub3d.scene.proof import prove
from cub3d.scene.tiles import BONUS, DECLARABLE, DOOR_OF_KEY, DOORS, ENEMIES, WALKABLE, Kind
from cub3d.sim.world import DIFFICULTIES, WEAPONS
from tests.support.bot import Bot
from tests.support.bot.navigation import SIDES
from tests.support.bot.runs import CAMPAIGN, attempt, start
from tests.support.bot.tactics import CHEAP_TACTICS, Stander
from tests.support.scenes import run
from tests.support.walkthrough import centre

LEVELS = list(CAMPAIGN)
SHOWCASES = ["courtyard", "gallery"]
CARRIED = ["health", "armor", "ammo", *WEAPONS[1:]]
MINUTE = 3600  # ticks
PISTOL_DAMAGE = 23  # on average
LOCKED_DOOR_IMAGES = {"door_sealed.xpm", "door_red.xpm", "door_red_gate.xpm", "door_blue.xpm"}

each_level = pytest.mark.parametrize("name", LEVELS)


@cache
def scene_of(name):
    return cub3d.load(MAPS / f"{name}.cub")


@cache
def proof_of(name):
    return prove(scene_of(name))


def bot_for(name, stats=None, difficulty="normal", tactic=Bot):
    return tactic(start(scene_of(name), stats or {}, difficulty=difficulty), proof_of(name))


def campaign(difficulty, tactic=Bot):
    """Let a bot play the campaign, and yield each level's result, up to the first that it does not win."""
    carried = {}
    for name in LEVELS:
        bot = bot_for(name, carried, difficulty, tactic)
        yield attempt(bot)
        if bot.world.status != "won":
            return
        carried = {stat: getattr(bot.world.stats, stat) for stat in CARRIED}


def tiles_of(name):
    """Return the tile of each cell."""
    scene = scene_of(name)
    return [scene.tiles[code] for code in scene.grid.flat]


def reachable_cells(name):
    """Return the cells that the player can get to, once every lock is open."""
    bot = bot_for(name)
    queue = [bot.cell, *(step.start for step in proof_of(name).route if step.action == "move")]
    reached = set(queue)
    for cell in queue:
        ends = {move.end for move in bot.map.moves_from(cell)} - reached
        reached |= ends
        queue += ends
    return sorted(reached)


def test_next_chains_the_levels():
    assert [chapter.name for chapter in chapters()] == LEVELS
    assert sorted(path.stem for path in MAPS.glob("level*.cub")) == sorted(LEVELS)


@pytest.mark.parametrize("field", ["title", "story", "music"])
def test_each_level_has_its_own(field):
    assert len({getattr(scene_of(name), field) for name in LEVELS} - {None}) == len(LEVELS)


@pytest.mark.parametrize("name", LEVELS + SHOWCASES)
def test_check_finds_no_fault(name):
    """It would warn of a dead end, of a useless switch, and of anything that is out of reach."""
    assert (scene_of(name).warnings, proof_of(name).findings) == ((), ())
    assert proof_of(name).verdict == ("no-exit" if name == "courtyard" else "proved")


@each_level
def test_every_key_is_needed(name):
    text = re.sub(r"(?m)^NEXT .*", "", (MAPS / f"{name}.cub").read_text())
    for key in scene_of(name).kinds & DOOR_OF_KEY.keys():
        without_key = cub3d.loads(re.sub(rf"(?m)^(TILE . ){key.word}", r"\1score", text))
        assert prove(without_key).verdict == "unwinnable"


@each_level
def test_ammo_is_enough_but_tight_and_enemies_drop_some(name):
    def rounds_in(tile):
        effect = tile.pickup_effect
        return effect.ammo + effect.amount * (effect.stat == "ammo") if effect else 0

    tiles = tiles_of(name)
    needed = sum(math.ceil(tile.enemy_type.health / PISTOL_DAMAGE) for tile in tiles if tile.enemy_type)
    dropped = sum(rounds_in(scene_of(name).tiles[tile.drop]) for tile in tiles if tile.drop)
    lying = sum(map(rounds_in, tiles))
    assert dropped >= needed / 4
    assert lying <= 1.4 * needed
    assert needed <= lying + dropped <= 1.7 * needed


@pytest.mark.parametrize("name", [*LEVELS, "gallery"])
def test_a_floor_hurts_if_it_looks_dangerous_and_only_then(name):
    scene, cell_of_floor = scene_of(name), {}
    for cell in reachable_cells(name):
        area = scene.tiles[scene.area_at(*cell).code].area if scene.area_at(*cell).code else None
        cell_of_floor.setdefault((scene.area_at(*cell).code, area and area.floor and area.floor.name), cell)
    for (_, image), cell in cell_of_floor.items():
        world = cub3d.World(scene)
        world.pose, burns = (*centre(cell), 0), False
        for _ in range(30):
            world.step()
            burns |= any(event.cue == "burn" for event in world.events)
        assert burns == bool(re.search("lava|slime", image or "")), (cell, image)


@pytest.mark.parametrize("name", [*LEVELS, "gallery"])
def test_a_door_is_locked_if_it_looks_locked_and_only_then(name):
    scene = scene_of(name)
    for code, tile in scene.tiles.items():
        if tile.kind in DOORS - {Kind.SECRET}:
            is_locked = bool(tile.kind.lock) or code in scene.targeted
            assert is_locked == (tile.image.name in LOCKED_DOOR_IMAGES), tile.glyph


@each_level
def test_no_invisible_wall_stands_beside_the_player(name):
    """Some tiles block the player at any height. From a higher floor, they must still show at eye level."""
    scene, renderer = scene_of(name), cub3d.Renderer(16, 2, fov=80, threads=1)
    world, unseen = cub3d.World(scene), []
    for x, y in reachable_cells(name):
        for dx, dy in SIDES:
            if scene.tiles[scene.grid[y + dy, x + dx]].kind in WALKABLE:
                continue
            if scene.area_at(x, y).z > scene.area_at(x + dx, y + dy).z:
                world.pose = *centre((x, y)), math.atan2(dy, dx)
                if renderer.depth(world)[-1].min() > 1.5:
                    unseen.append((x + dx, y + dy))
    assert unseen == []


def test_the_idol_does_not_hide_the_temple_s_exit():
    world = cub3d.World(scene_of("level3_temple"))
    world.pose = 19.5, 16.5, math.pi  # at the top of the pyramid's stair
    assert (cub3d.Renderer(64, 64).labels(world) == cub3d.Label.EXIT).mean() > 0.01


def test_courtyard_is_peaceful():
    assert not scene_of("courtyard").kinds & {*ENEMIES, Kind.EXIT}


def test_gallery_has_every_tile_and_every_value_of_a_mechanism():
    scene = scene_of("gallery")
    assert {tile.kind.word for tile in tiles_of("gallery")} >= set(DECLARABLE)
    assert set(scene.legend) >= set(BONUS)
    for value in "targets", "destination", "say", "hurt", "to", "name", "drop", "health", "amount":
        assert any(getattr(tile, value) for tile in scene.tiles.values()), value


@each_level
def test_no_enemy_sees_the_spawn_and_only_patrols_move(name):
    scene = scene_of(name)
    world = cub3d.World(scene)
    near = [math.dist((x, y), scene.spawn[:2]) < 30 for _, x, y in world.enemies]  # Distant patrols wait.
    patrols = [scene.tiles[scene.grid[int(y), int(x)]].patrols for _, x, y in world.enemies]
    run(world, MINUTE)
    assert not any(enemy.roused for enemy in world.enemies)
    sightings = []
    for _ in range(5):
        run(world, 67)
        sightings.append(world.enemies)
    moving = [len(set(places)) > 1 for places in zip(*sightings, strict=True)]
    assert list(compress(moving, near)) == list(compress(patrols, near))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_bot_finishes_the_campaign(difficulty):
    results = list(campaign(difficulty))
    assert [result.outcome for result in results] == ["won"] * len(LEVELS), results[-1]
    if difficulty == "normal":
        assert sum(result.seconds for result in results) >= 15 * 60
        # The bot knows the way and never hesitates, so a person is given longer.
        for name, result in zip(LEVELS, results, strict=True):
            assert 1.5 <= scene_of(name).par / result.seconds <= 2.75, name


@pytest.mark.parametrize("name", LEVELS[1:])
def test_the_bot_wins_a_level_on_hard_with_nothing_brought_in(name):
    result = attempt(bot_for(name, difficulty="hard"))
    assert result.outcome == "won", result


@pytest.mark.parametrize("tactic", CHEAP_TACTICS)
@each_level
def test_enemies_harm_a_bot_with_a_cheap_tactic(name, tactic):
    """A bot that only gets stuck, or falls into lava, fails this test too."""
    stats = CAMPAIGN[name] | {"health": 100}
    result = attempt(bot_for(name, stats, tactic=CHEAP_TACTICS[tactic]), enough_damage=1)
    assert result.outcome == "harmed", result


def test_a_bot_that_stands_still_to_fire_does_not_finish():
    assert list(campaign("normal", Stander))[-1].outcome == "dead"


@each_level
def test_idling_in_a_fight_is_fatal(name):
    bot = bot_for(name)
    for command in islice(bot.play(), MINUTE):
        if any(event.cue == "hurt" for event in bot.world.events):
            break
        bot.world.step(command._replace(fire=False))
    run(bot.world, MINUTE)
    assert bot.world.status == "dead"
