import copy
import math
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS
from cub3d.images.pixels import BlueFirst
from tests.support.scenes import ROOM, run, world_of


@pytest.fixture(scope="module", params=["Dommed", "courtyard", "level1_fortress"])
def scene(request):
    return cub3d.load(MAPS / f"{request.param}.cub")


def poses_around(scene, count):
    return np.array(scene.spawn) + np.random.default_rng(0).uniform(-1, 1, (count, 3)) * (0.4, 0.4, 3.2)


def frame_of(world):
    return cub3d.Renderer(160, 120).render(world)


@pytest.mark.parametrize("size", [(1, 1), (1, 50), (50, 1), (17, 3), (160, 120), (176, 99), (701, 403)])
def test_every_pixel_is_written_and_nothing_else(scene, size):
    world, renderer = cub3d.World(scene), cub3d.Renderer(*size)
    for filler in 0, 77:
        around = np.full((3, size[1], size[0], 4), filler, np.uint8)
        out = around[1]
        assert renderer.render(world, out) is out
        assert np.array_equal(out, renderer.render(world))
        assert (out[..., 3] == 255).all()
        assert (around[::2] == filler).all()


def test_without_out_each_frame_is_new(scene):
    world, renderer = cub3d.World(scene), cub3d.Renderer(64, 48)
    first, second = renderer.render(world), renderer.render(world)
    assert (first.shape, first.dtype, first.flags.c_contiguous) == ((48, 64, 4), np.uint8, True)
    assert not np.shares_memory(first, second)


@pytest.mark.parametrize("size", [(160, 120), (650, 301)])
@pytest.mark.parametrize("threads", [None, 2, 3, 64])
def test_a_batch_and_any_count_of_threads_give_the_same_pictures(scene, threads, size):
    world, poses = cub3d.World(scene), poses_around(scene, 7)
    one, many = cub3d.Renderer(*size, threads=1), cub3d.Renderer(*size, threads=threads)
    batch = many.render_batch(world, poses)
    assert world.pose == scene.spawn
    for pose, frame in zip(poses, batch, strict=True):
        world.pose = cub3d.Pose(*pose)
        assert np.array_equal(frame, one.render(world))
        for layer in "render", "depth", "labels":
            assert np.array_equal(getattr(many, layer)(world), getattr(one, layer)(world))


def test_a_batch_takes_lists_other_layouts_and_nothing(scene):
    world, renderer, poses = cub3d.World(scene), cub3d.Renderer(32, 24), poses_around(scene, 4).round()
    expected = renderer.render_batch(world, poses)
    for same in poses.tolist(), np.asfortranarray(poses), poses.astype(np.int32), poses.astype(">f4"):
        assert np.array_equal(renderer.render_batch(world, same), expected)
    assert renderer.render_batch(world, []).shape == (0, 24, 32, 4)


def test_a_window_s_own_byte_order_gets_the_same_picture(scene):
    world, renderer = cub3d.World(scene), cub3d.Renderer(200, 100)
    swapped = renderer.render(world, BlueFirst((100, 200, 4), np.uint8))
    assert np.array_equal(swapped[..., [2, 1, 0, 3]], renderer.render(world))


def test_threads_can_share_one_renderer(scene):
    world, renderer, poses = cub3d.World(scene), cub3d.Renderer(320, 200, threads=2), poses_around(scene, 40)
    with ThreadPoolExecutor(4) as pool:
        frames = list(pool.map(lambda pose: renderer.render_batch(world, [pose])[0], poses))
    assert np.array_equal(frames, renderer.render_batch(world, poses))


def test_worlds_and_renderers_cross_to_other_processes(scene):
    world, renderer = cub3d.World(scene), cub3d.Renderer(64, 48, fov=80)
    run(world, 50, forward=1, turn=0.2)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert np.array_equal(pool.apply(renderer.render, [world]), renderer.render(world))


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_copy_is_equal_and_apart(scene, clone):
    world = cub3d.World(clone(scene))
    assert not world.scene.grid.flags.writeable
    run(world, 130, forward=1)
    twin, before = clone(world), frame_of(world)
    assert (twin.pose, twin.stats) == (world.pose, world.stats)
    assert np.array_equal(frame_of(twin), before)
    run(twin, 30, turn=1)
    assert np.array_equal(frame_of(world), before)


