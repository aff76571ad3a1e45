"""The bundled levels can be won, can be lost, and hide nothing out of reach."""

from itertools import islice
from pathlib import Path

import pytest
from bot import cell_of, commands

import cub3d
from cub3d.scene.tiles import ENEMIES, Kind

MAPS = Path(__file__).parent.parent / "maps"
LEVELS = ["level1_fortress", "level2_foundry", "level3_temple", "level4_reactor"]
MINUTE = 3600  # ticks


@pytest.fixture(scope="module")
def scenes():
    return {name: cub3d.load(MAPS / f"{name}.cub") for name in [*LEVELS, "courtyard"]}


def play(world):
    for command in islice(commands(world), 4 * MINUTE):
        world.step(command)
    return world.status


def wait(world, ticks):
    for _ in range(ticks):
        world.step()


def test_next_chains_the_levels(scenes):
    following = [scenes[name].next for name in LEVELS]
    assert [path and path.stem for path in following] == [*LEVELS[1:], None]


@pytest.mark.parametrize("name", [*LEVELS, "courtyard"])
def test_loads_without_warnings(scenes, name):
    assert scenes[name].warnings == ()


@pytest.mark.parametrize("name", [*LEVELS, "courtyard"])
def test_nothing_is_walled_in(scenes, name):
    scene = scenes[name]
    unreached = {
        (x, y)
        for y, row in enumerate(scene.grid.tolist())
        for x, code in enumerate(row)
        if scene.tiles[code].kind not in (Kind.VOID, Kind.WALL, Kind.OBSTACLE)
    }
    frontier = {cell_of(scene.spawn)}
    while frontier:
        unreached -= frontier
        frontier = unreached & {
            cell for x, y in frontier for cell in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        }
    assert not unreached


def test_courtyard_is_peaceful(scenes):
    assert not scenes["courtyard"].kinds & {*ENEMIES, Kind.EXIT}


@pytest.mark.parametrize("name", LEVELS)
def test_no_enemy_sees_the_spawn(scenes, name):
    world = cub3d.World(scenes[name])
    posts = world.enemies
    wait(world, MINUTE // 6)
    assert (world.enemies, world.stats.health) == (posts, 100)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", LEVELS)
def test_bot_wins_from_fresh_stats(scenes, name, seed):
    assert play(cub3d.World(scenes[name], seed)) == "won"


@pytest.mark.parametrize("seed", range(3, 6))
def test_bot_wins_carrying_its_stats(scenes, seed):
    carried = {}
    for name in LEVELS:
        world = cub3d.World(scenes[name], seed)
        for stat, value in carried.items():
            setattr(world.stats, stat, value)
        assert play(world) == "won", name
        carried = {stat: getattr(world.stats, stat) for stat in ("health", "armor", "ammo", "score")}


@pytest.mark.parametrize("name", LEVELS)
def test_standing_still_in_a_fight_is_fatal(scenes, name):
    world = cub3d.World(scenes[name])
    for command in islice(commands(world), MINUTE):
        if command.fire:
            break
        world.step(command)
    wait(world, MINUTE)
    assert world.status == "dead"
