"""The hint at a built-in wall glyph that looks like a door, but that the player can walk round."""

import pytest

import cub3d
from tests.support.scenes import HEADER

WAY_ROUND = "1111111\n1E02001\n1011101\n1000001\n1111111"


def hall(wall):
    """Two rooms, with this wall and a gap between them."""
    return f"11111111\n1E000001\n1{wall}01\n10000001\n11111111"


def test_it_stays_a_wall_and_the_hint_says_how_to_make_it_a_door():
    scene = cub3d.loads(HEADER + WAY_ROUND)
    [hint] = scene.warnings
    assert (scene.legend["2"], hint.code, hint.line, hint.column) == ("wall", "door-possible", 8, 4)
    for kind in "door", "wall":
        assert f"'TILE 2 {kind}'" in hint.fix
        settled = cub3d.loads(f"{HEADER}TILE 2 {kind}\n{WAY_ROUND}")
        assert (settled.legend["2"], settled.warnings) == (kind, ())


@pytest.mark.parametrize(
    ("wall", "hints"),
    [("1d111", 1), ("1dd11", 1), ("d1d11", 1), ("d1211", 2), ("ddd11", 0), ("d111d", 0), ("abcd1", 0)],
)
def test_only_a_glyph_that_always_fills_a_narrow_gap_gets_the_hint(wall, hints):
    assert [warning.code for warning in cub3d.loads(HEADER + hall(wall)).warnings] == [
        "door-possible"
    ] * hints
