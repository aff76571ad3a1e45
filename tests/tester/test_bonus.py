"""A bonus that is there passes, and one that is not is a note."""

import shutil
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from cub3d.tester.checks.bonus import film
from cub3d.tester.results import CaseEndedError
from tests.support.tester import judge, verdict_of

CASES = [f"bonus-{name}" for name in ("collisions", "minimap", "mouse", "doors", "animation")]


@pytest.fixture
def with_door_map(student):
    Path("project").mkdir()
    Path("project/door.cub").write_text("NO ./north.xpm\n\n111\n101\n1D1\n1N1\n111\n")
    return shutil.copy(student, "project")


@pytest.mark.parametrize(
    ("switches", "verdict"), [("minimap mouse doors animation", "pass"), ("ghost", "note")]
)
def test_all_or_none(with_door_map, switches, verdict):
    cases = judge(with_door_map, switches, "--only", "bonus")
    assert {name: line["verdict"] for name, line in cases.items()} == dict.fromkeys(CASES, verdict)


@pytest.mark.parametrize(
    ("switches", "case", "verdict"),
    [
        ("map-key", "bonus-minimap", "pass"),
        ("animation", "bonus-minimap", "note"),
        ("minimap", "bonus-animation", "note"),
    ],
)
def test_one_bonus_is_not_taken_for_another(student, switches, case, verdict):
    assert verdict_of(student, switches, case) == (verdict, None)


def test_a_window_that_changes_its_size_is_not_filmed():
    session = mock.Mock()
    session.grab.side_effect = [np.zeros((120, height, 3), np.uint8) for height in (200, 300, 300)]
    with pytest.raises(CaseEndedError, match="changed its size"):
        film(session, 0.2)
