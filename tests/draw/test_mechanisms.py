"""Lifts, switches, lintels, sealed exits, drops and layers, as the renderer shows them."""

import math

import numpy as np
import pytest

import cub3d
from cub3d import Label, Pose
from tests.support import reference
from tests.support.random_scenes import (
    WHITE,
    assert_agrees,
    bare_scene,
    flat_texture,
    random_poses,
    texture,
    view_of,
    white_scene,
)
from tests.support.reference_scene import Area, Tile, plain
from tests.support.scenes import HEADER, run, world_of

NORTH = 1.5 * math.pi


def world_with(tiles, *rows):
    return world_of(*rows, header=HEADER + tiles.replace("; ", "\n") + "\n")


def hall_of_lifts(rng, has_sky):
    """The switch to the north of the player sends one lift up by 1.3 and another down by 0.9."""
    rows = ["11Z11T111", "1,N,,,,,1", "1,,UU,,,K", "T,,U,VV,1", "1U,,,V,,1", "1,t,,,,,1", "111111111"]
    scene = bare_scene(rng, rows, sky=texture(rng, (7, 61)) if has_sky else None, things={(3, 3): "P"})
    switch = texture(rng, (6, 5))
    scene.tiles = {
        ",": Tile("floor", area=Area(0.25, 2.6, flat_texture(rng))),
        "U": Tile("lift", area=Area(0.25, 3, flat_texture(rng), side=texture(rng)), values="to=1.55"),
        "V": Tile("lift", area=Area(0.6, 2.6, flat_texture(rng), side=texture(rng)), values="to=-0.3"),
        "t": Tile("teleport", area=Area(0.25, 2.6, flat_texture(rng)), values="target=P"),
        "Z": Tile("switch", switch, values="target=UV"),
        "T": Tile("wall", texture(rng), above=texture(rng)),
        "K": Tile("wall", texture(rng)),
        "P": Tile("decor", texture(rng, (8, 8), holes=0.3)),
    }
    world = scene.world()
    world.pose = Pose(2.5, 1.5, NORTH)
    world.step(cub3d.Command(use=True))
    return scene, world


def lifts_after(ticks):
    return {"U": min(ticks / 60, 1.3), "V": -min(ticks / 60, 0.9)}


@pytest.mark.parametrize("has_sky", [False, True])
def test_lifts_in_mid_travel_against_the_reference(has_sky):
    rng = np.random.default_rng([3, has_sky])
    scene, world = hall_of_lifts(rng, has_sky)
    ticks, seen = round((world.floor_height(3.5, 2.5) - 0.25) * 60), set()
    for more in 11, 23, 29, 40:
        run(world, more)
        ticks += more
        moment = scene.with_lifts(lifts_after(ticks))
        for pose in *random_poses(rng, scene, 3), Pose(1.5, 4.5, 4), Pose(2.4, 2.5, NORTH):
            world.pose, world.pitch = pose, rng.uniform(-0.4, 0.4)
            assert_agrees(world, moment, (200, 150))
            seen |= set(cub3d.Renderer(200, 150).labels(world).ravel().tolist())
    assert {Label.LIFT, Label.TELEPORT, Label.SWITCH, Label.DECOR} <= seen


@pytest.mark.parametrize("lag", [0.25, 1])
def test_a_lift_and_what_stands_on_it_between_two_ticks(lag):
    scene, world = hall_of_lifts(np.random.default_rng(4), False)
    run(world, 30)
    ticks, camera = (world.floor_height(3.5, 2.5) - 0.25) * 60, reference.Camera(4.1, 5.7, 4.8, 1.2, -0.2)
    frame = cub3d.Renderer(480, 360).render_between(world, Pose(*camera[:3]), lag, eye=1.2, pitch=-0.2)

    def wrong_pixels(ticks):
        expected = reference.render(scene.with_lifts(lifts_after(ticks)), camera, 480, 360)
        return ((frame[..., :3] < expected.least) | (frame[..., :3] > expected.most)).any(axis=-1).sum()

    assert wrong_pixels(ticks - lag) <= 10
    assert wrong_pixels(ticks) > 300


