"""Judge the keys, the ways out, and walking into walls. Each case starts the program afresh."""

import contextlib
import math
from collections.abc import Iterator

import numpy as np

from cub3d.tester.examinee import Examinee
from cub3d.tester.picture import NO_CORNERS, take_view
from cub3d.tester.reading import same_frames
from cub3d.tester.results import Finding, failure, unjudged
from cub3d.tester.rooms import CLOSET, COMPASS, HALL, PILLAR, SQUARE, SQUARE_DISTANCE, stage_of, turned
from cub3d.tester.session import MENU_KEYS, Bench, Session
from cub3d.tester.tracking import Move, Tracker, tracker_for

# Each key by its name in X: what to call it, and where it takes the player.
KEYS = {
    "w": ("W", "forward"),
    "s": ("S", "back"),
    "a": ("A", "to the left"),
    "d": ("D", "to the right"),
    "Left": ("the left arrow", "round to the left"),
    "Right": ("the right arrow", "round to the right"),
}
CLEAR_MOVE, LEAST_MOVE = 0.5, 0.25  # cells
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
def enter_hall(bench: Bench, examinee: Examinee, letter: str) -> Iterator[tuple[Session, Tracker]]:
    """If it starts facing the wrong way, the hall is turned to suit."""
    for facing in letter, "E" if letter in "NS" else "N":
        with bench.play(examinee, stage_of(turned(HALL, facing), letter)) as session:
            if tracker := tracker_for(session.see(), examinee):
                yield session, tracker
                return
            evidence = session.evidence()
    raise unjudged(NO_CORNERS, evidence)


def nudge(session: Session, tracker: Tracker, key: str) -> str | None:
    """Where the key takes the player, or None if that is unclear.

    Speeds differ a hundredfold, and some programs heed only taps and some only holds. So both grow until
    the view has clearly moved.
    """
    move, level = Move(), 0
    for _ in range(len(PRESSES) + 6):
        for _ in range(min(1 << max(level - 1, 0), 8)):
            session.tap(key)
        if level:
            session.press(key, PRESSES[level])
        longest = level == len(PRESSES) - 1
        if longest:
            session.wait(session.examinee.patience / 2)
        before, walls = move, session.glance()
        if not walls or (glimpse := tracker.move(walls)) is None or glimpse.size >= CLEAR_MOVE:
            break
        move = glimpse
        if longest and move.size < LEAST_MOVE / 4:
            break
        level += not longest and move.size - before.size < LEAST_MOVE / 2
    walls = session.look()
    settled = tracker.move(walls) if walls else None
    if settled is None:
        return None
    return NOWHERE if settled.size < LEAST_MOVE / 4 else settled.way() if settled.size >= LEAST_MOVE else None


def judge_key(bench: Bench, examinee: Examinee, key: str, letter: str) -> Finding:
    """A wrong move counts only when it comes twice."""
    (name, wanted), seen = KEYS[key], []
    for _ in range(TRIES):
        with enter_hall(bench, examinee, letter) as (session, tracker):
            if NOWHERE in seen:  # a menu may lie over its view
                for menu_key in MENU_KEYS:
                    session.press(menu_key, examinee.patience / 4)
            way = nudge(session, tracker, key)
            if way == wanted:
                return Finding("pass", f"facing {COMPASS[letter]}, {name} moves {way}")
            evidence = session.evidence()
        if way and way in seen:
            mirror_image = way.rpartition(" ")[0] == wanted.rpartition(" ")[0] != ""
            if mirror_image and take_view(bench, examinee, letter).mirrored:
                return Finding("unjudged", "its whole world is mirrored", evidence=evidence)
            cause = DEAD_CAUSE if way == NOWHERE else KEY_CAUSE
            expected = f"{name} to move {wanted}, facing {COMPASS[letter]}"
            return failure("controls", expected, f"it moves {way}", cause, evidence)
        seen.append(way)
    return Finding("unjudged", f"the move that {name} makes could not be followed", evidence=evidence)


def count_changes(session: Session, seconds: float, enough: float = math.inf) -> int:
    changes, last = 0, session.walls
    for _ in session.ticks(seconds):
        if (walls := session.glance()) and not (last and walls.matches(last)):
            changes, last = changes + 1, walls
        if changes >= enough:
            break
    session.check_health()
    return changes


