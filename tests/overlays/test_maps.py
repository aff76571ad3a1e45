"""Mechanisms on the minimap, and the map that fills the window."""

import itertools

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS
from cub3d.overlays._minimap import draw_minimap
from cub3d.overlays.canvas import GREEN, WHITE
from cub3d.overlays.map_symbols import colours_and_icons
from cub3d.scene.tiles import Kind
from tests.support.player import GAME, corridor, find

TILES = f"""{GAME}TILE ^ lift to=0.25
TILE ~ floor hurt=5
TILE s teleport target=t
TILE t floor
TILE p floor say="Click"
TILE V rusher health=1 speed=0 drop=K
"""
PLAYER = 255, 246, 190
SIZE = 640, 480


def third_cell(player):
    """Cut the cell that is three to the east of the player out of the minimap, where a cell is 6 pixels."""
    player.look()
    pose = player.world.pose
    player.world.pose = pose._replace(angle=np.pi / 2)  # The cone of sight would tint the cell.
    cell = player.look()[37:43, 295:301, :3]
    player.world.pose = pose
    return cell


def shape(cell):
    return tuple((cell == cell[-1, -1]).all(axis=-1).flat)


def test_each_mechanism_has_a_shape_of_its_own_on_the_minimap_but_a_trigger_floor_is_hidden():
    header = f"{TILES}TILE ! switch target=XA\nTILE Y exit\n"
    cells = {glyph: third_cell(corridor(f"!E00{glyph}0t", header)) for glyph in "0^~s!XYADp"}
    assert np.array_equal(cells.pop("p"), cells["0"])
    for (first, one), (second, other) in itertools.combinations(cells.items(), 2):
        assert shape(one) != shape(other), (first, second)


def test_the_minimap_follows_a_switch_and_the_exit_that_it_opens():
    header = f"{TILES}TILE ! switch target=X\n"
    player, open_exit = corridor("!E00X", header), third_cell(corridor("0E00X", TILES))
    assert not np.array_equal(third_cell(player), open_exit)
    player.world.pose = player.world.pose._replace(angle=np.pi)
    assert not (player.look()[4:76, 244:316, :3] == GREEN).all(axis=-1).any()
    player.tap("e")
    player.wait(3)
    assert np.array_equal(third_cell(player), open_exit)
    player.world.pose = player.world.pose._replace(angle=0)
    assert (player.look()[4:76, 244:316, :3] == GREEN).all(axis=-1).any()


def test_a_drop_shows_on_the_minimap_as_the_same_pickup_in_the_grid_does():
    player = corridor("E00V0", TILES)
    player.tap("space")
    player.wait(3)
    assert np.array_equal(third_cell(player), third_cell(corridor("E00K0", TILES)))


def opened(row, header=TILES):
    player = corridor(row, header)
    player.look()
    player.tap("n")
    return player


def pixels_of(player, colour):
    """List the (x, y) of the pixels of one colour, between the heading and the legend."""
    return np.argwhere((player.look(*SIZE)[60:-40, :, :3] == colour).all(axis=-1))[:, ::-1] + (0, 60)


def middle_of_player(player):
    return pixels_of(player, PLAYER).mean(axis=0)


@pytest.mark.parametrize("key", ["n", "escape", "mouse right", "pad b"])
def test_the_game_stands_still_under_the_full_map_until_it_is_closed(key):
    player = opened("E00R")
    ticks = player.world.ticks
    player.wait(1)
    assert (player.screen, player.world.ticks) == ("FullMap", ticks)
    player.tap(key)
    assert (player.screen, player.has_quit, player.world.ticks > ticks) == ("PlayScreen", False, True)


@pytest.mark.parametrize(("key", "sign"), [("right", -1), ("a", 1), ("stick right", -1)])
def test_keys_pan_the_full_map_and_enter_centres_it_on_the_player(key, sign):
    player = opened("E" + "0" * 14)
    x, y = middle_of_player(player)
    player.hold(key, 0.05)
    assert middle_of_player(player) == pytest.approx((x + sign * 24, y), abs=3)
    player.tap("return")
    assert middle_of_player(player)[0] == pytest.approx(SIZE[0] / 2, abs=3)


def test_the_full_map_follows_a_drag_and_cannot_be_dragged_out_of_sight():
    player = opened("E" + "0" * 14)
    before = middle_of_player(player)
    player.router.point_at(300, 200)
    player.press("mouse left")
    player.router.point_at(340, 210)
    assert middle_of_player(player) - before == pytest.approx((40, 10), abs=2)
    player.router.point_at(9000, 9000)
    player.release("mouse left")
    far = middle_of_player(player)
    player.router.point_at(0, 0)
    assert middle_of_player(player) == pytest.approx(far)


@pytest.mark.parametrize("keys", [("wheel up", "wheel down"), ("=", "-")])
def test_the_full_map_zooms_in_and_out(keys):
    player, areas = opened("E000000K0000000000"), []
    for taps in (), [keys[0]] * 2, [keys[1]] * 5:
        player.look(*SIZE)
        player.tap(*taps)
        areas.append(len(pixels_of(player, Kind.RED_KEY.colour)))
    assert areas[1] > areas[0] > areas[2] > 0


def test_the_legend_names_only_what_has_been_seen_and_is_still_there():
    player = corridor("EK^~0DB0st", TILES)
    player.hold("w", 0.5)
    player.look()
    player.tap("n")
    frame, names = player.look()[-30:], ["lift", "hazard", "red key", "blue key", "teleport"]
    assert [name for name in names if find(frame, name, [WHITE])] == ["lift", "hazard"]
    assert not find(player.look(), "You have the red key")


@pytest.mark.parametrize(
    "wrong",
    [
        {"colours": np.zeros(3, np.uint32)},
        {"seen": np.zeros((1, 1), np.uint8)},
        {"depths": np.zeros(0)},
        {"x": np.nan},
        {"plane": 0},
        {"cell": 0},
        {"centre_x": 1e300},
        {"centre_y": np.nan},
    ],
)
def test_the_minimap_s_kernel_refuses_what_would_take_it_out_of_bounds(wrong):
    world = cub3d.World(cub3d.load(MAPS / "compass.cub"))
    colours, icons = colours_and_icons(world.scene)
    arrays = {"out": np.zeros((8, 8), np.uint32), "colours": colours, "icons": icons, "depths": np.ones(4)}
    numbers = {"x": 2, "y": 2, "angle": 0, "plane": 1, "cell": 4, "centre_x": 2, "centre_y": 2}
    arguments = arrays | numbers | {"seen": np.ones(world.scene.grid.shape, np.uint8)}
    draw_minimap(world.state, **arguments)
    with pytest.raises(ValueError, match="out of range"):
        draw_minimap(world.state, **arguments | wrong)
