"""Scenes in other dialects, written here after the habits of real projects."""

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS
from cub3d.guess.advice import OFFER
from cub3d.loading import load, loads
from tests.support.fuzzing import is_safe_to_print, mutants
from tests.support.scenes import HEADER, ROOM, XPM, noise, write

WALLS = "NO a/n.xpm\nSO a/s.xpm\nWE a/w.xpm\nEA a/e.xpm\n"
THEIRS = WALLS + "F 1,2,3\nC 4,5,6\n"
HALLS = "111111111\n100010001\n10N0{}0001\n1000100{}1\n10{}010001\n100010001\n111111111\n"


@pytest.fixture(autouse=True)
def walls():
    images("a/n.xpm", "a/s.xpm", "a/w.xpm", "a/e.xpm")


def images(*names):
    for name in names:
        write(name, XPM)


def cut_out(name, backdrop, width=8):
    pixels = np.full((8, width, 4), backdrop, np.uint8)
    pixels[6:, 3:5] = 200, 90, 30, 255
    cub3d.save_png(name, pixels)


def halls(doorway="0", by_wall="0", free="0"):
    return HALLS.format(doorway, by_wall, free)


def guesses(scene):
    return [warning for warning in scene.warnings if warning.code == "guessed"]


def our_lines(scene):
    return [guess.fix.removeprefix("In our format: ") for guess in guesses(scene)]


def tile(scene, glyph):
    return next(tile for tile in scene.tiles.values() if tile.glyph == glyph)


def rows_of(scene):
    return [bytes(row).decode().rstrip() for row in scene.grid]


def refusal(text, **options):
    with pytest.raises(cub3d.SceneError) as raised:
        loads(text, **options)
    return [found for found in raised.value.diagnostics if found.severity == "error"]


@pytest.mark.parametrize(
    ("line", "ours"),
    [
        ("FT a/x.xpm", "F a/x.xpm"),
        ("floor: a/x.xpm", "F a/x.xpm"),
        ("CEILING=a/x.xpm", "C a/x.xpm"),
        ("SKYBOX a/x.xpm 64,64 10", "SKY a/x.xpm"),
        ("Q7 a/night_sky.xpm", "SKY a/night_sky.xpm"),
        ("CE /home/them/cub3d/a/x.xpm", "C a/x.xpm"),
        ("CE a\\x.xpm", "C a/x.xpm"),
        ("CE a/X.XPM", "C a/x.xpm"),
        ("CE a/x.png", "C a/x.xpm"),
        ("CE a/night_sky.xpm;a/x.xpm", "C a/night_sky.xpm"),
        ("DO a/x.xpm", "TILE D door a/x.xpm"),
        ("PORTE a/frames", "TILE D door a/frames/0.xpm"),
    ],
)
def test_an_image_under_another_key(line, ours):
    images("a/x.xpm", "a/night_sky.xpm", "a/frames/1.xpm", "a/frames/0.xpm")
    scene = loads(f"{THEIRS}{line}\n\n{halls('D')}", guess=True)
    assert (7, ours) in zip([guess.line for guess in guesses(scene)], our_lines(scene), strict=True)


@pytest.mark.parametrize(
    "value", ["#649dFA", "0x649dfa", "0x64,0x9d,0xfa", "100 157 250", "100;157;250", "100,157,250,255"]
)
def test_a_colour_in_another_form(value):
    scene = loads(f"{WALLS}F {value}\nC 1,2,3\n{ROOM}", guess=True)
    assert (scene.floor.frames.ravel().tolist(), our_lines(scene)) == (
        [100, 157, 250, 255],
        ["F 100,157,250"],
    )


def test_a_channel_over_255_is_read_as_full():
    assert our_lines(loads(f"{WALLS}F 256,300,254\nC 1,2,3\n{ROOM}", guess=True)) == ["F 255,255,254"]


@pytest.mark.parametrize("value", ["gone.xpm", "broken.xpm", "255,0,0", ""])
def test_a_placeholder_stands_in_for_what_cannot_be_used(value):
    write("broken.xpm", "no image")
    scene = loads(f"{THEIRS.replace('a/w.xpm', value)}\n{ROOM}", guess=True)
    [guess] = guesses(scene)
    assert (guess.line, "placeholder" in guess.cause, scene.walls[0].name) == (3, True, "a/n.xpm")


def test_a_grid_alone_opens():
    assert rows_of(loads(ROOM, guess=True)) == ROOM.split()


