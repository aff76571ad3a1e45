"""Art is decoded and packed once for all that use it, within a bounded memory, and freed with the last."""

import gc
import os
import pickle
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.draw import _textures, packing
from cub3d.images import pictures
from cub3d.images.pixels import BlueFirst
from tests.support.random_scenes import EVERYTHING, assert_agrees, random_poses, random_scene, texture
from tests.support.reference_scene import LOOKS, ReferenceScene, plain
from tests.support.scenes import noise, world_of

HEADER = "".join(f"{look} wall.png\n" for look in LOOKS) + "F 1,2,3\nC 4,5,6\n"
ROOM = "111", "1N1", "111"


@pytest.fixture(autouse=True)
def rng(request):
    """Seed each test differently, so that its images are not already cached by another test."""
    return np.random.default_rng([*request.node.name.encode()])


def record(monkeypatch, module, name):
    """Wrap a function, and return a list that grows by one with each call of it."""
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(name) or real(*arguments))
    return calls


def frame_of(world, threads=None):
    return cub3d.Renderer(160, 100, threads=threads).render(world)


def test_an_image_is_prepared_once_for_all_scenes_names_threads_and_pickles(rng, monkeypatch):
    cub3d.save_png("copy.png", noise(rng, 300, 300, "wall.png"))
    decoded, packed = record(monkeypatch, pictures, "decode_image"), record(monkeypatch, packing, "pack_wall")
    together = threading.Barrier(8)

    def load_and_draw(number):
        together.wait()
        world = world_of(
            f"1{'2' if number % 2 else '1'}1", "1N1", "111", header=f"{HEADER}TILE 2 wall copy.png"
        )
        return world, frame_of(world)

    with ThreadPoolExecutor(8) as pool:
        worlds, frames = zip(*pool.map(load_and_draw, range(8)), strict=True)
    twin = pickle.loads(pickle.dumps(worlds[1]))
    assert all(np.array_equal(frame, frame_of(twin)) for frame in frames)
    assert (len(decoded), len(packed)) == (1, 1)
    assert twin.scene.walls[0].picture is worlds[0].scene.walls[3].picture


def test_a_pickle_holds_an_image_once_however_often_it_is_named(rng):
    pixels, glyphs = noise(rng, 256, 256, "wall.png"), "abcdefghijklmnopqrstuvwxyz"
    tiles = "".join(f"TILE {glyph} wall wall.png\n" for glyph in glyphs)
    world = world_of(f"1{glyphs}1", f"1N{'0' * 25}1", "1" * 28, header=HEADER + tiles)
    frame = frame_of(world)
    data = pickle.dumps(world)
    assert pixels.nbytes < len(data) < 1.2 * pixels.nbytes
    picture = weakref.ref(world.scene.walls[0].picture)
    del world
    gc.collect()
    Path("wall.png").unlink()
    assert picture() is None
    assert np.array_equal(frame_of(pickle.loads(data)), frame)


def test_an_image_is_freed_with_the_last_scene_though_renderers_and_their_threads_live_on(rng, monkeypatch):
    noise(rng, 200, 200, "wall.png")
    noise(rng, 200, 200, "floor.png")
    kept = world_of(*ROOM, header=HEADER.replace("wall.png", "tex1.xpm"))  # shares the ceiling's colour
    renderer, memories, real = cub3d.Renderer(640, 20, threads=3), [], _textures.new_pages
    renderer.render(kept)

    def new_pages(size):
        memories.append(weakref.ref(pages := real(size)))
        return pages

    monkeypatch.setattr(_textures, "new_pages", new_pages)
    worlds = [world_of(*ROOM, header=HEADER.replace("1,2,3", "floor.png")) for _ in range(2)]
    for world in worlds:
        renderer.render(world)
    held = [*memories, *(weakref.ref(art.picture) for art in (world.scene.walls[0], world.scene.floor))]
    assert len(memories) == 2
    del world
    for is_alive in True, False:
        worlds.pop()
        gc.collect()
        assert {each() is not None for each in held} == {is_alive}


