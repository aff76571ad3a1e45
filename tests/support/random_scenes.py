"""Seeded random scenes and views, and the comparison of cub3d's frames with the reference's."""

import math

import numpy as np

import cub3d
from tests.support import reference
from tests.support.reference_scene import LOOKS, Area, ReferenceScene, Tile, plain
from tests.support.scenes import run

FLOORS = ".,:;"
WHITE = plain(255, 255, 255)
EVERYTHING = "heights sky above fog light panes sprites"
# How far a channel may be off after shading: a half for rounding the factor, 1 for dividing by 256 and not
# 255, and 1 for rounding the result.
SHADING_SLACK = 2.5
# How far it may be off after each pane of glass: 1 for an alpha of seven bits, 1 for rounding up, and a half
# for dividing the colour by its alpha.
BLENDING_SLACK = 2.5


def texture(rng, shape=None, holes=0.0, most=24):
    """Noise about a colour of its own, so that even when filtered it differs from other textures."""
    shape = rng.integers(1, most, 2) if shape is None else shape
    image = (rng.integers(0, 176, 4) + rng.integers(0, 80, (*shape, 4))).astype(np.uint8)
    image[..., 3] = np.where(rng.random(shape) < holes, 0, 255)
    return image


def flat_texture(rng):
    """An image for a floor. Many are square with a side that is a power of two, as those take a fast path."""
    return texture(rng, [None, (1, 1), (4, 4), (16, 16), (64, 64)][rng.integers(5)], most=12)


def bare_scene(rng, rows, **more):
    return ReferenceScene(
        rows, {look: texture(rng) for look in LOOKS}, plain(1, 2, 3), plain(4, 5, 6), **more
    )


