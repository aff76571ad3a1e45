"""No enemy can be killed for free: one that is hurt answers from wherever it can be hit, or takes cover."""

import copy
import math
import random

import pytest

import cub3d
from cub3d import Command, Pose
from tests.support.fights import ENEMY_GLYPHS, armed, cues, enemy_fields, room, walled
from tests.support.scenes import run

TILES = "TILE l floor z=1 top=4\nTILE h floor z=2 top=4\nTILE t floor top=4\nTILE n floor top=0.65\n"
# Each is the middle row of a room, in which % is the enemy, and the row that is repeated on both sides of it.
SITUATIONS = {
    "from afar": ("E" + "," * 24 + "%,", "," * 27),
    "from beyond the path window": ("E" + "," * 69 + "%,", "," * 72),
    "through a grate": ("E,,G,,,%,", ",,,G,,,,,"),
    "through a distant grate": ("E" + "," * 17 + "G,%,", "," * 18 + "G,,,"),
    "in a cage": ("E,,,,,G%G", ",,,,,,GGG"),
    "from a ledge": ("Elttttttt%t", "llttttttttt"),
    "on a ledge": ("Ettttttttl%l", "tttttttttlll"),
    "across a pit": ("E,ppp,,%,", ",,ppp,,,,"),
    "across a wide pit": ("E," + "p" * 18 + ",%,", ",," + "p" * 18 + ",,,"),
    "through a low doorway": ("E,,n,,,%,", ",,,1,,,,,"),
    "along a passage": ("E" + "," * 19 + "%,", "1" * 22),
}
# Consecutive seeds start with similar random numbers, so these are scattered.
SEEDS = random.Random(0).sample(range(2**62), 6)


def arrange(kind, situation, seed=0):
    middle, side = SITUATIONS[situation]
    middle = middle.replace("%", ENEMY_GLYPHS[kind])
    return armed(walled(side, side, middle, side, side, extra=TILES, seed=seed))


def aim_at_enemy(world):
    (x, y, _), enemy = world.pose, world.enemies[0]
    if math.atan2(enemy.y - y, enemy.x - x) % math.tau != world.pose.angle:
        world.pose = Pose(x, y, math.atan2(enemy.y - y, enemy.x - x))
    world.pitch = math.atan2(enemy.z + 0.5 - world.eye, math.dist((x, y), enemy[1:]))


def wound_once(world):
    """Return a copy of the world in which one pellet has just hurt the enemy. Even a bomber survives that."""
    aim_at_enemy(world)
    world.weapon = "scattergun"
    for offset in range(200):
        trial = copy.copy(world)
        trial.pose = world.pose._replace(angle=world.pose.angle + offset / 1000)
        trial.step(Command(fire=True))
        if trial.enemies and 0 < world.enemies[0].health - trial.enemies[0].health <= 14:
            return trial
    raise AssertionError("no single pellet hit")


def is_hurt_within(world, ticks, **command):
    for _ in range(ticks):
        world.step(Command(**command))
        if world.stats.health < 10**6:
            return True
    return False


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("kind", ENEMY_GLYPHS)
def test_one_wound_is_answered_at_once(kind, situation):
    answers = 0
    for seed in SEEDS[:4]:
        world = wound_once(arrange(kind, situation, seed))
        assert ("windup", kind) in [event[:2] for event in world.events]
        answers += is_hurt_within(world, 800)
    # A rusher or a shooter can dodge out of the line of a narrow doorway.
    assert answers == 4 or (situation == "through a low doorway" and kind in ("rusher", "shooter"))


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize(
    "kind", [kind for kind in ENEMY_GLYPHS if kind != "bomber"]
)  # One shot kills a bomber.
@pytest.mark.parametrize("weapon", ["pistol", "repeater"])
def test_a_player_who_stands_and_aims_perfectly_gets_no_free_kill(weapon, kind, situation):
    free_kills = 0
    for seed in SEEDS:
        world = armed(arrange(kind, situation, seed), weapon)
        while world.enemies and world.ticks < 600 and world.stats.health == 10**6:
            aim_at_enemy(world)
            world.step(Command(fire=True))
        free_kills += not world.enemies and not is_hurt_within(world, 800)
    assert free_kills == 0


