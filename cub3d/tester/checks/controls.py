"""Judge the keys, quitting, and walking into walls. Each case starts the program afresh."""

import contextlib
import math
from collections.abc import Iterator

import numpy as np

from cub3d.tester.checks.check import Check
from cub3d.tester.checks.geometry import take_view
from cub3d.tester.inputs.rooms import (
    CLOSET,
    COMPASS,
    HALL,
    PILLAR,
    SQUARE,
    SQUARE_DISTANCE,
    room_fixture,
    rotated,
)
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Finding, failure, stop_unjudged
from cub3d.tester.running.session import MENU_KEYS, ZQSD, ProgramRun, Runner
from cub3d.tester.vision.corners import NO_CORNERS
from cub3d.tester.vision.tracking import Displacement, MotionTracker, tracker_for
from cub3d.tester.vision.walls import WallColumns, same_frames

# Each key's name in X, with its name in messages and the direction in which it moves the player.
KEYS = {
    "w": ("W", "forward"),
    "s": ("S", "back"),
    "a": ("A", "to the left"),
    "d": ("D", "to the right"),
    "Left": ("the left arrow", "round to the left"),
    "Right": ("the right arrow", "round to the right"),
}
# The two ways to quit: each case's name, and whether it uses ESC.
EXITS = {"escape": True, "close-button": False}
CLEAR_MOVE, MIN_MOVE = 0.5, 0.25  # cells
# With some raycasting mistakes, the picture moves the wrong way within each cell and jumps at its edge.
# That cannot explain a wrong move of more than half a cell.
LONG_MOVE, MIN_LONG_MOVE = 1.0, 0.7
PRESSES = (0, 0.001, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28)  # seconds
TRIES = 3
STRIDES, STRIDE_SECONDS = 12, 0.25
NOWHERE = "nowhere"
KEY_CAUSE = "W and S go along the direction (x, y), D and A along (-y, x); Right turns clockwise"
DEAD_CAUSE = "the key's code: MiniLibX on Linux gives keysyms, such as XK_w and XK_Left, not macOS's codes"
STUCK_CAUSE = "hook KeyRelease as well as KeyPress, and clear the key's flag there"
OUTSIDE_CAUSE = "stop the player at walls, or at least stop the player and the rays at the map's edge"
EXIT_CAUSE = "the clean-up frees twice, or draws another frame after the window is destroyed"


@contextlib.contextmanager
def enter_hall(
    runner: Runner, program: ProgramUnderTest, letter: str
) -> Iterator[tuple[ProgramRun, MotionTracker]]:
    """Start the program in the hall. If the player spawns facing the wrong way, rotate the hall to suit."""
    for facing in letter, "E" if letter in "NS" else "N":
        with runner.play(program, room_fixture(rotated(HALL, facing), letter)) as session:
            if tracker := tracker_for(session.require_walls(), program):
                yield session, tracker
                return
            evidence = session.evidence()
    raise stop_unjudged(NO_CORNERS, evidence)


def measure_key(session: ProgramRun, tracker: MotionTracker, key: str, far: bool) -> str | None:
    """Return the direction in which a key moves the player, or None if that is unclear.

    Programs' speeds differ a hundredfold, and some react only to taps and others only to held keys. So the
    number of taps and the length of the hold both grow until the view has clearly moved.
    """
    move, level, start = Displacement(), 0, session.walls
    goal, least = (LONG_MOVE, MIN_LONG_MOVE) if far else (CLEAR_MOVE, MIN_MOVE)
    for _ in range(len(PRESSES) + 6):
        for _ in range(min(1 << max(level - 1, 0), 8)):
            session.tap(key)
        if level:
            session.press(key, PRESSES[level])
        longest = level == len(PRESSES) - 1
        if longest:
            session.wait(session.program.response_seconds / 2)
        before, walls = move, session.current_walls()
        if not walls or (estimate := tracker.move(walls)) is None or estimate.size >= goal:
            break
        move = estimate
        if longest and move.size < MIN_MOVE / 4:
            break
        level += not longest and move.size - before.size < MIN_MOVE / 2
    walls = session.steady_walls()
    settled = tracker.move(walls) if walls else None
    if settled is None:
        # One slow frame can turn it far. That may confirm the right direction, but is too weak to fail it.
        return KEYS[key][1] if walls and tracker.large_turn(walls) == KEYS[key][1] else None
    if settled.size < MIN_MOVE / 4:  # A sideways move also measures 0 if the corners cannot be seen.
        return NOWHERE if walls and start and walls.matches(start) else None
    if settled.size < least:
        return None
    # A camera that is a little distorted seems to slide as it turns. Again, that may only confirm a turn.
    is_wanted_turn = Displacement(turn=settled.turn).direction() == KEYS[key][1]
    return KEYS[key][1] if is_wanted_turn and abs(settled.turn) == settled.size else settled.direction()


