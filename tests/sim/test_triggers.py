"""What fires and what responds, teleports, floors that hurt, and an author's own enemies and pickups."""

import math

import pytest

from cub3d import Command, Label, Pose
from tests.support.fights import armed, cues, press, room, walled
from tests.support.scenes import run

WEST = math.pi


@pytest.mark.parametrize(
    ("glyph", "kind"), [("D", "door"), ("L", "red-door"), ("Z", "secret"), ("G", "grate")]
)
def test_a_target_opens_only_when_fired_and_then_stays_open(glyph, kind):
    world = walled(f"!E{glyph}0", extra=f'TILE ! switch target={glyph} say="Click"\n')
    world.stats.red_key = True
    assert (world.usable.action, world.usable.needs) == ("locked", "trigger")
    assert [(event.cue, event.kind, event.needs) for event in press(world)] == [("locked", kind, "trigger")]
    assert [(event.cue, event.text) for event in press(world, WEST)] == [
        ("lever", ""), ("message", "Click"), ("secret" if kind == "secret" else "door", ""),
    ]  # fmt: skip
    assert (world.usable, press(world), world.is_on("!")) == (None, [], True)
    run(world, 60)
    assert press(world, 0) == []
    run(world, 90, forward=1)
    assert (world.pose.x > 4, world.grid[1, 3]) == (True, Label.FLOOR)


def test_a_locked_event_says_what_is_needed():
    assert press(walled("EL0K"))[0].needs == "red_key"
    world = walled("EX1V")
    world.pose = Pose(1.99, 1.5, 0)
    world.step(Command(forward=1))
    assert [(event.cue, event.needs) for event in world.events] == [("locked", "boss")]


def test_a_switch_with_no_target_or_message_still_turns_on():
    world = walled("E!", extra="TILE ! switch\n")
    assert ([event.cue for event in press(world)], world.is_on("!")) == (["lever"], True)


@pytest.mark.parametrize(
    ("row", "works"),
    [
        ("E0!", True),
        ("E1!", False),
        ("EG!", False),
        ("EF!", False),
        ("E00!", False),
        (",d!", False),
        (",p!", False),
    ],
)
def test_a_switch_is_not_used_through_a_wall_or_from_far_below_or_above(row, works):
    world = walled(row.replace("E", "0"), "E".ljust(len(row), "1"), extra='TILE ! switch say="On"\n')
    world.pose = Pose(1.79, 1.5, 0)
    assert bool(press(world)) == works


def test_an_enemy_does_not_open_a_target_but_comes_through_once_it_is_open():
    world = armed(walled("!E00D0R", extra="TILE ! switch target=D\n"))
    fields = world.to_fields()
    fields["enemies"][0]["phase"] = "chase"
    world.from_fields(fields)
    assert cues(world, 200) == []
    press(world, WEST)
    assert ("hurt", "rusher") in cues(world, 300)


@pytest.mark.parametrize("jump", [False, True])
def test_a_plate_fires_once_even_under_a_jump(jump):
    world = walled(",,t,t,,", "E111111", extra='TILE t floor top=3 say="Creak"\n')
    world.pose = Pose(2.5, 1.5, 0)
    seen = [cue for cue, _ in cues(world, 90, forward=1, run=True, jump=jump)]
    assert (seen.count("plate"), seen.count("message"), world.pose.x > 7) == (1, 1, True)


def test_a_pickup_that_fires_is_taken_even_if_it_adds_nothing():
    world = walled("EhhD0", extra="TILE h health target=D\n")
    assert [cue for cue in cues(world, 90, forward=1) if cue[0] != "step"] == [
        ("health", "health"),
        ("door", "door"),
    ]
    assert world.grid[1, 2:4].tolist() == [Label.FLOOR, Label.HEALTH]


def test_an_ambush_ignores_noise_and_wakes_when_fired():
    world = armed(walled("Et0", "110", "ss0", extra="TILE t floor target=s\nTILE s rusher\n"))
    world.pose = Pose(1.5, 1.5, WEST)
    run(world, 60, fire=True)
    assert [enemy.roused for enemy in world.enemies] == [False, False]
    run(world, 20, forward=-1)
    assert [enemy.roused for enemy in world.enemies] == [True, True]
    assert ("hurt", "rusher") in cues(world, 300)


