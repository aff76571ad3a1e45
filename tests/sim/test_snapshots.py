"""A world's state as named fields and as bytes, and the same game on every platform."""

import copy
import hashlib
import json
import math
import pickle
import random
from pathlib import Path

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
VERSION_1 = Path(__file__).parent / "version1"
PATROL = "TILE i shooter patrol=east\n"


def arena(seed=0, **options):
    return armed(walled(*ARENA, extra=PATROL, seed=seed, **options), health=5000)


def brawl(world, ticks):
    """Play pseudo-random commands. They are made from integers, so they are the same on every platform."""
    for _ in range(ticks):
        beat = world.ticks // 20 * 2654435761 % 2**32
        forward, strafe, turn, look = ((beat >> shift) % 7 / 3 - 1 for shift in (3, 8, 13, 18))
        use, jump, crouch = world.ticks % 9 == 0, beat % 5 == 0, beat % 7 == 0
        world.step(Command(forward, strafe, turn, use, beat % 3 > 0, True, look / 4, jump, crouch, beat % 4))
    return world


def observe(world):
    """Return all that a user can see of a world."""
    frame = cub3d.Renderer(48, 32).render(world).tobytes()
    return world.pose, world.z, world.pitch, world.stats, world.enemies, world.projectiles, frame


def by_snapshot(world, other):
    other.restore(world.snapshot())


def by_json(world, other):
    other.from_fields(json.loads(json.dumps(world.to_fields(), allow_nan=False)))


@pytest.mark.parametrize(("transfer", "seed"), [(by_snapshot, 0), (by_snapshot, 1), (by_json, 2)])
def test_a_fight_continues_identically_from_any_saved_moment(transfer, seed):
    whole, copied = arena(seed, difficulty="hard"), arena(seed, difficulty="hard")
    for world in whole, copied:
        world.open_door(11, 4)
    for leg in range(40):
        other = brawl(arena(99), leg)
        transfer(copied, other)
        assert observe(other) == observe(whole)
        copied = brawl(other, 17)
        assert copied.snapshot() == brawl(whole, 17).snapshot()
    assert (copied.difficulty, whole.stats.kills > 1, whole.stats.health < 5000) == ("hard", True, True)


@pytest.mark.parametrize("transfer", [by_snapshot, by_json])
def test_the_repeater_is_restored_in_mid_burst(transfer):
    world, other = armed(walled("E000H"), "repeater"), walled("E000H")
    run(world, 12, fire=True)
    transfer(world, other)
    for each in world, other:
        run(each, 30, fire=True)
    assert (other.weapon, other.stats.ammo, other.enemies[0].health) == (
        "repeater",
        93,
        world.enemies[0].health,
    )


def test_a_door_in_motion_is_restored():
    world, other = walled("ED0"), walled("ED0")
    run(world, 5, use=True)
    by_snapshot(world, other)
    run(other, 100, forward=1)
    assert other.pose.x == pytest.approx(3.8)


def test_every_platform_plays_the_same_fight():
    """A change of the rules changes this digest. A change of processor, compiler or C library must not."""
    fields = [brawl(arena(seed), 1500).to_fields() for seed in range(3)]
    assert hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16] == "06c981203b6fb08b"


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


COUNTERS = ["health", "armor", "ammo", "score", "kills", "treasure", "secrets"]


@pytest.mark.parametrize("stat", COUNTERS)
@pytest.mark.parametrize("value", [-1, 10**9 + 1, 2_000_000_000, 9_999_999_999, 10**30])
def test_stats_that_no_play_can_reach_are_refused_by_name(stat, value):
    world = walled("E0")
    before, fields = world.snapshot(), world.to_fields()
    fields["stats"][stat] = value
    with pytest.raises(ValueError, match=rf"stats\.{stat}"):
        world.from_fields(fields)
    assert world.snapshot() == before


def test_a_pickle_with_absurd_stats_is_refused():
    world = walled("E0")
    world.stats.health = 123_456_789
    data = pickle.dumps(world).replace((123_456_789).to_bytes(4, "little"), (2 * 10**9).to_bytes(4, "little"))
    with pytest.raises(ValueError, match=r"stats\.health"):
        pickle.loads(data)


@pytest.mark.parametrize("stat", COUNTERS)
@pytest.mark.parametrize(("assigned", "kept"), [(-1, 0), (5000, 5000), (10**30, 10**9)])
def test_an_assigned_stat_is_clamped(stat, assigned, kept):
    world = walled("E0")
    setattr(world.stats, stat, assigned)
    assert getattr(world.stats, stat) == kept


def test_play_takes_no_stat_past_what_can_be_restored():
    world = walled("E/Z0R")
    for stat in COUNTERS:
        setattr(world.stats, stat, 10**9)
    world.open_door(3, 1)
    run(world, 60, forward=1, fire=True)
    assert not world.enemies
    assert copy.copy(world).stats == world.stats


@pytest.mark.parametrize("form", ["snapshot", "json"])
def test_what_release_1_1_stored_still_opens(form):
    """Release 1.1.0 wrote both files at the same moment of a fight."""
    world = cub3d.World(cub3d.load(VERSION_1 / "arena.cub"))
    stored = json.loads((VERSION_1 / "arena.json").read_text())
    if form == "json":
        world.from_fields(stored)
    else:
        world.restore((VERSION_1 / "arena.snapshot").read_bytes())
    fields = world.to_fields()
    fields["enemies"] = [{name: enemy[name] for name in stored["enemies"][0]} for enemy in fields["enemies"]]
    assert fields["stats"].pop("repeater") is False
    assert fields == stored
    assert brawl(world, 100).ticks == stored["ticks"] + 100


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
    """Yield the container and the key of every value in nested lists and dicts."""
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places_in(value[key])


ODD_VALUES = [
    0,
    1,
    -1,
    2,
    3,
    7,
    60,
    255,
    2**20,
    2**28 - 1,
    2**31,
    2**63,
    10**400,
    0.5,
    -0.0,
    5e-324,
    511.0,
    -512.0,
]
ODD_VALUES += [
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
            holder[key] = rng.choice(ODD_VALUES)
        try:
            world.from_fields(fields)
        except ValueError:
            assert world.snapshot() == before
        else:
            accepted += 1
            renderer.render(world)
            renderer.render(brawl(world, 30))
    assert 50 < accepted < 450
