"""Surfaces whose texels cover many pixels, which the kernels read once and repeat."""

import math

import numpy as np
import pytest

import cub3d
from tests.support.random_scenes import assert_agrees, bare_scene, texture

ROOM = ["1111111", *["1000001"] * 2, "100N001", *["1000001"] * 2, "1111111"]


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
