"""Every number and flag of the enemy table, measured in play and compared with the manual's figures."""

import math
from typing import NamedTuple

import pytest

import cub3d
from cub3d import Command, Pose
from tests.support.fights import (
    ENEMY_GLYPHS,
    armed,
    cues,
    distance_to_enemy,
    edit_enemy,
    enemy_fields,
    events,
    room,
    walled,
)
from tests.support.scenes import run

ENEMY_X, ROW_Y = 21.5, 4.5


class Expected(NamedTuple):
    """What one attack should do. `index` is its place among the enemy's attacks, as a save stores it."""

    kind: str
    index: int
    cue: str
    wind_up: int
    range: float
    damage: tuple[int, int]
    accuracy: int = 100
    projectiles: int = 0
    volleys: int = 1


ATTACKS = [
    Expected("rusher", 0, "slash", 20, 1.3, (8, 12)),
    Expected("rusher", 1, "bolt", 16, math.inf, (8, 12), projectiles=1),
    Expected("shooter", 0, "enemy_shot", 36, 9, (9, 13), accuracy=85),
    Expected("shooter", 1, "enemy_shot", 22, math.inf, (9, 13)),
    Expected("heavy", 0, "cannon", 54, 11, (20, 30), accuracy=90),
    Expected("heavy", 1, "cannon", 54, math.inf, (20, 30)),
    Expected("caster", 0, "bolt", 28, 12, (14, 21), projectiles=1),
    Expected("caster", 1, "bolt", 16, math.inf, (14, 21), projectiles=1),
    Expected("bomber", 0, "death", 24, 1.4, (0, 0)),
    Expected("bomber", 1, "bolt", 16, math.inf, (8, 12), projectiles=1),
    Expected("warden", 0, "cannon", 30, 2.5, (24, 36)),
    Expected("warden", 1, "bolt", 40, 16, (12, 18), projectiles=5, volleys=2),
    Expected("warden", 2, "bolt", 30, 16, (8, 12), projectiles=1, volleys=6),
    Expected("warden", 3, "launcher", 45, 16, (70, 70), projectiles=1),
    Expected("warden", 4, "bolt", 30, math.inf, (8, 12), projectiles=1, volleys=6),
]


def each_attack(attacks):
    return pytest.mark.parametrize("attack", attacks, ids=lambda it: f"{it.kind}-{it.index}")


def duel(kind, distance, seed=0, **fields):
    """Return an open room in which the player faces one chasing enemy from this distance."""
    world = armed(room("E" + "," * 19 + ENEMY_GLYPHS[kind] + "," * 6, floor=",", seed=seed))
    world.pose = Pose(ENEMY_X - distance, ROW_Y, 0)
    return edit_enemy(world, **{"phase": "chase", **fields})


def winding_up(attack, timer=0):
    """Return a duel in which the enemy has begun this attack."""
    distance = min(attack.range, 19)
    return duel(
        attack.kind,
        distance,
        phase="wind_up",
        attack=attack.index,
        timer=timer,
        aim_x=ENEMY_X - distance,
        aim_y=ROW_Y,
    )


def retries(world, count):
    """Yield the world again and again as it is now, except that its random numbers go on."""
    fields = world.to_fields()
    for _ in range(count):
        yield world
        world.from_fields(fields | {"random": world.to_fields()["random"]})


@pytest.mark.parametrize(
    ("kind", "health", "score", "radius", "speed"),
    [
        ("rusher", 35, 50, 0.28, 0.045),
        ("shooter", 55, 100, 0.3, 0.028),
        ("heavy", 170, 300, 0.42, 0.015),
        ("caster", 45, 150, 0.3, 0.02),
        ("bomber", 18, 50, 0.3, 0.055),
        ("warden", 1200, 5000, 0.6, 0.018),
    ],
)
def test_health_score_radius_and_speed(kind, health, score, radius, speed):
    world = duel(kind, 19)
    assert world.enemies[0].health == health
    world.step()
    assert math.dist(world.enemies[0][1:], (ENEMY_X, ROW_Y)) == pytest.approx(speed)
    for miss, kills in (0.001, 0), (-0.001, 1):
        world = duel(kind, 10, damage=health - 1)
        world.pose = world.pose._replace(y=ROW_Y + radius + 0.15 + miss)  # Aim assist adds 0.15.
        world.step(Command(fire=True))
        assert (world.stats.kills, world.stats.score) == (kills, kills * score)


@each_attack([it for it in ATTACKS if it.range < math.inf])
def test_the_range_of_each_usual_attack(attack):
    for beyond, is_used in (-0.01, True), (0.01, False):
        world = duel(
            attack.kind, attack.range + beyond, attack=(attack.index - 1) % 4 * (attack.kind == "warden")
        )
        began = ("windup", attack.kind) in cues(world, 1)
        assert (began and enemy_fields(world)["attack"] == attack.index) == is_used


@each_attack(ATTACKS)
def test_the_wind_up_and_the_volleys_of_each_attack(attack):
    world = winding_up(attack)
    assert cues(world, attack.wind_up - 1) == []
    assert cues(world, 1)[0] == (attack.cue, attack.kind)
    assert len(world.projectiles) == attack.projectiles
    later = []
    while enemy_fields(world)["phase"] == "attack":
        later += cues(world, 1)
    assert later.count((attack.cue, attack.kind)) == attack.volleys - 1


