"""Weapons, projectiles, barrels, each enemy's tactics, and difficulty."""

import math

import pytest

import cub3d
from cub3d import Command, Label, Pose
from cub3d.sim.world import WEAPONS
from tests.support import bot
from tests.support.bot.tactics import Stander
from tests.support.fights import armed, cues, events, room, walled
from tests.support.scenes import run


def damage_of_one_attack(world, **command):
    """Fire once, wait for any shell to explode, and return the total damage to the enemies."""
    before = sum(enemy.health for enemy in world.enemies)
    run(world, 1, fire=True, **command)
    while world.projectiles:
        world.step()
    run(world, 6)
    return before - sum(enemy.health for enemy in world.enemies)


@pytest.mark.parametrize(
    ("weapon", "cost", "ticks", "near", "far"),
    [
        ("pistol", 1, 20, (18, 28), (18, 28)),
        ("scattergun", 2, 45, (56, 98), (8, 56)),
        ("launcher", 4, 55, (105, 126), (105, 126)),
        ("repeater", 1, 8, (15, 17), (15, 17)),
    ],
)
def test_each_weapon(weapon, cost, ticks, near, far):
    for seed in range(8):
        for gap, (least, most) in (2, near), (9, far):
            world = armed(room("E" + "0" * gap + "H", seed=seed), weapon)
            assert least <= damage_of_one_attack(world) <= most
            assert world.stats.ammo == 99 - cost
    world = armed(room("E00@"), weapon)
    shots = [tick for cue, _, tick in events(world, 120, fire=True) if cue in ("shot", weapon)]
    assert shots[:2] == [1, 1 + ticks]


def test_a_weapon_is_picked_up_chosen_and_put_away_when_ammo_runs_short():
    world = walled("EJ0Y00")
    assert cues(world, 1, weapon=2) == []
    assert ("weapon", "scattergun") in cues(world, 40, forward=1)
    assert (world.weapon, world.weapons, world.stats.ammo) == ("scattergun", ("pistol", "scattergun"), 32)
    assert cues(world, 2, weapon=1) == [("switch", "")]
    run(world, 60, forward=1)
    world.stats.ammo = 1
    assert cues(world, 1, fire=True)[:2] == [("switch", ""), ("shot", "")]
    assert (world.weapon, world.can_fire, world.attack) == ("pistol", False, (0, 20, False))
    assert ("punch", "") in cues(world, 20, fire=True)


def test_the_repeater_is_picked_up_and_fires_to_the_last_round():
    world = walled("Ei000", extra="TILE i repeater\n")
    assert cues(world, 1, weapon=4) == []
    assert ("weapon", "repeater") in cues(world, 40, forward=1)
    assert (world.weapon, world.weapons, world.stats.ammo) == ("repeater", ("pistol", "repeater"), 32)
    assert cues(world, 1, weapon=1) == cues(world, 1, weapon=4) == [("switch", "")]
    attacks = [cue for cue, _ in cues(world, 32 * 8 + 1, fire=True) if cue != "spark"]
    assert (attacks, world.stats.ammo) == (["repeater"] * 32 + ["punch"], 0)


def test_the_repeater_kills_sooner_than_the_pistol_and_spends_more():
    ticks, spent = {}, {}
    for weapon in "pistol", "repeater":
        world = armed(walled("E000H"), weapon)
        while world.enemies:
            world.step(Command(fire=True))
        ticks[weapon], spent[weapon] = world.ticks, 99 - world.stats.ammo
    assert ticks["repeater"] < 0.7 * ticks["pistol"]
    assert spent["repeater"] > spent["pistol"]


def test_wrong_arguments_are_refused():
    world = walled("E0")
    for weapon in -1, 5, 2**70:
        with pytest.raises(ValueError, match="weapon"):
            world.step(Command(weapon=weapon))
    with pytest.raises(ValueError, match="pistol"):
        world.weapon = "launcher"
    with pytest.raises(ValueError, match="easy, normal, hard"):
        cub3d.World(world.scene, difficulty="nightmare")
    assert world.ticks == 0


def test_a_spark_shows_where_a_shot_lands_and_goes():
    world, renderer = room("E00@0"), cub3d.Renderer(200, 200)
    world.pitch = -0.2
    run(world, 1, fire=True)
    [(x, y)] = [event[2:] for event in world.events if event.cue == "spark"]
    assert (x, y) == pytest.approx((1.5 + 0.5 / math.tan(0.2), 4.5), abs=0.2)
    assert Label.EFFECT in renderer.labels(world)
    run(world, 12)
    assert Label.EFFECT not in renderer.labels(world)


def test_a_shell_hurts_the_one_who_fires_it_at_a_near_wall():
    world = armed(walled("E0@"), "launcher", 100)
    world.pose = Pose(1.5, 1.5, math.pi)
    run(world, 1, fire=True)
    run(world, 10)
    assert 55 <= world.stats.health < 65


