"""Surfaces whose texels cover many pixels, which the kernels read once and repeat."""

import math

import numpy as np
import pytest

import cub3d
from cub3d.images.pixels import MAX_SIDE
from tests.support.random_scenes import assert_agrees, bare_scene, texture
from tests.support.reference_scene import Area, Tile, plain

ROOM = ["1111111", *["1000001"] * 2, "100N001", *["1000001"] * 2, "1111111"]


def red_above_green(height):
    return np.repeat(np.concatenate([plain(255, 0, 0), plain(0, 255, 0)]), height // 2, axis=0)


@pytest.mark.parametrize("side", [2, 16])
@pytest.mark.parametrize("turn", [0, 1e-7, 1e-3])
def test_rows_that_run_along_the_edges_of_a_floor_s_texels_or_through_their_corners(side, turn):
    rng = np.random.default_rng(side)
    scene = bare_scene(rng, ROOM)
    scene.floor, scene.ceiling = texture(rng, (side, side)), texture(rng, (side, side))
    world = scene.world()
    for eighths in 0, 1, 3, 6:
        world.pose = cub3d.Pose(3.5, 3.5, eighths * math.pi / 4 + turn)
        assert assert_agrees(world, scene, (528, 201), fov=90) > 0.5


@pytest.mark.parametrize("height", [1, 2, 3, 24])
def test_a_wall_whose_texels_are_hundreds_of_rows_tall(height):
    rng = np.random.default_rng(height)
    scene = bare_scene(rng, ROOM)
    scene.walls = dict.fromkeys(scene.walls, texture(rng, (height, 5)))
    world = scene.world()
    for pose, pitch in ((5.7, 3.3, 0.01), 0), ((5.62, 1.4, -0.7), 0.2), ((4.9, 3.3, 0.3), -0.4):
        world.pose, world.pitch = pose, pitch
        assert assert_agrees(world, scene, (100, 900), fov=20) > 0.5


@pytest.mark.parametrize("glyph", ["1", "G"])
@pytest.mark.parametrize("pitch", [0, 0.11, -0.2])
def test_the_edge_between_two_texels_is_straight_where_it_lies_on_the_middle_of_a_row(glyph, pitch):
    """In a frame of odd height the horizon does, and an eye half way up a wall is level with such an edge."""
    rng = np.random.default_rng(0)
    scene = bare_scene(rng, [ROOM[0], f"1{glyph * 5}1", *ROOM[2:], "1^11111", ROOM[0]])
    scene.walls = dict.fromkeys(scene.walls, red_above_green(32))
    scene.tiles["G"] = Tile("grate", red_above_green(32))
    scene.tiles["^"] = Tile("floor", area=Area(-1, 0))  # This stops the scene from being drawn mirrored.
    world = scene.world()
    world.pose, world.pitch = (3.3, 2.6, -1.9), pitch
    for height in 300, 301:
        is_green = (cub3d.Renderer(400, height, fov=50).render(world)[..., :3] == (0, 255, 0)).all(axis=-1)
        assert is_green.any(axis=0).all()
        assert len(set(is_green.argmax(axis=0))) == 1


@pytest.mark.parametrize("height", [20, 64])
def test_the_top_and_the_foot_of_a_wall_show_nothing_of_the_other_end_of_its_image(height):
    rng = np.random.default_rng(height)
    scene = bare_scene(rng, ROOM)
    scene.walls = dict.fromkeys(scene.walls, red_above_green(height))
    world, renderer, strays = scene.world(), cub3d.Renderer(1000, 1300), 0
    for _ in range(8):
        pose = cub3d.Pose(*rng.uniform(2, 5, 2), rng.uniform(0, math.tau))
        frame = renderer.render_between(world, pose, 0, eye=0.45)
        is_red, is_green = frame[..., 0] == 255, frame[..., 1] == 255
        assert is_red.any(axis=0).all()
        strays += (is_green[:-1] & is_red[1:]).sum()
    assert strays <= 2


@pytest.mark.parametrize("height", [MAX_SIDE - 1, MAX_SIDE])
def test_both_ends_of_the_tallest_texture_from_an_eye_that_is_not_half_way_up(height):
    scene = bare_scene(np.random.default_rng(0), ROOM)
    numbered = np.full((height, 1, 4), 255, np.uint8)
    numbered[:, 0, 0], numbered[:, 0, 1] = np.divmod(np.arange(height), 256)
    scene.walls = dict.fromkeys(scene.walls, numbered)
    world, renderer = scene.world(), cub3d.Renderer(32, 14_000, fov=1)
    focal_length, depth, eye = 16 / math.tan(math.radians(0.5)), 0.15, 0.52
    frame = renderer.render_between(world, cub3d.Pose(6 - depth, 3.3, 0), 0, eye=eye).astype(int)
    expected = (1 - eye + (np.arange(14_000) + 0.5 - 7000) * depth / focal_length) * height
    on_wall = (expected > 0.1) & (expected < height - 0.1)
    shown = (256 * frame[..., 0] + frame[..., 1])[on_wall]
    assert (shown.min(), shown.max()) == (0, height - 1)
    assert np.abs(shown + 0.5 - expected[on_wall, None]).max() < 0.75
