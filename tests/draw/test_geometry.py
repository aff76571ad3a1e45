"""Frames, depth and labels against plain geometry."""

import numpy as np
import pytest

import cub3d
from cub3d import Label, Pose
from tests.support.scenes import HEADER, noise, run, world_of

FACES = "NO", "SO", "WE", "EA"
WALLS = "".join(f"{face} {face}.png\n" for face in FACES)
COLOURS = "F 1,2,3\nC 4,5,6\n"


@pytest.mark.parametrize(("spawn", "face"), list(zip("NSWE", FACES, strict=True)))
def test_looking_each_way_shows_that_texture_unmirrored(spawn, face):
    rng = np.random.default_rng(0)
    images = {name: noise(rng, 4, 4, f"{name}.png") for name in FACES}
    frame = cub3d.Renderer(40, 40, fov=90).render(
        world_of("111", f"1{spawn}1", "111", header=WALLS + COLOURS)
    )
    assert np.array_equal(frame, images[face].repeat(10, 0).repeat(10, 1))


def test_a_flat_wall_has_one_height_and_one_depth():
    world = world_of("1" * 21, *["1" + "0" * 19 + "1"] * 3, "1" + "0" * 9 + "N" + "0" * 9 + "1", "1" * 21)
    renderer = cub3d.Renderer(924, 500)
    wall = renderer.labels(world) == Label.WALL
    assert set(wall.sum(axis=0)) == {924 / 1.32 / 3.5}
    assert renderer.depth(world)[wall] == pytest.approx(3.5)


@pytest.mark.parametrize("side", [64, 250])
def test_far_checks_blend_to_grey_and_do_not_shimmer(side):
    checks = np.full((side, side, 4), 255, np.uint8)
    checks[np.indices((side, side)).sum(axis=0) % 2 == 0, :3] = 0
    cub3d.save_png("checks.png", checks)
    header = "".join(f"{key} checks.png\n" for key in (*FACES, "F", "C"))
    world, renderer = (
        world_of("1" * 32, *["1" + "0" * 30 + "1"] * 29, "1N" + "0" * 29 + "1", "1" * 32, header=header),
        cub3d.Renderer(320, 200),
    )
    for angle in 4.72, 4.9, 5.5:
        world.pose = Pose(1.5, 30.5, angle)
        far = renderer.depth(world) > 6
        assert far.sum() > 2000
        assert abs(renderer.render(world)[far][:, :3].astype(int) - 128).max() < 16


@pytest.mark.parametrize("pitch", [-0.59, -0.2, 0.01, 0.31, 0.59])
def test_a_tilt_slides_the_picture_and_changes_nothing_else(pitch):
    world, renderer = world_of("11111", "10P01", "10001", "10N01", "11111"), cub3d.Renderer(132, 300)
    world.pose = Pose(2.3, 3.4, 4.6)
    level = [layer(world) for layer in (renderer.render, renderer.depth, renderer.labels)]
    rows = round(100 * np.tan(pitch))
    world.pitch = np.arctan(rows / 100)
    for before, layer in zip(level, (renderer.render, renderer.depth, renderer.labels), strict=True):
        assert np.array_equal(layer(world)[70 + rows : 230 + rows], before[70:230])


@pytest.mark.parametrize("eye", [0.5, 0.25])
@pytest.mark.parametrize("z", [-0.2, -6])
def test_a_floor_is_filtered_as_its_own_height_needs(z, eye):
    """Stripes are sharp while they are wider than a pixel, and grey once they are much finer."""
    stripes = np.full((16, 16, 4), 255, np.uint8)
    stripes[::2, :, :3] = 0
    cub3d.save_png("stripes.png", stripes)
    header = f"{HEADER}TILE . floor z={z} top=1 stripes.png\n"
    world = world_of("1" * 32, *["1" + "." * 30 + "1"] * 29, "1" + "0" * 29 + "N1", "1" * 32, header=header)
    world.pose, renderer = Pose(15.5, 30.01, 1.5 * np.pi), cub3d.Renderer(900, 700)
    run(world, 40, crouch=eye < 0.5)
    depth, grey = renderer.depth(world)[:, 450], abs(renderer.render(world)[:, 450, 0] - 127.5) < 2
    texels = np.where(renderer.labels(world)[:, 450] == Label.FLOOR, abs(np.gradient(depth)) * 16, np.nan)[
        400:
    ]
    assert not grey[400:][texels < 1].any()
    assert grey[400:][texels > 3].all()


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("TILE G wall", 4),
        ("TILE G glass", 4),
        ("TILE G decor", 4),
        ("TILE G floor", 7),
        ("TILE G floor\nSKY", 1),
    ],
)
def test_an_animated_strip_shows_eight_frames_a_second(line, row):
    strip = np.array([[[10, 0, 0, 255], [20, 0, 0, 255], [30, 0, 0, 255]]], np.uint8)
    cub3d.save_png("lamp_strip3.png", strip)
    world, seen = world_of("111", "1G1", "1N1", "111", header=f"{HEADER}{line} lamp_strip3.png"), []
    for _ in range(60):
        seen.append(int(cub3d.Renderer(8, 8, fov=70).render(world)[row, 4, 0]))
        world.step()
    first = seen[0] // 10 - 1 if "decor" in line else 0  # sprites are out of step with each other
    assert seen == [10 * ((first + tick * 8 // 60) % 3 + 1) for tick in range(60)]


def test_a_closed_secret_looks_exactly_like_the_wall():
    renderer, frames = cub3d.Renderer(200, 120), []
    for glyph in "Z1":
        world = world_of("11111", "10001", f"11{glyph}11", "10001", "10N01", "11111")
        world.pose = Pose(1.3, 4.4, 5.2)
        frames.append((renderer.render(world), renderer.labels(world)))
    assert all(map(np.array_equal, *frames))


def test_each_wall_family_has_a_look_of_its_own():
    glyphs = "23456789abcdefghijklmnopqrstuvwxyz!\"#$%&'(+,-.:;<=>?[\\]^_`{|}~"
    renderer = cub3d.Renderer(32, 32)
    assert len({renderer.render(world_of(f"1{glyph}1", "1N1", "111")).tobytes() for glyph in glyphs}) == 62


def test_only_the_art_in_use_is_loaded():
    scene = world_of("1a1", "1N1", "111", header=HEADER).scene
    assert [chr(code) for code, tile in scene.tiles.items() if tile.image] == ["a"]


@pytest.mark.parametrize("time", ["dawn", "day", "dusk", "night"])
def test_a_stock_sky_has_no_cap_and_no_bands_near_the_zenith(time):
    world = world_of("111", "1N1", "111", header=f"{HEADER}SKY sky_{time}.xpm\n")
    world.pitch = 0.6
    high = cub3d.Renderer(240, 900, fov=70).render(world)[:150].astype(int)
    assert np.ptp(high, axis=0).max() > 10
    assert abs(np.diff(high, axis=0)).max() < 10
