"""The verdicts on the keys, and on quitting."""

import pytest

from tests.support.tester import failures, verdict_of


@pytest.mark.parametrize(
    ("switch", "fault", "names"),
    [
        ("strafe", "controls", "key-a key-d key-d-facing-east"),
        ("map-axes", "controls", "key-w-facing-east key-d-facing-east"),
        ("no-turning", "controls", "key-left key-right"),
        ("by-events repeat-off", "controls", "key-held"),
        ("no-escape", "exit", "escape"),
        ("no-close", "exit", "close-button"),
        ("exit-status", "exit", "escape close-button"),
        ("ghost unbounded", "crash", "out-of-map-w out-of-map-s out-of-map-a out-of-map-d"),
    ],
)
def test_each_fault_is_named_alone(student, switch, fault, names):
    assert failures(student, switch, "controls") == dict.fromkeys(names.split(), fault)


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "fault"),
    [
        ("sticky", "key-held", "fail", "controls"),
        ("ghost", "into-wall", "note", "through-walls"),
        ("fisheye", "key-d", "pass", None),
        ("fisheye", "key-right", "pass", None),
        ("spawn", "key-d-facing-east", "pass", None),
        ("world", "key-left", "unjudged", None),
        ("by-events", "key-held", "pass", None),
    ],
)
def test_one_case(student, switch, case, verdict, fault):
    assert verdict_of(student, switch, case) == (verdict, fault)