def test_the_last_of_a_glyph_fires_even_if_a_barrel_kills_it():
    tiles = 'TILE s rusher speed=0 damage=0 health=5 target=X say="Gone" name="Rat"\n'
    world = armed(walled("XE0s000Qs", extra=tiles))
    assert ("locked", "exit") in cues(world, 30, forward=-1)
    run(world, 1, fire=True)
    assert (len(world.enemies), world.is_sealed("X"), world.status) == (1, True, "playing")
    run(world, 25)
    seen = []
    for tick in range(10):
        world.step(Command(fire=tick == 0))
        seen += [(event.cue, event.name, event.text) for event in world.events]
    assert seen[seen.index(("burst", "", "")) + 1 :] == [
        ("death", "Rat", ""), ("message", "Rat", "Gone"), ("unseal", "", ""), ("exit", "", ""),
    ]  # fmt: skip


def test_an_exit_that_is_fired_stays_sealed_until_the_boss_dies():
    world = armed(walled("!E00s", "1X111", extra="TILE ! switch target=X\nTILE s warden health=1 speed=0\n"))
    assert "unseal" not in [event.cue for event in press(world, WEST)]
    assert world.is_sealed("X")
    world.pose = Pose(2.5, 1.5, 0)
    assert ("unseal", "exit") in cues(world, 1, fire=True)
    assert not world.is_sealed("X")


def test_a_message_is_not_lost_when_hundreds_of_doors_open():
    world = walled("!E" + "D0" * 200, extra='TILE ! switch target=D say="All open"\n')
    assert [(event.cue, event.x) for event in press(world, WEST)] == [
        ("lever", 1.5),
        ("message", 1.5),
        ("door", 3.5),
    ]
    assert len(world.opened_doors) == 200


PADS = "TILE s teleport target=t\nTILE t teleport z=1 target=s\nTILE e floor z=1\n"


def test_a_pair_of_teleports_keeps_the_heading_and_does_not_bounce():
    world = walled("Es1te", extra=PADS)
    world.pose = Pose(1.99, 1.2, 0.1)
    assert cues(world, 1, forward=1) == [("teleport", "teleport")]
    assert (world.pose, world.z) == ((4.5, 1.5, 0.1), 1)
    assert ("teleport", "teleport") not in cues(world, 100, jump=True) + cues(world, 30, forward=1)
    assert cues(world, 20, forward=-1).count(("teleport", "teleport")) == 1
    assert world.pose.x < 3


@pytest.mark.parametrize("enemy", "RMV")
def test_a_teleport_kills_the_enemy_at_its_destination(enemy):
    world = walled("Es1,0", things=[f"...{enemy}R"], extra="TILE s teleport target=,\n")
    run(world, 16, forward=1)
    assert (int(world.pose.x), world.stats.kills, [enemy.x for enemy in world.enemies]) == (4, 1, [5.5])


def test_a_teleport_does_nothing_if_there_is_no_room_to_arrive():
    world = walled("Es1v", extra="TILE s teleport target=v\n")
    run(world, 60, forward=1)
    assert world.pose.x < 3


@pytest.mark.parametrize(("difficulty", "lost"), [("easy", 7), ("normal", 14), ("hard", 21)])
@pytest.mark.parametrize("jump", [False, True])
def test_a_floor_takes_its_health_each_second_whatever_the_armor_or_the_hopping(difficulty, lost, jump):
    world = walled("E~", extra="TILE ~ floor hurt=7 top=3\n", difficulty=difficulty)
    world.pose, world.stats.armor = Pose(2.5, 1.5, 0), 50
    run(world, 1)
    assert 0 < cues(world, 119, jump=jump).count(("burn", "floor")) <= 6
    assert (world.stats.health, world.stats.armor) == (100 - lost, 50)


def test_a_leap_over_lava_is_free_and_standing_in_it_kills():
    world = walled(",,~,,", "E1111", extra="TILE ~ floor hurt=1000 top=3\n")
    world.pose = Pose(2.7, 1.5, 0)
    run(world, 28, forward=1, run=True, jump=True)
    assert (world.pose.x > 4, world.stats.health) == (True, 100)
    world.pose = Pose(3.5, 1.5, 0)
    assert cues(world, 7)[-1] == ("death", "")


