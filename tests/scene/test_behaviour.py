"""The values that say what a tile does, and the lines PAR and STORY."""

import pytest

import cub3d
from cub3d.authoring.mandatory import losses
from cub3d.scene.tiles import Kind
from tests.support.scenes import HEADER, ROOM, XPM, diagnostics, errors, mandatory_header, only_error, write

OTHERS = "TILE G door\nTILE Y floor\nTILE K red-key\nTILE é grate\nTILE O obstacle\n"
GRID = "\n111111111\n1E0XYGé01\n100O0DD01\n111111111\n"


def text_with(line):
    return f"{HEADER}TILE X {line}\n{OTHERS}{GRID}"


def tile(line):
    return cub3d.loads(text_with(line)).tiles[ord("X")]


def test_targets_become_codes():
    scene = cub3d.loads(text_with('switch target=GéDG say="It opens, at last"'))
    switch = scene.tiles[ord("X")]
    assert (switch.targets, switch.say, switch.image.frame_count) == ((71, 128, 68), "It opens, at last", 2)
    assert scene.targeted == {71, 128, 68}


def test_a_teleport_has_a_destination_and_fires_nothing():
    scene = cub3d.loads(text_with("teleport target=Y") + "\nLAYER things\n.\n....*\n")
    assert (scene.tiles[ord("X")].destination, scene.targeted) == ((4, 1), set())


def test_a_secret_is_a_target_whatever_wall_it_looks_like():
    scene = cub3d.loads(f"{HEADER}TILE B switch target=Z\nTILE Z secret\n\n1a1b111\nBZEZ0Z1\n1a1b111\n")
    assert scene.targeted >= set(scene.grid[1, [1, 3, 5]].tolist())
    assert "switch_strip2.xpm" not in [scene.tiles[code].image.name for code in scene.grid[1, [1, 3]]]


@pytest.mark.parametrize("glyph", "\"'=")
def test_any_glyph_can_be_named(glyph):
    scene = cub3d.loads(
        f"{HEADER}TILE {glyph} door\nTILE B switch target={glyph} say=Hi\n\n1111\nBE{glyph}1\n1111\n"
    )
    assert scene.targeted == {ord(glyph)}


@pytest.mark.parametrize(("values", "area", "travel"), [("to=2", (0, 3), 2), ("z=1 to=-1", (1, 2), -2)])
def test_a_lift_has_room_at_both_ends_and_stock_art(values, area, travel):
    lift = tile(f"lift {values}")
    assert (lift.area[:2], lift.travel) == (area, travel)
    assert (lift.area.floor.name, lift.area.side.name) == ("floor_lift.xpm", "step_lift.xpm")
    assert tile(f"lift {values} floor=tex1.xpm").area.floor.name == "tex1.xpm"


def test_above_is_an_image_for_walls_and_doors():
    assert [tile(f"{kind} above=tex1.xpm").above.name for kind in ("wall", "secret")] == ["tex1.xpm"] * 2
    assert only_error(text_with("grate above=tex1.xpm")).cause == "A grate tile cannot take above="


def test_an_enemy_s_values_apply_to_its_own_type():
    enemy, usual = tile('shooter health=7 speed=0.5 damage=2 name="Old Tom"'), Kind.SHOOTER.enemy_type
    assert (enemy.name, enemy.enemy_type.health, enemy.enemy_type.speed) == ("Old Tom", 7, usual.speed / 2)
    assert [attack.damage for attack in enemy.enemy_type.attacks] == [2 * it.damage for it in usual.attacks]
    assert tile("shooter").enemy_type is usual


@pytest.mark.parametrize(("damage", "blast"), [(0, 0), (0.001, 1), (1.5, 120)])
def test_damage_scales_a_blast_and_only_0_is_harmless(damage, blast):
    assert tile(f"bomber damage={damage}").blast == blast


def test_a_dropped_pickup_needs_no_cell():
    scene = cub3d.loads(text_with("rusher drop=K"))
    assert scene.tiles[scene.tiles[ord("X")].drop].kind is Kind.RED_KEY


