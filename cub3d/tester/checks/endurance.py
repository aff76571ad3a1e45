"""Judge how the program stands up to being played: any key at all, its memory, and its frame rate."""

import contextlib
import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from cub3d.tester.checks.check import Check
from cub3d.tester.inputs.rooms import HALL, SQUARE, room_fixture
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Evidence, Finding, failure
from cub3d.tester.running.process import with_variables
from cub3d.tester.running.session import FEW_COLUMNS, REPEAT_DELAY, ProgramRun, Runner
from cub3d.tester.vision.walls import same_frames

# The keys that are pressed together, by their names in X. ESC and the movement keys have cases of their own.
# Q often quits, so it comes last.
KEY_GROUPS = [
    group.split()
    for group in (
        "e r t y u i o p f g h j k l",
        "z x c v b n m comma period slash semicolon apostrophe",
        "grave 1 2 3 4 5 6 7 8 9 0 minus equal",
        "Tab Caps_Lock Shift_L Shift_R Control_L Control_R Alt_L Alt_R Super_L Menu",
        "space Return BackSpace bracketleft bracketright backslash Up Down",
        "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12",
        "Insert Delete Home End Prior Next Print Scroll_Lock Pause Num_Lock",
        "KP_0 KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 KP_7 KP_8 KP_9 KP_Add KP_Subtract KP_Multiply KP_Divide KP_Enter",
        "q",
    )
]
ROLL_EXPECTED = "it to survive an arm rolled over the keyboard"
ROLL_CAUSE = (
    "a key's code indexes an array that is too small (Tab is 65289), or that key's action is at fault"
)
FREEZE_CAUSE = "that key's action loops or waits, and never returns to mlx_loop"

SMALL_GROWTH = 64 << 10  # Growth below this many bytes in a round of play is taken for noise.
ROUND_SECONDS = 1.2
SOFTWARE_GL = "swrast|llvmpipe|libgallium"
# AddressSanitizer would otherwise keep freed memory back, which looks like growth.
NO_QUARANTINE = with_variables(ASAN_OPTIONS="detect_leaks=0:quarantine_size_mb=0")
GROWTH_EXPECTED = "its memory to stay steady during play"
GROWTH_CAUSE = "each frame or key makes something, such as an image with mlx_new_image, that is never freed"

SLOW_FRAME = 0.1  # seconds
LONGEST_LOOK = 0.035  # No more than this is counted between two screenshots, however late the second is.
SLOW_CAUSE = (
    "draw into one image and show it once a frame, with no mlx_pixel_put and no sleep; load textures only "
    "once; and step each ray from one grid line to the next, not by small amounts"
)


def has_library(session: ProgramRun, pattern: str) -> bool:
    """Whether the program has loaded a library whose path matches."""
    for process in session.process.descendants:
        with contextlib.suppress(OSError):
            if re.search(pattern.encode(), Path(f"/proc/{process.pid}/maps").read_bytes()):
                return True
    return False


def is_sanitized(session: ProgramRun) -> bool:
    """Whether it has AddressSanitizer, which keeps freed memory back and reserves terabytes of addresses."""
    with contextlib.suppress(psutil.Error):
        return any(process.memory_info().vms > 1 << 43 for process in session.process.descendants)
    return False


def key_name(key: str) -> str:
    return key.upper() if len(key) == 1 else key


class Roll(NamedTuple):
    pressed: int  # The number of groups that were pressed before the program ended, or all of them.
    ended: bool
    crash: Finding | None


def roll(runner: Runner, program: ProgramUnderTest, groups: Sequence[Sequence[str]]) -> Roll:
    """Press each group of keys together, in one run."""
    with runner.play(program, room_fixture(SQUARE)) as session:
        pressed = 0
        while pressed < len(groups) and session.alive:
            session.press_together(groups[pressed], 0.04 + program.startup_seconds / 8)
            pressed += 1
        session.wait(program.response_seconds / 5)
        return Roll(pressed, not session.alive, session.crash_or_hang(ROLL_EXPECTED, ROLL_CAUSE))


