"""`--malloc`: fail each of the program's own allocation sites in turn, and look for a crash or a hang."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cub3d.tester.checks.check import Check
from cub3d.tester.inputs.fixtures import SceneFixture
from cub3d.tester.inputs.parser_cases import parser_cases
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.project.tools import run_tool
from cub3d.tester.results import Finding, stop_unjudged
from cub3d.tester.running.process import with_variables
from cub3d.tester.running.session import Runner
from cub3d.tester.running.stacks import FOR_LINES, Frame, describe_frames, is_graphics_code
from cub3d.text import plural, quoted

SOURCE = Path(__file__).parents[1] / "running" / "failing_malloc.c"
# A valid scene with every kind of row, and invalid ones that reach the code for errors.
SCENES = ("plain", "shape-ragged", "open-top", "f-256", "no-missing")
CAUSE = "check what malloc returns, and what each function that allocates returns, such as ft_split"
Stack = tuple[str, ...]  # Offsets into the program, in hexadecimal, with the innermost call first.


@dataclass(frozen=True)
class Trial:
    """One run with the library loaded."""

    stacks: dict[str, list[Stack]]  # The log's stacks, by the word that starts their line.
    crash: str | None
    stuck: bool  # It neither ended nor opened a window.
    ended: bool


def compile_library(folder: Path) -> Path:
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if not compiler:
        raise stop_unjudged("there is no C compiler")
    library = folder / f"failing-malloc-{os.getpid()}.so"
    run = run_tool([compiler, "-shared", "-fPIC", "-O1", "-fno-builtin", SOURCE, "-o", library], folder)
    if run.status != 0:
        raise stop_unjudged(f"the library that fails malloc does not compile: {quoted(run.output)}")
    return library


def run_trial(
    runner: Runner, program: ProgramUnderTest, fixture: SceneFixture, library: Path, site: Stack = ()
) -> Trial:
    """Run a scene, and fail the first allocation at `site`. If a window opens, take a step and quit."""
    log = library.with_suffix(".log")
    log.write_text("")
    wrapper = with_variables(
        LD_PRELOAD=str(library), CUB3D_MALLOC_LOG=str(log), CUB3D_MALLOC_FAIL=" ".join(site)
    )
    with runner.run(program, fixture, wrapper) as session:
        opened = session.start()
        if opened and runner.has_windows:
            for key in "w", "Left":
                session.press(key, 0.05)
            session.quit(by_escape=True)
        process = session.process
        stuck = process.too_large or (session.alive and not opened)
        crash, ended = process.crash(), not session.alive
    stacks: dict[str, list[Stack]] = {"site": [], "failed": [], "crash": []}
    for word, *offsets in map(str.split, log.read_text().splitlines()):
        stacks[word].append(tuple(offsets))
    return Trial(stacks, crash, stuck, ended)


def frames_at(program: Path, stack: Stack) -> list[Frame]:
    """Look up the function, file and line of each offset, with those of the calls that were inlined there."""
    if not stack:
        return []
    output = run_tool(["addr2line", "--functions", "--inlines", "-e", program, *stack], program.parent).output
    pairs = re.findall(r"^(\S+)\n(.*):(\d+|\?)", output, re.MULTILINE)
    return [
        Frame(function.strip("?"), f"{Path(file).name}:{line}" if line.strip("0?") else "")
        for function, file, line in pairs
    ]


def misbehaviour(program: Path, trial: Trial, usual: Trial) -> str | None:
    """Say what went wrong after the allocation had failed, given how the program ran when none did."""
    if not trial.stacks["failed"]:
        return None
    if trial.crash:
        frames = frames_at(program, trial.stacks["crash"][0] if trial.stacks["crash"] else ())
        return f"it crashes in {describe_frames(frames[:1])}" if frames else "it crashes"
    return "it hangs" if trial.stuck or (usual.ended and not trial.ended) else None


def own_sites(program: Path, stacks: Sequence[Stack]) -> Iterator[tuple[Stack, list[Frame]]]:
    """Leave out the sites of MiniLibX and MLX42, which are linked into the program."""
    for stack in stacks:
        frames = frames_at(program, stack)
        if not frames or not frames[0].function:
            raise stop_unjudged("the program is stripped, so its allocations cannot be told from MiniLibX's")
        if not is_graphics_code([frame.function for frame in frames]):
            yield stack, frames


def judge_allocations(runner: Runner, program: ProgramUnderTest) -> Finding:
    library = compile_library(runner.folder)
    fixtures = {case.name: case.fixture for case in parser_cases()}
    tried: set[Stack] = set()
    problems: list[str] = []
    cause = CAUSE
    for fixture in (fixtures[name] for name in SCENES):
        usual = run_trial(runner, program, fixture, library)
        if usual.crash or usual.stuck:  # The other cases report this, and no allocation is to blame.
            if not tried:
                return Finding("unjudged", "it crashes or hangs even when no allocation fails")
            continue
        for site, frames in own_sites(
            program.path, [site for site in usual.stacks["site"] if site not in tried]
        ):
            tried.add(site)
            if problem := misbehaviour(
                program.path, run_trial(runner, program, fixture, library, site), usual
            ):
                problems.append(f"{problem} when the allocation fails in {describe_frames(frames)}")
                cause = cause if any(frame.line for frame in frames) else f"{CAUSE}. {FOR_LINES}"
    if not tried:
        reason = (
            "no allocation of its own was seen, which happens with a sanitizer, a script or static linking"
        )
        return Finding("unjudged", reason)
    if not problems:
        return Finding("pass", f"it survives a failed allocation at each of {plural(len(tried), 'site')}")
    happened = f"it crashes or hangs at {len(problems)} of {plural(len(tried), 'site')}"
    expected = "an error and a clean exit when an allocation fails"
    return Finding("fail", happened, "malloc", expected, cause, details=tuple(dict.fromkeys(problems)))


def checks() -> Iterator[Check]:
    yield Check(
        "parser",
        ("malloc",),
        judge_allocations,
        needs_window=False,
        needs_picture=False,
        needs_tool="addr2line",
        option="malloc",
    )
