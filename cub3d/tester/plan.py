"""Every case of a run, and running them."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from cub3d.tester import controls, parsing, picture, surfaces
from cub3d.tester.cases import INVALID, Case, parser_cases
from cub3d.tester.examinee import Examinee
from cub3d.tester.leaks import judge_leaks
from cub3d.tester.results import CutShortError, Finding, Result
from cub3d.tester.rooms import SQUARE, stage_of
from cub3d.tester.session import Bench
from cub3d.tester.workers import Workers

NO_X = "there is no X display: install Xvfb, or run it on a desktop"
LEAK = "leak-"
EXITS = {"escape": True, "close-button": False}


@dataclass(frozen=True)
class Check:
    """`judge(bench, examinee, *arguments)` gives a finding or, for several cases, (case, finding) pairs."""

    group: str
    cases: tuple[str, ...]
    judge: Callable[..., Any]
    arguments: tuple[Any, ...] = ()
    needs_window: bool = True
    needs_picture: bool = True


def picture_checks() -> Iterator[Check]:
    yield Check("picture", picture.VIEW_CASES, picture.judge_views)
    yield Check("picture", ("fisheye",), picture.judge_fisheye)
    yield Check("picture", ("wall-colours",), surfaces.judge_texels)
    for surface in surfaces.SURFACES:
        yield Check("picture", (f"{surface}-colour",), surfaces.judge_colour, (surface,), needs_picture=False)
    for side in surfaces.SQUARE_SIDES:
        yield Check("picture", (f"size-{side}",), surfaces.judge_size, (side,))
    for name, sizes in surfaces.ODD_SIZES.items():
        yield Check("picture", (f"size-{name}",), surfaces.judge_odd_size, (sizes,))


def control_checks() -> Iterator[Check]:
    for key in controls.KEYS:
        yield Check("controls", (f"key-{key.lower()}",), controls.judge_key, (key, "N"))
    for key in "wd":  # moves must follow the view, and not the map's axes
        yield Check("controls", (f"key-{key}-facing-east",), controls.judge_key, (key, "E"))
    yield Check("controls", ("key-held",), controls.judge_holding)
    for name, by_escape in EXITS.items():
        yield Check("controls", (name,), controls.judge_quitting, (by_escape,), needs_picture=False)
    yield Check("controls", ("into-wall",), controls.judge_wall)
    for key in "wsad":
        yield Check("controls", (f"out-of-map-{key}",), controls.judge_leaving, (key,))


def leak_checks() -> Iterator[Check]:
    for case in parser_cases():
        if case.expectation == INVALID:
            yield Check("parser", (LEAK + case.name,), judge_leaks, (case.stage, case.what), False, False)
    for name, by_escape in EXITS.items():
        arguments = stage_of(SQUARE), f"quitting by {name}", by_escape
        yield Check("controls", (LEAK + name,), judge_leaks, arguments, needs_picture=False)


@dataclass(frozen=True)
class Plan:
    cases: list[Case]
    checks: list[Check]
    names: list[str]  # of the results to give


def make_plan(group: str | None, leaks: bool, only_case: str | None) -> Plan:
    checks = [*picture_checks(), *control_checks(), *(leak_checks() if leaks or only_case else ())]
    checks = [check for check in checks if group in (None, check.group)]
    cases = parser_cases() if group in (None, "parser") else []
    names = [*(case.name for case in cases), *(parsing.SUMMARIES if cases else ())]
    names += [name for check in checks for name in check.cases]
    if only_case is None:
        return Plan(cases, checks, names)
    return Plan(
        [case for case in cases if only_case in (case.name, *parsing.SUMMARIES)],
        [check for check in checks if only_case in check.cases],
        [name for name in names if name == only_case],
    )


def run_check(bench: Bench, examinee: Examinee, check: Check) -> list[Result]:
    found: dict[str, Finding] = {}
    otherwise = Finding("unjudged", "the view in that direction could not be had")
    if check.needs_window and not bench.has_windows:
        otherwise = Finding("unjudged", NO_X)
    elif check.needs_picture and examinee.lens is None:
        otherwise = Finding("unjudged", examinee.doubt)
    elif check.judge is judge_leaks and not shutil.which("valgrind"):
        otherwise = Finding("unjudged", "valgrind is not installed")
    else:
        try:
            answer = check.judge(bench, examinee, *check.arguments)
            found = {check.cases[0]: answer} if isinstance(answer, Finding) else dict(answer)
        except CutShortError as short:
            otherwise = short.finding
    return [Result(name, check.group, found.get(name, otherwise)) for name in check.cases]


def run_plan(workers: Workers, examinee: Examinee, plan: Plan) -> Iterator[Result]:
    """In the plan's order, whichever worker ends first."""
    blind = workers.display.name is None
    # With no display, a case is judged by how the program treats the others.
    cases = parser_cases() if blind and plan.cases else plan.cases
    outcomes = [workers.submit(parsing.try_case, examinee, case) for case in cases]
    checks = [workers.submit(run_check, examinee, check) for check in plan.checks]

    def results() -> Iterator[Result]:
        tried = []
        for case, outcome in zip(cases, outcomes, strict=True):
            tried.append((case, outcome.result()))
            if not blind:
                yield Result(case.name, "parser", parsing.judge(*tried[-1]))
        if blind:
            yield from (Result(pair[0].name, "parser", parsing.judge_blind(*pair, tried)) for pair in tried)
        yield from parsing.judge_manners(tried)
        for check in checks:
            yield from check.result()

    return (result for result in results() if result.case in plan.names)
