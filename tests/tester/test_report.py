"""`--report` loses nothing of the user's, holds only its own files, and repeats each case."""

import html
import os
import re
import subprocess
from pathlib import Path

import pytest

from cub3d.tester.inputs.fixtures import ProgramQuirks, scene_as_written, write_fixture
from cub3d.tester.inputs.parser_cases import parser_cases
from cub3d.tester.inputs.rooms import SQUARE, room_fixture
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.reporting.folder import clear_report
from cub3d.tester.reporting.page import write_report
from cub3d.tester.reporting.verdict import RunOutcome
from cub3d.tester.results import CaseResult, Evidence, failure
from tests.support.tester import run

CASES = {case.name: case for case in parser_cases()}
FIXTURES = {name: case.fixture for name, case in CASES.items()} | {"fisheye": room_fixture(SQUARE)}
REPORT = Path("report")


def report(*names, program=Path("/bin/true"), quirks=ProgramQuirks()):  # noqa: B008
    """Write a report in which these cases fail, and return the paths that were kept."""
    evidence = {name: Evidence(FIXTURES[name], "", "") for name in names}
    results = [CaseResult(name, "parser", failure("crash", "a", "b", "c", evidence[name])) for name in names]
    REPORT.mkdir(exist_ok=True)
    kept = clear_report(REPORT)
    write_report(REPORT, ["./cub3D"], RunOutcome(results, ProgramUnderTest(program, quirks), ()))
    return kept


def files(folder=REPORT):
    return {
        str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_symlink() or path.is_file()
    }


def by_hand(faults=""):
    """Run each command that the page gives."""
    commands = re.findall("By hand</p><pre>(.*?)</pre>", (REPORT / "index.html").read_text())
    environment = os.environ | {"FAULTS": faults}
    return [
        subprocess.run(html.unescape(line), shell=True, env=environment, capture_output=True, text=True)
        for line in commands
    ]


def test_the_report_keeps_the_scenes_and_shows_both_pictures(student):
    Path(".private").mkdir()
    Path(".private/key").write_text("secret")
    for switch, options in ("fisheye", ("--case", "fisheye")), ("mirrored own-folder", ("--only", "picture")):
        assert run(student, switch, *options, "--report", "report").returncode == 1
    names = ["room.cub", "run.sh", "t/no.xpm", "t/so.xpm", "t/we.xpm", "t/ea.xpm"]
    assert files() == {"index.html"} | {
        f"scenes/mirror-{side}/{name}" for side in ("south", "west") for name in names
    }
    assert sorted(path.name for path in Path("report/scenes").iterdir()) == ["mirror-south", "mirror-west"]
    assert Path("report/index.html").read_text().count("data:image/png") == 4
    before = files()
    assert [done.stderr for done in by_hand("own-folder")] == ["Error\nthere is no display\n"] * 2
    assert files() == before


def test_a_report_replaces_nothing_else(student):
    Path("index.html").write_text("mine")
    done = run(student, "", "--report", ".")
    assert (done.returncode, Path("index.html").read_text()) == (1, "mine")
    assert done.stderr.startswith("Error\nThe report would replace")


def test_a_case_by_hand_sees_what_the_tester_showed_it(tmp_path):
    assets = tmp_path / "my $project's"
    (assets / "t").mkdir(parents=True)
    for name in "t/gun.xpm", "t/no.xpm", ".hidden":
        (assets / name).write_text("mine")
    program = assets / "cub3D"
    listing = 'find -L . -printf "%p %y %m\\n" -type f -readable -exec cksum {} + | sort'
    program.write_text(f'#!/bin/sh\nprintf "[%s]" "$@"; {listing}')
    program.chmod(0o755)
    quirks = ProgramQuirks(asset_folders=(assets,))
    names = [name for name in CASES if re.search("argument|missing|folder|locked|binary|space-inside", name)]
    report(*names, program=program, quirks=quirks)
    listed = re.findall(r"<summary><b>([\w-]+)</b>", (REPORT / "index.html").read_text())
    assert sorted(listed) == sorted(names)
    for name, done in zip(listed, by_hand(), strict=True):
        folder = tmp_path / name
        folder.mkdir(mode=0o700)
        arguments = write_fixture(folder, FIXTURES[name], quirks)
        assert (
            done.stdout
            == subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True).stdout
        )
    assert not any(path.is_symlink() for path in REPORT.rglob("*"))
    assert (assets / "t/no.xpm").read_text() == "mine"


