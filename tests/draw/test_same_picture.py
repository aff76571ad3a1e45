"""A frame is the same picture whether it is mirrored or not, on any threads, alone or in a batch."""

import numpy as np
import pytest

import cub3d
from cub3d.images.pixels import BlueFirst
from tests.support.random_scenes import (
    EVERYTHING,
    bare_scene,
    random_poses,
    random_scene,
    take_stance,
    texture,
    white_scene,
)
from tests.support.reference_scene import Area, Tile, plain

LAYERS = "render", "depth", "labels"


@pytest.mark.parametrize("size", [(64, 64), (161, 97), (1200, 150)])
@pytest.mark.parametrize("features", ["", "sky above sprites", "fog panes sprites", "light sky fog panes"])
def test_the_mirrored_and_the_general_rasteriser_agree(features, size):
    rng = np.random.default_rng([len(features), *size])
    scene = random_scene(rng, features)
    mirrored, poses, renderer = scene.world(), random_poses(rng, scene, 5), cub3d.Renderer(*size)
    # One cell of another height, walled in, stops the scene from being drawn mirrored.
    scene.rows += ["1^".ljust(scene.size[0], "1"), scene.rows[0]]
    scene.tiles["^"] = Tile("floor", area=Area(-1, 0))
    general = scene.world()
    for pose, pitch in zip(poses, (0, 0, 0.04, -0.3, 0.6), strict=True):
        for world in mirrored, general:
            world.pose, world.pitch = pose, pitch
        first, second = renderer.render(mirrored), renderer.render(general)
        differs = (first != second).any(axis=-1)
        differs[differs.sum(axis=1).argmax()] = False  # a row on the horizon lies along the edge of texels
        assert differs.mean() < 0.001
        # Where they differ, the edge of a texel has moved by a row.
        is_moved = [(first == np.roll(second, rows, axis=0)).all(axis=-1) for rows in (-1, 1)]
        assert (differs & ~np.any(is_moved, axis=0)).sum() <= 2
        assert (renderer.labels(mirrored) != renderer.labels(general)).sum() <= 2
        assert (~np.isclose(renderer.depth(mirrored), renderer.depth(general), rtol=1e-5)).sum() <= 2


@pytest.mark.parametrize("ceilings", ["level", "uneven", "sky"])
def test_a_far_view_over_open_ground_is_the_same_as_between_walls_that_are_out_of_sight(ceilings):
    """Rays pass over squares of 16 and of 128 cells, but never over one that holds a wall."""
    rng = np.random.default_rng(len(ceilings))
    scene = bare_scene(rng, [], sky=texture(rng, (3, 20)) if ceilings == "sky" else None)
    for glyph in ".,:;":
        top = 3 if ceilings == "level" else rng.uniform(2.8, 3.2)
        scene.tiles[glyph] = Tile("floor", area=Area(rng.uniform(-0.3, 0.1), top, texture(rng, (1, 1))))
    scene.tiles["^"], scene.tiles["_"] = (
        Tile("floor", area=area) for area in (Area(1.2, 3), Area(0, 2, ceiling=plain(200, 0, 0)))
    )
    scene.tiles["P"] = Tile("decor", plain(9, 9, 200), size=4)
    cells = rng.choice(list(".,:;"), (257, 660))
    for glyph, x, y in zip(
        "^_^_PP", (300, 400, 530, 590, 200, 450), (194, 188, 184, 198, 190, 196), strict=True
    ):
        cells[y, x] = glyph
    cells[[0, -1]] = cells[:, [0, -1]] = "1"
    cells[192, 1] = "N"
    layers = []
    for walls in [], [176, 207]:
        cells[walls] = "1"
        scene.rows = ["".join(row) for row in cells]
        world = scene.world()
        world.pose = 1.5, 192.1, 0.001
        layers.append([getattr(cub3d.Renderer(48, 64, fov=2), layer)(world) for layer in LAYERS])
    assert (layers[0][2] == cub3d.Label.DECOR).any()
    assert all(map(np.array_equal, *layers))