@pytest.mark.parametrize("gap", [0, 1, 2, 4, 7, 12])
def test_a_rusher_in_a_passage_hurts_a_player_who_holds_fire(gap):
    for seed in range(10):
        assert is_hurt_within(walled_passage(gap, seed), 300, fire=True)


def walled_passage(gap, seed):
    return armed(walled(f"E{'0' * gap}R0", seed=seed))


def test_a_player_can_crouch_under_a_rusher_s_bolt():
    world = walled_passage(7, 0)
    run(world, 21, fire=True)
    assert (world.enemies, len(world.projectiles)) == ([], 1)
    assert not is_hurt_within(world, 200, crouch=True)


def test_a_wounded_rusher_with_room_to_dodge_throws_nothing():
    assert ("bolt", "rusher") not in cues(armed(room("E00000R0")), 300, fire=True)


def test_an_enemy_that_is_not_hurt_does_not_attack_beyond_its_range():
    world = arrange("heavy", "across a wide pit")
    assert not is_hurt_within(world, 600)


@pytest.mark.parametrize("kind", ["heavy", "caster", "warden"])
def test_a_shoulder_that_sticks_out_from_behind_a_wall_fires_back(kind):
    world = armed(walled("E,,,,,,,,G,", "111111111G" + ENEMY_GLYPHS[kind], "11111111111", "11111111111"))
    world.pose = Pose(1.5, 1.2, 0)
    assert ("alert", kind) not in cues(world, 60)
    world.pose = Pose(1.5, 1.2, math.atan2(0.79, 8.5))
    assert {("hit", kind), ("windup", kind)} <= set(cues(world, 1, fire=True))
    assert is_hurt_within(world, 300)


def test_every_hit_on_an_enemy_with_no_path_is_answered_whatever_the_heights():
    rng, hits = random.Random(0), 0
    for _ in range(60):
        rows = ["".join(rng.choice("tttttt,0nbcl1pG") for _ in range(9)) for _ in range(5)]
        rows[2] = "E" + rows[2][1:6] + "G" + rng.choice("HV") + "G"
        rows[1], rows[3] = (row[:7] + "G" + row[8] for row in (rows[1], rows[3]))
        scene = walled(*rows, extra=TILES).scene
        for _ in range(40):
            world = cub3d.World(scene)
            y = rng.uniform(3.2, 3.8)
            world.pose = Pose(rng.uniform(1.2, 1.8), y, math.atan2(3.5 - y + rng.uniform(-0.8, 0.8), 7))
            world.pitch = rng.uniform(-0.2, 0.2)
            reported = [cue for cue, _ in cues(world, 1, fire=True)]
            hits += "hit" in reported
            assert "windup" in reported or "hit" not in reported
    assert hits > 200


@pytest.mark.parametrize("distance", [8, 45])
def test_an_enemy_that_is_hurt_round_a_corner_by_a_burst_takes_cover(distance):
    rows = ["E" + "," * distance + "G,"] + ["1" * (distance + 2) + glyph for glyph in ",H,,,,"]
    world = armed(walled(*rows), "launcher")
    assert ("hit", "heavy") in cues(world, 1, fire=True) + cues(world, 500)
    assert ("hit", "heavy") not in cues(world, 1, fire=True) + cues(world, 300)


def test_a_counterattack_survives_a_snapshot():
    world = wound_once(arrange("warden", "from afar"))
    restored = cub3d.World(world.scene)
    restored.restore(world.snapshot())
    assert enemy_fields(restored)["attack"] == 4
    assert cues(restored, 400) == cues(world, 400)
