"""The tester finds out how a program wants its input, or says why it cannot."""

import os
import re
import shutil
import struct
import subprocess
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from cub3d.tester.checks.check import Check
from cub3d.tester.inputs.examples import read_example
from cub3d.tester.inputs.textures import texture_file
from cub3d.tester.plan import run_check
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import failure
from cub3d.tester.running.session import ProgramRun
from tests.support.tester import judge, need, run, run_briefly, verdict_of


@pytest.mark.parametrize(
    ("content", "mode", "words"),
    [
        (None, 0, "does not exist"),
        ("#!/bin/sh\n", 0o644, "is not executable"),
        ("int main;", 0o755, "cannot be run"),
        ("#!/bin/sh\necho no licence; exit 3", 0o755, "accepts no scene at all.*status 3.*no licence"),
        ("#!/bin/sh\nexec yes", 0o755, "accepts no scene at all.*neither opened a window nor ended"),
    ],
)
def test_a_program_that_never_starts_is_one_error(content, mode, words):
    if content:
        Path("cub3D").write_text(content)
        Path("cub3D").chmod(mode)
    done = run_briefly("./cub3D", "", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(f"^Error\n.*{words}", done.stderr, re.DOTALL | re.MULTILINE)
    assert len(done.stderr) < 2000


OWN_MAP = "NO art/walls/north.xpm\nDO art/door.xpm\nF 1,2,3\n\n11111\n10g01\n11D11\n10N01\n11111\n"


def write_own_map(folder):
    Path(folder, "art/walls").mkdir(parents=True)
    Path(folder, "maps").mkdir()
    for name in "art/door.xpm", "art/walls/north.xpm":
        Path(folder, name).touch()
    Path(folder, "maps/level.cub").write_text(OWN_MAP)
    return Path(folder, "maps/level.cub")


def test_a_map_shows_its_extra_lines_and_glyphs():
    example = read_example(write_own_map("project"))
    assert (example.extra_lines, example.doors, example.sprites) == (("DO art/door.xpm",), "D", "g")


def test_lines_and_paths_are_learnt_from_the_projects_maps(student):
    write_own_map("project")
    program = shutil.copy(student, "project")
    done = run(program, "door-line art-folder tab-crash", "--case", "key-roll", "--report", "report")
    assert "such as art/walls/no.xpm, with lines of its own for DO." in done.stdout
    assert "on the key Tab" in done.stdout
    # By hand and with no display, it gets through the whole scene before it stops.
    [script] = Path("report").rglob("run.sh")
    environment = os.environ | {"FAULTS": "door-line art-folder", "DISPLAY": ""}
    by_hand = subprocess.run(["sh", script], env=environment, capture_output=True, text=True)
    assert "there is no display" in by_hand.stderr


def test_lines_are_learnt_from_a_given_map(student):
    cases = judge(student, "door-line", "--case", "six-elements", "--like", write_own_map("elsewhere"))
    assert cases["six-elements"]["verdict"] == "note"
    assert "DO art/door.xpm" in cases["six-elements"]["message"]


def test_a_program_is_not_blamed_for_the_form_of_its_maps(student):
    write_own_map("project").write_bytes(OWN_MAP.replace("\n", "\r\n").strip().encode())
    done = run(shutil.copy(student, "project"), "crlf-only", "--case", "plain")
    assert "such as ./t/no.xpm, with CRLF line ends." in done.stdout
    assert done.returncode == 0


def test_the_texture_size_is_learnt_from_the_projects_maps(student):
    write_own_map("project")
    Path("project/art/walls/north.xpm").write_bytes(texture_file(0, (50, 50), "xpm"))
    assert "textures of 50 x 50" in run(shutil.copy(student, "project"), "size-50", "--case", "plain").stdout


def test_needing_crlf_is_named(student):
    assert verdict_of(student, "crlf-only", "file-lf") == ("fail", "refuses-valid")


def test_the_start_button_is_found_past_the_quit_button(student):
    assert verdict_of(student, "click-menu", "key-w") == ("pass", None)


def test_a_loading_screen_is_waited_for(student):
    done = run_briefly(student, "loading", "--case", "fisheye")
    assert (done.returncode, "s to load" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("fault", "verdict"), [("exit", "unjudged"), ("memory-growth", "unjudged"), ("hang", "fail")]
)
def test_a_program_that_may_still_be_loading_is_not_blamed_for_that(fault, verdict):
    check = Check("controls", ("case",), lambda *_: failure(fault, "", "", "", None), needs_picture=False)
    [result] = run_check(mock.Mock(), ProgramUnderTest(Path("cub3D"), hides_scene=True), check)
    assert result.finding.verdict == verdict


def test_a_given_click_passes_the_menu(student):
    assert judge(student, "tiny-button", "--case", "key-w", "--click", "7,9")["key-w"]["verdict"] == "pass"


def test_a_desktop_with_a_wild_cookie_is_found(student):
    fields = b"", b"", b"MIT-MAGIC-COOKIE-1", b"sixteen bytes..."
    cookies = Path("cookies").absolute()
    cookies.write_bytes(b"\xff\xff" + b"".join(struct.pack(">H", len(field)) + field for field in fields))
    command = [need("Xvfb"), "-displayfd", "1", "-auth", cookies, "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        [*command, "-screen", "0", "640x480x24"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            desktop = {"DISPLAY": f":{server.stdout.readline().strip()}", "XAUTHORITY": str(cookies)}
            cases = judge(student, "", "--case", "escape", PATH="", **desktop)
        finally:
            server.terminate()
    assert cases["escape"]["verdict"] == "pass"


@pytest.mark.parametrize(("changed_rows", "has_left"), [(0, False), (1, False), (5, True)])
def test_a_menu_is_left_only_if_much_of_the_picture_changes(changed_rows, has_left):
    menu, after = np.zeros((2, 10, 10, 3), np.uint8)
    after[:, :changed_rows] = 200
    session = mock.Mock(wait=lambda seconds, condition: condition(), program=mock.Mock(response_seconds=1))
    session.grab.side_effect = [menu, *[after] * 3]
    assert ProgramRun.leave_menu(session, (5, 5)) == has_left
