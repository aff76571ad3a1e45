"""The verdicts on a parser."""

import pytest

from cub3d.tester.checks import parser
from cub3d.tester.inputs.parser_cases import parser_cases
from cub3d.tester.results import Evidence
from tests.support.tester import failures, having, judge, verdict_of

CASES = {case.name: case for case in parser_cases()}


@pytest.mark.parametrize(
    ("switch", "fault", "names"),
    [
        ("accepts-256", "accepts-invalid", "f-256 c-256 f-last-256 c-last-256 colour-middle-256"),
        ("crash", "crash", "f-two-numbers c-two-numbers"),
        ("hang", "hang", "file-folder texture-folder"),
        ("error-status", "exit", "error-status"),
    ],
)
def test_each_fault_is_named_alone(student, switch, fault, names):
    assert failures(student, switch, "parser") == dict.fromkeys(names.split(), fault)


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "fault"),
    [
        ("one-line", "open-top", "fail", "error-message"),
        ("silent", "open-top", "fail", "error-message"),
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
    cases = judge(student, "crash accepts-256", PATH="")
    assert set(having(cases, "fail").values()) == {"crash", "accepts-invalid"}
    assert cases["plain"]["verdict"] == cases["open-top"]["verdict"] == "pass"
    assert {line["verdict"] for line in cases.values() if line["group"] != "parser"} == {"unjudged"}
