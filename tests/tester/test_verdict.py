"""The verdict on a whole run, by the sections of the evaluation sheet."""

from pathlib import Path

import pytest

from cub3d.tester.plan import make_plan
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.reporting import summary, verdict
from cub3d.tester.results import CaseResult, Finding
from cub3d.tester.sheet import SECTIONS, section_of
from cub3d.tester.vision.walls import PixelMapping

GROUPS = make_plan(None, ["folder", "leaks", "malloc"], None).groups
PROGRAM = ProgramUnderTest(Path("cub3D"))


def result(case, kind="pass", fault=None, cause="", **fields):
    return CaseResult(case, GROUPS[case], Finding(kind, "it did", fault, "this", cause, **fields))


def outcome(*results, program=PROGRAM, left_out=()):
    return verdict.RunOutcome([result("plain"), *results], program, left_out)


@pytest.mark.parametrize(
    ("case", "section"),
    [
        ("relink", "Build"),
        ("f-256", "Configuration file"),
        ("escape", "Basic events"),
        ("spawn-north", "Movements"),
        ("key-w", "Movements"),
        ("mirror-south", "Walls"),
        ("no-argument", "Error management"),
        ("leak-escape", "Error management"),
        ("into-wall", "Bonus"),
    ],
)
def test_a_case_belongs_to_its_section(case, section):
    assert section in SECTIONS
    assert section_of(result(case)) == section


def test_findings_come_worst_first_and_one_cause_is_one_finding():
    wordings = [name for name, group in GROUPS.items() if group == "parser"][:110]
    results = [result(name, "fail", "error-message", "wording", is_style=True) for name in wordings]
    results += [result("mirror-south", "fail", "texture-mirrored"), result("key-w", "fail", "crash")]
    paragraphs = list(summary.paragraphs(["."], results))
    assert [heading.split(":")[0] for _, heading, _ in paragraphs] == [
        "== These end the defence ==",
        "Movements",
        "== These zero their section ==",
        "Walls",
        "== These are only style ==",
        "Configuration file",
    ]
    assert len(paragraphs[-1][2]) == 3  # An example, the cause, and the command to repeat it.
    assert verdict.last_word(outcome(*results))[1] == "It would fail its defence: 3 findings."


@pytest.mark.parametrize(
    ("results", "left_out", "status", "start"),
    [
        ([], [], 0, "It passes"),
        ([result("into-wall", "unjudged")], [], 0, "It passes"),
        ([], ["leaks"], 0, "No fault in what was tried. Not tried: leaks"),
        ([result("norm", "unjudged")], [], 3, "Incomplete"),
        ([result("norm", "unjudged"), result("key-w", "fail", "controls")], [], 1, "It would lose a section"),
    ],
)
def test_only_a_run_that_judged_everything_ends_as_a_pass(results, left_out, status, start):
    run = outcome(*results, left_out=left_out)
    assert verdict.exit_status(run.results) == status
    assert verdict.last_word(run)[1].startswith(start)


def test_the_stage_says_what_to_write_next():
    still = [result(f"key-{key}", "fail", "controls") for key in ("w", "s", "left", "right")]
    assert "the keys do not work yet" in verdict.stage(outcome(*still))
    assert "Next: open a window" in verdict.stage(
        outcome(program=ProgramUnderTest(Path(), opens_window=False))
    )
    assert "does not build" in verdict.stage(verdict.RunOutcome([result("make", "fail", "build")], None, ()))
    plain = ProgramUnderTest(Path(), pixel_mapping=PixelMapping(plain=True))
    assert "no textures yet" in verdict.stage(outcome(program=plain))
    assert verdict.stage(outcome()) is None