@pytest.mark.parametrize(
    ("lines", "grid", "legend"),
    [
        ("", halls("P", "x", "m"), {"P": "door", "x": "decor", "m": "decor"}),
        ("", halls("2", "H", "A"), {"2": "door", "H": "health", "A": "ammo"}),
        ("", halls("D", "2", "D"), {"D": "door", "2": "decor"}),
        ("R 9 9\nS a/n.xpm\n", halls("2"), {"2": "decor"}),
        ("", "1111111\n1N00001\n11PP111\n1000001\n1111111", {"P": "door"}),
        ("", "11xxx11\n1N00001\n1000301\n1122211", {"x": "wall", "2": "wall", "3": "wall"}),
        ("", "1111111\n1N22221\n1022221\n1111111", {"2": "floor"}),
        ("", "#####\n#N..#\n#..o#\n#####", {"#": "wall", ".": "floor", "o": "decor"}),
        ("", halls("é", "0", "🌲"), {"é": "door", "🌲": "decor"}),
        ("X a/gate.xpm\n", halls(free="X"), {"X": "door"}),
        ("B_X a/medkit.xpm\nW3 a/n.xpm\n", halls("3", free="X"), {"X": "health", "3": "wall"}),
        ("SP X gone/zombie.xpm 4\n", halls("X"), {"X": "rusher"}),
    ],
)
def test_what_a_glyph_is(lines, grid, legend):
    images("a/gate.xpm", "a/medkit.xpm")
    assert loads(f"{THEIRS}{lines}\n{grid}", guess=True).legend.items() >= legend.items()


def test_the_pixels_of_an_image_tell_a_sprite_from_a_wall():
    noise(np.random.default_rng(0), 8, 8, "x.png")
    cut_out("y.png", (0, 0, 0, 0))
    cut_out("z.png", (0, 255, 0, 255))
    scene = loads(f"{THEIRS}X x.png\nY y.png\nZ z.png\n\n{halls('Y', 'Z', 'X')}", guess=True)
    assert our_lines(scene) == ["TILE X wall x.png", "TILE Y decor y.png", "TILE Z decor clear=0,255,0 z.png"]
    assert (tile(scene, "Z").image.frames == tile(scene, "Y").image.frames).all()


@pytest.mark.parametrize(
    ("width", "values", "frames"), [(24, "6,8 150", 4), (24, "2", 2), (24, "", 3), (8, "99", 1)]
)
def test_a_strip_is_cut_into_frames(width, values, frames):
    cut_out("y.png", (0, 0, 0, 0), width)
    scene = loads(f"{THEIRS}Y y.png {values}\n\n{halls(free='Y')}", guess=True)
    assert len(tile(scene, "Y").image.frames) == frames


@pytest.mark.parametrize(
    ("grid", "rows"),
    [
        ("1 1 1 1\n1 N 0 1\n1 1 1 1", ["1111", "1N01", "1111"]),
        ("1,1,1,1\n1,N,0,1\n1,1,1,1", ["1111", "1N01", "1111"]),
        ("  1111\n111  1\n1N   1\n111111", ["  1111", "111001", "1N0001", "111111"]),
        ("1111\n1N01\n\n1001\n1111", ["1111", "1N01", "1001", "1111"]),
        ("1111\n1N01 // start here\n1111", ["1111", "1N01", "1111"]),
        ("11111\n1WWN1\n11111", ["11111", "100N1", "11111"]),
        ("1111\n10P1\n1111", ["1111", "10N1", "1111"]),
        ("1111\n10s1\n1111", ["1111", "10S1", "1111"]),
        ("1111\n1001\n1111", ["1111", "1E01", "1111"]),
        ("1111\n1N01\n1111\nMUSIC_VOLUME loud\nthe end of it", ["1111", "1N01", "1111"]),
    ],
)
def test_a_grid_is_repaired(grid, rows):
    scene = loads(f"{THEIRS}\n{grid}", guess=True)
    assert (rows_of(scene), len(guesses(scene))) == (rows, 1)


def test_the_legend_has_their_glyphs_where_ours_had_to_differ():
    legend = loads(f"{THEIRS}\n1EEEEE1\n10P0001\n1111111", guess=True).legend
    assert (legend["E"], legend["P"]) == ("wall", "floor")


@pytest.mark.parametrize("gap", ["", " "])
def test_an_open_map_stays_an_error_at_its_own_line(gap):
    rows = "\n".join(gap.join(row) for row in ["11111", "1NX01", "", "10000", "11111"])
    [error] = refusal(f"DARK 1\n\n{WALLS}\n{rows}\nF 1,2,3", guess=True)
    assert (error.code, error.line) == ("map-open", 11)


