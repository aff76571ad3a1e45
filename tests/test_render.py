"""Frames, depth and labels against the reference renderer, and against plain geometry."""

import math

import numpy as np
import pytest
import reference
from reference import FACES, Box, Stage, plain, wall_boxes
from support import HEADER, noise, run, world_of

import cub3d
from cub3d import Label, Pose

WALLS = "".join(f"{face} {face}.png\n" for face in FACES)
COLOURS = "F 1,2,3\nC 4,5,6\n"
FOG_ROUNDING = 2.5  # half a level for the share, one for 256ths in place of 255ths, and one to round
SIZES = [(160, 120), (161, 97), (96, 75), (333, 200), (640, 41)]


def wall_images(rng, most=24):
    return {face: noise(rng, *rng.integers(1, most, 2), f"{face}.png") for face in FACES}


def random_rows(rng, side=9, density=0.2):
    cells = np.pad(np.where(rng.random((side, side)) < density, "1", "0"), 1, constant_values="1")
    cells[side // 2, side // 2] = "N"
    return ["".join(row) for row in cells]


def random_poses(rng, rows, count):
    floor = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph in "0N"]
    return [
        Pose(*(rng.choice(floor) + rng.uniform(0.02, 0.98, 2)), rng.uniform(0, math.tau))
        for _ in range(count)
    ]


def assert_agrees(world, stage, pose, size, fov=None):
    world.pose, renderer = pose, cub3d.Renderer(*size, fov=fov)
    plane = math.tan(math.radians(fov) / 2) if fov else 0.66
    colour, depth, labels, sharp = reference.render(stage, pose, *size, plane)
    frame = renderer.render(world)
    # A pixel whose centre falls on the edge of a texel may go either way.
    wrong = abs(frame.astype(float) - colour).max(axis=-1) > (FOG_ROUNDING if stage.fog else 0)
    assert (wrong & sharp).mean() < 0.004
    assert (renderer.labels(world) != labels).mean() < 0.002
    assert (~np.isclose(renderer.depth(world), depth, rtol=1e-4, atol=1e-5)).mean() < 0.002
    assert (frame[..., 3] == 255).all()
    return sharp.mean()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", range(4))
def test_walls(seed, size):
    rng = np.random.default_rng([seed, *size])
    images, rows = wall_images(rng), random_rows(rng)
    world, stage = (
        world_of(*rows, header=WALLS + COLOURS),
        Stage(wall_boxes(rows, images), plain(1, 2, 3), plain(4, 5, 6)),
    )
    fov = [None, 30, 90, 140][seed]
    assert (
        np.mean([assert_agrees(world, stage, pose, size, fov) for pose in random_poses(rng, rows, 4)]) > 0.5
    )


def test_far_walls_across_open_ground():
    rng = np.random.default_rng(5)
    images, rows = wall_images(rng, most=3), random_rows(rng, side=90, density=0.002)
    world, stage = (
        world_of(*rows, header=WALLS + COLOURS),
        Stage(wall_boxes(rows, images), plain(1, 2, 3), plain(4, 5, 6)),
    )
    for pose in random_poses(rng, rows, 8):
        assert_agrees(world, stage, pose, (400, 40))


@pytest.mark.parametrize("size", [(160, 120), (331, 251)])
@pytest.mark.parametrize("extra", ["", "FOG 90,10,200 6", "SKY sky.png", "SKY sky.png\nFOG 0,0,0 3.5"])
@pytest.mark.parametrize(
    "flats", [((8, 8), (8, 8)), ((7, 3), (7, 3)), ((5, 9), (4, 4)), ((1, 1), (6, 5)), ((1, 1), (1, 1))]
)
def test_floor_ceiling_sky_and_fog(flats, extra, size):
    rng = np.random.default_rng([len(extra), *flats[0], *size])
    images, rows = wall_images(rng), random_rows(rng, density=0.1)
    floor, ceiling, sky = (
        noise(rng, *flats[0], "F.png"),
        noise(rng, *flats[1], "C.png"),
        noise(rng, 61, 7, "sky.png"),
    )
    fog = {"FOG 90,10,200 6": ((90, 10, 200), 6), "FOG 0,0,0 3.5": ((0, 0, 0), 3.5)}.get(
        extra.split("\n")[-1]
    )
    stage = Stage(wall_boxes(rows, images), floor, ceiling, sky=sky if "SKY" in extra else None, fog=fog)
    world = world_of(*rows, header=f"{WALLS}F F.png\nC C.png\n{extra}")
    assert np.mean([assert_agrees(world, stage, pose, size) for pose in random_poses(rng, rows, 3)]) > 0.5


