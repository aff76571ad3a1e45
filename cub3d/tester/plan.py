"""Choose the cases of a run, and hand them to the workers."""

import functools
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from cub3d.tester.checks import (
    bonus,
    controls,
    dialect,
    endurance,
    geometry,
    malloc,
    memory,
    near_wall,
    parser,
    perspective,
    project,
    repainting,
    surfaces,
)
from cub3d.tester.checks.check import Check
from cub3d.tester.inputs.parser_cases import ParserCase, parser_cases
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import GROUPS, CaseEndedError, CaseResult, Finding
from cub3d.tester.running.debugger import crash_stack, with_crash_stack
from cub3d.tester.running.session import Runner
from cub3d.tester.running.workers import RunnerPool

# Each module has a function `checks()`. Results come in this order, after those of the parser's table.
CHECK_MODULES = (
    dialect,
    repainting,
    geometry,
    perspective,
    near_wall,
    surfaces,
    controls,
    endurance,
    memory,
    malloc,
    bonus,
)
NO_X = "there is no X display: install Xvfb, or run it on a desktop"
NO_MAZE = Finding("unjudged", "its window shows no maze yet")


@dataclass(frozen=True)
class RunPlan:
    cases: list[ParserCase]
    checks: list[Check]
    # The group of each case whose result is reported. A check may cover more cases than were asked for.
    groups: dict[str, str]

    def names_in(self, group: str) -> list[str]:
        return [name for name, its_group in self.groups.items() if its_group == group]

    @property
    def jobs(self) -> int:
        """The number of jobs that run the program."""
        return len(self.cases) + len(self.checks)


def make_plan(group: str | None, options: Collection[str], only_case: str | None) -> RunPlan:
    """Select by `--only`, by `--case`, and by what switches checks on: "folder", "leaks" and "malloc"."""
    checks = [
        check
        for module in CHECK_MODULES
        for check in module.checks()
        if group in (None, check.group) and (only_case or check.option in (None, *options))
    ]
    if group is None and only_case is None:  # `into-wall` makes the same walk, and is listed under Bonus too.
        checks = [check for check in checks if check.cases != ("bonus-collisions",)]
    checks.sort(key=lambda check: GROUPS.index(check.group))
    cases = parser_cases() if group in (None, "parser") else []
    groups = dict.fromkeys(
        project.CASES if group in (None, "project") and "folder" in options else (), "project"
    )
    groups |= dict.fromkeys(
        [*(case.name for case in cases), *(parser.REFUSAL_CASES if cases else ())], "parser"
    )
    groups |= {name: check.group for check in checks for name in check.cases}
    if only_case is None:
        return RunPlan(cases, checks, groups)
    return RunPlan(
        [case for case in cases if only_case in (case.name, *parser.REFUSAL_CASES)],
        [check for check in checks if only_case in check.cases],
        {only_case: groups[only_case]} if only_case in groups else {},
    )


def obstacle(runner: Runner, program: ProgramUnderTest, check: Check) -> Finding | None:
    """Return why a check cannot run, if it cannot."""
    if check.needs_window and not program.opens_window:
        return Finding("unjudged", "it opens no window yet")
    if check.needs_window and not runner.has_windows:
        return Finding("unjudged", NO_X)
    if check.needs_picture and program.pixel_mapping is None:
        return Finding("unjudged", program.unreadable_reason, evidence=program.unreadable_evidence)
    if check.needs_tool and not shutil.which(check.needs_tool):
        return Finding("unjudged", f"{check.needs_tool} is not installed")
    return None


def findings_of(runner: Runner, program: ProgramUnderTest, check: Check) -> dict[str, Finding]:
    """Run a check, and return a finding for each of its cases."""
    found: dict[str, Finding] = {}
    otherwise = Finding("unjudged", "the view in that direction could not be seen")
    try:
        answer = check.judge(runner, program, *check.arguments)
        found = {check.cases[0]: answer} if isinstance(answer, Finding) else dict(answer)
    except CaseEndedError as ended:
        otherwise = ended.finding
    return {name: found.get(name, otherwise) for name in check.cases}


def run_check(runner: Runner, program: ProgramUnderTest, check: Check) -> list[CaseResult]:
    if finding := obstacle(runner, program, check):
        return [CaseResult(name, check.group, finding) for name in check.cases]
    found = findings_of(runner, program, check)
    if program.hides_scene:  # While it loads, a sound program answers no event, and its memory grows.
        hidden = Finding("unjudged", program.unreadable_reason, evidence=program.unreadable_evidence)
        found = {name: hidden if f.fault in ("exit", "memory-growth") else f for name, f in found.items()}
    crash = next((finding for finding in found.values() if finding.fault == "crash"), None)
    frames = crash_stack(runner, program, crash, functools.partial(findings_of, check=check)) if crash else []
    if crash and not frames and all(f.fault != "crash" for f in findings_of(runner, program, check).values()):
        # On a busy machine, one long frame can carry the player through a wall and out of the map.
        once = Finding("unjudged", f"{crash.happened}, but not when tried again", evidence=crash.evidence)
        found = {name: once if finding.fault == "crash" else finding for name, finding in found.items()}
    return [CaseResult(name, check.group, with_crash_stack(found[name], frames)) for name in check.cases]


def run_plan(workers: RunnerPool, program: ProgramUnderTest, plan: RunPlan) -> Iterator[CaseResult]:
    """Start every case that runs the program, and yield the results in the plan's order."""
    # If the program cannot be followed as far as its game, a case is judged by how it treats the others.
    stops_short = program.hides_scene or (workers.display.name is None and program.opens_window)
    doubt = program.unreadable_reason if program.hides_scene else parser.NO_DISPLAY
    judge = parser.judge if program.opens_window else parser.judge_without_window
    cases = parser_cases() if stops_short and plan.cases else plan.cases
    outcomes = [workers.submit(parser.try_case, program, case) for case in cases]
    checks = [workers.submit(run_check, program, check) for check in plan.checks]

    def results() -> Iterator[CaseResult]:
        tried = []
        for case, outcome in zip(cases, outcomes, strict=True):
            tried.append((case, outcome.result()))
            if not stops_short:
                yield CaseResult(case.name, "parser", judge(*tried[-1]))
        if stops_short:
            yield from (
                CaseResult(pair[0].name, "parser", parser.judge_before_game(*pair, tried, doubt))
                for pair in tried
            )
        yield from parser.judge_refusals(tried)
        is_blank = False
        for result in (result for check in checks for result in check.result()):
            is_blank = is_blank or result.finding.fault == "blank"
            # No option would help to read a blank window, so the advice on options is dropped.
            is_moot = is_blank and result.finding.happened == program.unreadable_reason
            yield CaseResult(result.case, result.group, NO_MAZE) if is_moot else result

    return (result for result in results() if result.case in plan.groups)
