"""`cub3d test`: its options, and what it prints. The work is done in `cub3d.tester`."""

import argparse
import json
import os
import shutil
import signal
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path

from cub3d.cli.arguments import Parser
from cub3d.cli.terminal import CommandError, wants_colour
from cub3d.tester.program import NothingAcceptedError, ProgramUnderTest
from cub3d.tester.reporting import summary
from cub3d.tester.reporting.folder import clear_report, earlier_record
from cub3d.tester.reporting.page import write_report
from cub3d.tester.results import GROUPS, CaseResult
from cub3d.text import printable, quoted

COLOURS = {"pass": 32, "fail": 31, "note": 33, "unjudged": 33}
MARKS = {"pass": ".", "fail": "F", "note": "n", "unjudged": "?"}
MARKS_PER_LINE = 80
ON_DESKTOP = "Xvfb is not installed, so its windows open on the desktop, one at a time. Leave them alone."
WITHOUT_X = "With neither Xvfb nor a desktop, the picture, the controls and some of the parser are left out."


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d test", description="Judge a C cub3D: its parser, its picture and its controls.")
    parser.add_argument("program", metavar="PROGRAM", help="the executable, such as ./cub3D")
    parser.add_argument("--only", choices=GROUPS, help="run one group of cases")
    parser.add_argument("--case", metavar="NAME", help="run one case, and show its scene and the output")
    parser.add_argument("--leaks", action="store_true", help="also run it under valgrind")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each case")
    parser.add_argument(
        "--report", type=Path, metavar="FOLDER", help="keep the failing scenes there, with a page of pictures"
    )
    return parser.read(arguments)


def find_program(name: str) -> Path:
    path = Path(name).absolute()
    if not os.path.exists(path):  # noqa: PTH110
        raise CommandError(f"The program {quoted(name)} does not exist. Run make first.")
    if path.is_dir():
        raise CommandError(f"The program {quoted(name)} is a folder. Give the executable inside it.")
    if not path.is_file() or not os.access(path, os.X_OK):
        raise CommandError(f"The program {quoted(name)} is not executable. Give the file that make builds.")
    return path


def coloured(text: str, verdict: str) -> str:
    return f"\x1b[{COLOURS[verdict]}m{text}\x1b[0m" if wants_colour(sys.stdout) else text


def print_json(typed_path: str, results: Iterable[CaseResult]) -> list[CaseResult]:
    done = []
    for result in results:
        line = {"case": result.case, "group": result.group}
        outcome = {"verdict": result.finding.verdict, "fault": result.finding.fault}
        print(json.dumps({**line, **outcome, "message": summary.message(typed_path, result)}), flush=True)
        done.append(result)
    return done


def print_progress(results: Iterable[CaseResult]) -> list[CaseResult]:
    done: list[CaseResult] = []
    marks = 0
    for result in results:
        if not done or result.group != done[-1].group or marks == MARKS_PER_LINE:
            print(f"\n{result.group:9}", end="")
            marks = 0
        print(coloured(MARKS[result.finding.verdict], result.finding.verdict), end="", flush=True)
        done.append(result)
        marks += 1
    print()
    return done


def print_summary(typed_path: str, results: Sequence[CaseResult], in_full: bool) -> None:
    for verdict, heading, lines in summary.sections(typed_path, results):
        print("", coloured(heading, verdict), *lines, sep="\n")
    for result in results if in_full else ():
        print("", *summary.evidence_lines(result), sep="\n")
    print(f"\n{summary.tally(results)}")


def judge(path: Path, options: argparse.Namespace) -> tuple[ProgramUnderTest, list[CaseResult]]:
    # These need libraries that are installed only on Linux.
    from cub3d.tester.discovery import discover
    from cub3d.tester.plan import make_plan, run_plan
    from cub3d.tester.running.workers import open_workers

    plan = make_plan(options.only, ["leaks"] if options.leaks else [], options.case)
    if not plan.names:
        raise CommandError(f"There is no case {quoted(options.case)}. `--json` gives every case's name.")
    remarks = sys.stderr if options.json else sys.stdout
    with open_workers() as workers:
        if workers.display.server is None:
            print(ON_DESKTOP if workers.display.name else WITHOUT_X, file=remarks, flush=True)
        program = workers.submit(discover, path).result()
        if options.json:
            results = print_json(options.program, run_plan(workers, program, plan))
        else:
            print(summary.describe_quirks(program))
            results = print_progress(run_plan(workers, program, plan))
    return program, results


def run(options: argparse.Namespace) -> int:
    if sys.platform != "linux":
        raise CommandError("`cub3d test` needs Linux, as it reads the program's window through X")
    path = find_program(options.program)
    if options.leaks and not shutil.which("valgrind"):
        raise CommandError("--leaks needs valgrind, which is not installed")
    if options.report:
        earlier_record(options.report)  # This refuses an unsuitable folder before the long run.
        options.report.mkdir(parents=True, exist_ok=True)
    for ending in signal.SIGTERM, signal.SIGHUP:  # these too must leave nothing behind
        if signal.getsignal(ending) is signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)
    try:
        program, results = judge(path, options)
    except NothingAcceptedError as error:
        print("Error", *summary.refusal_lines(options.program, error), sep="\n", file=sys.stderr)
        return 1
    except BrokenExecutor:
        raise CommandError("A worker was killed, perhaps for lack of memory, so there is no result") from None
    if not options.json:
        print_summary(options.program, results, in_full=bool(options.case))
    if options.report:
        remarks = sys.stderr if options.json else sys.stdout
        if kept := [printable(entry) for entry in clear_report(options.report)]:
            print(f"Kept, as they may hold your own work: {summary.first_names(kept, 5)}", file=remarks)
        page = write_report(options.report, options.program, program, results)
        print(f"The report is {printable(page)}", file=remarks)
    return int(any(result.finding.verdict == "fail" for result in results))
