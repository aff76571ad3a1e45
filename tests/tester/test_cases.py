"""The tester's table agrees with the strict loader, and its reader with the renderer."""

import re
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.tester.inputs.fixtures import SCENE, ProgramQuirks, write_fixture
from cub3d.tester.inputs.parser_cases import INVALID, OPEN, VALID, parser_cases
from cub3d.tester.inputs.rooms import SQUARE, room_fixture
from cub3d.tester.results import FAULTS
from cub3d.tester.vision.walls import PIXEL_MAPPINGS, PixelMapping, read_walls

ROOT = Path(__file__).parents[2]
CASES = parser_cases()
DECIDED = [case for case in CASES if case.expectation != OPEN and case.fixture.arguments == (SCENE,)]


def test_the_table_is_large_and_its_names_differ():
    assert len({case.name for case in CASES}) == len(CASES)
    assert len({case.fixture for case in DECIDED}) >= 150


@pytest.mark.parametrize("case", DECIDED, ids=lambda case: case.name)
def test_the_strict_loader_agrees(case, command):
    status, _, _ = command("check", "--strict", *write_fixture(Path(), case.fixture, ProgramQuirks()))
    assert case.expectation == (INVALID if status else VALID)


@pytest.mark.parametrize(("letter", "face"), [("N", 0), ("S", 1), ("W", 2), ("E", 3)])
def test_our_own_picture_reads_as_sound(letter, face):
    [path] = write_fixture(Path(), room_fixture(SQUARE, letter), ProgramQuirks())
    frame = cub3d.Renderer(320, 240, fov=90).render(cub3d.World(cub3d.load(path)))
    walls = read_walls(frame.swapaxes(0, 1)[..., :3], PixelMapping()).ahead()
    assert (set(walls.face), walls.runs_rightward(), walls.upright.all()) == ({face}, True, True)
    assert np.median(walls.height) == pytest.approx(160 / 3.5, abs=1.5)


@pytest.mark.parametrize("name", ["Dommed", "courtyard", "gallery"])
def test_other_pictures_cannot_be_read(name):
    frame = cub3d.Renderer(320, 240).render(cub3d.World(cub3d.load(ROOT / "maps" / f"{name}.cub")))
    assert not any(
        read_walls(frame.swapaxes(0, 1)[..., :3], pixel_mapping) for pixel_mapping in PIXEL_MAPPINGS
    )


def test_nothing_is_written_through_a_link_to_the_programs_files(tmp_path):
    home, fixture = tmp_path / "home", room_fixture(SQUARE)
    (home / "t").mkdir(parents=True)
    for name in fixture.file_name, "t/no.xpm", "t/gun.xpm":
        (home / name).write_text("mine")
    write_fixture(tmp_path / "work", fixture, ProgramQuirks(asset_folders=(home,)))
    assert [path.read_text() for path in home.rglob("*.*")] == ["mine"] * 3
    assert [Path("work/t", name).read_text()[:4] for name in ("no.xpm", "gun.xpm")] == ["/* X", "mine"]


def test_every_fault_is_in_the_manual():
    page = (ROOT / "docs" / "students.md").read_text(encoding="utf-8")
    assert set(
        re.findall(r"^\| `([a-z-]+)` \| (?:project|parser|picture|controls|any)", page, re.MULTILINE)
    ) == set(FAULTS)