def test_writing_each_guess_gives_the_same_scene_without_guessing():
    images("door.xpm", "floor.xpm")
    cut_out("tree.png", (0, 0, 0, 255))
    grid = halls("O", "T", "k")
    scene = loads(f"{WALLS}DR door.xpm\nFL floor.xpm 1\nC #102030\nTREE tree.png\n{grid}", guess=True)
    again = loads("\n".join([WALLS, *our_lines(scene), grid]))
    assert (again.legend, again.warnings) == (scene.legend, ())
    frames = [cub3d.Renderer(64, 40, 120).render(cub3d.World(each)) for each in (scene, again)]
    assert (frames[0] == frames[1]).all()


def test_every_guess_is_reported_and_a_run_of_unknown_lines_once():
    glyphs = "bdfgijlmopqr"
    grid = f"{'1' * 16}\n1N{'0' * 13}1\n10{glyphs}01\n1{'0' * 14}1\n{'1' * 16}"
    found = guesses(loads(f"BONUS\nDARK 1\nHUD hud.xpm\n{THEIRS}{grid}", guess=True))
    assert [(guess.line, guess.column) for guess in found] == [(1, 1), *((12, x) for x in range(3, 15))]
    assert found[0].cause == "Lines 1 to 3 are ignored"


def test_a_bad_line_like_ours_is_ignored_and_a_good_one_kept():
    scene = loads(f"{THEIRS}FOG on\nNEXT gone.cub\nTITLE Cellar\n{ROOM}", guess=True)
    assert (scene.title, scene.fog, scene.next, len(guesses(scene))) == ("Cellar", None, None, 1)


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.cub")), ids=lambda path: path.stem)
def test_a_scene_of_ours_needs_no_guess(path):
    scene = load(path, guess=True)
    assert (scene.legend, guesses(scene)) == (load(path).legend, [])


def test_a_plain_scene_needs_no_guess():
    scene = loads(f"# a room\n{THEIRS}\n{halls('D')}", guess=True)
    assert scene.warnings == ()


def test_a_default_error_names_the_fix_and_offers_to_guess():
    images("door.xpm")
    line, glyph = refusal(f"{THEIRS}D ./door.xpm\n\n{halls('D', free='M')}")
    assert line.fix == "Write 'TILE D door ./door.xpm'."
    assert "'TILE M decor " in glyph.fix
    assert glyph.fix.endswith(OFFER)


@pytest.mark.parametrize(
    ("line", "ours"),
    [("D x.xpm", "D door"), ("DOOR x.xpm", "D door"), ("2 x.xpm", "2 wall"), ("S x.xpm\nQ", "2 decor")],
)
def test_an_image_for_a_built_in_glyph_counts_among_stock_walls_too(line, ours):
    images("x.xpm")
    assert f"TILE {ours} x.xpm" in our_lines(loads(f"{HEADER}{line}\n\n{halls('D', '2')}", guess=True))


def test_a_slip_in_a_key_of_ours_keeps_its_own_fix():
    [error] = refusal(THEIRS.replace("NO", "no") + ROOM)
    assert error.fix.startswith("Did you mean NO?")


def test_there_is_no_offer_where_guessing_would_not_open_it():
    text = f"{THEIRS}D ./door.xpm\n\n{ROOM}"
    assert OFFER in refusal(text)[-1].fix
    assert not any(OFFER in error.fix for error in refusal(text, strict=True) + refusal(text[:-7]))


def test_strict_and_guess_exclude_each_other():
    with pytest.raises(ValueError, match="both"):
        loads(HEADER + ROOM, strict=True, guess=True)


def test_mutants_open_or_are_refused():
    images("door.xpm")
    cut_out("y.png", (0, 0, 0, 255), 24)
    originals = [
        f"{THEIRS}DO door.xpm\nSP Y y.png 3 1\nFT a/n.xpm\n\n{halls('2', 'Y', 'é')}",
        f"R 1 2\nS y.png\n{WALLS}F #123\n\n1 1 1 1\n1 P 2 1\n1 1 1 1\n\nthe end\n",
        " EEEEE\nE  S W1\nE Dn  1\n\n1111111\nW2 a/n.xpm 8,8\nTILE n glass\n",
    ]
    loaded, renderer = 0, cub3d.Renderer(16, 12)
    for data in mutants([text.encode() for text in originals], 300):
        path = write("mutant.cub", data)
        try:
            scene = load(path, guess=True)
        except cub3d.SceneError as error:
            found = error.diagnostics
        else:
            loaded, found = loaded + 1, scene.warnings
            assert (renderer.render(cub3d.World(scene))[..., 3] == 255).all(), data
        assert all(is_safe_to_print(each) and each.line <= data.count(b"\n") + 1 for each in found), data
    assert loaded > 50


