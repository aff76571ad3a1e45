"""The bundled levels can be won, can be lost, and hide nothing out of reach."""

import math
from itertools import compress, islice
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.scene.body import LEDGE
from cub3d.scene.tiles import BONUS, DECLARABLE, DOOR_OF_KEY, ENEMIES, WALKABLE, Kind, TileShape
from tests.support.bot import commands, play
from tests.support.scenes import run

MAPS = Path(__file__).parents[2] / "maps"
LEVELS = ["level1_fortress", "level2_foundry", "level3_temple", "level4_reactor", "level5_core"]
SHOWCASES = ["courtyard", "gallery"]
CARRIED = ["health", "armor", "ammo", "scattergun", "launcher"]
MINUTE = 3600  # ticks
PISTOL_DAMAGE = 23  # on average


@pytest.fixture(scope="module")
def scenes():
    return {name: cub3d.load(MAPS / f"{name}.cub") for name in LEVELS + SHOWCASES}


def campaign(scenes, seed, difficulty, stands_still=False):
    """Let the bot play the campaign, and yield how each level ends, up to the first that it does not win."""
    carried = {}
    for name in LEVELS:
        world = cub3d.World(scenes[name], seed, difficulty)
        for stat, value in carried.items():
            setattr(world.stats, stat, value)
        yield play(world, stands_still=stands_still)
        if world.status != "won":
            return
        carried = {stat: getattr(world.stats, stat) for stat in CARRIED}


def kinds_by_cell(scene):
    return {(x, y): scene.tiles[code].kind for (y, x), code in np.ndenumerate(scene.grid)}


def cell_of(kind, scene):
    (cell,) = (cell for cell, other in kinds_by_cell(scene).items() if other is kind)
    return cell


def floor_heights(scene, shut=None):
    """Return the floor height of each cell that can be stood in, leaving out doors of the kind `shut`."""
    world, heights = cub3d.World(scene), {}
    for (x, y), kind in kinds_by_cell(scene).items():
        if (kind in WALKABLE or kind.shape is TileShape.DOOR) and kind is not shut:
            world.pose = cub3d.Pose(x + 0.5, y + 0.5, 0)
            heights[x, y] = world.z
    return heights


def flood(heights, start, backwards=False):
    """Return the cells that can be reached from `start` or, with `backwards`, that lead to it."""
    reached, frontier = {start}, [start]
    for x, y in frontier:
        for cell in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & heights.keys() - reached:
            if (heights[cell] - heights[x, y]) * (-1 if backwards else 1) <= LEDGE:
                reached.add(cell)
                frontier.append(cell)
    return reached


def reachable(scene, shut=None):
    return flood(floor_heights(scene, shut), (int(scene.spawn.x), int(scene.spawn.y)))


def test_next_chains_the_levels(scenes):
    following = [scenes[name].next for name in LEVELS]
    assert [path and path.stem for path in following] == [*LEVELS[1:], None]


def test_each_level_has_its_own_title_and_music(scenes):
    for field in "title", "music":
        assert len({getattr(scenes[name], field) for name in LEVELS} - {None}) == len(LEVELS)


@pytest.mark.parametrize("name", LEVELS + SHOWCASES)
def test_loads_without_warnings(scenes, name):
    assert scenes[name].warnings == ()


@pytest.mark.parametrize("name", LEVELS + SHOWCASES)
def test_nothing_is_out_of_reach(scenes, name):
    kinds = kinds_by_cell(scenes[name])
    wanted = {
        cell
        for cell, kind in kinds.items()
        if kind.pickup_effect or kind.enemy_type or kind.shape is TileShape.DOOR
    }
    assert not wanted - reachable(scenes[name])


@pytest.mark.parametrize("name", LEVELS)
def test_no_fall_strands_the_player(scenes, name):
    scene = scenes[name]
    assert not reachable(scene) - flood(floor_heights(scene), cell_of(Kind.EXIT, scene), backwards=True)


