"""Run the program under valgrind, and tell its own leaks from those of MiniLibX, MLX42 and X."""

import contextlib
import dataclasses
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from cub3d.tester.examinee import Examinee
from cub3d.tester.results import Evidence, Finding, failure
from cub3d.tester.session import Bench
from cub3d.tester.staging import Stage
from cub3d.text import printable

OPTIONS = ("--xml=yes", "--leak-check=full", "--show-leak-kinds=all", "--undef-value-errors=no")
SLOWDOWN, START_SECONDS = 20, 4
C_LIBRARY = re.compile(r"(vgpreload_|lib[cm][.-])")
# These are linked into the program, so only their names tell them from it.
GRAPHICS_FUNCTION = re.compile(r"mlx_|lodepng_|_?glfw|glad")
LOST = ("Leak_DefinitelyLost", "Leak_IndirectlyLost")
MISUSES = ("InvalidRead", "InvalidWrite", "InvalidFree")
LEAK_CAUSE = (
    "free all that has been read on every way out, get_next_line's line and ft_split's words included"
)


@dataclass(frozen=True)
class Complaint:
    kind: str
    what: str
    size: int
    owner: str  # "program", "graphics", "system" or, without symbols, "unknown"
    place: str


def complaints(log: Path) -> Iterator[Complaint]:
    """Each belongs to the first frame of its stack that is outside the C library."""
    for error in ElementTree.parse(log).iter("error"):
        frames = error.findall("stack[1]/frame")
        frames = [frame for frame in frames if not C_LIBRARY.match(Path(frame.findtext("obj", "")).name)]
        function = frames[0].findtext("fn", "") if frames else ""
        if not frames or ".so" in Path(frames[0].findtext("obj", ".so")).name:
            owner = "system"
        else:
            owner = "graphics" if GRAPHICS_FUNCTION.match(function) else "program" if function else "unknown"
        place = ", called by ".join(map(describe, frames[:3]))
        size = int(error.findtext("xwhat/leakedbytes", "0"))
        yield Complaint(error.findtext("kind", ""), error.findtext("what", ""), size, owner, printable(place))


def describe(frame: ElementTree.Element) -> str:
    line = f" ({frame.findtext('file')}:{frame.findtext('line')})" if frame.findtext("file") else ""
    return frame.findtext("fn", "?") + line


def judge(found: list[Complaint], what: str, evidence: Evidence) -> Finding:
    own = [complaint for complaint in found if complaint.owner == "program"]
    if misuses := [complaint for complaint in own if complaint.kind in MISUSES]:
        happened = f"{printable(misuses[0].what.lower())} in {misuses[0].place}"
        cause = "an index past the end of a block, or a pointer that is used after free"
        return failure("memory-error", f"no invalid access after {what}", happened, cause, evidence)
    if lost := [complaint for complaint in own if complaint.kind in LOST]:
        total = sum(complaint.size for complaint in lost if complaint.kind == LOST[0]) or lost[0].size
        happened = f"it lost {total:,} bytes, the most from {max(lost, key=lambda c: c.size).place}"
        return failure("leak", f"all memory freed after {what}", happened, LEAK_CAUSE, evidence)
    if any(complaint.owner == "unknown" and complaint.kind in LOST for complaint in found):
        return Finding("unjudged", "memory is lost, but the program is stripped, so whose is unknown")
    if kept := [complaint for complaint in own if complaint.size]:
        return Finding("note", f"memory from {kept[-1].place} is still reachable at exit", evidence=evidence)
    if left := [complaint for complaint in found if complaint.owner == "graphics" and complaint.size]:
        happened = f"memory from the graphics library's {left[-1].place.partition(',')[0]} is left at exit"
        return Finding("note", happened, evidence=evidence)
    return Finding("pass", f"it leaks nothing of its own after {what}")


def judge_leaks(bench: Bench, examinee: Examinee, stage: Stage, what: str, by_escape: bool = True) -> Finding:
    log = bench.folder / f"valgrind-{os.getpid()}.xml"
    slowed = dataclasses.replace(examinee, startup=START_SECONDS + SLOWDOWN * examinee.startup)
    log.unlink(missing_ok=True)
    wrapper = ["valgrind", *OPTIONS, "--vgdb=no", "--child-silent-after-fork=yes", f"--xml-file={log}"]
    with bench.run(slowed, stage, wrapper) as session:
        if session.start() and not (bench.has_windows and session.quit(by_escape)):
            return Finding("unjudged", "it could not be made to end under valgrind")
        if session.alive or session.ailment(""):
            return Finding("unjudged", "it crashes or hangs under valgrind")
        evidence = session.evidence()
    # A sanitizer stops the program before main, and valgrind then has nothing to report.
    with contextlib.suppress(OSError, ElementTree.ParseError):
        if not re.search("ASan|Sanitizer", evidence.output):
            return judge(list(complaints(log)), what, evidence)
    return Finding("unjudged", "valgrind cannot run it; is it built with a sanitizer?", evidence=evidence)