@pytest.mark.parametrize("image", ["lost.xpm", "broken.xpm"])
@pytest.mark.parametrize(
    ("given", "ours"),
    [
        ("rusher face=north clear=0,0,0 frames=2 {}", "rusher face=north"),
        ("floor z=0.25 side={} top=2 a/n.xpm", "floor z=0.25 top=2 a/n.xpm"),
        ('grate floor="a/n.xpm" {}', 'grate floor="a/n.xpm"'),
    ],
)
def test_a_tile_of_ours_loses_only_the_image_that_is_unusable(image, given, ours):
    write("broken.xpm", "no image")
    scene = loads(f"{THEIRS}TILE 2 {given.format(image)}\n\n{halls(free='2')}", guess=True)
    assert (scene.legend["2"], our_lines(scene)) == (ours.split()[0], [f"TILE 2 {ours}"])
    assert image in guesses(scene)[0].message


def test_colours_under_keys_in_lower_case():
    scene = loads(f"{WALLS}f 1,2,3\nc 4,5,6\n\n{halls()}", guess=True)
    assert our_lines(scene) == ["F 1,2,3", "C 4,5,6"]


@pytest.mark.parametrize("lines", ["D1 door_open.xpm\nD2 door.xpm\n", "D1 door.xpm\nD2 door_open.xpm\n"])
def test_a_door_is_drawn_with_its_closed_image(lines):
    images("door.xpm", "door_open.xpm")
    assert tile(loads(f"{THEIRS}{lines}\n{halls('D')}", guess=True), "D").image.name == "door.xpm"


@pytest.mark.parametrize(
    ("grid", "rows", "legend"),
    [
        ("1111111\n1EV0V 1\n1111111", ["1111111", "1EV0V01", "1111111"], {"V": "door"}),
        (
            "111111\n1E0x 1\n100x 1\n100111\n1111",
            ["111111", "1E0x01", "100x01", "100111", "1111"],
            {"x": "door"},
        ),
        (" xxxxx\n xE1 1\n 11111", [" xxxxx", " xE101", " 11111"], {"x": "wall"}),
        (" xx111\n xE01 1\n 111111", [" xx111", " xE01 1", " 111111"], {"x": "wall"}),
        (" x11111\n xE01 1\n 111111", [" x11111", " xE01 1", " 111111"], {"x": "wall"}),
    ],
    ids=[
        "behind a door",
        "behind a double door",
        "no other floor",
        "open to the outside",
        "inside a thick wall",
    ],
)
def test_an_enclosed_blank_is_not_the_outside(grid, rows, legend):
    scene = loads(f"{THEIRS}\n{grid}", guess=True)
    assert scene.legend.items() >= legend.items()
    assert rows_of(scene) == rows


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("", "door"),
        ("P stone.png", "wall"),
        ("P gone.png", "decor"),
        ("P gone.png\nDO door.xpm", "decor"),
        ("PILLAR gone.png", "decor"),
        ("P gate.png", "door"),
    ],
)
def test_a_glyph_s_image_beats_its_standing_in_a_doorway(line, kind):
    noise(np.random.default_rng(0), 8, 8, "stone.png")
    assert loads(f"{THEIRS}{line}\n\n{halls('P')}", guess=True).legend["P"] == kind


@pytest.mark.parametrize(
    ("line", "legend"),
    [
        ("X door", {"X": "door"}),
        ("X = wall", {"X": "wall"}),
        ("DOOR: X", {"X": "door"}),
        ("WALLS 2,X", {"2": "wall", "X": "wall"}),
        ("2 sprite", {"2": "decor"}),
        ("TILE 2 sprite stone.png", {"2": "decor"}),
        ("DEF X type=floor", {"X": "floor"}),
        ("X stone.png door", {"X": "door"}),
        ("X enemy", {"X": "rusher"}),
        ("# 1 = wall, 2 = sprite, X = door", {"2": "decor", "X": "door"}),
        ("// 'X' is a door", {"X": "door", "a": "ammo"}),
        # None of these says what a glyph is.
        ("# a wall", {"a": "ammo"}),
        ("SPRITES 2", {"2": "door"}),
        ("SPRITE stone.png 2", {"2": "door"}),
        ("FLOOR 2,2,2", {"2": "door"}),
        ("WALL_HEIGHT 2", {"2": "door"}),
        ("> behind the old wall there lies a secret", {"a": "ammo"}),
    ],
)
def test_a_type_that_the_header_states_is_believed(line, legend):
    noise(np.random.default_rng(0), 8, 8, "stone.png")
    assert loads(f"{THEIRS}{line}\n\n{halls('2', 'a', 'X')}", guess=True).legend.items() >= legend.items()


