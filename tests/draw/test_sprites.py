"""Sprites: how much they cover from afar, their shadows, and their labels."""

from itertools import pairwise

import numpy as np
import pytest

import cub3d
from cub3d import Label, Pose
from tests.support.random_scenes import WHITE, view_of, white_scene
from tests.support.reference_scene import Area, Tile, plain
from tests.support.scenes import HEADER, run, world_of

BRIGHT = 255, 255, 255
HOVERING = np.vstack([np.tile(WHITE, (1, 8, 1)), np.zeros((7, 8, 4), np.uint8)])  # so that it hides no floor


@pytest.mark.parametrize("kind", ["red-key", "blue-key", "score", "rusher", "shooter", "heavy"])
def test_a_stock_sprite_keeps_its_coverage_out_to_forty_cells(kind):
    header = f"{HEADER}TILE K {kind}\n"
    world, empty = (
        world_of("1" * 46, *["1" + "0" * 44 + "1"] * 2, f"1N{'0' * 41}{glyph}01", "1" * 46, header=header)
        for glyph in "K0"
    )
    tile, rng = world.scene.tiles[ord("K")], np.random.default_rng(0)
    solid = tile.image.frames[..., 3] >= 128
    solid = solid[0] if world.enemies else solid[(43 + 3) % len(solid)]
    area, renderer = solid.sum() * (tile.size / max(solid.shape)) ** 2, cub3d.Renderer(64, 64)
    for distance in 2, 3, 5, 8, 9, 12, 17, 20, 28, 40:
        counts = []
        for _ in range(12):
            ahead = distance * rng.uniform(0.9, 1)
            angle = rng.uniform(-0.2, 0.2)
            world.pose = empty.pose = Pose(43.5 - ahead, 3.5, angle)
            labelled = renderer.labels(world) == tile.kind.label
            coloured = (renderer.render(world) != renderer.render(empty)).any(axis=-1)
            assert labelled.any()
            assert np.array_equal(coloured, labelled)
            counts.append((labelled.sum(), area * (64 / 1.32 / ahead / np.cos(angle)) ** 2))
        seen, expected = np.mean(counts, axis=0)
        # A tiny sprite is always given a pixel, so it may cover a little more than its area.
        assert 0.75 * expected - 1 < seen < 1.25 * expected + 2.5, distance


@pytest.mark.parametrize(("alpha", "shows"), [(1, False), (127, False), (128, True)])
def test_a_sprite_is_solid_from_half_alpha(alpha, shows):
    world = white_scene(
        "11111", "1N0P1", "11111", tiles={"P": Tile("decor", plain(200, 0, 0, alpha))}
    ).world()
    colour, labels = view_of(world, (1.5, 1.5, 0))
    assert abs(colour[100, 160] - ((200, 0, 0) if shows else BRIGHT)).max() <= 2
    assert (labels[100, 160] == Label.DECOR) == shows


def test_a_large_sprite_shows_from_beyond_the_cells_in_view():
    scene = white_scene("1" * 9, *["100000001"] * 8, "10000P0N1", "1" * 9)
    scene.tiles = {"P": Tile("decor", WHITE, size=16)}
    world = scene.world()
    world.pose = Pose(1.5, 2.5, 0)
    assert (cub3d.Renderer(9, 9, fov=5).labels(world) == Label.DECOR).all()


def test_a_wreck_is_labelled_decor():
    world = world_of("111", "1R1", "101", "101", "101", "1N1", "111")
    assert Label.RUSHER in view_of(world)[1]
    while world.enemies:
        run(world, 1, fire=True)
        assert world.ticks < 600
    for _ in range(3):
        labels = view_of(world, (1.5, 5.9, 1.5 * np.pi))[1]
        assert Label.DECOR in labels
        assert Label.RUSHER not in labels
        run(world, 20)


def test_an_enemy_stands_on_its_floor():
    tiles = {"R": Tile("rusher", WHITE, Area(0.25, 3), size=1), ".": Tile("floor", area=Area(0, 3))}
    world = white_scene("111111", "1N..R1", "111111", tiles=tiles).world()
    rows = np.flatnonzero(view_of(world, (1.5, 1.5, 0), (396, 200))[1][:, 198] == Label.RUSHER)
    assert (rows[0], rows[-1] + 1) == (25, 125)


def test_between_ticks_an_enemy_is_drawn_between_its_places():
    tiles = {"R": Tile("rusher", plain(200, 0, 0), size=0.5)}
    world = white_scene("111111111", "1N00000R1", "111111111", tiles=tiles).world()
    world.pose, renderer = Pose(1.5, 1.5, 0), cub3d.Renderer(1600, 8)
    run(world, 50, crouch=True)
    before = world.enemies[0].x
    run(world, 1, crouch=True)
    now = world.enemies[0].x
    assert now < before
    for lag in 0, 0.5, 1:
        frame = renderer.render_between(world, Pose(now - 0.6, 1.5, 0), lag, eye=0.25)
        assert (frame[4, :, 1] == 0).sum() == pytest.approx(
            0.5 * 1600 / 1.32 / (0.6 + lag * (before - now)), abs=2
        )