def test_amount_is_a_pickup_s_own_and_a_weapon_s_ammunition():
    assert tile("health amount=3").pickup_effect[:3] == ("health", 3, 100)
    effect = tile("launcher amount=3").pickup_effect
    assert (effect.amount, effect.ammo) == (1, 3)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("floor hurt=^-1", "tile-invalid", "from 0 to 1,000"),
        ("floor hurt=^nan", "tile-invalid", "not a number"),
        ("rusher health=^0", "tile-invalid", "from 1 to 1,000,000"),
        ("rusher health=^1.5", "tile-invalid", "whole number"),
        ("rusher speed=^5.1", "tile-invalid", "from 0 to 5"),
        ("rusher damage=^1e999", "tile-invalid", "from 0 to 100"),
        (f"rusher name=^{'a' * 41}", "tile-invalid", "1 to 40 characters"),
        (f'floor say="^{"a/" * 3000}"', "tile-invalid", "1 to 200 characters"),
        ('floor say="^ "', "tile-invalid", "1 to 200 characters"),
        ('floor say=^"Hello', "tile-invalid", 'say="A door opens"'),
        ("floor say=^“Hello”", "tile-invalid", "plain double quotes"),
        ("floor say=Hello ^there", "tile-invalid", 'say="A door opens"'),
        ("rusher name=Old ^Tom", "tile-invalid", 'name="The Keeper"'),
        ("ammo amount=^0", "tile-invalid", "from 1 to"),
        ("lift to=^x", "tile-invalid", "not a number"),
        ("^lift", "tile-invalid", "needs to="),
        ("lift z=1 ^to=1", "tile-invalid", "cannot move"),
        ("lift to=2 ^top=2", "tile-invalid", "not above the lift"),
        ("^teleport", "tile-invalid", "needs target="),
        ("wall ^hurt=1", "tile-invalid", "a floor or a lift"),
        ("door ^target=G", "tile-invalid", "cannot take target="),
        ("lift to=1 ^say=Hi", "tile-invalid", "cannot take say="),
        ("exit ^hurt=1", "tile-invalid", "An exit tile cannot"),
        ("floor ^damage=20", "tile-invalid", "Write hurt= instead"),
        ("teleport to=^Y", "tile-invalid", "with target="),
        ("switch target=G^ D é say=Hi", "tile-invalid", "between the glyphs"),
        ("switch target=^g", "target-invalid", "in the same case"),
        ("floor ^to=1", "tile-invalid", "for a lift"),
        ("barrel ^health=1", "tile-invalid", "for an enemy"),
        ("red-key ^amount=2", "tile-invalid", "other than a key"),
        ("rusher ^hp=5", "tile-invalid", "Did you mean health=?"),
        ("switch target=^", "tile-invalid", "Nothing follows"),
        ("switch target=G^ D", "tile-invalid", "target=GH"),
        ("switch target=G^,D", "target-invalid", "target=GH"),
        ("switch target=é^Q", "target-invalid", "TILE Q door"),
        ("switch target=^Y", "target-invalid", "cannot respond"),
        ("switch target=^1", "target-invalid", "cannot respond"),
        ("teleport target=Y^0", "target-invalid", "one target"),
        ("teleport target=^0", "target-invalid", "the map has 6 cells"),
        ("teleport target=^K", "target-invalid", "the map has none"),
        ("teleport target=^O", "target-invalid", "nobody can stand"),
        ("teleport target=^D", "target-invalid", "nobody can stand"),
        ("teleport target=^X", "target-invalid", "itself"),
        ("teleport target=^Q", "target-invalid", "not a glyph"),
        ("rusher drop=^G", "target-invalid", "not a pickup"),
        ("rusher drop=^Q", "target-invalid", "TILE Q ammo"),
        ("rusher drop=^ammo", "tile-invalid", "not one glyph"),
        ("^swich target=G", "tile-invalid", "Did you mean switch?"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_stands_at_the_caret(line, code, words):
    found = only_error(text_with(line.replace("^", "")))
    assert (found.code, found.line, found.column) == (code, 7, len("TILE X ") + line.index("^") + 1)
    assert words in found.message


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("TILE X floor target=A", "target-missing"),
        ("TILE X floor\nTILE B switch target=G", "trigger-missing"),
    ],
)
def test_one_end_of_a_link_that_has_no_cell_is_warned_of(lines, code):
    text = f"{HEADER}{lines}\n{OTHERS}{GRID}"
    assert [found.code for found in diagnostics(text)] == [code]
    assert cub3d.loads(text).targeted == set()


@pytest.mark.parametrize("name", ["name=a.xpm", "target=G.xpm", "my to=1.xpm", "say it.xpm", "hurt=1 b.xpm"])
def test_a_file_s_name_is_never_read_as_a_value(name):
    write(name, XPM)
    assert tile(f"decor size=0.5 {name}").image.name == name


def test_another_word_for_a_kind_is_recognised():
    assert only_error(text_with("elevator to=1")).fix.startswith("Did you mean lift?")


@pytest.mark.parametrize(("heading", "code"), [("", "grid-gap"), ("layer z\n", "key-unknown")])
def test_a_layer_without_its_proper_heading_gets_one_error_that_names_it(heading, code):
    error = only_error(f"{text_with('floor')}\n{heading}111111111\n144444441\n111111111\n")
    assert (error.code, "'LAYER z'" in error.fix) == (code, True)


def test_par_and_story():
    scene = cub3d.loads(f"# A note\nPAR 90\nSTORY  Down\tinto the  dark, 1,2,3 \x1b\n{HEADER}{ROOM}")
    assert (scene.par, scene.story) == (90, "Down into the  dark, 1,2,3 \\x1b")


@pytest.mark.parametrize("gap", ["", "\n"])
def test_par_is_a_header_line_though_p_and_r_are_glyphs(gap):
    assert cub3d.loads(f"{HEADER}TILE P decor\nTILE R rusher\n# 1\nPAR 60\n{gap}{ROOM}").par == 60


@pytest.mark.parametrize(
    ("line", "code", "column"),
    [
        *((f"PAR {time}", "par-invalid", 5) for time in ("1:30", "0", "-1", "1e9", "90 s")),
        ("PAR", "par-invalid", 4),
        ("STORY", "story-invalid", 6),
        ("STORY " + "a" * 1001, "story-invalid", 7),
        ("par 60", "key-unknown", 1),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_par_or_story(line, code, column):
    assert errors(f"{line}\n{HEADER}\n{ROOM}") == [(code, 1, column)]


@pytest.mark.parametrize("line", ["PAR 60", "STORY Go", "TILE B switch", "TILE L lift to=1"])
def test_strict_refuses_each_new_line(line):
    assert errors(f"{mandatory_header()}{line}\n\n{ROOM}", strict=True) == [("key-unknown", 7, 1)]


def test_a_mandatory_export_names_all_that_it_would_lose():
    tiles = "PAR 9\nSTORY Go\nTILE a floor hurt=1\nTILE b floor say=Hi\nTILE c floor\nTILE B switch\n"
    scene = cub3d.loads(f"{HEADER}{tiles}\n111111\nBEabc1\n111111\n\nLAYER top\n.\n.1\n")
    assert losses(scene) == ["PAR", "STORY", "LAYER top", "floor tiles (a b)", "switch tiles (B)"]
