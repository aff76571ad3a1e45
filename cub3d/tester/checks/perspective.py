"""Judge the walls from off a cell's centre and at a slant, where most mistakes in the DDA first show."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from cub3d.tester.checks.check import Check
from cub3d.tester.checks.geometry import FISHEYE_CAUSE
from cub3d.tester.checks.nudging import Nudger
from cub3d.tester.checks.repainting import judge_smear
from cub3d.tester.inputs.rooms import ALCOVES, ALCOVES_DISTANCE, COMPASS, room_fixture
from cub3d.tester.inputs.textures import Floats
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import CaseEndedError, Evidence, Finding, failure, stop_unjudged
from cub3d.tester.running.session import ProgramRun, Runner
from cub3d.tester.vision.corners import without_fisheye
from cub3d.tester.vision.pose import (
    GOOD_FIT,
    OutlineFit,
    Raycaster,
    Viewpoint,
    fit_first_view,
    fit_mistake,
    fit_view,
    measurable,
)
from cub3d.tester.vision.walls import WallColumns

MAX_WRONG = 0.06  # A view fails if more than this share of its columns is wrong.
MIN_SLANT = 28  # degrees
MIN_STEP, SMALL_STEP = 0.15, 0.48  # cells
TRIES, MAX_STEPS, MAX_TURNS = 3, 8, 8
EXPECTED = "walls where the map has them, from wherever the player stands"
DOES_NOT_TURN, DOES_NOT_MOVE = "the right arrow does not turn it", "W does not move it off the cell's centre"
NO_STEP_BACK = Raycaster(steps_back=False)

# For each mistake: what it looks like, and how to correct it.
MISTAKES = {
    NO_STEP_BACK: (
        "each wall is drawn one cell too far away, so walls do not meet at corners",
        "the DDA loop has already added one step too many: the distance is sideDist - deltaDist",
    ),
    Raycaster(plane_turns=0): (
        "as it turns, walls slide sideways and shear, instead of turning",
        "the camera plane is not rotated: turn it with the direction, by the same angle",
    ),
    Raycaster(plane_turns=-1): (
        "as it turns, walls lean the wrong way and stretch",
        "the camera plane is rotated against the direction: turn both by the same angle, with the same sign",
    ),
    Raycaster(euclidean=True): ("seen at a slant, straight walls bulge", FISHEYE_CAUSE),
}
EXCHANGED = (
    "as the player walks forward, the wall ahead moves away, and then jumps closer at each cell's edge",
    "the two branches of sideDist are exchanged, or alike: for a negative ray it is (pos - map) * deltaDist, "
    "and otherwise (map + 1 - pos) * deltaDist",
)
TRUNCATED = (
    "as the player walks, the view stands still and then jumps by a whole cell",
    "the position is cut to a whole number: keep it as a double, and use it, not mapX and mapY, in sideDist",
)
UNKNOWN_CAUSE = (
    "the first sideDist is wrong off a cell's centre: check that its two branches are not exchanged, "
    "that x and y are not mixed up, and that the distance is taken on the side that was hit"
)


def outline_of(walls: WallColumns, program: ProgramUnderTest) -> tuple[Floats, Floats]:
    """Return the x and the height of each wall that can be measured. Fisheye has a case of its own."""
    walls = measurable(walls)
    if len(walls.column) < 0.3 * walls.shape[0]:
        raise stop_unjudged("too few of its walls fit in the window to be measured")
    return walls.x, without_fisheye(walls, program)


def outlined(session: ProgramRun, x: Floats, fit: OutlineFit) -> Evidence:
    """Return the evidence, with white dots on the picture where the walls should end."""
    evidence = session.evidence()
    if evidence.picture is None or session.walls is None:
        return evidence
    picture = evidence.picture.copy()
    rows, columns, _ = picture.shape
    for side in -0.5, 0.5:
        row = (session.walls.horizon + side * fit.heights) * rows / session.walls.shape[1]
        picture[np.clip(row, 0, rows - 1).astype(int), ((x + 1) / 2 * columns).astype(int)] = 255
    return dataclasses.replace(evidence, picture=picture)


def height_ahead(walls: WallColumns) -> float:
    return float(np.median(walls.height[np.argsort(np.abs(walls.x))[:15]]))


def walk_off_centre(session: ProgramRun, nudger: Nudger) -> tuple[str, str] | None:
    """Walk straight at the wall ahead. If the view moves as no walk could make it, return the mistake.

    Each frame of such a program is a right picture from somewhere else, so only the motion gives it away.
    """
    heights, jumps = [height_ahead(session.require_walls())], 0
    scale = heights[0] * ALCOVES_DISTANCE

    def has_moved() -> bool:
        walls = session.current_walls()
        return walls is None or abs(height_ahead(walls) - heights[-1]) > max(
            2.5, heights[-1] ** 2 * MIN_STEP / scale
        )

    for _ in range(MAX_STEPS):
        if not (presses := nudger.press_until(has_moved, repeats=1 if len(heights) == 1 else 4)):
            break
        walls = session.steady_walls()
        if walls is None or walls.overflows:  # It has run right up to the wall.
            break
        if abs(height_ahead(walls) - heights[-1]) <= 1:  # A frame was only caught half drawn.
            continue
        heights.append(height_ahead(walls))
        walked = ALCOVES_DISTANCE - scale / np.array(heights)
        steps = np.diff(walked)
        # A key that wrongly moves sideways takes the player past pillars, which are whole cells nearer.
        may_be_pillar = np.abs(walked - np.rint(walked)).max() < 0.8 * MIN_STEP
        if steps.min() < -0.8 * MIN_STEP and steps.max() > SMALL_STEP and not may_be_pillar:
            return EXCHANGED
        if 0 < steps[-1] < SMALL_STEP or not -1.6 < walked[-1] < 3.3:
            break
        if np.abs(steps - 1).max() < 0.2:
            # A fast program may really step a whole cell. Many gentler presses then show the places between.
            jumps += len(steps) > 1 and presses > 3
            nudger.level = max(nudger.level - 3, 0)
            if jumps == 2:
                return TRUNCATED
        elif steps.min() > 0:
            break
    return None


def walk_each_way(runner: Runner, program: ProgramUnderTest, letters: str) -> Finding | None:
    """Return a failure if a walk in any of these directions goes wrong. One axis alone may be wrong.

    Each is walked several times. On a busy machine a step can cross a cell's edge, which hides the mistake.
    """
    for letter in letters * TRIES:
        with runner.play(program, room_fixture(ALCOVES, letter)) as session:
            if mistake := walk_off_centre(session, Nudger(session, "w")):
                happened = f"facing {COMPASS[letter]}, {mistake[0]}"
                return failure("geometry", EXPECTED, happened, mistake[1], session.evidence())
    return None


def fit_spawn(session: ProgramRun) -> Viewpoint:
    """Learn the camera from the first view. End the case if that view is already wrong."""
    x, heights = outline_of(session.require_walls(), session.program)
    fit = fit_first_view(x, heights)
    if fit.wrong <= MAX_WRONG / 2:
        return fit.camera
    if fit_first_view(x, heights, NO_STEP_BACK).wrong <= GOOD_FIT:
        raise CaseEndedError(
            failure("geometry", EXPECTED, *MISTAKES[NO_STEP_BACK], outlined(session, x, fit))
        )
    if fit.wrong <= MAX_WRONG:
        return fit.camera
    # The view may fill only a part of the window, which is no fault.
    raise stop_unjudged("even its first view fits no camera that the tester knows", outlined(session, x, fit))


def fit_current_view(session: ProgramRun, first: Viewpoint) -> Viewpoint:
    """Return the camera of the view that shows now. End the case as a failure if no camera gives it."""
    x, heights = outline_of(session.require_walls(), session.program)
    fit = fit_view(x, heights, first)
    if fit.wrong <= MAX_WRONG:
        return fit.camera
    evidence = outlined(session, x, fit)
    for mistake, (looks, cause) in MISTAKES.items():
        if fit_mistake(x, heights, first, mistake).wrong <= GOOD_FIT:
            fault = "fisheye" if mistake.euclidean else "geometry"
            raise CaseEndedError(failure(fault, EXPECTED, looks, cause, evidence))
    if session.program.fisheye:
        raise stop_unjudged("its walls are curved, which hides whether they are in place", evidence)
    happened = f"{fit.wrong:.0%} of the columns differ from the most similar view of the map (the white dots)"
    raise CaseEndedError(failure("geometry", EXPECTED, happened, UNKNOWN_CAUSE, evidence))


def nudge_view(session: ProgramRun, nudger: Nudger, share: float) -> bool:
    """Press a key until this share of the columns has clearly changed in height. Return whether it has."""
    before = session.require_walls()

    def has_changed() -> bool:
        if (walls := session.current_walls()) is None:
            return True
        _, old, new = np.intersect1d(before.column, walls.column, return_indices=True)
        change = np.abs(walls.height[new] - before.height[old])
        return not len(old) or bool(np.mean(change > 2 + 0.05 * before.height[old]) > share)

    return nudger.press_until(has_changed) > 0


def tour(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Step forward, turn to a slant and step again, and compare the outline with ours at each stop."""
    with runner.play(program, room_fixture(ALCOVES)) as session:
        first, forward, right = fit_spawn(session), Nudger(session, "w"), Nudger(session, "Right")
        if mistake := walk_off_centre(session, forward):
            return failure("geometry", EXPECTED, *mistake, session.evidence())
        for _ in range(MAX_TURNS):
            if not nudge_view(session, right, 0.45):
                return Finding("unjudged", DOES_NOT_TURN, evidence=session.evidence())
            if fit_current_view(session, first).slant >= MIN_SLANT:
                break
        else:
            return Finding("unjudged", "it could not be turned to a slant", evidence=session.evidence())
        if not nudge_view(session, forward, 0.5):
            return Finding("unjudged", DOES_NOT_MOVE, evidence=session.evidence())
        fit_current_view(session, first)
    happened = (
        f"off-centre and at a slant, walls are where the map has them; it sees about {first.fov:.0f} degrees"
    )
    return walk_each_way(runner, program, "ESW") or Finding("pass", happened)


def judge_geometry(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Fail only if two tours fail, since a frame can be caught half drawn and a step can go too far."""
    failures: list[Finding] = []
    for _ in range(TRIES):
        try:
            finding = tour(runner, program)
        except CaseEndedError as ended:
            finding = ended.finding
        if finding.verdict == "pass" or finding.fault in ("crash", "hang"):
            return finding
        failures += [finding] * (finding.verdict == "fail")
        if len(failures) == 2 or finding.happened in (DOES_NOT_TURN, DOES_NOT_MOVE):
            break
    if judge_smear(runner, program).fault == "smear":
        return Finding("unjudged", "old frames hide the walls' outline", evidence=finding.evidence)
    if len(failures) == 2:
        return min(failures, key=lambda failed: failed.cause == UNKNOWN_CAUSE)
    if failures:
        return Finding(
            "unjudged", "its walls were out of place in one run only", evidence=failures[0].evidence
        )
    return finding


def checks() -> Iterator[Check]:
    yield Check("picture", ("geometry",), judge_geometry)
