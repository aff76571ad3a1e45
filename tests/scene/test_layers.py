"""Layers: the heights and things that they give, their faults, and the forms in which people save them."""

import pickle
import random
import string

import numpy as np
import pytest

import cub3d
from cub3d.scene.loader import load_text, text_source
from tests.support.scenes import (
    HEADER,
    XPM,
    described,
    diagnostics,
    errors,
    mandatory_header,
    only_error,
    write,
)

DIGITS = string.digits + string.ascii_lowercase
TILES = "TILE , floor z=0.1\nTILE ; floor top=2\nTILE ♣ decor\nTILE ≈ floor hurt=5\nTILE L lift to=1\n"
GRID = "11111111\n1E,,;D*1\n10≈L0001\n11111111\n"
LAYERS = "\nLAYER z\n11111111\n1.123\n...1\n\nLAYER top\n.\n..4.4\n\nLAYER things\n........\n...♣\n..@/\n"
SCENE = f"{HEADER}{TILES}\n{GRID}"
FIRST_ROW = SCENE.count("\n") + 3  # the line of the first row of a layer that follows SCENE


def heights(scene, y):
    return [scene.area_at(x, y)[:2] for x in range(1, scene.width - 1)]


def test_z_raises_the_ceiling_too_unless_the_tile_gives_top():
    scene = cub3d.loads(SCENE + LAYERS)
    assert heights(scene, 1)[1:4] == [(0.35, 2.35), (0.6, 1.6), (0.75, 3)]
    assert scene.area_at(3, 2)[:2] == (0.25, 2.25)
    assert scene.tiles[ord("L")].travel == 1


def test_a_thing_stands_on_the_floor_that_the_grid_gives():
    scene = cub3d.loads(SCENE + LAYERS)
    assert [scene.kind_at(x, y).word for x, y in ((3, 1), (2, 2), (3, 2))] == ["decor", "ammo", "score"]
    assert [scene.tiles[scene.area_at(x, y).code].glyph for x, y in ((3, 1), (2, 2), (3, 2))] == list(",≈L")


def test_each_cell_has_the_heights_that_the_rules_give():
    rng = random.Random(0)
    floors = {"0": (0, 1, True), ",": (-2, -1, True), ";": (1, 20, False), ":": (0, 10, False)}
    header = HEADER + "TILE , floor z=-2\nTILE ; floor z=1 top=20\nTILE : floor top=10\n\n"
    for _ in range(30):
        rows = ["1" * 8, "1E111111", *(f"11{''.join(rng.choices('0,;:1', k=5))}1" for _ in range(4)), "1" * 8]
        z, top = (["".join(rng.choices(DIGITS + ". ", k=rng.randrange(9))) for _ in rows] for _ in range(2))
        scene = cub3d.loads(header + "\n".join([*rows, "", "LAYER top", *top, "", "LAYER z", *z]))
        for y, x in np.ndindex(7, 8):
            up, higher = (max(0, DIGITS.find(layer[y].ljust(8)[x])) / 4 for layer in (z, top))
            floor, ceiling, follows = floors.get(rows[y][x], floors["0"])
            expected = floor + up, ceiling + higher + up * follows
            assert scene.area_at(x, y)[:2] == ((0, 1) if rows[y][x] == "1" else expected)


def floors_and_layers(count):
    """Return a scene with `count` floors, each at every height of the floor and of the ceiling."""
    glyphs = [chr(0x4E00 + i) for i in range(count)]
    tiles = "".join(f"TILE {glyph} floor z={i + 1}\n" for i, glyph in enumerate(glyphs))
    rows = ["1" * 1298, *(f"1{glyph * 1296}1" for glyph in glyphs), "1E" + "1" * 1296, "1" * 1298]
    z, top = ("".join(each) for each in ([DIGITS] * 36, (digit * 36 for digit in DIGITS)))
    layers = ["", "LAYER z", ".", *[f".{z}"] * count, "", "LAYER top", ".", *[f".{top}"] * count]
    return HEADER + tiles + "\n".join(["", *rows, *layers])


def test_a_map_may_use_every_height_with_every_floor():
    result = load_text(text_source(floors_and_layers(24), False), None)
    assert len(result.scene.areas) == 24 * 36 * 36 + 1
    assert result.scene.area_at(1296, 24)[:2] == (24 + 8.75, 25 + 17.5)


def test_too_many_areas_are_refused():
    assert only_error(floors_and_layers(25)).code == "too-large"


def test_a_copy_of_the_grid_changes_nothing():
    scene = cub3d.loads(SCENE + "".join(f"\nLAYER {name}\n{GRID}" for name in ("z", "top", "things")))
    assert described(scene) == described(cub3d.loads(SCENE))
    assert (scene.layers, scene.warnings) == (None, ())