def shadow_of(*rows, ambient=BRIGHT, fog=None, pose=(1.5, 2.5, 0), **tiles):
    """Return how much darker each pixel is with the sprite P than with a clear one, and the labels."""
    tiles = {"P": Tile("decor", HOVERING)} | tiles
    unseen = tiles | {"P": tiles["P"]._replace(image=plain(0, 0, 0, 0))}
    (shaded, labels), (clear, _) = (
        view_of(white_scene(*rows, ambient=ambient, fog=fog, tiles=each).world(), pose)
        for each in (tiles, unseen)
    )
    return (clear - shaded)[..., 0], labels


YARD = "1111111", "1000001", "1N0P001", "1000001", "1111111"


def test_a_soft_round_shadow_lies_beneath_a_sprite():
    shadow, labels = shadow_of(*YARD)
    shadow[labels == Label.DECOR] = 0
    rows, columns = np.indices(shadow.shape) + 0.5
    depth = 0.5 * 320 / 1.32 / (rows - 100)
    apart = np.hypot(depth - 2, depth * (columns - 160) * 1.32 / 320)
    assert (shadow[apart > 0.5] == 0).all()
    rings = [shadow[abs(apart - radius) < 0.03] for radius in (0, 0.15, 0.3, 0.4)]
    assert 80 < rings[0].min() < 200
    assert all(inner.min() > outer.max() > 0 for inner, outer in pairwise(rings))


def test_a_shadow_lies_on_a_raised_floor():
    shadow, _ = shadow_of(*YARD, P=Tile("decor", HOVERING, Area(0.25, 2)))
    assert shadow[100:, 160].argmax() == pytest.approx(0.25 * 320 / 1.32 / 2, abs=1.5)


def test_a_shadow_is_lost_in_fog():
    assert not shadow_of(*YARD, fog=((200, 200, 200), 1.4))[0].any()


def test_there_is_no_shadow_without_ambient_or_under_a_lamp():
    for more in {"ambient": None}, {"P": Tile("decor", HOVERING, light=(9, 9, 9, 2))}:
        shadow, labels = shadow_of(*YARD, **more)
        assert not shadow[labels != Label.DECOR].any()


@pytest.mark.parametrize(
    "other",
    [
        Tile("wall", WHITE),
        Tile("floor", area=Area(0.25, 1)),
        Tile("floor", area=Area(-2, 1)),
        Tile("decor", WHITE, size=0.9),
        Tile("grate", WHITE),
    ],
)
@pytest.mark.parametrize("row", ["1N0PX01", "1NXP001"])
def test_a_shadow_falls_on_the_sprite_s_own_floor_alone(other, row):
    large = Tile("decor", HOVERING, Area(), size=3)
    shadow, labels = shadow_of("1" * 7, row, "1" * 7, pose=(1.1, 1.47, 0), P=large, X=other)
    depth = 0.5 * 320 / 1.32 / (np.arange(200)[:, None] - 99.5)
    is_elsewhere = (np.floor(1.1 + depth) == row.index("X")) & bool(other.area)
    assert not shadow[(labels != Label.FLOOR) | is_elsewhere].any()


@pytest.mark.parametrize("other", [Area(0, 2), Area(floor=WHITE)])
@pytest.mark.parametrize("row", ["1N0PX01", "1NXP001"])
def test_a_shadow_runs_on_over_a_level_edge_between_areas(other, row):
    more = {"pose": (1.1, 1.47, 0), "P": Tile("decor", HOVERING, Area(), size=3)}
    whole, _ = shadow_of("1" * 7, row.replace("X", "0"), "1" * 7, **more)
    shadow, _ = shadow_of("1" * 7, row, "1" * 7, X=Tile("floor", area=other), **more)
    assert (whole[100:] > 0).sum() > 2000
    assert np.array_equal(shadow[100:], whole[100:])


def test_a_shadow_stays_off_the_face_above_a_crawl_way():
    large, low = Tile("decor", HOVERING, Area(), size=3), Tile("floor", area=Area(0, 0.05))
    shadow, labels = shadow_of("1" * 7, "1N0PX01", "1" * 7, pose=(1.1, 1.47, 0), P=large, X=low)
    assert shadow[labels == Label.FLOOR].any()
    assert not shadow[labels == Label.WALL].any()


def frame_seen(facing, frames, east, south):
    """The frame of its image that an enemy shows to an eye that is this far east and south of it."""
    strip = np.hstack([plain(10 * frame, 0, 0) for frame in range(frames)])
    cub3d.save_png(f"foe_strip{frames}.png", strip)
    rows = "1" * 9, "1N0000001", *["100000001"] * 2, "1000R0001", *["100000001"] * 3, "1" * 9
    world = world_of(*rows, header=f"{HEADER}TILE R rusher {facing} foe_strip{frames}.png\n")
    colour, labels = view_of(world, (4.5 + east, 4.5 + south, np.arctan2(-south, -east)))
    [red] = np.unique(colour[labels == Label.RUSHER, 0])
    return red // 10


@pytest.mark.parametrize(("turns", "way"), list(enumerate(["east", "south", "west", "north"])))
@pytest.mark.parametrize("askew", [-0.7, 0, 0.7])
def test_an_enemy_that_faces_one_way_is_seen_from_behind_and_from_its_sides(turns, way, askew):
    # Seen from its own right, it walks to the viewer's right.
    for around, first_frame in enumerate([0, 12, 8, 10]):
        angle = (turns + around) * np.pi / 2 + askew
        place = 3 * np.cos(angle), 3 * np.sin(angle)
        assert frame_seen(f"face={way}", 14, *place) - first_frame in (0, 1)
        assert frame_seen(f"face={way}", 8, *place) in (0, 1)
