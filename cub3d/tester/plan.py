"""Choose the cases of a run, and hand them to the workers."""

import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from cub3d.tester.checks import controls, geometry, memory, parser, surfaces
from cub3d.tester.checks.check import Check
from cub3d.tester.inputs.parser_cases import ParserCase, parser_cases
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import CaseEndedError, CaseResult, Finding
from cub3d.tester.running.session import Runner
from cub3d.tester.running.workers import RunnerPool

# Each module has a function `checks()`. Results come in this order, after those of the parser's table.
CHECK_MODULES = (
    geometry,
    surfaces,
    controls,
    memory,
)
NO_X = "there is no X display: install Xvfb, or run it on a desktop"


@dataclass(frozen=True)
class RunPlan:
    cases: list[ParserCase]
    checks: list[Check]
    names: list[str]  # The cases whose results are reported. A check may cover more than were asked for.


def make_plan(group: str | None, options: Collection[str], only_case: str | None) -> RunPlan:
    """Select by `--only`, by the options that switch checks on, such as "leaks", and by `--case`."""
    checks = [
        check
        for module in CHECK_MODULES
        for check in module.checks()
        if group in (None, check.group) and (only_case or check.option in (None, *options))
    ]
    cases = parser_cases() if group in (None, "parser") else []
    names = [*(case.name for case in cases), *(parser.REFUSAL_CASES if cases else ())]
    names += [name for check in checks for name in check.cases]
    if only_case is None:
        return RunPlan(cases, checks, names)
    return RunPlan(
        [case for case in cases if only_case in (case.name, *parser.REFUSAL_CASES)],
        [check for check in checks if only_case in check.cases],
        [name for name in names if name == only_case],
    )


def run_check(runner: Runner, program: ProgramUnderTest, check: Check) -> list[CaseResult]:
    found: dict[str, Finding] = {}
    otherwise = Finding("unjudged", "the view in that direction could not be seen")
    if check.needs_window and not runner.has_windows:
        otherwise = Finding("unjudged", NO_X)
    elif check.needs_picture and program.pixel_mapping is None:
        otherwise = Finding("unjudged", program.unreadable_reason)
    elif check.needs_tool and not shutil.which(check.needs_tool):
        otherwise = Finding("unjudged", f"{check.needs_tool} is not installed")
    else:
        try:
            answer = check.judge(runner, program, *check.arguments)
            found = {check.cases[0]: answer} if isinstance(answer, Finding) else dict(answer)
        except CaseEndedError as ended:
            otherwise = ended.finding
    return [CaseResult(name, check.group, found.get(name, otherwise)) for name in check.cases]


def run_plan(workers: RunnerPool, program: ProgramUnderTest, plan: RunPlan) -> Iterator[CaseResult]:
    """Start every case, and yield the results in the plan's order."""
    no_display = workers.display.name is None
    # With no display, a case is judged by how the program treats the others.
    cases = parser_cases() if no_display and plan.cases else plan.cases
    outcomes = [workers.submit(parser.try_case, program, case) for case in cases]
    checks = [workers.submit(run_check, program, check) for check in plan.checks]

    def results() -> Iterator[CaseResult]:
        tried = []
        for case, outcome in zip(cases, outcomes, strict=True):
            tried.append((case, outcome.result()))
            if not no_display:
                yield CaseResult(case.name, "parser", parser.judge(*tried[-1]))
        if no_display:
            yield from (
                CaseResult(pair[0].name, "parser", parser.judge_without_display(*pair, tried))
                for pair in tried
            )
        yield from parser.judge_refusals(tried)
        for check in checks:
            yield from check.result()

    return (result for result in results() if result.case in plan.names)