@pytest.mark.parametrize("place", [-1e300, -3, -1e-9, 0, 0.5, 1, 2, 4.999999999, 5, 1e9, 1e300])
def test_any_finite_pose_is_safe(place):
    world, renderer = world_of("11D11", "10*01", "D0N0Z", "1R001", "11111"), cub3d.Renderer(33, 17)
    for x, y in (place, 2.5), (2.5, place), (place, place):
        for angle in 0, math.pi / 2, math.pi, 1.0, -1e300:
            world.pose = cub3d.Pose(x, y, angle)
            world.step(cub3d.Command(1, 1, 0, use=not world.ticks % 2, fire=True))
            assert (renderer.render(world)[..., 3] == 255).all()
            assert (renderer.depth(world) > 0).all()


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("out", "error", "words"),
    [
        (np.zeros((8, 6, 4), np.uint8), ValueError, "shape"),
        (np.zeros((6, 8, 3), np.uint8), ValueError, "shape"),
        (np.zeros((6, 8, 4), np.int8), TypeError, "dtype"),
        (np.zeros((6, 16, 4), np.uint8)[:, ::2], ValueError, "contiguous"),
        (np.zeros((6, 8, 4), np.uint8)[::-1], ValueError, "contiguous"),
        (read_only(np.zeros((6, 8, 4), np.uint8)), ValueError, "read-only"),
        (np.zeros(193, np.uint8)[1:].reshape(6, 8, 4), ValueError, "multiple of 4"),
        (bytearray(192), TypeError, "numpy array"),
    ],
)
def test_a_bad_out_is_refused(out, error, words):
    with pytest.raises(error, match=words):
        cub3d.Renderer(8, 6).render(world_of(ROOM), out)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((0, 5), ValueError), ((5, -1), ValueError), ((10**6, 5), ValueError), ((5.0, 5), TypeError),
        (("5", 5), TypeError), ((5, 5, 0), ValueError), ((5, 5, 180), ValueError),
        ((5, 5, math.nan), ValueError),
        ((5, 5, "wide"), TypeError), ((5, 5, None, 0), ValueError), ((5, 5, None, 10**9), ValueError),
    ],
)  # fmt: skip
def test_a_bad_renderer_is_refused(arguments, error):
    with pytest.raises(error, match="must be"):
        cub3d.Renderer(*arguments)


@pytest.mark.parametrize(
    "poses", [[1, 2, 3], [[1, 2]], [[1, 2, math.nan]], [[math.inf, 2, 3]], [["a", "b", "c"]], None]
)
def test_bad_poses_are_refused(poses):
    with pytest.raises((ValueError, TypeError), match="poses must"):
        cub3d.Renderer(8, 6).render_batch(world_of(ROOM), poses)


def test_a_batch_too_large_for_any_memory_is_refused():
    with pytest.raises(ValueError, match="limit"):
        cub3d.Renderer(16384, 16384).render_batch(world_of(ROOM), np.ones((1000, 3)))


def test_frames_need_no_sdl():
    script = (
        "import cub3d, sys; cub3d.Renderer(9, 9).render(cub3d.World(cub3d.load(sys.argv[1])));"
        "print('sdl2' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, MAPS / "courtyard.cub"], text=True)
        == "False\n"
    )


def test_a_large_new_frame_is_an_ordinary_array_that_starts_on_a_cache_line(scene):
    world, renderer = cub3d.World(scene), cub3d.Renderer(800, 600)
    frames = [renderer.render(world) for _ in range(4)]
    assert {frame.ctypes.data % 64 for frame in frames} == {0}
    assert np.array_equal(frames[0], renderer.render(world, np.zeros((600, 800, 4), np.uint8)))
    assert renderer.render(world, frames[1]) is frames[1]
