"""A secret with no image looks like the walls beside it."""

import numpy as np
import pytest

import cub3d
from tests.support.scenes import HEADER, cli, described, write

ROWS = ["1111111111", "1000000001", "12{0}23{0}31{0}1", "10000E0001", "1111111111"]


def scene_with(glyph, line):
    return cub3d.loads(f"{HEADER}{line}\n" + "\n".join(ROWS).format(glyph))


def picture_at(scene, x):
    """Return the picture of a cell in row 2, as seen from just south of it."""
    world = cub3d.World(scene)
    world.pose = cub3d.Pose(x + 0.5, 3.2, 1.5 * np.pi)
    return cub3d.Renderer(64, 40).render(world)[:, 16:48]


@pytest.mark.parametrize("glyph", "?Zé")
def test_each_cell_of_one_glyph_takes_the_image_of_its_own_wall(glyph):
    scene = scene_with(glyph, f"TILE {glyph} secret")
    row = [scene.tiles[code] for code in scene.grid[2].tolist()]
    assert [row[x].image for x in (2, 5, 8)] == [row[x].image for x in (1, 4, 7)]
    assert len({row[x].image for x in (2, 5, 8)}) == 3
    assert scene.legend[glyph] == "secret"
    assert described(cub3d.loads(cub3d.dumps(scene))) == described(scene)


def test_it_is_drawn_as_if_its_line_had_named_that_image():
    disguised, named = (scene_with("?", f"TILE ? secret {image}") for image in ("", "castle_mossy.xpm"))
    assert np.array_equal(picture_at(disguised, 5), picture_at(named, 5))
    assert not np.array_equal(picture_at(disguised, 2), picture_at(named, 2))


def test_of_two_walls_it_takes_the_one_that_the_map_uses_more():
    scene = cub3d.loads(f"{HEADER}TILE ? secret\n33333\n30003\n32?33\n30E03\n33333")
    assert scene.tiles[scene.grid[2, 2]].image == scene.tiles[ord("3")].image


def test_the_top_view_lists_a_disguised_glyph_once():
    for name, image in ("disguised", ""), ("named", "castle_mossy.xpm"):
        write(f"{name}.cub", f"{HEADER}TILE ? secret {image}\n" + "\n".join(ROWS).format("?"))
        assert cli("render", f"{name}.cub", "--top", "-o", f"{name}.png").returncode == 0
    disguised, named = (cub3d.load_texture(f"{name}.png") for name in ("disguised", "named"))
    assert np.array_equal(disguised[:, -60:], named[:, -60:])  # the text of the legend