@pytest.mark.parametrize("floor", ["lift to=1 z=2", "teleport target=E z=2", "floor say=Hi z=2"])
def test_a_thing_in_the_grid_never_borrows_a_mechanism(floor):
    scene = cub3d.loads(f"{HEADER}TILE L {floor}\nTILE , floor z=0.25 hurt=3\n\n1111111\n1E,L*L1\n1111111")
    assert scene.area_at(4, 1) == (0.25, 1.25, ord(","))


def test_floors_share_an_area_only_if_nothing_tells_them_apart():
    tiles = "TILE a floor\nTILE b floor z=1\nTILE c floor z=1\n"
    tiles += "TILE d floor z=1 hurt=1\nTILE e floor light=9,9,9,2\n"
    scene = cub3d.loads(f"{HEADER}{tiles}\n11111111\n1Eabcde1\n11111111")
    assert scene.area_grid[1].tolist() == [0, 0, 0, 1, 1, 2, 3, 0]
    assert cub3d.loads(f"{HEADER}{tiles}\n1111\n1Ea1\n1111").area_grid is None


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text + "\n\n# the end\n\n",
        lambda text: text.replace("\nLAYER", "\n\n\n  LAYER\t"),
        lambda text: text.replace("\nLAYER", "\n# 1, or\n// more\nLAYER"),
        lambda text: text.replace("\nLAYER", "# What follows\n\nLAYER"),
        lambda text: text.replace("\nLAYER", "\n# 2\n\nLAYER"),
        lambda text: text.replace("\nLAYER", "LAYER"),
        lambda text: text.replace("........\n...♣", "\n   ♣"),
        lambda text: text.replace("..4.4", "..4\t4"),
        lambda text: text.replace("1.123\n", "1.123.......... \n"),
        lambda text: text.replace("11111111\n1.123", "é🌲Z!\n█0123"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(change):
    changed = change(SCENE + LAYERS)
    assert changed != SCENE + LAYERS
    assert described(cub3d.loads(changed)) == described(cub3d.loads(SCENE + LAYERS))


@pytest.mark.parametrize(
    ("layer", "code", "row", "column", "words"),
    [
        ("z\n.\n..Z", "layer-invalid", 1, 3, "'Z' is not a height"),
        ("top\n.\n█.é", "layer-invalid", 1, 3, "'é' is not a height"),
        ("z\n.\n....8", "layer-invalid", 1, 5, "its ceiling is at 2"),
        ("z\n.\n........1", "layer-misfit", 1, 9, "8 cells wide"),
        ("z\n.\n.\n.\n.\n .", "layer-misfit", 4, 2, "more rows"),
        ("things\n.\n.\n.........♣", "layer-misfit", 2, 10, "outside the grid"),
        ("things\n.\n.....♣", "layer-invalid", 1, 6, "stands on a door"),
        ("things\n.\n......♣", "layer-invalid", 1, 7, "stands on a health"),
        ("things\n.\n.♣", "layer-invalid", 1, 2, "stands on the player"),
        ("things\n.\n..D", "layer-invalid", 1, 3, "is a door"),
        ("things\n.\n..N", "layer-invalid", 1, 3, "is the player"),
        ("things\n.\n..♣Q", "layer-invalid", 1, 4, "TILE Q decor"),
        ("height\n.", "layer-invalid", -1, 7, "Unknown layer 'height'"),
        ("z # steps\n.", "layer-invalid", -1, 7, "A comment needs a line"),
        ("z\n.\n\nLAYER z\n.", "key-duplicate", 2, 1, "LAYER z"),
        ("z\n# the stairs\n.\n..1", "layer-invalid", 0, 1, "cannot hold comments"),
        ("z\n.\n\nTILE Q door", "key-misplaced", 2, 1, "above the grid"),
        ("z\n.\n\nPAR 60", "key-misplaced", 2, 1, "above the grid"),
    ],
)
def test_a_fault_has_its_place_and_its_cause(layer, code, row, column, words):
    found = only_error(f"{SCENE}\nLAYER {layer}\n")
    assert (found.code, found.line, found.column) == (code, FIRST_ROW + row, column)
    assert words in found.message


@pytest.mark.parametrize("text", [f"{SCENE}\nlayer z\n", f"{SCENE}\nLayer: top\n", f"LAYER z\n{SCENE}"])
def test_a_mistyped_or_misplaced_layer_line_is_explained(text):
    assert "Below the grid, write an empty line, 'LAYER " in only_error(text).fix


def test_things_between_blanks_are_not_taken_for_text():
    grid = "1111111\n1000001\n1000001\n10000E1\n1111111\n"
    rows = " F  /\n //FF\n  //\n"
    scene = cub3d.loads(f"{HEADER}TILE F decor\n\n{grid}\nLAYER things\n\n{rows}")
    assert [bytes(row) for row in scene.grid[1:4]] == [b"1F00/01", b"1//FF01", b"10//0E1"]


def test_a_warning_about_a_thing_points_into_its_layer():
    found = diagnostics(f"{HEADER}\n11111\n1E101\n11111\n\nLAYER things\n.\n..@/\n")
    assert [(each.code, each.line, each.column, each.cell) for each in found] == [
        ("thing-unused", 14, 3, (2, 1)),
        ("pickup-unreachable", 14, 4, (3, 1)),
    ]


def test_a_broken_map_still_has_its_areas_and_the_cells_of_its_faults():
    result = load_text(text_source(f"{HEADER}\n11111\n1E0Q0\n11111\n\nLAYER z\n.\n..2.?\n", False), None)
    found = {(each.code, each.cell) for each in result.source.diagnostics()}
    assert found == {("glyph-invalid", (3, 1)), ("map-open", (4, 1)), ("layer-invalid", (4, 1))}
    assert result.grid.areas[result.grid.area_cells[2, 3]].z == 0.5


def test_strict_refuses_a_layer():
    text = f"{mandatory_header()}\n111\n1E1\n111\n\nLAYER z\n.\n"
    assert errors(text, strict=True) == [("after-grid", 12, 1)]


@pytest.mark.parametrize(
    "rows",
    [
        ["111111111", "LAYER z11", "111111111"],
        ["1111111", "LAYER z", "1111111"],
        ["1111111", "LAYER", "1111111"],
        ["1111111", "PAR 1a1", "1E01111", "1111111"],
        ["PAR 1111", "1E11a0b1", "11111111"],
        ["PARTY", "1E0a1", "11111"],
    ],
)
def test_rows_that_start_like_the_new_lines_are_still_rows(rows):
    tiles = "".join(f"TILE {glyph} wall\n" for glyph in "LAYRPT")
    scene = cub3d.loads(f"{HEADER}{tiles}\n" + "\n".join(rows))
    assert [bytes(row).decode().rstrip() for row in scene.grid] == rows
    assert (scene.par, scene.layers) == (None, None)


def test_layers_may_follow_a_row_that_starts_with_layer():
    tiles = "".join(f"TILE {glyph} wall\n" for glyph in "LAYR")
    scene = cub3d.loads(f"{HEADER}{tiles}\n1111111\nLAYER z\n1111111\n\nLAYER z\n.\n...2\n")
    assert scene.area_at(3, 1).z == 0.5


def test_a_pickled_scene_keeps_its_layers_read_only():
    scene = pickle.loads(pickle.dumps(cub3d.loads(SCENE + LAYERS)))
    assert described(scene) == described(cub3d.loads(SCENE + LAYERS))
    assert not any(cells.flags.writeable for cells in (scene.area_grid, *scene.layers[:3]))


def test_a_theme_takes_layers_in_every_form():
    theme, rows = cub3d.Theme(HEADER + TILES), GRID.splitlines()
    expected = described(cub3d.loads(SCENE + LAYERS))
    z, things = np.zeros((4, 8), int), np.zeros((4, 8), np.uint8)
    z[1, 2:5], z[2, 3], things[1, 3], things[2, 2:4] = (1, 2, 3), 1, 128, list(b"@/")
    assert described(theme.build(rows, z=z, top=["", "..4.4"], things=things)) == expected
    assert described(theme.build((GRID + LAYERS).splitlines())) == expected


def test_a_theme_reports_a_layer_s_fault_by_its_own_row():
    theme, rows = cub3d.Theme(HEADER + TILES), GRID.splitlines()
    with pytest.raises(cub3d.SceneError) as caught:
        theme.build(rows, z=[".", "..1"], top=[".", ".", ".?"])
    [found] = caught.value.diagnostics
    assert (found.file, found.line, found.column) == ("<top>", 3, 2)
    with pytest.raises(ValueError, match="from 0 to 35"):
        theme.build(rows, z=[[36]])


@pytest.mark.parametrize("rest", ["\n1111\n1E21\n1111\n\nLAYER z\n.\n.1\n", "PAR 5\n\n1111\n1E*1\n1111\n"])
def test_guessing_leaves_a_valid_scene_alone(rest):
    write("wall.xpm", XPM)
    text = mandatory_header() + rest
    guessed = cub3d.loads(text, guess=True)
    assert (described(guessed), guessed.warnings) == (described(cub3d.loads(text)), ())


@pytest.mark.parametrize(
    "rest", ["\n1111\n1E01\n1111\n\nLAYER z\n.\n..?\n", "TILE L lift\n\n1111\n1EL1\n1111\n"]
)
def test_guessing_does_not_hide_a_fault_in_a_layer_or_a_mechanism(rest):
    assert "--guess" not in only_error(HEADER + rest).fix
    with pytest.raises(cub3d.SceneError):
        cub3d.loads(HEADER + rest, guess=True)