def test_a_changed_file_is_seen_even_with_its_old_length_and_time():
    worlds = []
    for colour in "102030", "405060":
        Path("wall.xpm").write_text(f'static char *x[] = {{\n"1 1 1 1",\n"a c #{colour}",\n"a"\n}};\n')
        os.utime("wall.xpm", (1e9, 1e9))
        worlds.append(world_of(*ROOM, header=HEADER.replace(".png", ".xpm")))
        frame_of(worlds[-1])
    assert [frame_of(world)[50, 80, :3].tobytes().hex() for world in worlds] == ["102030", "405060"]


def test_one_image_serves_as_wall_grate_sprite_and_floor_in_both_byte_orders(rng):
    scene = random_scene(rng, "panes sprites")
    image = texture(rng, (6, 6), holes=0.4)
    image[image[..., 3] == 0] = 0  # as walls and floors show it
    scene.tiles = {glyph: tile._replace(image=image) for glyph, tile in scene.tiles.items()}
    scene.floor = image
    world = scene.world()
    cub3d.Renderer(8, 8).render(world, BlueFirst((8, 8, 4), np.uint8))
    for pose in random_poses(rng, scene, 6):
        world.pose = pose
        assert_agrees(world, scene, (200, 120))


@pytest.mark.parametrize(("most", "halvings"), [(64 * 64 + 600, 0), (64 * 64, 1), (1000, 2)])
def test_past_the_limit_the_largest_image_is_drawn_halved(rng, monkeypatch, most, halvings):
    large, small = texture(rng, (64, 64)), texture(rng, (16, 16))
    scene = ReferenceScene(
        list(ROOM), dict.fromkeys(LOOKS, small) | {"NO": large}, plain(1, 2, 3), plain(4, 5, 6)
    )
    renderer, block = cub3d.Renderer(64, 64, fov=90), 2**halvings
    whole = scene.world()
    assert np.array_equal(renderer.render(whole), large)
    monkeypatch.setattr(packing, "MAX_TEXELS", most)
    world = scene.world()
    means = large.reshape(64 // block, block, -1, block, 4).mean(axis=(1, 3))
    assert abs(renderer.render(world) - means.repeat(block, 0).repeat(block, 1)).max() <= halvings
    world.pose = world.pose._replace(angle=0)
    assert np.array_equal(renderer.render(world), small.repeat(4, 0).repeat(4, 1))
    assert np.array_equal(renderer.render(whole), large)


@pytest.mark.parametrize("most", [100, 1000])
def test_halving_moves_no_surface(rng, monkeypatch, most):
    scene = random_scene(rng, "heights sky above fog")
    whole, renderer = scene.world(), cub3d.Renderer(160, 100)
    renderer.render(whole)
    monkeypatch.setattr(packing, "MAX_TEXELS", most)
    halved = scene.world()
    for pose in random_poses(rng, scene, 4):
        whole.pose = halved.pose = pose
        assert np.array_equal(renderer.depth(halved), renderer.depth(whole))
        assert abs(renderer.render(halved).astype(int) - renderer.render(whole)).max() <= 80  # the noise


def test_textures_that_lie_too_far_apart_are_copied_together(rng, monkeypatch):
    scene, renderer = random_scene(rng, EVERYTHING), cub3d.Renderer(160, 100)
    poses = random_poses(rng, scene, 12)
    apart = scene.world()
    expected = renderer.render_batch(apart, poses)
    copies, real = [], packing.copy_together
    monkeypatch.setattr(packing, "copy_together", lambda owners: copies.append(real(owners)) or copies[-1])
    monkeypatch.setattr(packing, "MAX_ADDRESS_RANGE", 1)
    together = scene.world()
    renderer.render(together)
    spans = sorted((owner.address, owner.size) for owner in copies.pop().values())
    assert all(0 <= after - start - size < 64 for (start, size), (after, _) in pairwise(spans))
    del apart
    gc.collect()
    assert np.array_equal(renderer.render_batch(together, poses), expected)