def test_a_stated_type_is_one_guess_at_its_line_and_keeps_the_image():
    images("x.xpm")
    [guess] = guesses(loads(f"{THEIRS}DEF X door x.xpm\n\n{halls(free='X')}", guess=True))
    assert (guess.line, guess.fix) == (7, "In our format: TILE X door x.xpm")


@pytest.mark.parametrize("rest", ["", "FOG on\n"])
@pytest.mark.parametrize("line", ["TILE 2 dor", "TILE 2 wall gone.xpm", "TILE 2 floor z=high", "TILE 2"])
def test_an_error_in_a_tile_line_does_not_advertise_guessing(line, rest):
    text = f"{THEIRS}{line}\n{rest}\n{halls(free='2')}"
    assert not any("--guess" in error.fix for error in refusal(text))
    assert "2" in loads(text, guess=True).legend


@pytest.mark.parametrize(
    ("lines", "grid", "legend"),
    [
        ("", "1111111\n1N0yy01\n1000001\n1111111", {"y": "decor"}),
        ("", "111x111\n1N0y001\n1000001\n1111111", {"x": "wall", "y": "decor"}),
        ("", "1111111\n1111211\n1N00001\n1111111", {"2": "door"}),
        ("DO door.xpm\n", "1111111\n1111X11\n1N00001\n1111111", {"X": "door"}),
        ("", "1111111\n1111X11\n1N00001\n1111111", {"X": "decor"}),
        ("", "1111111\n1N0D001\n1121111\n1000001\n1111111", {"2": "wall"}),
        ("", "1111111\n1N0X001\n1111111", {"X": "decor"}),
        ("", "1111111\n1NK0K01\n1111111", {"K": "score"}),
        ("", "1111111\n1N0O001\n1111111", {"O": "door"}),
        ("SP lamp.xpm\n", "1111111\n1N00001\n1022221\n1000001\n1111111", {"2": "decor"}),
    ],
    ids=[
        "in a room",
        "between a sprite and the outside",
        "a digit set in a wall",
        "a letter set in a wall, with a door's image",
        "a letter set in a wall",
        "a digit in a map with doors",
        "one thing in a corridor",
        "pickups in a corridor",
        "a usual door in a corridor",
        "a row of the sprite that the scene names",
    ],
)
def test_where_a_glyph_stands_says_what_it_is(lines, grid, legend):
    assert loads(f"{THEIRS}{lines}\n{grid}", guess=True).legend.items() >= legend.items()


def test_sprites_take_images_by_their_initials_and_kinds_by_those_names():
    for name in "zombie.png", "big_medkit.png":
        cut_out(name, (0, 0, 0, 0))
    tall = np.zeros((8, 8, 4), np.uint8)
    tall[:, 3] = 255
    cub3d.save_png("coin.png", tall)
    lines = "SP1 zombie.png\nSP2 coin.png\nSP3 big_medkit.png\n"
    assert our_lines(loads(f"{THEIRS}{lines}\n{ROOM.replace('10001', '1cmz1', 1)}", guess=True)) == [
        "TILE z decor zombie.png",  # not an enemy, as its picture has no frames for a fight
        "TILE c score size=0.4 coin.png",
        "TILE m health big_medkit.png",
    ]


@pytest.mark.parametrize(("theirs", "ours"), list(zip("^v<>nsew", "NSWENSEW", strict=True)))
def test_another_glyph_for_the_player_keeps_its_heading(theirs, ours):
    assert rows_of(loads(THEIRS + ROOM.replace("N", theirs), guess=True))[2] == f"10{ours}01"


@pytest.mark.parametrize("keys", ["NORTH SOUTH WEST EAST", "N S W E"])
def test_each_wall_under_another_key_stays_on_its_side(keys):
    header = "".join(f"{key} a/{key[0].lower()}.xpm\n" for key in reversed(keys.split()))
    walls = loads(header + ROOM, guess=True).walls
    assert [wall.name for wall in walls] == ["a/n.xpm", "a/s.xpm", "a/w.xpm", "a/e.xpm"]


def test_the_largest_of_several_grids_is_the_map():
    assert (
        rows_of(loads(f"111\n101\n111\n\n{THEIRS}{ROOM}\nLEVEL two\n1111\n1111", guess=True)) == ROOM.split()
    )
