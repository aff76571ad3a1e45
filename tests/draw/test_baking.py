"""The lightmap itself, at each quality of shadow: against the reference, and how often it is baked."""

import dataclasses
import gc
import importlib
import signal

import numpy as np
import pytest

import cub3d
from cub3d.draw._atlas import AtlasOwner
from cub3d.draw._baking import bake_lightmap
from cub3d.render import lightmaps
from cub3d.render.renderer import art_and_light
from cub3d.sim._state import terrain_of
from tests.support.random_scenes import WHITE, random_scene, white_scene
from tests.support.reference_light import light_bounds
from tests.support.reference_scene import Area, Tile

LAMP = Tile("decor", WHITE, light=(200, 120, 40, 8))
# How many lamps of `with_walled_up_lamps` bring about each of the two plainer qualities.
PLAINER, PLAINEST = 10, 100


def with_walled_up_lamps(text, count):
    """Add rock south of a scene's map, with lamps that light nothing but count as a great deal of light."""
    rock = np.full((200, 200), "1")
    for i in range(count):
        y, x = 130 + i // 10 * 4, 80 + i % 10 * 4
        rock[y - 1 : y + 2, x - 1 : x + 2], rock[y, x] = "0", "Z"
    return "\n".join(["TILE Z wall light=9,9,9,100 tex1.xpm", text, *map("".join, rock)])


def lightmap_of(scene, lamps=0):
    loaded = cub3d.loads(with_walled_up_lamps(scene.text(), lamps)) if lamps else scene.world().scene
    return art_and_light(loaded, False)[1]


def light_at(lightmap, points):
    return np.array([lightmap.at(x, y) for x, y in points])


def points_in(cells, parts):
    """The middles of `parts` x `parts` squares in each cell."""
    offsets = (np.indices((parts, parts)).reshape(2, -1).T + 0.5) / parts
    return (np.array(cells)[:, None] + offsets).reshape(-1, 2)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("features", ["panes", "heights", "heights sky panes sprites"])
def test_every_part_of_the_floor_is_lit_as_the_reference_says(features, seed):
    scene = random_scene(np.random.default_rng([seed, *features.encode()]), f"light {features}")
    points = points_in(scene.open_cells(), 4)
    light = light_at(lightmap_of(scene), points)
    least, most = 255 * light_bounds(scene, *points.T)
    assert ((least - 2 <= light) & (light <= most + 2)).all()
    assert (light.max(axis=1) > max(scene.ambient) + 5).any()


@pytest.mark.parametrize("features", ["panes", "heights sky panes"])
def test_plainer_shadows_lie_where_the_full_ones_do(features):
    scene = random_scene(np.random.default_rng([*features.encode()]), f"light {features}")
    points = points_in(scene.open_cells(), 4)
    full, plainer = (light_at(lightmap_of(scene, lamps), points) for lamps in (1, PLAINER))
    assert (full != plainer).any()
    assert abs(full - plainer).sum() < 0.2 * (full - scene.ambient).sum()


@pytest.mark.parametrize("lamps", [0, PLAINER, PLAINEST])
@pytest.mark.parametrize("kind", ["decor", "wall"])
@pytest.mark.parametrize("turns", range(4))
def test_at_any_quality_light_fills_its_room_and_stays_in_it(lamps, kind, turns):
    rows = ["111111111", "100010001", "10L010001", "100010001", "100100001", "111000001", *["1000000N1"] * 2]
    cells = np.rot90([list(row) for row in [*rows[:-1], "100000001", "1" * 9]], turns)
    scene = white_scene(*map("".join, cells), ambient=(0, 0, 0), tiles={"L": LAMP._replace(kind=kind)})
    is_inside = np.zeros((9, 9), bool)
    is_inside[1:4, 1:4] = is_inside[4, 1:3] = True
    is_inside, lightmap = np.rot90(is_inside, turns), lightmap_of(scene, lamps)
    inside, outside = (np.argwhere((side & (cells == "0")).T) for side in (is_inside, ~is_inside))
    assert light_at(lightmap, points_in(outside, 4)).max() == 0
    assert light_at(lightmap, inside + 0.5)[:, 0].min() > 70


