"""The verdicts on the keys, and on quitting."""

from unittest import mock

import pytest

from cub3d.tester.checks.controls import measure_key
from cub3d.tester.vision.tracking import Displacement
from tests.support.tester import failures, judge, run, verdict_of

FACING_EAST = " ".join(f"key-{key}-facing-east" for key in "wsad")


# A whole run is slow, so each has several faults, and no case but theirs may fail.
@pytest.mark.parametrize(
    ("switches", "expected"),
    [
        (
            "strafe by-events repeat-off no-close",
            {"controls": "key-a key-d key-a-facing-east key-d-facing-east key-held", "exit": "close-button"},
        ),
        (
            "map-axes no-turning no-escape",
            {"controls": f"{FACING_EAST} key-left key-right", "exit": "escape"},
        ),
        (
            "exit-status ghost unbounded",
            {"exit": "escape close-button", "crash": "out-of-map-w out-of-map-s out-of-map-a out-of-map-d"},
        ),
    ],
)
def test_each_fault_fails_only_its_own_cases(student, switches, expected):
    by_case = {name: fault for fault, names in expected.items() for name in names.split()}
    assert failures(student, switches, "controls") == by_case


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "fault"),
    [
        ("sticky", "key-held", "fail", "controls"),
        ("back-sign", "key-s-facing-east", "fail", "controls"),
        ("margins", "key-s", "pass", None),
        ("margins-at-first", "key-s", "pass", None),
        ("ghost", "into-wall", "note", "through-walls"),
        ("jumpy-turn", "key-left", "pass", None),
        ("jumpy-turn world", "key-left", "unjudged", None),
        ("fisheye", "key-d", "pass", None),
        ("fisheye", "key-right", "pass", None),
        ("spawn", "key-d-facing-east", "pass", None),
        ("world", "key-left", "unjudged", None),
        ("by-events", "key-held", "pass", None),
        ("zqsd", "key-w", "pass", None),
        ("zqsd", "key-a", "pass", None),
        ("zqsd strafe", "key-a", "fail", "controls"),
        ("no-escape q-quits", "escape", "pass", None),
        ("untextured", "key-d", "pass", None),
        ("untextured strafe", "key-d", "fail", "controls"),
        ("q-quits f4-quits", "key-roll", "pass", None),
        ("growing", "memory-growth", "fail", "memory-growth"),
        ("warming-up", "memory-growth", "pass", None),
        ("slow-asleep", "slow", "fail", "slow"),
        ("slow-computing", "slow", "fail", "slow"),
        ("by-events", "slow", "pass", None),
    ],
)
def test_one_case(student, switch, case, verdict, fault):
    assert verdict_of(student, switch, case) == (verdict, fault)


@pytest.mark.parametrize(
    ("switches", "fault", "key"),
    [("tab-crash", "crash", "Tab"), ("f4-quits f5-crash", "crash", "F5"), ("e-freezes", "hang", "E")],
)
def test_the_key_that_crashes_or_freezes_is_named(student, switches, fault, key):
    line = judge(student, switches, "--case", "key-roll")["key-roll"]
    assert (line["verdict"], line["fault"]) == ("fail", fault)
    assert f" the key {key}" in line["message"]


def test_quitting_with_a_status_is_only_a_fault_of_style(student):
    assert "== These are only style ==" in run(student, "exit-status", "--case", "escape").stdout


@pytest.mark.parametrize("switch", ["exchanged", "truncated"])
def test_a_mistake_in_the_raycasting_is_not_blamed_on_a_key(student, switch):
    assert verdict_of(student, switch, "key-s")[0] != "fail"


@pytest.mark.parametrize(("is_same_view", "direction"), [(True, "nowhere"), (False, None)])
def test_a_key_is_dead_only_if_the_view_stays_the_same(is_same_view, direction):
    session, tracker = mock.MagicMock(), mock.Mock(move=lambda walls: Displacement())
    session.steady_walls().matches.return_value = is_same_view
    assert measure_key(session, tracker, "a", far=False) == direction


@pytest.mark.parametrize(
    ("key", "right", "direction"),
    [("Left", -0.4, "round to the left"), ("Right", -0.4, None), ("a", -0.4, None), ("Left", -0.8, None)],
)
def test_a_turn_that_seems_to_slide_confirms_only_its_own_arrow(key, right, direction):
    tracker = mock.Mock(move=lambda walls: Displacement(right=right, turn=-0.7))
    assert measure_key(mock.MagicMock(), tracker, key, far=False) == direction


def test_the_longest_press_is_repeated_while_a_slow_player_still_moves():
    session, tracker = mock.MagicMock(), mock.Mock()
    tracker.move = lambda walls: Displacement(forward=0.1 * session.wait.call_count)  # only long presses wait
    assert measure_key(session, tracker, "w", far=False) == "forward"
