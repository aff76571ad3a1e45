"""One whole run of `cub3d test`: build the project, learn about the program, and run the plan."""

import dataclasses
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from cub3d.tester.checks import parser, project
from cub3d.tester.discovery import discover
from cub3d.tester.plan import RunPlan, run_plan
from cub3d.tester.program import NothingAcceptedError, ProgramUnderTest
from cub3d.tester.project.build import ProjectBuild, copy_of
from cub3d.tester.reporting.summary import describe_quirks
from cub3d.tester.results import CaseResult, Finding
from cub3d.tester.running.session import NO_ANSWER, Runner
from cub3d.tester.running.workers import open_workers

ON_DESKTOP = "Xvfb is not installed, so its windows open on the desktop, one at a time. Leave them alone."
WITHOUT_X = "With neither Xvfb nor a desktop, the picture, the controls and some of the parser are left out."


def discover_any_stage(
    runner: Runner, path: Path, like: Path | None, click: tuple[int, int] | None
) -> ProgramUnderTest:
    """Like `discover`, but a program that opens no window may still be a parser that can be judged."""
    try:
        return discover(runner, path, like, click)
    except NothingAcceptedError as error:
        if error.args[0] != NO_ANSWER and (program := parser.as_parser_only(runner, path, like)):
            return program
        if "crashed" in error.args[0] and (crash := parser.plainest_crash(runner, path)):
            raise NothingAcceptedError(crash.happened, *error.args[1:]) from None
        raise


def as_in_original(program: ProgramUnderTest, build: ProjectBuild) -> ProgramUnderTest:
    """Point a program at the student's own folder, since a report outlives the copy."""
    folders = tuple(dict.fromkeys(map(build.in_original, program.quirks.asset_folders)))
    quirks = dataclasses.replace(program.quirks, asset_folders=folders)
    return dataclasses.replace(program, path=build.in_original(program.path), quirks=quirks)


@dataclass
class Examination:
    """The run of a plan on a program or a project's folder. The last two fields are set as it goes."""

    target: Path
    plan: RunPlan
    builds_bonus: bool  # Whether a folder is built with `make bonus`.
    like: Path | None
    click: tuple[int, int] | None
    remark: Callable[[str], None]  # It is given what the user should know while waiting.
    program: ProgramUnderTest | None = None
    refusal: NothingAcceptedError | None = None

    def results(self) -> Generator[CaseResult, None, None]:
        if not self.target.is_dir():
            yield from self.judge_program(self.target)
            return
        self.remark("Building a copy of the folder.")
        with copy_of(self.target) as build:
            made, path = project.build_program(build, self.builds_bonus)
            # A build that went wrong is reported even if only other cases were asked for.
            cases = {*self.plan.names_in("project"), *(["make"] if made.verdict != "pass" else [])}
            for case, finding in project.judge_project(build, made, path, cases):
                yield CaseResult(case, "project", finding)
            if path is None:
                yield from self.leave_unjudged(project.NOT_BUILT)
            elif self.plan.jobs:
                yield from self.judge_program(path)
                if self.refusal:
                    yield from self.leave_unjudged(Finding("unjudged", "it accepts no scene at all"))
            if self.program:
                self.program = as_in_original(self.program, build)

    def judge_program(self, path: Path) -> Iterator[CaseResult]:
        with open_workers(self.plan.jobs) as workers:
            if workers.display.server is None:
                self.remark(ON_DESKTOP if workers.display.name else WITHOUT_X)
            try:
                self.program = workers.submit(discover_any_stage, path, self.like, self.click).result()
            except NothingAcceptedError as error:
                self.refusal = error
                return
            self.remark(describe_quirks(self.program))
            yield from run_plan(workers, self.program, self.plan)

    def leave_unjudged(self, finding: Finding) -> Iterator[CaseResult]:
        groups = self.plan.groups.items()
        return (CaseResult(name, group, finding) for name, group in groups if group != "project")