@pytest.mark.parametrize("lamps", [0, PLAINER, PLAINEST])
@pytest.mark.parametrize("reach", [0.4, 2.5, 7])
def test_at_any_quality_light_fades_by_the_formula(lamps, reach):
    rows = ["1" * 19, "1N" + "0" * 16 + "1", *["1" + "0" * 17 + "1"] * 16, "1" * 19]
    rows[9] = "1" + "0" * 8 + "L" + "0" * 8 + "1"
    scene = white_scene(*rows, ambient=(9, 9, 9), tiles={"L": LAMP._replace(light=(200, 120, 40, reach))})
    points = 1 + np.indices((34, 34)).reshape(2, -1).T / 2
    fade = np.maximum(1 - ((points - 9.5) ** 2).sum(axis=1) / reach**2, 0) ** 2
    assert abs(light_at(lightmap_of(scene, lamps), points) - 9 - fade[:, None] * (200, 120, 40)).max() <= 0.51


def test_a_wall_whose_faces_shine_as_one_is_about_as_bright():
    rows = ["1" * 15, "1N" + "0" * 12 + "1", *["1" + "0" * 13 + "1"] * 12, "1" * 15]
    rows[7] = "1000000L0000001"
    scene = white_scene(*rows, ambient=(0, 0, 0), tiles={"L": Tile("wall", WHITE, light=(100, 0, 0, 20))})
    points = points_in(scene.open_cells(), 2)
    full, plainest = (light_at(lightmap_of(scene, lamps), points)[:, 0] for lamps in (0, PLAINEST))
    assert plainest.mean() == pytest.approx(full.mean(), rel=0.15)
    assert plainest.min() > 0.9 * full.min()


def test_coarse_light_is_the_same_at_every_second_sample_point():
    scene = random_scene(np.random.default_rng(1), "light heights panes").world().scene
    fine, coarse = (
        art_and_light(dataclasses.replace(scene, coarse_light=c), False)[1] for c in (False, True)
    )
    points = np.indices((2 * scene.width, 2 * scene.height)).reshape(2, -1).T / 2
    assert np.array_equal(light_at(fine, points), light_at(coarse, points))
    assert not np.array_equal(light_at(fine, points + 0.25), light_at(coarse, points + 0.25))


@pytest.fixture
def gymnasium():
    module = pytest.importorskip("gymnasium", reason="the environments need it: pip install '.[gym]'")
    importlib.import_module("cub3d.envs")  # This registers the tasks.
    return module


def test_the_renderer_lights_a_generated_level_as_its_environment_does(gymnasium):
    batch = gymnasium.make_vec("cub3d/Defend-v0", 4, varied_light=True)
    for index, image in enumerate(batch.reset(seed=3)[0]):
        assert np.array_equal(image, cub3d.Renderer(64, 64).render(batch.copy_world(index))[..., :3])


def test_no_light_passes_where_a_floor_meets_a_ceiling_at_the_lamp_s_height():
    tiles = {"L": LAMP, "a": Tile("floor", area=Area(0, 0.5)), "b": Tile("floor", area=Area(0.5, 1))}
    scene = white_scene("11111111", "1L0ab0N1", "11111111", ambient=(0, 0, 0), tiles=tiles)
    assert lightmap_of(scene).at(5.5, 1.5) == (0, 0, 0)


@pytest.mark.parametrize(("roof", "is_lit"), [(None, True), (WHITE, False)])
def test_the_roof_over_a_lamp_s_own_cell_shades_a_high_terrace(roof, is_lit):
    tiles = {"L": LAMP._replace(area=Area(0, 1, ceiling=roof)), "t": Tile("floor", area=Area(4, 5))}
    scene = white_scene("111111", "1NL0t1", "111111", ambient=(0, 0, 0), sky=WHITE, tiles=tiles)
    assert (max(lightmap_of(scene).at(4.01, 1.5)) > 20) == is_lit


