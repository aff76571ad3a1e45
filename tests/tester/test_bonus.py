"""A bonus that is there passes, and one that is not is a note."""

import shutil
from pathlib import Path

import pytest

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
