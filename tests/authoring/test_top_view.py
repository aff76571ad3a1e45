import numpy as np
import pytest

from cub3d import Pose
from cub3d.authoring.swatches import CLIFF, FIRES, HAZARD, INVALID, JUMP, SECRET, STEP, TELEPORTS
from cub3d.authoring.top_view import LEAK, LEAK_PATH, PLAYER, UNREACHED, draw_top_view
from cub3d.loading import inspect_file
from cub3d.overlays.canvas import GOLD, GREY, WHITE, lettering
from cub3d.scene.tiles import Kind
from tests.support.scenes import HEADER, write


def view(text, size, pose=None):
    found = inspect_file(write("map.cub", HEADER + text))
    return draw_top_view(found, found.grid, size, pose)[..., :3]


def where(picture, colour):
    return (picture == colour).all(axis=-1)


def places_of(picture, text, colour):
    """The middle of each place where this is written."""
    letters = where(lettering(text, colour)[..., :3], colour)
    windows = np.lib.stride_tricks.sliding_window_view(where(picture, colour), letters.shape)
    return np.argwhere((windows == letters).all(axis=(2, 3))) + np.array(letters.shape) / 2


def test_a_leak_is_ringed_where_its_coordinates_say():
    picture = view("11111\n1N001\n10001\n10001\n10001\n10000\n10001\n11111", (300, 240))
    y, x = np.argwhere(where(picture, LEAK)).mean(axis=0)
    column, row = places_of(picture, "4", GREY)[0], places_of(picture, "5", GREY)[0]
    assert (x, y) == pytest.approx((column[1], row[0]), abs=2)


def test_the_legend_names_each_glyph_with_its_count_or_its_heights():
    picture = view("TILE Z secret\nTILE 2 floor z=0.5 top=3\n1111111\n1NZ2Z*1\n1111111", (400, 160))
    for text in "Z secret x2", "* health x1", "2 floor z=0.5 top=3":
        assert len(places_of(picture, text, WHITE)) == 1


@pytest.mark.parametrize("cell", [3, 30])
@pytest.mark.parametrize(
    ("kind", "colour"), [("secret", SECRET), *((k.word, k.colour) for k in (Kind.GRATE, Kind.GLASS))]
)
def test_what_could_pass_for_a_wall_is_marked(kind, colour, cell):
    marked = np.argwhere(where(view(f"TILE X {kind}\n11111\n1N0X1\n11111", (5 * cell, 3 * cell)), colour))
    assert (marked // cell == (1, 3)).all()
    assert len(marked) >= cell


def test_higher_floor_is_lighter_and_a_step_a_jump_and_a_cliff_have_their_own_lines():
    tiles = "TILE 2 floor z=-0.25\nTILE 3 floor z=0.25\nTILE 4 floor z=2\n"
    picture = view(f"{tiles}1111111\n1N02341\n1111111", (140, 60))
    ground, pit, step, tower = (int(picture[23, x].sum()) for x in (43, 63, 83, 103))
    assert pit < ground < step < tower
    assert np.flatnonzero(where(picture[30], STEP)).tolist() == [60]
    assert np.flatnonzero(where(picture[30], JUMP)).tolist() == [79, 80]
    assert np.flatnonzero(where(picture[30], CLIFF)).tolist() == [99, 100]


def test_a_floor_shows_no_empty_box_for_a_glyph_that_the_font_lacks():
    plain = view("11111\n1N001\n11111", (150, 90))
    assert np.array_equal(view("TILE █ floor\n11111\n1N█01\n11111", (150, 90)), plain)


@pytest.mark.parametrize(
    ("glyph", "pose", "ahead"),
    [
        ("E", None, (1, 0)),
        ("S", None, (0, 1)),
        ("W", None, (-1, 0)),
        ("N", None, (0, -1)),
        ("N", Pose(1.5, 1.5, np.radians(30)), (0.866, 0.5)),
    ],
)
def test_the_arrow_points_where_the_player_faces(glyph, pose, ahead):
    arrow = np.argwhere(where(view(f"111\n1{glyph}1\n111", (150, 150), pose), PLAYER))[:, ::-1] + 0.5 - 75
    forward, sideways = arrow @ ahead, arrow @ (ahead[1], -ahead[0])
    widths = [np.ptp(sideways[abs(forward - distance) < 2]) for distance in (-8, 6, 20)]
    assert widths[0] > widths[1] > widths[2]  # it narrows to a tip
    assert sideways.mean() == pytest.approx(0, abs=0.5)


def cells_with(picture, colour, side):
    return {(x, y) for y, x in (np.argwhere(where(picture, colour)) // side).tolist()}


def test_a_dotted_path_leads_to_a_leak_that_the_player_can_reach():
    picture = view("111111\n1E0000\n111111", (120, 60))
    assert {(2, 1), (3, 1)} <= cells_with(picture, LEAK_PATH, 20) <= {(x, 1) for x in range(1, 6)}
    assert not where(picture, UNREACHED).any()


def test_a_leak_beyond_a_wall_is_orange_and_has_no_path():
    picture = view("111111\n1E0100\n111111", (120, 60))
    assert [where(picture, colour).any() for colour in (UNREACHED, LEAK, LEAK_PATH)] == [True, False, False]


def test_an_unknown_glyph_is_magenta():
    assert cells_with(view("11111\n1E0Q1\n11111", (100, 60)), INVALID, 20) == {(3, 1)}


def test_heights_from_layers_are_written_in_their_cells():
    picture = view("11111\n1E001\n11111\n\nLAYER z\n.\n..36\n\nLAYER top\n.\n...4", (250, 150))
    for text, colour, cell in (".75", WHITE, [1, 2]), ("1.5", WHITE, [1, 3]), ("3.5", GOLD, [1, 3]):
        assert (places_of(picture, text, colour) // 50).tolist() == [cell]


def test_hazards_and_lifts_show_under_things_too():
    tiles = "TILE ~ floor hurt=5\nTILE L lift to=1\nTILE P floor say=Hi\nTILE T teleport target=E\n"
    picture = view(f"{tiles}1111111\n1E0~LP1\n111T111\n1111111", (210, 120))
    assert cells_with(picture, HAZARD, 30) == {(3, 1)}
    assert cells_with(picture, Kind.LIFT.colour, 30) == {(4, 1)}
    assert cells_with(picture, FIRES, 30) == {(5, 1)}
    assert cells_with(picture, Kind.TELEPORT.colour, 30) == {(3, 2)}
    things = "11111\n1E0~1\n11111\n\nLAYER things\n.\n...*"
    assert not np.array_equal(
        view(tiles + things, (150, 90)), view(tiles + things.replace("~", "0"), (150, 90))
    )


def test_a_line_leads_from_what_fires_to_each_target():
    tiles = "TILE B switch target=G\nTILE G door\nTILE T teleport target=Y\nTILE Y floor\n"
    picture = view(f"{tiles}1111111\nB00E0G1\n1T00Y01\n1111111", (210, 120))
    assert cells_with(picture, FIRES, 30) == {(x, 1) for x in range(6)}
    assert cells_with(picture, TELEPORTS, 30) == {(x, 2) for x in range(1, 5)}


def test_the_legend_names_targets_and_lines():
    picture = view("TILE B switch target=L\nTILE L lift z=1 to=0\n11111\nBE0L1\n11111", (500, 200))
    for text in "B switch >L x1", "L lift z=1 to=0", "too high to jump", "fires":
        assert len(places_of(picture, text, WHITE)) == 1