def test_a_map_may_use_every_height_with_every_floor():
    colours = {glyph: (20 * i, 250 - 20 * i, 7 * i) for i, glyph in enumerate("abcdefghijkl")}
    for glyph, colour in colours.items():
        cub3d.save_png(f"{glyph}.png", plain(*colour))
    digits = "0123456789abcdefghijklmnopqrstuvwxyz"
    rows = ["1" * 39, *(f"1{'N' if glyph == 'a' else '0'}{glyph * 36}1" for glyph in colours), "1" * 39]
    tiles = "; ".join(f"TILE {glyph} floor {glyph}.png" for glyph in colours)
    world = world_with(tiles, *rows, "", "LAYER z", ".", *[f"..{digits}"] * 12)
    assert len(world.scene.areas) > 400
    renderer = cub3d.Renderer(9, 9, fov=10)
    for y, colour in enumerate(colours.values(), 1):
        for step in range(36):
            view = world, Pose(step + 2.2, y + 0.5, 0)
            assert tuple(renderer.render_between(*view, 0, eye=step / 4 + 0.5, pitch=-1)[4, 4, :3]) == colour
            assert renderer.pick(*view, step / 4 + 0.5, -1)[0][4, 4] == pytest.approx(0.5 / math.tan(1), 0.01)


@pytest.mark.parametrize(("to", "z"), [(3, 0), (0, 3)])
def test_the_light_on_a_lift_is_that_of_its_height(to, z):
    """A lamp stands on a ledge at 3. The lift beside it is as bright as a fixed floor there would be."""

    def world_where(tile):
        scene = white_scene("11Z111", "1,NL.1", "111111", ambient=(20, 20, 20))
        scene.tiles = {
            "L": Tile("decor", plain(0, 0, 0, 0), Area(3, 5), (200, 200, 200, 3)),
            ",": Tile("floor", area=Area(3, 5)),
            ".": tile,
            "Z": Tile("switch", WHITE, values="target=." * (tile.kind == "lift")),
        }
        return scene.world()

    def brightness(world):
        eye = world.floor_height(4.5, 1.5) + 0.4
        return int(
            cub3d.Renderer(9, 9, 10).render_between(world, Pose(4.2, 1.5, 0), 0, eye=eye, pitch=-1)[4, 4, 0]
        )

    world = world_where(Tile("lift", WHITE, Area(z, 5), values=f"to={to}"))
    start, end = (brightness(world_where(Tile("floor", area=Area(height, 5)))) for height in (z, to))
    assert brightness(world) == start
    assert abs(end - start) > 100
    run(world, 90, use=True)
    assert brightness(world) == pytest.approx((start + end) / 2, abs=5)
    run(world, 100)
    assert brightness(world) == end


def test_a_shadow_lies_on_the_lift_that_carries_its_sprite():
    def view(tile, ticks):
        rows = "11Z11", "1,NU1", "11111", "", "LAYER things", ".", "...P"
        world = world_with(f"AMBIENT 200,200,200; TILE P decor; TILE , floor top=3; {tile}", *rows)
        run(world, ticks, use=True)
        frame = cub3d.Renderer(200, 200).render_between(world, Pose(2.2, 1.5, 0), 0, eye=1.2, pitch=-0.5)
        return world.floor_height(3.5, 1.5), frame

    images = "top=3 side=step_stone.xpm floor_lift.xpm"
    height, moving = view(f"TILE Z switch target=U; TILE U lift to=1 {images}", 31)
    _, fixed = view(f"TILE Z switch; TILE U lift z={height} to=2 {images}", 31)
    assert 0.4 < height < 0.6
    assert (moving == fixed).all()


def test_a_switch_is_off_and_then_on_and_never_animated():
    cub3d.save_png("lever_strip2.png", np.hstack([plain(200, 0, 0), plain(0, 200, 0)]))
    for header in "", "; TILE , floor top=2":
        world = world_with(f'TILE Z switch say="Click" lever_strip2.png{header}', "1Z1", "1N1", "1,1", "111")
        for colour, command in ((200, 0, 0), {}), ((0, 200, 0), {"use": True}):
            for _ in range(5):
                run(world, 4, **command)
                colours, labels = view_of(world)
                assert (colours == colour).all()
                assert (labels == Label.SWITCH).all()


@pytest.mark.parametrize("seal", ["TILE K switch target=X", "TILE K warden health=1 speed=0"])
def test_an_exit_looks_sealed_and_is_dark_until_it_opens(seal):
    def world_where(tiles):
        rows = "111", "1K1", "101", "1N1", "101", "101", "1X1", "111"
        return world_with(f"AMBIENT 60,60,60; {tiles}", *rows)

    def view(world):
        return view_of(world, (1.5, 4.2, math.pi / 2))

    glowing = "TILE X exit light=0,200,0,4"
    world = world_where(f"{glowing}; {seal}")
    sealed, labels = view(world)
    assert Label.EXIT in labels
    assert (sealed == view(world_where("TILE X exit exit_sealed.xpm; TILE K wall"))[0]).all()
    world.pose = Pose(1.5, 2.6, NORTH)
    run(world, 2, use=True, fire=True)
    run(world, 120)
    never_sealed = world_where(f"{glowing}; TILE K wall")
    run(never_sealed, 122)
    assert not world.is_sealed("X")
    assert abs(view(world)[0] - view(never_sealed)[0]).mean() < 1
    assert abs(view(world)[0] - sealed).mean() > 10


