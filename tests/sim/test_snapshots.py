"""A world's state as named fields and as bytes, and the same game on every platform."""

import copy
import hashlib
import json
import math
import random

import pytest

import cub3d
from cub3d import Command
from tests.support.fights import armed, walled
from tests.support.scenes import run

ARENA = (
    ",,,,Q,,C,,1/0",
    ",R,,,,abb,Z00",
    "JY@*,,Q,,,111",
    ",E,,,,,V,,D0T",
    ",,i,G,,,,,100",
    ",M,,F,,Q,,1H0",
    ",,,p,,,,C,1K0",
)
PATROL = "TILE i shooter patrol=east\n"


def arena(seed=0, **options):
    return armed(walled(*ARENA, extra=PATROL, seed=seed, **options), health=5000)


def brawl(world, ticks):
    """The commands come from whole numbers, so that they are the same on every platform."""
    for _ in range(ticks):
        beat = world.ticks // 20 * 2654435761 % 2**32
        forward, strafe, turn, look = ((beat >> shift) % 7 / 3 - 1 for shift in (3, 8, 13, 18))
        use, jump, crouch = world.ticks % 9 == 0, beat % 5 == 0, beat % 7 == 0
        world.step(Command(forward, strafe, turn, use, beat % 3 > 0, True, look / 4, jump, crouch, beat % 4))
    return world


def seen(world):
    frame = cub3d.Renderer(48, 32).render(world).tobytes()
    return world.pose, world.z, world.pitch, world.stats, world.enemies, world.projectiles, frame


def by_snapshot(world, other):
    other.restore(world.snapshot())


def by_json(world, other):
    other.from_fields(json.loads(json.dumps(world.to_fields(), allow_nan=False)))


@pytest.mark.parametrize(("carry", "seed"), [(by_snapshot, 0), (by_snapshot, 1), (by_json, 2)])
def test_a_fight_goes_on_the_same_from_any_moment(carry, seed):
    whole, relay = arena(seed, difficulty="hard"), arena(seed, difficulty="hard")
    for world in whole, relay:
        world.open_door(11, 4)
    for leg in range(40):
        other = brawl(arena(99), leg)
        carry(relay, other)
        assert seen(other) == seen(whole)
        relay = brawl(other, 17)
        assert relay.snapshot() == brawl(whole, 17).snapshot()
    assert (relay.difficulty, whole.stats.kills > 1, whole.stats.health < 5000) == ("hard", True, True)


def test_a_door_in_motion_is_restored():
    world, other = walled("ED0"), walled("ED0")
    run(world, 5, use=True)
    by_snapshot(world, other)
    run(other, 100, forward=1)
    assert other.pose.x == pytest.approx(3.8)


def test_every_platform_plays_the_same_fight():
    """A change of the rules changes this digest. A change of processor, compiler or C library must not."""
    fields = [brawl(arena(seed), 1500).to_fields() for seed in range(3)]
    assert hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16] == "a6fbf5c545564395"


def test_untouched_fixtures_take_no_room():
    small, large = walled("E/D"), walled("E" + "/D" * 100, *["/" * 201] * 200)
    assert len(small.snapshot()) == len(large.snapshot())


def test_stats_that_were_handed_out_stay_live():
    world = arena()
    stats, saved = world.stats, world.snapshot()
    brawl(world, 200).restore(saved)
    assert (stats.health, stats.ammo) == (5000, 99)


@pytest.mark.parametrize("place", [(1e308, -1e308), (-0.5, 3), (0.5, 0.5)])
def test_any_pose_and_any_stats_can_be_restored(place):
    world, other = arena(), arena()
    world.pose, world.stats.score, world.stats.armor = (*place, 1), 2**63 - 1, -(2**31)
    by_snapshot(brawl(world, 200), other)
    assert other.to_fields() == world.to_fields()


def test_other_bytes_are_refused_and_change_nothing():
    world, rng = brawl(arena(), 90), random.Random(0)
    good, before = brawl(arena(1), 150).snapshot(), world.snapshot()
    flipped = [good[:i] + bytes([good[i] ^ 1 << rng.randrange(8)]) + good[i + 1 :] for i in range(len(good))]
    others = [
        walled(*ARENA[:-1], ARENA[-1].replace("p", ","), extra=PATROL),
        walled(*ARENA, extra="TILE i shooter patrol=west\n"),
        walled(*ARENA, extra="TILE i heavy patrol=east\n"),
        walled("E0"),
    ]
    for data in [b"", good[:20], good[:-1], good + b" ", rng.randbytes(999), *flipped]:
        with pytest.raises(ValueError, match="snapshot"):
            world.restore(data)
    for other in others:
        with pytest.raises(ValueError, match="another scene"):
            world.restore(other.snapshot())
    assert world.snapshot() == before


def places_in(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places_in(value[key])


ODD = [0, 1, -1, 2, 3, 7, 60, 255, 2**20, 2**28 - 1, 2**31, 2**63, 10**400, 0.5, -0.0, 5e-324, 511.0, -512.0]
ODD += [
    1e308,
    math.nan,
    math.inf,
    None,
    True,
    "",
    "\ud800",
    "attack",
    "wreck",
    "shell",
    "burst",
    [],
    {},
    [[1]],
]


@pytest.mark.parametrize("seed", range(4))
def test_no_field_can_do_harm(seed):
    rng, world, renderer = random.Random(seed), arena(seed), cub3d.Renderer(24, 16)
    world.open_door(11, 4)
    while not (world.projectiles and world.ticks > 60):
        brawl(world, 1)
    good, accepted = world.to_fields(), 0
    for _ in range(500):
        fields, before = copy.deepcopy(good), world.snapshot()
        holder, key = rng.choice(list(places_in(fields)))
        if rng.random() < 0.05:
            del holder[key]
        elif isinstance(holder, list) and rng.random() < 0.5:
            holder += [holder[key]] * rng.choice([1, 200])
        else:
            holder[key] = rng.choice(ODD)
        try:
            world.from_fields(fields)
        except ValueError:
            assert world.snapshot() == before
        else:
            accepted += 1
            renderer.render(world)
            renderer.render(brawl(world, 30))
    assert 50 < accepted < 450