def judge_holding(bench: Bench, examinee: Examinee) -> Finding:
    """It turns the player, as no wall can stop that."""
    with bench.play(examinee, stage_of(SQUARE)) as session:
        start = session.see()
        with session.holding("Right"):
            # One turn can look like several, if a frame is caught half drawn. It cannot do so for long.
            changes = count_changes(session, examinee.patience, enough=5)
            if changes < 5:
                changes = count_changes(session, 1.5 * examinee.patience, enough=2)
        if changes < 2:
            if session.see().matches(start):
                return Finding("unjudged", "the right arrow does not turn it")
            if changes:
                return Finding("unjudged", "it turns too slowly to tell")
            cause = "set a flag on KeyPress, clear it on KeyRelease, and move in the loop hook"
            expected = "it to keep turning while the right arrow is held"
            return failure("controls", expected, "it turns once", cause, session.evidence())
        for _ in range(TRIES):  # it may glide to a stop, or still be working through the repeats
            if not count_changes(session, examinee.patience / 3):
                return Finding("pass", "a held key keeps it turning, and it stops when the key is let go")
        if count_changes(session, 2 * examinee.patience) and not session.look():
            expected = "it to stop turning when the right arrow is let go"
            return failure("controls", expected, "it turns on", STUCK_CAUSE, session.evidence())
    return Finding("unjudged", "it is slow to stop when a key is let go")


def judge_quitting(bench: Bench, examinee: Examinee, by_escape: bool) -> Finding:
    means = "ESC" if by_escape else "the close button"
    expected = f"{means} to end it with status 0"
    with bench.play(examinee, stage_of(SQUARE)) as session:
        if not session.quit(by_escape):
            hook = "XK_Escape, which is 65307, in the key hook" if by_escape else "event 17, DestroyNotify"
            return failure("exit", expected, "it keeps running", f"handle {hook}", session.evidence())
        if finding := session.ailment(expected, EXIT_CAUSE):
            return finding
        if status := session.process.status:
            cause = "quitting shares its way out with errors: give it exit(0)"
            return failure("exit", expected, f"it ends with status {status}", cause, session.evidence())
    return Finding("pass", f"{means} ends it cleanly")


def walk(session: Session, key: str) -> Iterator[None]:
    """Keep going until the view stands still, or for a few seconds. Yields at each new view."""
    still = 0
    for _ in range(STRIDES):
        walls, frame = session.walls, session.frame
        for _ in range(8):
            session.tap(key)
        session.press(key, STRIDE_SECONDS)
        now = session.glance()
        session.check_health(OUTSIDE_CAUSE)
        yield
        same = now.matches(walls) if now and walls else same_frames(frame, session.frame)
        still = still + 1 if same else 0
        if still == 2 or not session.alive:
            return


def judge_wall(bench: Bench, examinee: Examinee) -> Finding:
    def sees_far() -> bool:
        walls = session.walls
        distance = SQUARE_DISTANCE * examinee.wall_height / np.median(walls.ahead().height) if walls else 0
        return bool(walls and not walls.overflows and distance > 1.3)

    with bench.play(examinee, stage_of(PILLAR)) as session:
        session.glance()
        if sees_far():
            return Finding("unjudged", "it does not start facing the wall", evidence=session.evidence())
        for _ in walk(session, "w"):
            if sees_far() and session.look() and sees_far():
                happened = "it walks through walls; collisions are a bonus"
                return Finding("note", happened, "through-walls", evidence=session.evidence())
    return Finding("pass", "walking into a wall does no harm")


def judge_leaving(bench: Bench, examinee: Examinee, key: str) -> Finding:
    expected = f"it to keep running while {KEYS[key][0]} is held in a small room"
    with bench.play(examinee, stage_of(CLOSET)) as session:
        for _ in walk(session, key):
            pass
        evidence = session.evidence()
        if not session.alive:
            return Finding(
                "note", "it ends when the player leaves the map", "through-walls", evidence=evidence
            )
        answers = session.quit(by_escape=True) or session.quit(by_escape=False)
    if not answers and any(judge_quitting(bench, examinee, way).verdict == "pass" for way in (True, False)):
        return failure("hang", expected, "it stopped answering", OUTSIDE_CAUSE, evidence)
    return Finding("pass", f"holding {KEYS[key][0]} in a small room does no harm")
