"""The bot's tactics are real attempts: each wins unharmed where a level leaves itself open to it."""

import math

import pytest

from tests.support.bot import Bot, play
from tests.support.bot.tactics import DoorwayHolder, PerchSniper, Sniper, Sprinter
from tests.support.fights import room, walled


def places_of_kills(tactic, world):
    """Let a bot win unharmed, and return where it stood and where the enemy fell for each kill."""
    places = []
    for command in tactic(world).play():
        world.step(command)
        places += [(world.pose[:2], event[2:]) for event in world.events if event.cue == "death"]
        assert world.ticks < 3600
    assert (world.status, world.stats.health) == ("won", 100)
    return places


def test_the_sniper_kills_from_beyond_the_enemies_sight():
    kills = places_of_kills(Sniper, room("000E" + "0" * 20 + "C0C0X"))
    assert [math.dist(*kill) > 14 for kill in kills] == [True, True]


def test_the_perch_sniper_goes_to_a_grate_and_shoots_through_it():
    rows = "E00000000000X", "0000111111111", "0000G00000000", "0000G00000000", "0000G00000i00"
    [((x, y), _)] = places_of_kills(PerchSniper, walled(*rows, extra="TILE i caster face=east\n"))
    assert (int(x), y > 3) == (4, True)


def test_the_doorway_holder_lures_enemies_to_the_door():
    rows = "0001000i0000", "000100000000", "000100000000", "E00D0000000X", "000100000000", "00010i000000"
    kills = places_of_kills(DoorwayHolder, walled(*rows, extra="TILE i rusher health=10\n"))
    assert [x < 4 for (x, _), _ in kills] == [True, True]


def test_the_runner_goes_round_enemies_and_kills_none():
    assert places_of_kills(Sprinter, room("E000i00i000X", extra="TILE i rusher speed=0\n")) == []


@pytest.mark.parametrize("seed", range(8))
def test_the_bot_hides_from_a_heavy_that_winds_up(seed):
    world = walled("0000000000", "0010000000", "E0000000H0", "0010000000", "000000000X", seed=seed)
    for command in Bot(world).play():
        world.step(command)
        if any(event.cue == "cannon" for event in world.events):
            break
    assert (world.status, world.stats.health) == ("playing", 100)


@pytest.mark.parametrize(
    "row", ["E,b,,0u0K0L0X", "E,,p,,X"], ids=["a jump, a crouch and a locked door", "a leap"]
)
def test_the_bot_gets_past(row):
    assert play(walled(row)) == "won"