def find_crashing_key(runner: Runner, program: ProgramUnderTest, keys: Sequence[str]) -> Finding | None:
    """Halve the keys until one is left that crashes the program. One that makes it quit is no fault."""
    _, ended, crash = roll(runner, program, [keys])
    if ended and len(keys) > 1:
        halves = keys[: len(keys) // 2], keys[len(keys) // 2 :]
        return next(filter(None, (find_crashing_key(runner, program, half) for half in halves)), crash)
    if crash and not roll(runner, program, [[]]).crash:
        happened = f"{crash.happened} on the key {key_name(keys[0])}"
        return failure("crash", ROLL_EXPECTED, happened, ROLL_CAUSE, crash.evidence)
    return crash


def freeze_after(runner: Runner, program: ProgramUnderTest, keys: Sequence[str]) -> Evidence | None:
    """Press these keys, and return the evidence if neither the close button nor ESC then ends the program."""
    with runner.play(program, room_fixture(SQUARE)) as session:
        session.press_together(keys, 0.04 + program.startup_seconds / 8)
        session.grab(1)  # A key may have replaced the window.
        return None if session.quit(by_escape=False) or session.quit(by_escape=True) else session.evidence()


def find_freezing_key(runner: Runner, program: ProgramUnderTest) -> Finding | None:
    """Fail a key that by itself stops the program from answering. A pause leaves the close button working."""
    groups = KEY_GROUPS[:-1]
    if not freeze_after(runner, program, [*itertools.chain(*groups)]) or freeze_after(runner, program, []):
        return None
    for key in (key for group in groups if freeze_after(runner, program, group) for key in group):
        if evidence := freeze_after(runner, program, [key]):
            happened = f"it stopped answering after the key {key_name(key)}"
            return failure("hang", ROLL_EXPECTED, happened, FREEZE_CAUSE, evidence)
    return None


def judge_key_roll(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Press every key. When the program ends, find out on which key, and go on with the rest."""
    groups = KEY_GROUPS
    while groups:
        pressed, ended, crash = roll(runner, program, groups)
        if not ended:
            break
        if not crash and groups[pressed - 1] == ["q"] and not roll(runner, program, groups[-3:-1]).ended:
            break
        # The program may have been one group behind.
        suspects = [key for group in groups[max(pressed - 2, 0) : pressed] for key in group]
        if finding := (suspects and find_crashing_key(runner, program, suspects)) or crash:
            return finding
        groups = groups[max(pressed, 1) :]
    return find_freezing_key(runner, program) or Finding("pass", "no key makes it crash or freeze")


def memory_in_use(session: ProgramRun) -> int:
    """Return the bytes that the program has written to, shared images included and its code left out."""
    kilobytes = 0
    for process in session.process.descendants:
        with contextlib.suppress(OSError):
            status = Path(f"/proc/{process.pid}/status").read_bytes()
            kilobytes += sum(map(int, re.findall(rb"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)", status, re.M)))
    return kilobytes << 10


def play_about(session: ProgramRun, seconds: float) -> int:
    """Turn, and step to and fro so as to stay in the middle of the room. Return the least memory in use."""
    sizes = []
    for _ in session.ticks(seconds):
        for key in "w", "s", "a", "d":
            session.press(key, 0.01)
        session.press("Right", 0.1)
        sizes.append(memory_in_use(session))
    return min(sizes[len(sizes) // 2 :], default=0)


def judge_memory_growth(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Fail memory that grows in every round of play. A cache or a buffer stops growing."""
    with runner.play(program, room_fixture(SQUARE), NO_QUARANTINE) as session:
        sizes, start = [play_about(session, 0.3)], session.process.seconds
        # Software OpenGL takes and frees megabytes as it draws, so growth must be larger and last longer.
        noise, rounds = (16 * SMALL_GROWTH, 9) if has_library(session, SOFTWARE_GL) else (SMALL_GROWTH, 4)
        for seconds in ROUND_SECONDS / 2, *[ROUND_SECONDS] * rounds:
            sizes.append(play_about(session, seconds))
            if session.process.too_large:
                happened = "it grew past 2 GiB within seconds"
                return failure("memory-growth", GROWTH_EXPECTED, happened, GROWTH_CAUSE, session.evidence())
            session.check_health()
            if not session.alive:
                return Finding("unjudged", "it ended during play", evidence=session.evidence())
            if sizes[-1] - sizes[-2] < noise * seconds / ROUND_SECONDS:
                return Finding("pass", "its memory stays steady during play")
        if is_sanitized(session):
            return Finding(
                "unjudged", "it grows, but AddressSanitizer may be why; build it without a sanitizer"
            )
        played = session.process.seconds - start
        happened = f"it grew from {sizes[0] / 1e6:.1f} to {sizes[-1] / 1e6:.1f} MB in {played:.0f} s"
        return failure("memory-growth", GROWTH_EXPECTED, happened, GROWTH_CAUSE, session.evidence())


def own_time(session: ProgramRun) -> tuple[float, float]:
    """Return the seconds that the program has spent computing or asleep, and those spent computing."""
    process = session.process
    server = sum(process.processor_time[member.pid] for member in process.server)
    return process.seconds - server, sum(process.processor_time.values()) - server


def frame_times(session: ProgramRun, key: str, seconds: float, enough: int) -> list[float]:
    """Hold an arrow, and return for how much of the program's own time each frame was seen to stand.

    These times can only be too short. On a busy machine frames go unseen, and counting them would make a
    quick program look slow.
    """
    times, shown, standing = [], None, 0.0
    with session.holding(key):
        session.repeating = key  # Even if it has turned key repeat off, and so turns once for each press.
        session.wait(REPEAT_DELAY)
        clock = own_time(session)[0]
        for _ in session.ticks(seconds):
            frame, now = session.grab(FEW_COLUMNS), own_time(session)[0]
            # A program that draws straight into its window is always changing some part of it.
            strip = None if frame is None else frame[-10:-2]
            if same_frames(strip, shown):
                standing += min(now - clock, LONGEST_LOOK)
            else:
                times.append(standing)
                shown, standing = strip, 0.0
            clock = now
            if len(times) > enough + 1:
                break
    session.check_health()
    return times[2:]  # The first frame was not seen from its start.


def judge_speed(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Fail a program only if it is slow in two runs, turning each way."""
    for key, room in ("Right", SQUARE), ("Left", HALL):
        with runner.play(program, room_fixture(room)) as session:
            session.require_walls()
            before = own_time(session)
            times = frame_times(session, key, 4 * program.response_seconds, enough=7)
            if len(times) < 2:
                return Finding("unjudged", "it does not keep turning while an arrow is held")
            if statistics.median(times) <= SLOW_FRAME:
                return Finding("pass", "it is smooth enough to play")
            total, computing = (now - then for now, then in zip(own_time(session), before, strict=True))
            excused = is_sanitized(session) or has_library(session, SOFTWARE_GL)
            evidence = session.evidence()
    rate = max(round(1 / (statistics.median(times) + LONGEST_LOOK)), 1)
    happened = f"it shows about {rate} a second"
    if excused and statistics.median(times) * (1 - computing / total) <= SLOW_FRAME:
        happened = f"it shows about {rate} frames a second here, but software OpenGL or a sanitizer slows it"
        return Finding("note", happened, evidence=evidence)
    return failure("slow", "at least 10 frames a second", happened, SLOW_CAUSE, evidence)


def checks() -> Iterator[Check]:
    yield Check("controls", ("key-roll",), judge_key_roll, needs_picture=False)
    yield Check("controls", ("memory-growth",), judge_memory_growth, needs_picture=False)
    yield Check("controls", ("slow",), judge_speed)