def test_a_grate_that_has_opened_is_gone():
    world = world_with("TILE G grate; TILE Z switch target=G", "1Z111", "1NG01", "11111")
    assert Label.GRATE in view_of(world, (1.5, 1.5, 0))[1]
    world.pose = Pose(1.5, 1.5, NORTH)
    run(world, 60, use=True)
    no_grate = world_with("TILE Z switch", "1Z111", "1N001", "11111")
    for layer, expected in zip(view_of(world, (1.5, 1.5, 0)), view_of(no_grate, (1.5, 1.5, 0)), strict=True):
        assert (layer == expected).all()


def test_a_dropped_pickup_shows_until_it_is_taken():
    world = world_with("TILE R shooter health=1 speed=0 drop=/", "111", "1R1", "101", "101", "1N1", "111")
    assert Label.SCORE not in view_of(world)[1]
    run(world, 2, fire=True)
    run(world, 60)
    is_drop = view_of(world)[1] == Label.SCORE
    assert is_drop.sum() > 100
    assert cub3d.Renderer(320, 200).depth(world)[is_drop] == pytest.approx(3)
    run(world, 120, forward=1)
    assert Label.SCORE not in view_of(world, (1.5, 4.5, NORTH))[1]


@pytest.mark.parametrize("has_sky", [False, True])
@pytest.mark.parametrize("holes", [0, 0.5])
@pytest.mark.parametrize("ticks", [0, 15, 40])
def test_a_door_in_a_tall_room_is_one_door_below_a_wall_that_stays(ticks, holes, has_sky):
    rng = np.random.default_rng([ticks, has_sky])
    rows = ["1111111", "1,,P,,1", "1,,,,,1", "1ZTDK11", "1,,N,,1", "1^,,,,1", "1111111"]
    scene = bare_scene(rng, rows, gaps={(3, 3): min(1, ticks / 30)}, sky=texture(rng) if has_sky else None)
    scene.tiles = {
        ",": Tile("floor", area=Area(0.3, 2.8)),
        "^": Tile("floor", area=Area(3.1, 4.2)),
        "D": Tile("door", texture(rng, (9, 11), holes)),
        "T": Tile("wall", texture(rng), above=texture(rng)),
        "K": Tile("wall", texture(rng)),
        "Z": Tile("switch", texture(rng)),
        "P": Tile("decor", texture(rng, (9, 9), holes=0.2), size=2.4),
    }
    world = scene.world()
    run(world, ticks, use=True)
    for x, y in (3.4, 5.7), (2.3, 4.6), (4.6, 1.3), (1.5, 5.6):
        world.pose = Pose(x, y, math.atan2(3.5 - y, 3.5 - x) + rng.uniform(-0.2, 0.2))
        world.pitch = 0.25 if world.eye < 3 else -0.5
        assert_agrees(world, scene, (200, 200))


@pytest.mark.parametrize(("pitch", "is_hit"), [(0.1, True), (0.33, False)])
def test_the_wall_above_an_open_door_stops_a_shot_where_it_hides_the_target(pitch, is_hit):
    rows = "111", "1R1", "1,1", "1D1", "1,1", "1N1", "111"
    world = world_with("TILE , floor top=4; TILE R heavy size=3 speed=0 damage=0", *rows)
    world.open_door(1.5, 3.5)
    run(world, 60)
    world.pitch, health = pitch, world.enemies[0].health
    assert cub3d.Renderer(101, 101).labels(world)[50, 50] == (Label.HEAVY if is_hit else Label.WALL)
    run(world, 2, fire=True)
    assert (world.enemies[0].health < health) == is_hit


@pytest.mark.parametrize(
    ("image", "above"),
    [
        ("castle_torch_strip4", "castle_ashlar"),
        ("castle_window", "castle_ashlar"),
        ("lab_sign", "lab_tile"),
        ("brick_red", "brick_red"),
        ("cave_lava_strip4", "cave_lava_strip4"),
    ],
)
def test_a_stock_wall_that_shows_one_thing_has_its_theme_above_it(image, above):
    def frame(name):
        world = world_with(f"TILE , floor top=3; TILE T wall {name}.xpm", "1T1", "1,1", "1N1", "111")
        return cub3d.Renderer(64, 64, fov=30).render_between(world, world.pose, 0, eye=1.5)

    assert (frame(image) == frame(above)).all()