@pytest.mark.parametrize(("evasion", "hurt"), [({}, True), ({"strafe": 1}, False), ({"crouch": True}, False)])
def test_a_bolt_can_be_seen_and_dodged(evasion, hurt):
    world = room("E0000000C")
    while not world.projectiles:
        world.step()
    run(world, 40)
    [bolt] = world.projectiles
    assert (bolt.kind, bolt.dx) == ("bolt", pytest.approx(-0.1))
    assert Label.PROJECTILE in cub3d.Renderer(64, 64).labels(world)
    assert (("hurt", "caster") in cues(world, 50, **evasion)) == hurt


def test_a_bolt_lights_its_way():
    world, renderer = room("E0000000C", side=1, extra="AMBIENT 20,20,20\n"), cub3d.Renderer(64, 64)
    dark = renderer.render(world)[48:, :, 1].mean()
    while not world.projectiles or world.projectiles[0].x > 3.5:
        world.step()
    assert renderer.render(world)[48:, :, 1].mean() > 2 * dark


@pytest.mark.parametrize("weapon", WEAPONS)
def test_barrels_block_until_they_burst_in_a_chain(weapon):
    world = armed(walled("E000Q0Q0Q00Z0Q"), weapon)
    world.pose = Pose(4.5, 1.5, 0)
    run(world, 30, forward=1)
    assert world.pose.x == pytest.approx(4.8)
    world.pose = world.scene.spawn
    assert (cues(world, 1, fire=True) + cues(world, 60)).count(("burst", "barrel")) == 3
    assert list(world.grid[1] == Label.BARREL).count(True) == 1
    run(world, 400, forward=1)
    assert (world.pose.x, world.stats.health) == (pytest.approx(11.8), 10**6)


def test_a_burst_hurts_by_nearness_and_not_through_walls():
    world = walled("0000H00", "E000Q1H", "0000000", "0000H00", "0000000", "0000H00")
    run(world, 1, fire=True)
    run(world, 5)
    near, shielded, further, far = (170 - enemy.health for enemy in world.enemies)
    assert (shielded, far) == (0, 0)
    assert further == pytest.approx(100 * (1 - (2 - 0.42) / 2.5), abs=1)
    assert near == pytest.approx(100 * (1 - (1 - 0.42) / 2.5), abs=1)


def test_a_bomber_runs_up_and_bursts():
    world = room("E00000M")
    assert [cue for cue, kind in cues(world, 200) if kind == "bomber"] == [
        "alert", "windup", "death", "burst", "hurt"
    ]  # fmt: skip
    assert (world.enemies, world.stats.kills, world.stats.score) == ([], 1, 0)


def test_a_bomber_that_is_shot_takes_its_neighbour_with_it():
    world = walled("E00000MR")
    damage_of_one_attack(world)
    assert (world.enemies, world.stats.health, world.stats.score) == ([], 100, 100)


def test_the_warden_has_several_attacks_and_a_jump_clears_its_stomp():
    world = armed(room("E0V0", floor=","))
    reported = events(world, 900)
    assert {"cannon", "bolt", "launcher"} <= {cue for cue, kind, _ in reported if kind == "warden"}
    stomps = [tick for cue, _, tick in reported if cue == "cannon"]
    world = armed(room("E0V0", floor=","))
    run(world, stomps[0] - 8)
    saved = world.snapshot()
    assert {("cannon", "warden"), ("hurt", "warden")} <= set(cues(world, 12))
    world.restore(saved)
    assert ("hurt", "warden") not in cues(world, 12, jump=True)


def test_the_exit_is_sealed_while_a_warden_lives():
    world = armed(walled("EX0000V"), "launcher")
    assert world.boss_health is None
    assert cues(world, 30, forward=1).count(("locked", "warden")) == 1
    assert (world.status, world.boss_health) == ("playing", 1)
    run(world, 1000, fire=True)
    assert (world.status, world.boss_health, world.stats.score) == ("won", None, 5000)


@pytest.mark.parametrize(("face", "notices"), [("west", True), ("east", False), ("north", False)])
def test_a_sentry_looks_one_way_and_takes_double_when_surprised(face, notices):
    extra = f"TILE i heavy face={face}\n"
    assert (("alert", "heavy") in cues(room("E000i", extra=extra), 60)) == notices
    world = room("E000i", extra=extra)
    assert (damage_of_one_attack(world) >= 36) != notices
    assert world.enemies[0].roused
    run(world, 20)
    assert 18 <= damage_of_one_attack(world) <= 28


def test_a_patrol_follows_bends_and_turns_back_at_an_end():
    world, cells = walled("i001E", "11011", extra="TILE i rusher patrol=east\n"), []
    for _ in range(330):
        world.step()
        if (cell := bot.cell_of(world.enemies[0][1:])) not in cells[-1:]:
            cells.append(cell)
    assert cells == [(1, 1), (2, 1), (3, 1), (3, 2), (3, 1), (2, 1), (1, 1), (2, 1)]


