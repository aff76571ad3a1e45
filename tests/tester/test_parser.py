"""The verdicts on a parser."""

import dataclasses
import json
from pathlib import Path
from unittest import mock

import pytest

from cub3d.tester.checks import parser
from cub3d.tester.inputs.parser_cases import INVALID, parser_cases
from cub3d.tester.plan import make_plan, run_plan
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Evidence
from tests.support.tester import failures, having, judge, need, place_of, run_briefly, verdict_of

ABOVE_255 = "f-256 c-256 f-last-256 c-last-256 colour-middle-256"
CASES = {case.name: case for case in parser_cases()}


def test_each_fault_is_named_alone(student):
    assert failures(student, "accepts-256 crash hang error-status", "parser") == {
        **dict.fromkeys(ABOVE_255.split(), "accepts-invalid"),
        **dict.fromkeys(["f-two-numbers", "c-two-numbers"], "crash"),
        **dict.fromkeys(["file-folder", "texture-folder"], "hang"),
        "error-status": "exit",
    }


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "fault"),
    [
        ("one-line", "open-top", "fail", "error-message"),
        ("silent", "open-top", "fail", "error-message"),
        ("closes-stdout", "open-top", "pass", None),
        ("final-newline", "final-newline", "fail", "refuses-valid"),
        ("final-newline", "plain", "pass", None),
    ],
)
def test_one_case(student, switch, case, verdict, fault):
    assert verdict_of(student, switch, case) == (verdict, fault)


def fault_of(case, stdout="", stderr="", status=1):
    evidence = Evidence(CASES[case].fixture, "", stdout + stderr)
    outcome = parser.ParserOutcome(False, status, stdout, stderr, None, evidence)
    return parser.judge(CASES[case], outcome).fault


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "Error: open\n",
        "Error open\n",
        "Error:\nopen\n",
        "Error: open\nmore\n",
        "Error\n",
        "Error\n \n",
        "error\nopen\n",
        "ERROR\nopen\n",
        "Errors\nopen\n",
        "Map Error\nopen\n",
        "open\nError\n",
    ],
)
def test_any_other_wording_fails(stream, text):
    assert fault_of("open-top", **{stream: text}) == "error-message"


@pytest.mark.parametrize(
    ("stdout", "stderr"),
    [
        ("", "Error\nopen\n"),
        ("Error\nopen", ""),
        ("open\n", "Error\n"),
        ("Error\n", "open\n"),
        ("", "hello\nError\nopen"),
    ],
)
def test_a_line_error_and_then_a_reason_passes(stdout, stderr):
    assert fault_of("open-top", stdout, stderr) is None


def test_a_line_of_usage_will_do_only_for_arguments():
    assert fault_of("no-argument", "usage: cub3D MAP") is None
    assert fault_of("no-argument") == fault_of("file-empty", "usage: cub3D MAP") == "error-message"


def test_with_no_x_the_parser_is_still_judged(student):
    cases = judge(student, "crash accepts-256 late-textures", PATH="")
    assert set(having(cases, "fail").values()) == {"crash", "accepts-invalid"}
    assert cases["plain"]["verdict"] == cases["open-top"]["verdict"] == "pass"
    assert cases["no-bare"]["verdict"] == cases["no-missing"]["verdict"] == "unjudged"
    assert {line["verdict"] for line in cases.values() if line["group"] != "parser"} == {"unjudged"}


def test_what_may_yet_be_refused_after_a_menu_is_not_failed():
    def submit(function, program, case):
        accepted = case.expectation != INVALID or case.topic == "colours" or case.name == "open-top"
        evidence = Evidence(case.fixture, "", "")
        return mock.Mock(result=lambda: parser.ParserOutcome(accepted, 1, "", "Error\nno", None, evidence))

    program = ProgramUnderTest(Path("cub3D"), hides_scene=True, unreadable_reason="it shows a menu")
    plan = dataclasses.replace(make_plan("parser", [], None), checks=[])
    found = {result.case: result.finding for result in run_plan(mock.Mock(submit=submit), program, plan)}
    assert [name for name, finding in found.items() if finding.verdict == "fail"] == ["open-top"]
    assert (found["f-256"].verdict, found["f-256"].happened) == ("unjudged", "it shows a menu")


def test_a_parser_with_no_window_is_judged_on_what_it_accepts(student):
    done = run_briefly(student, "no-window accepts-256 late-textures", "--json")
    cases = {line["case"]: line for line in map(json.loads, done.stdout.splitlines())}
    assert having(cases, "fail") == dict.fromkeys(ABOVE_255.split(), "accepts-invalid")
    assert cases["plain"]["verdict"] == cases["open-top"]["verdict"] == "pass"
    assert cases["no-missing"]["verdict"] == cases["escape"]["verdict"] == "unjudged"


@pytest.mark.parametrize("tool", ["gdb", "valgrind"])
def test_a_crash_comes_with_its_line(student, tool, tmp_path):
    for name in "Xvfb", tool:
        (tmp_path / name).symlink_to(need(name))
    # Debian's valgrind is a script that runs the file beside it.
    (tmp_path / "valgrind.bin").symlink_to(f"{need(tool)}.bin")
    [line] = judge(student, "crash", "--case", "f-two-numbers", PATH=str(tmp_path)).values()
    assert (
        f"in read_colour ({place_of('raise(SIGSEGV)', 'parser.c')}), called by read_scene" in line["message"]
    )


def test_a_flood_fill_that_overflows_the_stack_is_named(student):
    need("gdb")
    [line] = judge(student, "recursion", "--case", "shape-huge").values()
    assert "in fill (parser.c:" in line["message"]
    assert "Usual cause: a recursive flood fill" in line["message"]


def test_a_crash_on_every_scene_comes_with_its_line(student):
    need("gdb")
    done = run_briefly(student, "null-pointer")
    assert done.returncode == 1
    assert place_of("*inside_block = 0", "memory.c") in done.stderr
