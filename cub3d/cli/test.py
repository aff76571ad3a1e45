"""`cub3d test`: its options, and what it prints. The work is done in `cub3d.tester`."""

import argparse
import contextlib
import json
import os
import re
import shutil
import signal
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path

from cub3d.cli.arguments import Parser
from cub3d.cli.terminal import CommandError, wants_colour
from cub3d.tester.reporting import summary, verdict
from cub3d.tester.reporting.folder import clear_report, earlier_record
from cub3d.tester.reporting.page import write_report
from cub3d.tester.results import GROUPS, CaseResult
from cub3d.tester.sheet import section_of
from cub3d.text import printable, quoted

COLOURS = {"pass": 32, "fail": 31, "note": 33, "unjudged": 33}
MARKS = {"pass": ".", "fail": "F", "note": "n", "unjudged": "?"}
MARKS_PER_LINE = 80


def point(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r" *([0-9]{1,4}) *, *([0-9]{1,4}) *", text)):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not X,Y in pixels, such as 400,300")
    return int(match[1]), int(match[2])


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d test", description="Judge a C cub3D as the school's evaluation sheet does.")
    parser.add_argument(
        "program", metavar="PROGRAM-OR-FOLDER", help="the project's folder, such as ., or only its executable"
    )
    parser.add_argument("--only", choices=GROUPS, help="run one group of cases")
    parser.add_argument("--case", metavar="NAME", help="run one case, and show its scene and the output")
    parser.add_argument("--leaks", action="store_true", help="also run it under valgrind")
    parser.add_argument("--malloc", action="store_true", help="also fail each of its allocations in turn")
    parser.add_argument(
        "--like", type=Path, metavar="MAP", help="a map that it accepts, to learn its format from"
    )
    parser.add_argument(
        "--click", type=point, metavar="X,Y", help="where in its window a click passes its menu"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each case")
    parser.add_argument(
        "--report", type=Path, metavar="FOLDER", help="keep the failing scenes there, with a page of pictures"
    )
    return parser.read(arguments)


def find_target(name: str) -> Path:
    path = Path(name).absolute()
    if not os.path.exists(path):  # noqa: PTH110
        raise CommandError(f"The program {quoted(name)} does not exist. Run make first, or give its folder.")
    if not path.is_dir() and not (path.is_file() and os.access(path, os.X_OK)):
        raise CommandError(f"The program {quoted(name)} is not executable. Give the file that make builds.")
    return path


def repeat_arguments(options: argparse.Namespace) -> list[str]:
    """Return the arguments that a command needs in order to repeat one case of this run."""
    arguments = [options.program]
    arguments += ["--only", "bonus"] if options.only == "bonus" else []
    arguments += ["--like", str(options.like)] if options.like else []
    return arguments + (["--click", "{},{}".format(*options.click)] if options.click else [])


def left_out(options: argparse.Namespace, target: Path) -> list[str]:
    """Name the parts of the evaluation sheet that this command does not ask for."""
    if options.case or options.only:
        return ["the other cases" if options.case else "the other groups"]
    parts = [] if target.is_dir() else ["the build, the norm and the allowed functions (give the folder)"]
    return parts + ([] if options.leaks else ["leaks (add --leaks)"])


def coloured(text: str, verdict: str) -> str:
    return f"\x1b[{COLOURS[verdict]}m{text}\x1b[0m" if wants_colour(sys.stdout) else text


def print_json(arguments: Sequence[str], results: Iterable[CaseResult]) -> list[CaseResult]:
    done = []
    for result in results:
        line = {
            "case": result.case,
            "group": result.group,
            "verdict": result.finding.verdict,
            "fault": result.finding.fault,
            "message": summary.message(arguments, result),
            "section": section_of(result),
        }
        print(json.dumps(line), flush=True)
        done.append(result)
    return done


class ProgressPrinter:
    """Prints a row of marks for each group, and keeps remarks on lines of their own."""

    def __init__(self) -> None:
        self.marks = 0  # The number of marks on the current line.

    def end_line(self) -> None:
        if self.marks:
            print()
        self.marks = 0

    def remark(self, text: str) -> None:
        self.end_line()
        print(text, flush=True)

    def follow(self, results: Iterable[CaseResult]) -> list[CaseResult]:
        done: list[CaseResult] = []
        for result in results:
            if self.marks in (0, MARKS_PER_LINE) or result.group != done[-1].group:
                self.end_line()
                print(f"{result.group:9}", end="")
            print(coloured(MARKS[result.finding.verdict], result.finding.verdict), end="", flush=True)
            done.append(result)
            self.marks += 1
        self.end_line()
        return done


def print_summary(arguments: Sequence[str], outcome: verdict.RunOutcome, one_case: bool) -> None:
    for kind, heading, lines in summary.paragraphs(arguments, outcome.results):
        print("", coloured(heading, kind), *lines, sep="\n")
    if one_case:
        for result in outcome.results:
            print("", *summary.evidence_lines(result), sep="\n")
    else:
        print()
        for section, kind, words in verdict.section_rows(outcome.results):
            print(f"{section:20}{coloured(words, kind)}")
    print("", *verdict.next_step(outcome) if not one_case else (), summary.tally(outcome.results), sep="\n")


def check_options(options: argparse.Namespace, target: Path) -> None:
    """Refuse what would otherwise go wrong only after a long run."""
    if options.only == "project" and not target.is_dir():
        raise CommandError("--only project needs the project's folder, such as `cub3d test . --only project`")
    if options.leaks and not shutil.which("valgrind"):
        raise CommandError("--leaks needs valgrind, which is not installed")
    if options.like and not options.like.is_file():
        raise CommandError(f"The map {quoted(options.like)} for --like is not a file")
    if options.report:
        earlier_record(options.report)
        options.report.mkdir(parents=True, exist_ok=True)


def save_page(options: argparse.Namespace, outcome: verdict.RunOutcome) -> None:
    remarks = sys.stderr if options.json else sys.stdout
    if kept := [printable(entry) for entry in clear_report(options.report)]:
        print(f"Kept, as they may hold your own work: {summary.first_names(kept, 5)}", file=remarks)
    page = write_report(options.report, repeat_arguments(options), outcome)
    print(f"The report is {printable(page)}", file=remarks)


def run(options: argparse.Namespace) -> int:
    if sys.platform != "linux":
        raise CommandError("`cub3d test` needs Linux, as it reads the program's window through X")
    # These need libraries that are installed only on Linux.
    from cub3d.tester.examination import Examination
    from cub3d.tester.plan import make_plan

    target, arguments = find_target(options.program), repeat_arguments(options)
    check_options(options, target)
    switches = {"folder": target.is_dir(), "leaks": options.leaks, "malloc": options.malloc}
    plan = make_plan(options.only, [name for name, is_on in switches.items() if is_on], options.case)
    if not plan.groups:
        raise CommandError(f"There is no case {quoted(options.case)}. `--json` gives every case's name.")
    for ending in signal.SIGTERM, signal.SIGHUP:  # These too must leave nothing behind.
        if signal.getsignal(ending) is signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)
    progress = ProgressPrinter()
    remark = (lambda text: print(text, file=sys.stderr)) if options.json else progress.remark
    like = options.like.absolute() if options.like else None
    examination = Examination(target, plan, options.only == "bonus", like, options.click, remark)
    try:
        with contextlib.closing(examination.results()) as stream:
            results = print_json(arguments, stream) if options.json else progress.follow(stream)
    except BrokenExecutor:
        raise CommandError("A worker was killed, perhaps for lack of memory, so there is no result") from None
    outcome = verdict.RunOutcome(results, examination.program, left_out(options, target))
    if results and not options.json:
        print_summary(arguments, outcome, one_case=bool(options.case))
    if results and options.report:
        save_page(options, outcome)
    if examination.refusal:
        print(
            "Error", *summary.refusal_lines(options.program, examination.refusal), sep="\n", file=sys.stderr
        )
        return verdict.FAILED
    if not options.json:
        kind, last_word = verdict.last_word(outcome)
        print(coloured(last_word, kind))
    return verdict.exit_status(results)