def test_a_shooter_keeps_its_distance():
    world = armed(room("E0T0000000"))
    run(world, 300)
    places = set()
    for _ in range(600):
        world.step()
        places.add(bot.cell_of(world.enemies[0][1:]))
        assert 3.4 < math.dist(world.pose[:2], world.enemies[0][1:]) < 9
    assert len(places) > 1


@pytest.mark.parametrize("glyph", "RT")
@pytest.mark.parametrize("gap", [1, 2, 4, 7])
def test_standing_and_holding_fire_does_not_win_unhurt(glyph, gap):
    for seed in range(10):
        world = room(f"0E{'0' * gap}{glyph}0", seed=seed)
        run(world, 400, fire=True)
        assert world.stats.health < 100


def test_a_cornered_shooter_answers_before_the_third_shot():
    worlds = [walled("E0000T", seed=seed) for seed in range(20)]
    assert sum(("hurt", "shooter") in cues(world, 60, fire=True) for world in worlds) >= 14


def test_difficulty_scales_damage_pace_and_ammo():
    damages, counts, rounds = [], [], []
    for difficulty in "easy", "normal", "hard":
        world = armed(walled("E@R", difficulty=difficulty))
        counts.append(cues(world, 6000).count(("hurt", "rusher")))
        damages.append((10**6 - world.stats.health) / counts[-1])
        world = walled("E@", difficulty=difficulty)
        run(world, 30, forward=1)
        rounds.append(world.stats.ammo - 24)
    assert damages == pytest.approx([5, 10, 15], abs=0.7)
    assert counts == sorted(set(counts))
    assert rounds == [18, 12, 12]


def test_an_enemy_unpacks_as_three_and_tells_more():
    [enemy] = walled("E,i", extra="TILE i caster z=1\n").enemies
    assert (enemy, enemy.z, enemy.health, enemy.roused) == (("caster", 3.5, 1.5), 1, 45, False)


def test_the_grid_shows_the_world_as_it_stands():
    world = walled("E/DRZ")
    assert [Label(it).name for it in world.grid[1]] == [
        "WALL",
        "FLOOR",
        "SCORE",
        "DOOR",
        "FLOOR",
        "WALL",
        "WALL",
    ]
    run(world, 20, forward=1)
    for x in range(-1, 9):
        world.open_door(x, 1)
    assert (world.grid[1, 1:-1] == Label.FLOOR).all()
    assert (world.opened_doors, world.stats.secrets) == ([(3, 1), (5, 1)], 1)


def test_hundreds_of_casters_all_get_their_bolts_off():
    rows = ["C" * 17] * 6 + ["0" * 17] * 3 + ["0" * 8 + "N" + "0" * 8]
    world, most = armed(walled(*rows)), 0
    for _ in range(300):
        world.step()
        most = max(most, len(world.projectiles))
        assert len(world.events) <= 64
    assert most > 60


def test_a_field_of_barrels_bursts_to_the_last():
    world = armed(walled("E" + "Q" * 59, *["Q" * 60] * 59))
    run(world, 1, fire=True)
    run(world, 300)
    assert Label.BARREL not in world.grid


def test_each_action_has_its_event():
    world = walled("E*@)/KLZDU0")
    world.stats.health, reported = 50, []
    for tick in range(600):
        reported += cues(world, 1, forward=1, use=tick % 80 == 79)
    assert [it for it in dict.fromkeys(reported) if it != ("step", "")] == [
        ("health", "health"),
        ("ammo", "ammo"),
        ("armor", "armor"),
        ("score", "score"),
        ("key", "red-key"),
        ("door", "red-door"),
        ("secret", "secret"),
        ("door", "door"),
        ("locked", "blue-door"),
    ]
    assert cues(walled("EX"), 30, forward=1) == [("exit", "exit")]
    reported = cues(walled("E0R", "T00"), 900)
    assert ("slash", "rusher") in reported
    assert ("enemy_shot", "shooter") in reported
    assert reported[-1] == ("death", "")


@pytest.mark.parametrize("stands", [False, True])
def test_a_warden_falls_to_one_who_moves_and_not_to_one_who_stands(stands):
    world = armed(room("0E000000000V0X", side=5, floor=","), health=100)
    assert bot.play(world, Stander if stands else bot.Bot) == ("dead" if stands else "won")


@pytest.mark.parametrize(("pitch", "sparks"), [(0, True), (0.5, False)])
def test_a_shot_that_flies_over_a_wall_and_out_of_the_map_makes_no_spark(pitch, sparks):
    world = walled("E00@", extra="SKY sky_dusk.xpm\n")
    world.pitch = pitch
    assert (("spark", "") in cues(world, 1, fire=True)) == sparks