@pytest.mark.parametrize(("gap", "arrives"), [("0", True), ("~", False)])
def test_an_enemy_walks_round_a_floor_that_hurts_but_never_over_it(gap, arrives):
    world = armed(walled("E0~0R", "00~00", f"00{gap}00", extra="TILE ~ floor hurt=5\n"))
    world.pose = Pose(1.5, 1.5, WEST)
    for _ in range(400):
        world.step()
        assert world.scene.grid[int(world.enemies[0].y), int(world.enemies[0].x)] != ord("~")
    assert (world.enemies[0].x < 3) == arrives


def test_an_enemy_has_the_numbers_of_its_own_scene():
    own, usual = walled("E0s", extra='TILE s rusher health=500 name="Ogre"\n'), walled("E0R")
    described = [(it.glyph, it.name, it.health, it.max_health) for it in own.enemies + usual.enemies]
    assert described == [("s", "Ogre", 500, 500), ("R", "", 35, 35)]


@pytest.mark.parametrize("kind", ["rusher", "shooter", "heavy", "caster", "bomber", "warden"])
def test_an_enemy_with_no_speed_and_no_damage_neither_moves_nor_hurts(kind):
    health = "" if kind == "bomber" else "health=9999"
    world = armed(room("Es00", extra=f"TILE s {kind} speed=0 damage=0 {health}\n"))
    seen = cues(world, 300) + cues(world, 100, fire=True)
    assert ("windup", kind) in seen
    assert ([enemy[1:] for enemy in world.enemies], world.stats.health) == (
        [(2.5, 4.5)] * bool(health),
        10**6,
    )


def test_damage_is_a_multiple_of_the_kinds():
    world = armed(walled("Es", extra="TILE s rusher damage=10\n"))
    while world.stats.health == 10**6:
        world.step()
    assert 80 <= 10**6 - world.stats.health <= 120


def test_the_fastest_enemy_keeps_out_of_walls_and_of_the_player_and_still_attacks():
    world = armed(walled("E01s0", "00110", "00000", extra="TILE s rusher speed=5\n"))
    run(world, 1, fire=True)
    last = world.enemies[0]
    longest = 0
    for _ in range(120):
        world.step()
        enemy = world.enemies[0]
        longest, last = max(longest, math.dist(enemy[1:], last[1:])), enemy
        assert world.scene.kind_at(enemy.x, enemy.y).word != "wall"
        assert math.dist(enemy[1:], world.pose[:2]) >= 0.75
    assert (longest, world.stats.health < 10**6) == (pytest.approx(5 * 0.045), True)


@pytest.mark.parametrize(
    ("line", "stat", "after"),
    [("ammo amount=3", "ammo", 27), ("score amount=7", "score", 7), ("launcher amount=2", "ammo", 26)],
)
def test_a_pickup_gives_its_own_amount(line, stat, after):
    world = walled("Es", extra=f"TILE s {line}\n")
    run(world, 30, forward=1)
    assert getattr(world.stats, stat) == after


def test_a_drop_lies_where_the_enemy_fell_until_it_is_taken_and_is_saved():
    world = walled("E00000s", extra="TILE s rusher health=1 drop=K\n")
    run(world, 50)
    fell = world.enemies[0]
    run(world, 1, fire=True)
    assert (world.drops, 3 < fell.x < 7) == ([("red-key", fell.x, fell.y, 0, "K")], True)
    assert world.grid[1, int(fell.x)] == Label.RED_KEY
    before = world.snapshot()
    assert cues(world, 200, forward=1).count(("key", "red-key")) == 1
    assert (world.stats.red_key, world.drops) == (True, [])
    after = world.snapshot()
    world.restore(before)
    assert (world.stats.red_key, len(world.drops)) == (False, 1)
    world.restore(after)
    assert world.drops == []


def test_dropped_treasure_counts_toward_the_total():
    assert walled("E/s", extra="TILE s rusher drop=/\n").totals == (1, 2, 0)