def add_own_work():
    """Add to and change a report of the cases open-top, open-left and fisheye. Return each file's text."""
    own = dict.fromkeys(
        ["my_level.cub", "open-top/notes.txt", "open-left/scene.cub", "fisheye/t/no.xpm"], "mine"
    )
    own["fisheye/t/copy.xpm"] = (REPORT / "scenes/fisheye/t/so.xpm").read_text()
    own["fisheye/room.cub"] = (REPORT / "scenes/fisheye/room.cub").read_text().replace("1000", "1100", 1)
    for name, text in own.items():
        (REPORT / "scenes" / name).write_text(text)
    return own


def test_only_unchanged_files_of_the_last_report_are_removed():
    report("open-top", "open-left", "fisheye", "file-folder", "file-missing", "texture-folder")
    own = add_own_work()
    (REPORT / "scenes/empty").mkdir()
    report("open-top", "open-left")
    assert {"open-top/scene.cub", "open-left.2/scene.cub"} <= files(REPORT / "scenes")
    assert "open-left.2 &amp;&amp; sh run.sh" in (REPORT / "index.html").read_text()
    assert {path.name for path in report()} == {"empty", "fisheye", "my_level.cub", "open-left", "open-top"}
    assert {name: (REPORT / "scenes" / name).read_text() for name in files(REPORT / "scenes")} == own


def test_nothing_is_removed_or_written_through_a_link():
    report("open-top")
    moved = (REPORT / "scenes/open-top").rename("open-top").absolute()
    (REPORT / "scenes/open-top").symlink_to(moved)
    before = files(moved)
    report("open-top")
    assert files(moved) == before
    assert (REPORT / "scenes/open-top").is_symlink()


@pytest.mark.parametrize("edit", ["{}<p>mine</p>", "<p>mine</p>{}", ""])
def test_an_edited_page_is_not_replaced(edit):
    report("open-top")
    page, before = REPORT / "index.html", files()
    page.write_text(text := edit.format(page.read_text()))
    with pytest.raises(OSError, match="would replace"):
        report()
    assert (page.read_text(), files()) == (text, before)


def test_a_report_by_release_1_1_0_loses_only_its_own_files(tmp_path):
    (tmp_path / "project/.git").mkdir(parents=True)
    quirks = ProgramQuirks(asset_folders=(tmp_path / "project",))
    page = (
        '<meta name="generator" content="cub3d test"><p>It gets textures of 64 x 64 such as ./t/no.xpm.</p>'
    )
    for name in {"open-top", "open-left", "fisheye", "shape-large", "file-locked", "file-folder"} & set(
        FIXTURES
    ):
        write_fixture(REPORT / "scenes" / name, FIXTURES[name], quirks)
        scene = scene_as_written(FIXTURES[name], quirks)[:500].removesuffix("\n")
        page += f"<details><summary><b>{name}</b></summary><p>Scene</p><pre>{scene}</pre></details>"
    (REPORT / "index.html").write_text(page)
    own = add_own_work()
    (REPORT / "scenes/open-top/shortcut").symlink_to("notes.txt")
    report()
    found = {name: (REPORT / "scenes" / name).read_text() for name in files(REPORT / "scenes")}
    assert found == own | {"open-top/shortcut": "mine"}
    assert (REPORT / "index.2.html").read_text() == page
    assert (tmp_path / "project/.git").is_dir()