@pytest.mark.parametrize("size", [(400, 96), (650, 101), (1283, 200), (1920, 60), (2600, 90)])
@pytest.mark.parametrize("features", ["light fog panes sprites", "light heights panes sprites", EVERYTHING])
def test_any_count_of_threads_gives_the_same_bytes(features, size):
    rng = np.random.default_rng([len(features), *size])
    scene = random_scene(rng, features)
    world, (one, *others) = scene.world(), [cub3d.Renderer(*size, threads=count) for count in (1, 2, 3, 16)]
    for pose in random_poses(rng, scene, 6):
        take_stance(rng, world, pose)
        for layer in LAYERS:
            expected = getattr(one, layer)(world)
            assert all(np.array_equal(getattr(many, layer)(world), expected) for many in others), layer


@pytest.mark.parametrize("size", [(64, 64), (333, 120)])
@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_equals_assigning_each_pose(threads, size):
    rng = np.random.default_rng([threads, *size])
    scene = random_scene(rng, EVERYTHING)
    world, poses = scene.world(), random_poses(rng, scene, 20)
    for pitch in 0, -0.25:
        world.pitch = pitch
        batch = cub3d.Renderer(*size, threads=threads).render_batch(world, poses)
        for pose, frame in zip(poses, batch, strict=True):
            world.pose = pose
            assert np.array_equal(frame, cub3d.Renderer(*size).render(world))


@pytest.mark.parametrize("features", ["sky fog", EVERYTHING])
def test_a_window_s_byte_order_keeps_the_colours_of_light_fog_and_sky(features):
    rng = np.random.default_rng(3)
    scene = random_scene(rng, features)
    world, renderer = scene.world(), cub3d.Renderer(200, 300)
    for pose in random_poses(rng, scene, 6):
        take_stance(rng, world, pose)
        swapped = renderer.render(world, BlueFirst((300, 200, 4), np.uint8))
        assert np.array_equal(swapped[..., [2, 1, 0, 3]], renderer.render(world))


@pytest.mark.parametrize("size", [(64, 64), (300, 90)])
def test_a_renderer_keeps_nothing_of_one_frame_in_the_next(size):
    rng, used = np.random.default_rng(4), cub3d.Renderer(*size)
    scenes = [random_scene(rng, features) for features in ("", EVERYTHING, "panes sprites sky", "heights")]
    for scene, world in [(scene, scene.world()) for scene in scenes] * 4:
        take_stance(rng, world, *random_poses(rng, scene, 1))
        for layer in rng.permutation(LAYERS):
            assert np.array_equal(getattr(used, layer)(world), getattr(cub3d.Renderer(*size), layer)(world))


@pytest.mark.parametrize("pitch", [-0.4, 0.3])
def test_a_frame_between_ticks_tilts_as_the_player_s_own_does(pitch):
    scene = random_scene(np.random.default_rng(5), "light fog")
    level, tilted, renderer = scene.world(), scene.world(), cub3d.Renderer(160, 120)
    tilted.pitch = pitch
    between = renderer.render_between(level, level.pose, 0, pitch=pitch)
    assert np.array_equal(between, renderer.render(tilted))
    assert not np.array_equal(between, renderer.render(level))


def test_threads_light_a_floor_alike_where_a_run_of_it_lies_within_a_texel_that_two_strips_share():
    rng = np.random.default_rng(1)
    scene = white_scene(
        "1111111", "1L0L0L1", "1010101", "1L0N0L1", "1010101", "1L0L0L1", "1111111", ambient=(0, 0, 0)
    )
    scene.tiles = {"L": Tile("decor", plain(1, 1, 1), size=0.1, light=(255, 255, 255, 1.5))}
    world, one, many = scene.world(), *(cub3d.Renderer(4000, 300, 60, threads) for threads in (1, 16))
    for pose in random_poses(rng, scene, 20):
        view = cub3d.Pose(*pose), 0, None, 0.1, -0.05
        assert np.array_equal(one.render_between(world, *view), many.render_between(world, *view))
