"""Random levels with every mechanism: they keep the rules, and a snapshot goes on as its world does."""

import copy
import random

import pytest

from cub3d import Command, Pose, World
from tests.support.fights import walled
from tests.support.mechanisms import random_level
from tests.support.scenes import run


def random_commands(rng, count):
    commands = []
    while len(commands) < count:
        held = Command(
            forward=rng.choice([1, 1, 1, 0, -1]),
            strafe=rng.choice([0, 0, 1]),
            turn=rng.choice([0, 0, 2, -3]),
            fire=rng.random() < 0.2,
            run=rng.random() < 0.5,
            jump=rng.random() < 0.3,
            crouch=rng.random() < 0.1,
        )
        commands += [held._replace(use=tick == 0) for tick in range(rng.randint(2, 30))]
    return commands


def check_bodies(world):
    """The player is never in a wall, under a floor or squeezed, and no enemy is in a wall."""
    x, y, _ = world.pose
    for corner in [(x + dx, y + dy) for dx in (-0.199, 0.199) for dy in (-0.199, 0.199)]:
        assert world.scene.kind_at(*corner).word not in ("wall", "switch", "void")
        assert world.floor_height(*corner) - 1e-6 <= world.z <= world.scene.area_at(*corner).top - 0.4 + 1e-6
    for enemy in world.enemies:
        assert world.scene.kind_at(enemy.x, enemy.y).word not in ("wall", "switch", "void")


def test_random_levels_keep_the_rules_and_go_on_the_same_from_any_snapshot():
    cues = set()
    for seed in range(20):
        rng = random.Random(seed)
        world = World(random_level(rng), seed)
        world.stats.health, world.stats.ammo = 10**6, 99
        twin = World(world.scene)
        twin.restore(world.snapshot())
        for command in random_commands(rng, 700):
            if rng.random() < 0.01:
                twin = copy.deepcopy(world) if rng.random() < 0.2 else twin
                run(twin, 3, forward=1, use=True)  # A restore must leave nothing of this.
                twin.restore(world.snapshot())
            world.step(command)
            twin.step(command)
            assert twin.events == world.events, seed
            check_bodies(world)
            cues |= {event.cue for event in world.events}
        assert twin.snapshot() == world.snapshot(), seed
    assert cues >= {"lever", "lift", "lift_stop", "teleport", "plate", "burn", "unseal", "message", "locked"}


def riding(tile="TILE ^ lift to=1 top=3\n", **layers):
    world = walled("E^dR", extra=tile, **layers)
    world.pose = Pose(2.5, 1.5, 0)
    run(world, 30)
    return world


def test_a_lift_is_saved_in_mid_travel():
    saved = riding()
    world = World(saved.scene)
    world.from_fields(saved.to_fields())
    assert (world.floor_height(2, 1), world.z) == (0.5, 0.5)
    run(world, 30)
    assert (world.floor_height(2, 1), world.z) == (1, 1)


LIFT = {"glyph": ord("^"), "position": 30, "motion": 1, "wait": 0}


@pytest.mark.parametrize(
    "forged",
    [
        *(
            {"mechanisms": {"lifts": [LIFT | change]}}
            for change in [
                {"position": 61},
                {"position": -1},
                {"motion": 2},
                {"motion": 0},
                {"wait": 181},
                {"glyph": ord("d")},
                {"glyph": 256},
            ]
        ),
        {"mechanisms": {"on": [ord("d")]}},
        {"mechanisms": {"arrival_pad": ord("^")}},
        {"mechanisms": {"burn_carry": 2**31 - 1}},
        {"drops": [0]},
        {"drops": [1]},
    ],
    ids=str,
)
def test_forged_mechanisms_are_refused_and_change_nothing(forged):
    world = riding()
    before = world.snapshot()
    with pytest.raises(ValueError, match="the state"):
        world.from_fields(world.to_fields() | forged)
    assert world.snapshot() == before


def test_a_scene_without_mechanisms_refuses_the_state_of_one_with_them():
    with pytest.raises(ValueError, match="does not fit"):
        riding("TILE ^ floor\n").from_fields(riding().to_fields())


@pytest.mark.parametrize(
    "other",
    [{"tile": "TILE ^ lift to=2 top=3\n"}, {"tile": "TILE ^ lift to=1 top=3 hurt=1\n"}, {"z": [".1"]}],
)
def test_a_snapshot_does_not_open_in_a_scene_with_other_values_or_layers(other):
    with pytest.raises(ValueError, match="another scene"):
        riding(**other).restore(riding().snapshot())
