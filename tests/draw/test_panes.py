"""Grates and glass, one behind another and side by side."""

import numpy as np
import pytest

import cub3d
from cub3d import Label
from tests.support.random_scenes import WHITE, assert_agrees, view_of, white_scene
from tests.support.reference_scene import Tile, plain


def corridor(cells, **tiles):
    return white_scene("1" * (len(cells) + 4), f"10N{cells}1", "1" * (len(cells) + 4), tiles=tiles).world()


@pytest.mark.parametrize(("alpha", "label"), [(0, Label.WALL), (127, Label.WALL), (128, Label.GLASS)])
def test_glass_counts_for_depth_and_labels_from_half_alpha(alpha, label):
    world = corridor("V0", V=Tile("glass", plain(0, 0, 0, alpha)))
    colour, labels = view_of(world, (2.5, 1.5, 0))
    assert abs(colour[100, 160] - (255 - alpha)).max() <= 1
    assert labels[100, 160] == label
    assert cub3d.Renderer(9, 9).depth(world)[4, 4] == pytest.approx(2.5 if alpha < 128 else 1 - 1 / 32)


@pytest.mark.parametrize("turned", [False, True])
def test_panes_side_by_side_are_one_sheet(turned):
    rows = ["111111", "100001", "1VVVV1", "1N0001", "111111"]
    rows = map("".join, zip(*rows, strict=True)) if turned else rows
    world = white_scene(*rows, tiles={"V": Tile("glass", plain(0, 0, 0, 128))}).world()
    for x, y, angle in (1.2, 3.3, -0.6), (4.8, 1.4, 2.5):
        colour, labels = view_of(world, (y, x, np.pi / 2 - angle) if turned else (x, y, angle))
        assert abs(colour[labels == Label.GLASS] - 127).max() <= 1


@pytest.mark.parametrize("count", [64, 65, 200])
def test_past_64_panes_the_next_is_drawn_as_a_wall(count):
    world = corridor("G" * count, G=Tile("grate", plain(0, 0, 0, 0)))
    world.pose, renderer = cub3d.Pose(2.5, 1.5, 0), cub3d.Renderer(9, 9, fov=1)
    assert renderer.labels(world)[4, 4] == Label.WALL
    assert (renderer.render(world) == 255).all()
    assert renderer.depth(world)[4, 4] == pytest.approx(64.5 if count == 64 else 65 - 1 / 32)


def test_a_sprite_that_cuts_through_glass_is_tinted_only_where_it_is_behind():
    tiles = {"V": Tile("glass", plain(0, 0, 200, 100)), "P": Tile("decor", plain(200, 0, 0), size=3)}
    scene = white_scene(
        "1111111", "1000001", "1000001", "1VVVVV1", "1000P01", "1N00001", "1111111", tiles=tiles
    )
    world = scene.world()
    world.pose = cub3d.Pose(2.1, 4.7, -0.5)
    assert assert_agrees(world, scene, (320, 100)) > 0.9
    colour, labels = view_of(world)
    assert set(colour[labels == Label.DECOR, 2]) > {0}


def test_far_bars_blend_and_keep_their_share_of_the_labels():
    bars = np.tile(np.hstack([plain(0, 0, 0), *[plain(0, 0, 0, 0)] * 3]), (64, 16, 1))
    world = corridor("0" * 10 + "G", G=Tile("grate", bars))
    colour, labels = view_of(world, (1.5, 1.5, 0))
    assert abs(colour[92:108, 152:168] - 191).max() < 8
    assert 0.15 < (labels[92:108, 152:168] == Label.GRATE).mean() < 0.35


def test_a_secret_is_never_see_through():
    world = corridor("Z0", Z=Tile("secret", np.hstack([WHITE, plain(9, 9, 9, 0)])))
    colour, _ = view_of(world, (2.5, 1.5, 0))
    assert (colour[100, 100, 0], colour[100, 220, 0]) == (255, 0)
