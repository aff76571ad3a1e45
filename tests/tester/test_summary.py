"""A whole run, and what it prints."""

import re
from pathlib import Path

from tests.support.tester import having, judge, run


def test_the_sound_program_passes(student):
    cases = judge(student)
    assert having(cases, "fail") == having(cases, "unjudged") == {}
    assert {cases[name]["group"] for name in having(cases, "note")} <= {"parser", "bonus"}
    assert {tuple(line) for line in cases.values()} == {
        ("case", "group", "verdict", "fault", "message", "section")
    }
    assert {line["group"] for line in cases.values()} >= {"parser", "picture", "controls"}


def test_a_failure_is_explained_and_can_be_repeated(student):
    done = run(student, "mirrored", "--only", "picture")
    assert done.stdout.count("flip the texture's x when the ray points south or west") == 1
    assert done.stdout.splitlines()[-1] == "It would lose a section of its defence: 1 finding."
    program, *options = re.search("Repeat: cub3d test (.*)", done.stdout)[1].split()
    again = run(program, "mirrored", *options)
    assert (again.returncode, again.stdout.splitlines()[-2][:25]) == (1, "1 case: 0 passed, 1 faile")
    assert "| NO ./t/no.xpm" in again.stdout


def test_its_output_stays_text(student):
    done = run(student, "hostile-output silent", "--case", "open-top", "--report", "report")
    page = Path("report/index.html").read_text()
    assert r"<script>\x1b]0;title\x07" in done.stdout
    assert "&lt;script&gt;" in page
    assert not re.search("[\x1b\x07]", done.stdout + page)
    assert "<script>" not in page