def judge_key(runner: Runner, program: ProgramUnderTest, key: str, letter: str) -> Finding:
    """Check that a key moves the player the right way.

    It fails only if the same wrong move is seen twice, the second time over a longer distance.
    """
    name, wanted = KEYS[key]
    seen: list[str | None] = []
    name = ZQSD[key].upper() if program.zqsd and key in ZQSD else name
    for _ in range(TRIES):
        with enter_hall(runner, program, letter) as (session, tracker):
            if NOWHERE in seen:  # A menu may be covering the view.
                for menu_key in MENU_KEYS:
                    session.press(menu_key, program.response_seconds / 4)
            direction = measure_key(session, tracker, key, far=any(seen))
            if direction == wanted:
                return Finding("pass", f"facing {COMPASS[letter]}, {name} moves {direction}")
            evidence = session.evidence()
        if direction and direction in seen:
            mirror_image = direction.rpartition(" ")[0] == wanted.rpartition(" ")[0] != ""
            if mirror_image and take_view(runner, program, letter).mirrored:
                return Finding("unjudged", "its whole world is mirrored", evidence=evidence)
            cause = DEAD_CAUSE if direction == NOWHERE else KEY_CAUSE
            expected = f"{name} to move {wanted}, facing {COMPASS[letter]}"
            return failure("controls", expected, f"it moves {direction}", cause, evidence)
        seen.append(direction)
    return Finding("unjudged", f"the move that {name} makes could not be followed", evidence=evidence)


def count_changes(session: ProgramRun, seconds: float, enough: float = math.inf) -> int:
    """Count how often the view changes in this time, and stop early at `enough`."""
    changes, last = 0, session.walls
    for _ in session.ticks(seconds):
        if (walls := session.current_walls()) and not (last and walls.matches(last)):
            changes, last = changes + 1, walls
        if changes >= enough:
            break
    session.check_health()
    return changes


def stands_still(session: ProgramRun) -> bool:
    """Whether the same view is seen at two moments that are well apart.

    Two screenshots in a row prove nothing, as a busy machine may not have run the program between them.
    """
    views: list[WallColumns] = []
    while len(views) < TRIES and (walls := session.steady_walls()):
        if any(walls.matches(view) for view in views):
            return True
        views.append(walls)
        session.wait(session.program.response_seconds / 3)
    return False


