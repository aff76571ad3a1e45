"""The player and an enemy never stay inside each other, whichever of them falls onto the other."""

import pytest

from cub3d import Command, Pose
from tests.support.fights import ENEMY_GLYPHS, armed, distance_to_enemy, edit_enemy, walled
from tests.support.scenes import run

TALL = "TILE t floor top=6\nTILE i heavy top=6\n"
RADII = {"rusher": 0.28, "shooter": 0.3, "heavy": 0.42, "caster": 0.3, "bomber": 0.3, "warden": 0.6}
# In each, % is the enemy, which stands in the cell (3, 3).
LAYOUTS = {
    "room": ("Etttt", "ttttt", "tt%tt", "ttttt", "ttttt"),
    "passage": ("E1111", "11111", "tt%tt", "11111", "11111"),
    "dead end": ("E1111", "11111", "tt%11", "11111", "11111"),
    "pair": ("E1111", "11111", "tt%%t", "11111", "11111"),
}


def harmless(kind, rows):
    """Return a world whose first enemy stands where it is for 20 ticks, and then does not attack."""
    world = armed(walled(*(row.replace("%", ENEMY_GLYPHS[kind]) for row in rows), extra=TALL))
    return edit_enemy(world, phase="notice", cooldown=9999)


def hold_player_at(world, x, y, z):
    fields = world.to_fields()
    fields["player"].update(x=x, y=y, z=z, eye=z + 0.5, on_ground=False)
    world.from_fields(fields)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", ENEMY_GLYPHS)
@pytest.mark.parametrize("offset", [(0, 0), (0.25, 0.25), (0, -0.2)])
def test_a_player_who_drops_onto_an_enemy_slides_off_without_entering_it(kind, layout, offset):
    world, height = harmless(kind, LAYOUTS[layout]), 2 if kind == "warden" else 1
    hold_player_at(world, 3.5 + offset[0], 3.5 + offset[1], height + 0.5)
    for _ in range(70):
        world.step()
        assert world.z >= height or distance_to_enemy(world) >= RADII[kind] + 0.3 - 1e-6
    assert (world.z, world.on_ground) == (0, True)


def test_a_player_who_runs_off_a_ledge_at_an_enemy_cannot_stay_on_its_head():
    world = armed(walled("hhtttt", "hEhHtt", "hhtttt", extra=TALL + "TILE h floor z=2 top=6\n"))
    world.pose = Pose(3.5, 2.5, 0)
    for _ in range(200):
        world.step(Command(forward=world.enemies[0].x > world.pose.x, run=True))
    assert world.z == 0
    assert distance_to_enemy(world) >= 0.72 - 1e-6


def test_with_no_room_beside_an_enemy_the_player_rests_on_its_head_and_cannot_jump():
    world = harmless("heavy", ("Et111", "11111", "11i11", "11111"))
    hold_player_at(world, 3.5, 3.5, 1.5)
    run(world, 60, jump=True)
    assert (world.z, world.on_ground) == (1, False)


@pytest.mark.parametrize("kind", ENEMY_GLYPHS)
def test_an_enemy_that_drops_onto_the_player_pushes_the_player_aside(kind):
    world = edit_enemy(harmless(kind, LAYOUTS["room"]), z=1)
    world.pose = Pose(3.5, 3.5, 0)
    run(world, 40)
    assert (world.z, world.enemies[0].z) == (0, 0)
    assert distance_to_enemy(world) >= RADII[kind] + 0.3 - 1e-6


def test_a_tall_enemy_does_not_walk_into_a_player_who_is_above_its_feet():
    world = armed(walled("Ehtttt", "ttttVt", "tttttt", extra=TALL + "TILE h floor z=1.5 top=6\n"))
    edit_enemy(world, phase="chase", cooldown=9999, x=4.5, y=1.5, from_x=4, from_y=1, to_x=3, to_y=1, dash=14)
    hold_player_at(world, 3.15, 1.5, 1.5)
    run(world, 30)
    assert world.pose[:2] == (3.15, 1.5)
    assert distance_to_enemy(world) >= 0.9