def random_rows(rng, side=9, density=0.2):
    cells = np.pad(np.where(rng.random((side, side)) < density, "1", "0"), 1, constant_values="1")
    cells[side // 2, side // 2] = "N"
    return ["".join(row) for row in cells]


def random_area(rng, has_heights):
    z = round(rng.choice([rng.integers(-3, 4) / 4, rng.uniform(-1, 1.6)]), 3) if has_heights else 0
    top = round(z + rng.choice([1, 2, rng.uniform(0.75, 3.5)]), 3) if has_heights else 1
    images = [flat_texture(rng), flat_texture(rng), texture(rng)]
    return Area(z, top, *(image if rng.random() < 0.6 else None for image in images))


def glass_texture(rng):
    image = texture(rng, most=8)
    image[..., 3] = rng.choice([0, 70, 127, 128, 200, 255], image.shape[:2])
    return image


def random_scene(rng, features, side=9):
    """A random scene. `features` holds any of: areas, heights, sky, above, fog, light, panes, sprites."""
    has = set(features.split()).__contains__
    tiles = {"2": Tile("wall", texture(rng))}
    if has("areas") or has("heights"):
        tiles |= {glyph: Tile("floor", area=random_area(rng, has("heights"))) for glyph in FLOORS}
    floors = ["0", *(glyph for glyph in FLOORS if glyph in tiles)]
    cells = rng.choice(floors, (side // 2 + 2,) * 2).repeat(2, 0).repeat(2, 1)[1 : side + 3, : side + 2]
    cells[[0, -1]] = cells[:, [0, -1]] = "1"
    for y, x in np.ndindex(side // 2, side // 2):
        if rng.random() < (0.6 if has("panes") else 0.25):
            cells[2 * y + 2, 2 * x + 2] = rng.choice(["1", "2"])

    # Cells whose x and y are both odd stay floor. So each thing has a floor beside it to take its area from.
    free = [(y, x) for y, x in rng.permutation(np.argwhere(np.isin(cells, floors))) if (x + y) % 2]
    cells[free.pop()] = "N"
    if has("light"):
        for glyph, size in ("K", 0.6), ("L", 1):
            light = *rng.integers(10, 85, 3), round(rng.uniform(3, 6), 2)
            tiles[glyph], cells[free.pop()] = Tile("decor", texture(rng, holes=0.3), None, light, size), glyph
    if has("sprites"):
        tiles["P"] = Tile("decor", texture(rng, holes=0.3, most=12), size=round(rng.uniform(0.3, 3), 2))
        tiles["Q"] = Tile("obstacle", texture(rng, holes=0.3, most=12))
        if has("heights"):
            tiles["Q"] = tiles["Q"]._replace(area=random_area(rng, True))
        for glyph in "PQPQP":
            cells[free.pop()] = glyph
    if has("panes"):
        tiles["D"], tiles["B"] = Tile("door", texture(rng)), Tile("door", texture(rng, (7, 6), holes=0.5))
        tiles["G"], tiles["V"] = (
            Tile("grate", texture(rng, holes=0.6, most=9)),
            Tile("glass", glass_texture(rng)),
        )
        for y, x in free:
            if set(cells[y, [x - 1, x + 1]] if x % 2 else cells[[y - 1, y + 1], x]) <= {"1", "2"}:
                cells[y, x] = rng.choice(list("DBGGVV00"))

    scene = bare_scene(rng, ["".join(row) for row in cells], tiles=tiles)
    scene.floor, scene.ceiling = flat_texture(rng), flat_texture(rng)
    scene.sky = texture(rng, (7, 61)) if has("sky") else None
    scene.sky_above = texture(rng, (7, 61)) if has("above") else None
    scene.fog = (tuple(rng.integers(0, 256, 3)), round(rng.uniform(4, 14), 1)) if has("fog") else None
    scene.ambient = tuple(rng.integers(20, 85, 3)) if has("light") else None
    return scene


def random_poses(rng, scene, count):
    """Poses on the floor that look roughly toward the middle of the map, where there is most to see."""
    floor = [cell for cell in scene.open_cells() if scene.tile(*cell).kind in ("floor", "spawn")]
    places = rng.choice(floor, count) + rng.uniform(0.02, 0.98, (count, 2))
    return [
        cub3d.Pose(x, y, math.atan2(scene.size[1] / 2 - y, scene.size[0] / 2 - x) + rng.uniform(-1, 1))
        for x, y in places
    ]


def take_stance(rng, world, pose):
    """Put the player at a pose, standing, jumping or crouching at random, with a level or a tilted view."""
    run(world, 45)
    world.pose, world.pitch = pose, rng.choice([0, rng.uniform(-0.6, 0.6), rng.uniform(-0.15, 0.15)])
    run(world, rng.integers(1, 14), **[{}, {"jump": True}, {"crouch": True}][rng.integers(3)])


def disagreements(world, scene, size, fov=None):
    """Return what the reference expects and, for each layer, a mask of the pixels in which cub3d differs."""
    renderer, plane = cub3d.Renderer(*size, fov=fov), math.tan(math.radians(fov) / 2) if fov else 0.66
    expected = reference.render(scene, reference.Camera(*world.pose, world.eye, world.pitch, plane), *size)
    frame = renderer.render(world)
    assert (frame[..., 3] == 255).all()
    slack = SHADING_SLACK * bool(scene.fog or scene.ambient) + BLENDING_SLACK * expected.blends[..., None]
    slack += bool(scene.fog and scene.ambient)  # Multiplying the two factors rounds once more.
    colour = frame[..., :3]
    return expected, {
        "colour": ((colour < expected.least - slack) | (colour > expected.most + slack)).any(axis=-1),
        "depth": ~np.isclose(renderer.depth(world), expected.depth, rtol=1e-4, atol=1e-5) & expected.is_sure,
        "labels": (renderer.labels(world) != expected.labels) & expected.is_sure,
    }


def assert_agrees(world, scene, size, fov=None):
    """Check all three layers. Return the share of pixels whose colour the reference gave within 12 levels."""
    expected, layers = disagreements(world, scene, size, fov)
    for layer, wrong in layers.items():
        # A centre that falls on the very edge of a surface may go either way.
        assert wrong.sum() <= 2 + wrong.size // 20_000, (
            f"{wrong.sum()} pixels of {layer}, such as (row, column) {np.argwhere(wrong)[:4].tolist()}, "
            f"from {world.pose} with the eye at {world.eye} and a pitch of {world.pitch}"
        )
    return ((expected.most - expected.least).max(axis=-1) < 12).mean()


def white_scene(*rows, **more):
    """A scene in which everything is white, so that a frame shows the light alone."""
    return ReferenceScene(list(rows), dict.fromkeys(LOOKS, WHITE), WHITE, WHITE, **more)


def view_of(world, pose=None, size=(320, 200)):
    """Return a frame's colours, as signed numbers so that they can be subtracted, and its labels."""
    world.pose = world.pose if pose is None else cub3d.Pose(*pose)
    renderer = cub3d.Renderer(*size)
    return renderer.render(world)[..., :3].astype(int), renderer.labels(world)