@pytest.mark.parametrize("fog", [None, ((9, 80, 30), 7)])
@pytest.mark.parametrize("ticks", [0, 7, 15, 26, 40])
@pytest.mark.parametrize("turned", [False, True])
def test_a_sliding_door_its_jambs_and_the_sprites_around_it(turned, ticks, fog):
    rng = np.random.default_rng([turned, ticks])
    rows = ["1111111", "10P0Q01", "100P001", "111D111", "100N001", "10Q0001", "1000001", "1111111"]
    images, door = wall_images(rng), noise(rng, 11, 9, "door.png")
    sprites = {"P": noise(rng, 9, 9, "P.png"), "Q": noise(rng, 4, 10, "Q.png")}
    for name, image in sprites.items():
        image[rng.random(image.shape[:2]) < 0.4] = 0
        cub3d.save_png(f"{name}.png", image)
    rows = ["".join(row) for row in zip(*rows, strict=True)] if turned else rows
    tiles = "TILE D door door.png\nTILE P decor P.png\nTILE Q score Q.png\n" + (
        "FOG 9,80,30 7" if fog else ""
    )
    world = world_of(*rows, header=WALLS + COLOURS + tiles)
    world.pose = world.pose._replace(angle=math.pi if turned else 1.5 * math.pi)
    run(world, ticks, use=True)

    gap, boxes, jamb = min(1, ticks / 30), wall_boxes(rows, images), world.scene.jamb.frames[0]
    for box in boxes:
        faces = {(3, 2): "NO", (3, 4): "SO"} if turned else {(2, 3): "WE", (4, 3): "EA"}
        box.images |= {faces.get((box.west, box.north)): jamb}
    near, far, faces = 3.5 - 1 / 32, 3.5 + 1 / 32, dict.fromkeys(FACES, door)
    slab = (
        (near, 3, far, 4 - gap, faces, Label.DOOR, (0, -gap))
        if turned
        else (3, near, 4 - gap, far, faces, Label.DOOR, (-gap, 0))
    )
    standing = [
        (x + 0.5, y + 0.5, sprites[glyph], Label.DECOR if glyph == "P" else Label.SCORE)
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph in sprites
    ]
    stage = Stage(boxes + [Box(*slab)] * (gap < 1), plain(1, 2, 3), plain(4, 5, 6), standing, fog=fog)
    for x, y, _ in random_poses(rng, rows, 6):
        assert_agrees(
            world, stage, Pose(x, y, math.atan2(3.5 - y, 3.5 - x) + rng.uniform(-0.3, 0.3)), (320, 181)
        )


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


def test_an_animated_strip_shows_eight_frames_a_second():
    strip = np.array([[[10, 0, 0, 255], [20, 0, 0, 255], [30, 0, 0, 255]]], np.uint8)
    cub3d.save_png("lamp_strip3.png", strip)
    world, seen = world_of("1G1", "1N1", "111", header=f"{HEADER}TILE G wall lamp_strip3.png"), []
    for _ in range(60):
        seen.append(int(cub3d.Renderer(8, 8).render(world)[4, 4, 0]))
        world.step()
    assert seen == [10 * (tick * 8 // 60 % 3 + 1) for tick in range(60)]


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
