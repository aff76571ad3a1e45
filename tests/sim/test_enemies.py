"""What all enemies have in common: noticing, chasing, winding up, and keeping apart."""

import itertools
import math
import pickle

import numpy as np
import pytest

import cub3d
from cub3d import Command
from tests.support.scenes import run, world_of

BRAWL = (
    "11111111111",
    "1R0T000H0R1",
    "10000000001",
    "1011D111001",
    "1R000000T01",
    "100O0N00001",
    "1R0H00000R1",
    "11111111111",
)


def ticks_until(world, condition, limit=2000, **command):
    for tick in range(limit):
        if condition():
            return tick
        world.step(Command(**command))
    return None


@pytest.mark.parametrize("glyph", "RTH")
def test_each_enemy_winds_up_in_view_before_it_hurts_and_kills_a_player_who_stands_still(glyph):
    world, renderer, outlines = world_of("1111111", f"1E000{glyph}1", "1111111"), cub3d.Renderer(64, 64), []
    while world.stats.health == 100:
        outlines.append(renderer.labels(world).tobytes())
        world.step()
    assert len(set(outlines[-18:])) == 1
    assert outlines[-1] not in outlines[:20]
    assert ticks_until(world, lambda: world.status == "dead", limit=5000)
    pose, ticks = world.pose, world.ticks
    run(world, 5, forward=1)
    assert (world.stats.health, world.pose, world.ticks) == (0, pose, ticks)


def test_armor_takes_half_of_a_hit():
    bare, armored = (world_of("11111", "1E0R1", "11111") for _ in range(2))
    armored.stats.armor = 100
    for world in bare, armored:
        ticks_until(world, lambda world=world: world.stats.health < 100)
    damage = 100 - bare.stats.health
    assert (armored.stats.armor, armored.stats.health) == (100 - damage // 2, 100 - damage + damage // 2)


def test_a_shot_spends_ammo_and_hits_the_nearest_enemy():
    world = world_of("111111111", "1E000T0T1", "111111111")
    ticks_until(world, lambda: world.stats.kills, fire=True)
    assert world.stats.ammo in (21, 22)
    assert world.enemies[0].x > 6


@pytest.mark.parametrize("shield", "1DL")
def test_walls_and_closed_doors_stop_shots_sight_and_noise(shield):
    world = world_of("1111111", f"1E0{shield}0R1", "1111111")
    run(world, 400, fire=True)
    assert (world.stats.ammo, world.stats.health, world.enemies) == (4, 100, [("rusher", 5.5, 1.5)])


def test_with_no_ammo_the_fist_works_only_up_close():
    world = world_of("11111111", "1E0000T1", "11111111")
    world.stats.ammo, world.stats.health = 0, 10**6
    run(world, 600, fire=True)
    assert world.stats.kills == 0
    assert ticks_until(world, lambda: world.stats.kills, fire=True, forward=1)
    assert world.stats.ammo == 0


def test_a_shot_is_heard_round_a_corner():
    world = world_of("11111", "1W001", "11101", "1R001", "11111")
    run(world, 200)
    assert world.enemies == [("rusher", 1.5, 3.5)]
    run(world, 1, fire=True)
    assert ticks_until(world, lambda: world.stats.health < 100)


@pytest.mark.parametrize(("door", "follows"), [("D", True), ("L", False), ("Z", False)])
def test_a_chaser_opens_only_unlocked_doors(door, follows):
    world = world_of("1111111111", f"10{door}E0000R1", "1111111111")
    run(world, 2)
    world.pose = cub3d.Pose(1.5, 1.5, 0)
    run(world, 600)
    assert (world.stats.health < 100) == follows


@pytest.mark.parametrize("seed", range(5))
def test_enemies_never_stack_or_enter_walls(seed):
    world, rng = world_of(*BRAWL, seed=seed), np.random.default_rng(seed)
    world.stats.health = 10**6
    for strafe, turn in rng.uniform(-1, 1, (60, 2)).repeat(25, axis=0):
        world.step(Command(1, strafe, turn, use=turn > 0.5, run=True))
        places = [enemy[1:] for enemy in world.enemies]
        assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) > 0.7
        assert all(
            BRAWL[int(y + dy)][int(x + dx)] not in "1O"
            for x, y in places
            for dx in (-0.4, 0.4)
            for dy in (-0.4, 0.4)
        )


def brawl(world, ticks):
    for _ in range(ticks):
        world.step(Command(math.sin(world.ticks / 40), 0.5, 0.6, use=world.ticks % 50 == 0, fire=True))
    return world.pose, world.stats, world.enemies, cub3d.Renderer(64, 48).render(world).tobytes()


@pytest.mark.parametrize("pause", [1, 55, 130])
def test_a_fight_goes_the_same_way_after_pickling(pause):
    whole, broken = world_of(*BRAWL, seed=7), world_of(*BRAWL, seed=7)
    brawl(broken, pause)
    assert brawl(pickle.loads(pickle.dumps(broken)), 300 - pause) == brawl(whole, 300)
    assert whole.stats.health < 100


def test_the_seed_matters():
    assert brawl(world_of(*BRAWL, seed=1), 200) != brawl(world_of(*BRAWL, seed=2), 200)