def test_light_that_crosses_a_door_s_cell_but_misses_the_door_goes_on():
    rows = "111111111", "1000N0001", "1L0000001", "100000001", "11D000001", "100000001", "111111111"
    scene = white_scene(*rows, ambient=(0, 0, 0), tiles={"L": LAMP, "D": Tile("door", WHITE)})
    points = points_in(scene.open_cells(), 4)
    light = light_at(lightmap_of(scene), points)
    least, most = 255 * light_bounds(scene, *points.T)
    assert ((least - 2 <= light) & (light <= most + 2)).all()


@pytest.fixture
def bakes(monkeypatch):
    """A list that gets an item for each lightmap that is baked."""
    baked = []
    lightmaps.LATEST.clear()
    gc.collect()
    monkeypatch.setattr(lightmaps, "bake_lightmap", lambda *each: baked.append(1) or bake_lightmap(*each))
    return baked


HALL = """NO tex1.xpm\nSO tex2.xpm\nWE tex3.xpm\nEA tex4.xpm\nF 90,90,90\nC 90,90,90\nAMBIENT 11,22,33
TILE L decor light=200,120,40,8 decor_lamp.xpm
TILE a floor z=0.8 top=2
TILE U lift to=0.9 top=2
TILE D door

111111111
1L0a00001
1D1110001
100U000N1
111111111
"""


def test_a_batch_of_worlds_bakes_its_scene_once(bakes, gymnasium):
    gymnasium.make_vec("cub3d/Scene-v0", 8, scene=cub3d.loads(HALL)).reset(seed=0)
    assert len(bakes) == 1


def test_a_scene_is_baked_once_however_it_is_loaded_and_drawn(bakes, gymnasium):
    from cub3d.envs.preparing import prepare

    first = cub3d.Renderer(32, 20).render(cub3d.World(cub3d.loads(HALL)))
    gc.collect()
    scene = cub3d.loads(f"TITLE Again\n{HALL}")
    assert np.array_equal(cub3d.Renderer(32, 20, threads=2).render(cub3d.World(scene)), first)
    prepare(scene)
    points = points_in(list(np.ndindex(scene.grid.shape[::-1])), 3)
    red_first, blue_first = (light_at(art_and_light(scene, order)[1], points) for order in (False, True))
    assert np.array_equal(red_first, blue_first[:, ::-1])
    assert len(bakes) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("11,22,33", "33,22,11"),
        ("200,120,40", "40,120,200"),
        ("40,8", "40,7"),
        ("z=0.8", "z=0.2"),
        ("to=0.9", "to=0.2"),
        ("z=0.8 top=2", "z=0.8 top=0.9"),
        ("D door", "D grate"),
        ("1L0a", "10La"),
        ("AMBIENT", "SKY sky_dusk.xpm\nAMBIENT"),
    ],
)
def test_a_scene_whose_light_may_differ_is_baked_for_itself(bakes, old, new):
    scenes = cub3d.loads(HALL), cub3d.loads(HALL.replace(old, new))
    assert art_and_light(scenes[0], False)[1] is not art_and_light(scenes[1], False)[1]
    assert len(bakes) == 2


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends signals")
def test_a_signal_is_handled_in_the_middle_of_baking():
    """Python alone runs a handler only between its instructions, and so not five times in one call."""
    rows = ["1" * 202, "1N" + "0" * 199 + "1", *["1" + "0" * 200 + "1"] * 199, "1" * 202]
    rows[100] = "1" + "L0" * 100 + "1"
    scene = cub3d.loads(HALL.partition("\n\n")[0].replace("40,8", "40,100") + "\n\n" + "\n".join(rows))
    terrain, atlas, calls = terrain_of(scene), AtlasOwner(scene, False), []

    def interrupt_the_fifth(*_):
        calls.append(1)
        if len(calls) == 5:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, interrupt_the_fifth)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
        with pytest.raises(KeyboardInterrupt):
            bake_lightmap(terrain, atlas)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