@pytest.mark.parametrize("name", LEVELS)
def test_every_key_is_needed(scenes, name):
    scene = scenes[name]
    keys = scene.kinds & DOOR_OF_KEY.keys()
    assert keys
    for key in keys:
        goals = {cell_of(kind, scene) for kind in [Kind.EXIT, *keys]}
        before_it = reachable(scene, shut=DOOR_OF_KEY[key])
        assert cell_of(key, scene) in before_it
        assert goals - before_it


@pytest.mark.parametrize("name", LEVELS)
def test_ammo_is_enough_but_tight_without_the_secrets(scenes, name):
    scene = scenes[name]
    world, kinds = cub3d.World(scene), kinds_by_cell(scene)
    needed = sum(math.ceil(enemy.health / PISTOL_DAMAGE) for enemy in world.enemies)
    found = (
        sum(kinds[cell] is Kind.AMMO for cell in reachable(scene, shut=Kind.SECRET))
        * Kind.AMMO.pickup_effect.amount
    )
    brought = world.stats.ammo if name == LEVELS[0] else 0
    assert needed <= brought + found <= 1.4 * needed


def test_courtyard_is_peaceful(scenes):
    assert not scenes["courtyard"].kinds & {*ENEMIES, Kind.EXIT}


def test_gallery_has_every_tile(scenes):
    assert set(scenes["gallery"].legend.values()) == set(DECLARABLE)
    assert set(scenes["gallery"].legend) >= set(BONUS)


@pytest.mark.parametrize("name", LEVELS)
def test_no_enemy_sees_the_spawn(scenes, name):
    world = cub3d.World(scenes[name])
    run(world, MINUTE)
    assert not any(enemy.roused for enemy in world.enemies)


@pytest.mark.parametrize("name", LEVELS)
def test_patrols_are_on_the_move(scenes, name):
    scene = scenes[name]
    world = cub3d.World(scene)
    # Patrols that are far from the player wait.
    near = [math.dist((x, y), scene.spawn[:2]) < 30 for _, x, y in world.enemies]
    patrols = [scene.tiles[scene.grid[int(y), int(x)]].patrols for _, x, y in world.enemies]
    run(world, MINUTE // 2)
    sightings = []
    for _ in range(5):
        run(world, 67)
        sightings.append(world.enemies)
    moving = [len(set(places)) > 1 for places in zip(*sightings, strict=True)]
    assert any(moving)
    assert list(compress(moving, near)) == list(compress(patrols, near))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_bot_finishes_the_campaign(scenes, difficulty, seed):
    assert list(campaign(scenes, seed, difficulty)) == ["won"] * len(LEVELS)


@pytest.mark.parametrize("name", LEVELS)
def test_bot_wins_a_level_chosen_from_the_menu(scenes, name):
    assert play(cub3d.World(scenes[name], seed=2)) == "won"


@pytest.mark.parametrize("seed", range(2))
def test_a_bot_that_stands_still_to_fire_does_not_finish(scenes, seed):
    assert list(campaign(scenes, seed, "normal", stands_still=True))[-1] == "dead"


@pytest.mark.parametrize("name", LEVELS)
def test_idling_in_a_fight_is_fatal(scenes, name):
    world = cub3d.World(scenes[name])
    for command in islice(commands(world), MINUTE):
        if world.stats.health < 100:
            break
        world.step(command._replace(fire=False))
    run(world, MINUTE)
    assert world.status == "dead"


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_the_warden_kills_a_player_who_fires_from_the_back_of_the_armoury(scenes, difficulty):
    world = cub3d.World(scenes["level5_core"], difficulty=difficulty)
    world.stats.ammo = 99
    world.open_door(9, 10)
    run(world, 60, forward=-1)
    run(world, 30 * 60, fire=True)
    assert world.status == "dead"
    assert 0 < world.boss_health < 1