@each_attack([it for it in ATTACKS if it.damage[0]])
def test_the_damage_and_the_accuracy_of_each_attack(attack):
    damages, tries = [], 100 if attack.accuracy == 100 else 1500
    for world in retries(winding_up(attack, timer=attack.wind_up), tries):
        world.step()
        if attack.projectiles:
            damages.append(world.to_fields()["effects"][0]["damage"])
        elif world.stats.health < 10**6:
            damages.append(10**6 - world.stats.health)
    assert (min(damages), max(damages)) == attack.damage
    assert 100 * len(damages) / tries == pytest.approx(attack.accuracy, abs=2.4 * (attack.accuracy < 100))


def test_moving_during_a_wind_up_halves_the_chance_of_being_shot():
    world = edit_enemy(winding_up(ATTACKS[4], timer=54), aim_y=ROW_Y + 0.7)
    hits = sum(("hurt", "heavy") in cues(it, 1) for it in retries(world, 500))
    assert hits / 500 == pytest.approx(0.45, abs=0.06)


@pytest.mark.parametrize(
    ("kind", "distance", "damage", "cooldown"),
    [
        ("rusher", 0.9, 0, 30),
        ("rusher", 0.9, 34, 30),
        ("shooter", 5, 0, 55),
        ("shooter", 5, 54, 55),
        ("heavy", 2, 0, 70),
        ("heavy", 2, 169, 70),
        ("caster", 5, 0, 60),
        ("caster", 5, 44, 60),
        ("warden", 2, 0, 90),
        ("warden", 2, 599, 90),
        ("warden", 2, 600, 45),
    ],
)
def test_the_pause_between_attacks_halves_only_for_a_boss_at_half_health(kind, distance, damage, cooldown):
    world = duel(kind, distance, phase="wind_up", timer=99, damage=damage)
    ticks = [tick for cue, _, tick in events(world, 120) if cue == "windup"]
    assert ticks[0] == 1 + 12 + cooldown  # The attack itself lasts 12 ticks.


def test_a_bomber_does_not_pause_after_a_counterattack():
    world = duel("bomber", 1, phase="wind_up", attack=1, timer=99)
    world.step()
    assert enemy_fields(world)["cooldown"] == 0
    assert [tick for cue, _, tick in events(world, 20) if cue == "windup"] == [1 + 12 + 1]


@pytest.mark.parametrize(
    ("kind", "percent"),
    [("rusher", 100), ("shooter", 70), ("heavy", 15), ("caster", 50), ("bomber", 0), ("warden", 0)],
)
def test_the_chance_to_flinch(kind, percent):
    world = duel(kind, 1.45, cooldown=9)
    world.stats.ammo, flinches = 0, 0
    for it in retries(world, 600):
        it.step(Command(fire=True))
        flinches += enemy_fields(it)["is_steeled"]
    assert flinches / 6 == pytest.approx(percent, abs=4 * (0 < percent < 100))


@pytest.mark.parametrize(
    ("kind", "approach", "retreat"),
    [
        ("rusher", 0.9, 0),
        ("shooter", 7, 4),
        ("heavy", 2.5, 0),
        ("caster", 9, 3),
        ("bomber", 0.9, 0),
        ("warden", 4, 0),
    ],
)
def test_the_distances_that_an_enemy_keeps(kind, approach, retreat):
    def gain(distance):
        """How much further from the player the enemy is after one tick."""
        world = duel(kind, distance, cooldown=9)
        world.step()
        return round(distance_to_enemy(world) - distance, 3)

    assert gain(approach + 0.01) < 0
    assert gain(approach - 0.01) == 0
    assert gain(max(retreat + 0.01, 0.89 + 0.02 * (kind == "warden"))) == 0
    assert not retreat or gain(retreat - 0.01) > 0


@pytest.mark.parametrize("kind", ENEMY_GLYPHS)
def test_only_rushers_and_shooters_dodge(kind):
    world = duel(kind, 1.45, cooldown=99)
    world.stats.ammo = 0
    world.step(Command(fire=True))
    assert (enemy_fields(world)["dash"] > 0) == (kind in ("rusher", "shooter"))


@pytest.mark.parametrize("kind", ENEMY_GLYPHS)
def test_only_the_warden_is_a_boss(kind):
    world = armed(walled("EX0000000" + ENEMY_GLYPHS[kind]))
    run(world, 30, forward=1)
    is_boss = kind == "warden"
    assert (world.status == "playing", world.boss_health == 1, world.is_boss(kind)) == (is_boss,) * 3
    assert not world.is_boss("exit")


@pytest.mark.parametrize("kind", ["rusher", "bomber"])
@pytest.mark.parametrize(("steps", "counterattacks"), [(10, False), (11, True)])
def test_a_melee_enemy_charges_from_up_to_ten_steps(kind, steps, counterattacks):
    scene = duel(kind, steps).scene
    for seed in range(100):  # Find a shot from which only a stray pellet hits.
        world = armed(cub3d.World(scene, seed), "scattergun")
        world.pose = Pose(ENEMY_X - steps, ROW_Y, 0.12)
        reported = cues(world, 1, fire=True)
        if ("hit", kind) in reported and world.enemies:
            break
    assert ("hit", kind) in reported
    assert (("windup", kind) in reported) == counterattacks