def judge_holding(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Check that a held key keeps acting until it is released.

    The key is an arrow, as no wall stops a turn.
    """
    with runner.play(program, room_fixture(SQUARE)) as session:
        start = session.require_walls()
        with session.holding("Right"):
            # One turn can look like several, if a frame is caught half drawn. It cannot do so for long.
            changes = count_changes(session, program.response_seconds, enough=5)
            if changes < 5:
                changes = count_changes(session, 1.5 * program.response_seconds, enough=2)
        if changes < 2:
            if session.require_walls().matches(start):
                return Finding("unjudged", "the right arrow does not turn it")
            if changes:
                return Finding("unjudged", "it turns too slowly to tell")
            cause = "set a flag on KeyPress, clear it on KeyRelease, and move in the loop hook"
            expected = "it to keep turning while the right arrow is held"
            return failure("controls", expected, "it turns once", cause, session.evidence())
        for _ in range(TRIES):  # It may glide to a stop, or still be working through repeated keys.
            if not count_changes(session, program.response_seconds / 3):
                return Finding("pass", "a held key keeps it turning, and it stops when the key is let go")
        if count_changes(session, 2 * program.response_seconds) and not stands_still(session):
            expected = "it to stop turning when the right arrow is let go"
            return failure("controls", expected, "it keeps turning", STUCK_CAUSE, session.evidence())
    return Finding("unjudged", "it is slow to stop when a key is let go")


def judge_quitting(runner: Runner, program: ProgramUnderTest, by_escape: bool) -> Finding:
    means = "ESC" if by_escape else "the close button"
    expected = f"{means} to end it with status 0"
    with runner.play(program, room_fixture(SQUARE)) as session:
        if not session.quit(by_escape):
            hook = "XK_Escape, which is 65307, in the key hook" if by_escape else "event 17, DestroyNotify"
            return failure("exit", expected, "it keeps running", f"handle {hook}", session.evidence())
        if finding := session.crash_or_hang(expected, EXIT_CAUSE):
            return finding
        if status := session.process.status:
            cause = "quitting uses the same exit as errors do: give it exit(0)"
            happened = f"it ends with status {status}"
            return Finding("fail", happened, "exit", expected, cause, session.evidence(), is_style=True)
    return Finding("pass", f"{session.quit_key if by_escape else means} ends it cleanly")


def walk(session: ProgramRun, key: str) -> Iterator[None]:
    """Keep pressing a key until the view stands still, or for a few seconds. Yield after each stride."""
    still = 0
    for _ in range(STRIDES):
        walls, frame = session.walls, session.frame
        for _ in range(8):
            session.tap(key)
        session.press(key, STRIDE_SECONDS)
        now = session.current_walls()
        session.check_health(OUTSIDE_CAUSE)
        yield
        same = now.matches(walls) if now and walls else same_frames(frame, session.frame)
        still = still + 1 if same else 0
        if still == 2 or not session.alive:
            return


def judge_wall(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Walk into a pillar. If a distant wall then comes into view, the player has gone through."""

    def sees_far() -> bool:
        walls = session.walls
        distance = SQUARE_DISTANCE * program.wall_height / np.median(walls.ahead().height) if walls else 0
        return bool(walls and not walls.overflows and distance > 1.3)

    with runner.play(program, room_fixture(PILLAR)) as session:
        session.current_walls()
        if sees_far():
            return Finding("unjudged", "it does not start facing the wall", evidence=session.evidence())
        for _ in walk(session, "w"):
            if sees_far() and session.steady_walls() and sees_far():
                happened = "it walks through walls; collisions are a bonus"
                return Finding("note", happened, "through-walls", evidence=session.evidence())
    return Finding("pass", "it has collisions: walking into a wall does no harm")


def judge_leaving(runner: Runner, program: ProgramUnderTest, key: str) -> Finding:
    """Check that the program survives when the player tries to walk out of the map."""
    expected = f"it to keep running while {KEYS[key][0]} is held in a small room"
    with runner.play(program, room_fixture(CLOSET)) as session:
        for _ in walk(session, key):
            pass
        evidence = session.evidence()
        if not session.alive:
            return Finding(
                "note", "it ends when the player leaves the map", "through-walls", evidence=evidence
            )
        answers = session.quit(by_escape=True) or session.quit(by_escape=False)
    if not answers and any(
        judge_quitting(runner, program, escape).verdict == "pass" for escape in (True, False)
    ):
        return failure("hang", expected, "it stopped answering", OUTSIDE_CAUSE, evidence)
    return Finding("pass", f"holding {KEYS[key][0]} in a small room does no harm")


def checks() -> Iterator[Check]:
    for key in KEYS:
        yield Check("controls", (f"key-{key.lower()}",), judge_key, (key, "N"))
    for key in "wsad":  # Moves must follow the view, and not the map's axes.
        yield Check("controls", (f"key-{key}-facing-east",), judge_key, (key, "E"))
    yield Check("controls", ("key-held",), judge_holding)
    for name, by_escape in EXITS.items():
        yield Check("controls", (name,), judge_quitting, (by_escape,), needs_picture=False)
    yield Check("controls", ("into-wall",), judge_wall)
    for key in "wsad":
        yield Check("controls", (f"out-of-map-{key}",), judge_leaving, (key,))
