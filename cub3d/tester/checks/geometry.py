"""Judge the picture's shape: where the player starts, which texture is where, and which way round."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cub3d.tester.checks.check import Check
from cub3d.tester.checks.surfaces import NO_TEXTURES, is_plain
from cub3d.tester.inputs.rooms import (
    COMPASS,
    LOPSIDED,
    LOPSIDED_LEFT,
    LOPSIDED_WIDTH,
    SQUARE,
    SQUARE_DISTANCE,
    room_fixture,
    rotated,
)
from cub3d.tester.inputs.textures import FACES
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import CaseEndedError, Evidence, Finding, failure
from cub3d.tester.running.session import Runner
from cub3d.tester.vision.corners import MIN_COLUMNS, NO_CORNERS, corners, without_fisheye
from cub3d.tester.vision.walls import MAX_CURVATURE, WallColumns

ASPECTS = ("spawn", "position", "world", "mirror", "upright")
VIEW_CASES = (*(f"{aspect}-{direction}" for aspect in ASPECTS for direction in COMPASS.values()), "faces")
CONVENTIONS = (
    {"N": "NO", "S": "SO", "W": "WE", "E": "EA"},  # A texture is on the wall that lies in its direction.
    {"N": "SO", "S": "NO", "W": "EA", "E": "WE"},  # It is on the side of a block that faces its direction.
)
FISHEYE_CAUSE = (
    "divide by the distance to the camera plane, not by the Euclidean distance to the player: "
    "multiply by the ray's cosine, once"
)
FAR = 4.4  # In cells. The wall ahead is 6.5 away, and no other is more than 2.5 away.
MAX_SLANT = 0.12  # The most that a wall seen square on may grow from the middle of the frame to its edge.


@dataclass(frozen=True)
class SpawnView:
    """What the program shows of the lopsided room before the player has moved."""

    front: WallColumns
    distance: float
    slant: float
    from_left: float | None  # The player's distance from the wall that is drawn on the left.
    mirrored: bool | None  # Whether left and right are exchanged, if that can be told.
    evidence: Evidence

    @property
    def faces_ahead(self) -> bool:
        return self.distance > FAR and abs(self.slant) < MAX_SLANT


def distance_from_left(walls: WallColumns, front: WallColumns) -> float | None:
    """Measure the player's distance from the left wall, in cells.

    The far corners give one estimate, and the heights of the side walls another. Return None unless they
    agree.
    """
    left, right = corners(walls, front)
    if left is None or right is None:
        return None
    on_left, on_right = walls.where(walls.x < left), walls.where(walls.x > right)
    # Two columns that mirror each other look equally far to the side, however the rays are spaced.
    _, lefts, rights = np.intersect1d(
        walls.shape[0] - 1 - on_left.column, on_right.column, return_indices=True
    )
    innermost = slice(3 * MIN_COLUMNS)  # Farther out, the nearer wall may overflow the window.
    if len(lefts) >= MIN_COLUMNS:
        ratio = np.median(on_left.height[lefts[innermost]] / on_right.height[rights[innermost]])
    elif min(len(on_left.column), len(on_right.column)) >= MIN_COLUMNS:
        # An overlay hides the pairs. A side wall's height is also roughly proportional to its x.
        rises = (on_left.height / -on_left.x)[::-1], on_right.height / on_right.x
        ratio = np.median(rises[0][innermost]) / np.median(rises[1][innermost])
    else:
        return None
    by_corners = LOPSIDED_WIDTH * -left / (right - left)
    by_heights = float(LOPSIDED_WIDTH / (1 + ratio))
    return by_corners if abs(by_corners - by_heights) < 0.25 else None


def take_view(runner: Runner, program: ProgramUnderTest, letter: str, flipped: bool = False) -> SpawnView:
    """Start the program in the lopsided room, rotated to suit `letter`, and measure the first view."""
    rows = [row[::-1] for row in LOPSIDED] if flipped else LOPSIDED
    with runner.play(program, room_fixture(rotated(rows, letter), letter)) as session:
        walls, evidence = session.require_walls(), session.evidence()
    front = walls.ahead()
    if corners(walls, front) == (None, None):  # All four walls may have the same texture.
        front = front.where(np.abs(front.x) <= max(0.25, np.sort(np.abs(front.x))[MIN_COLUMNS]))
    height, slope = front.fit_heights(1, without_fisheye(front, program))
    distance = SQUARE_DISTANCE * program.wall_height / max(height, 1)
    from_left, mirrored = distance_from_left(walls, front), None
    if from_left is not None and abs(from_left - LOPSIDED_WIDTH / 2) >= 0.25:
        mirrored = (from_left > LOPSIDED_WIDTH / 2) != flipped
    elif from_left is not None and not flipped:
        # A start on a cell's edge can be midway between the side walls, but not in the flipped room too.
        mirrored = take_view(runner, program, letter, flipped=True).mirrored
    return SpawnView(front, distance, slope / max(height, 1), from_left, mirrored, evidence)


def judge_spawn(runner: Runner, program: ProgramUnderTest, letter: str, view: SpawnView) -> Finding:
    direction = COMPASS[letter]
    if view.faces_ahead:
        return Finding("pass", f"{letter} starts facing {direction}", evidence=view.evidence)
    # A program that turns with the pointer may have turned before its first frame.
    again = take_view(runner, dataclasses.replace(program, pointer=None), letter)
    askew = abs(view.slant) >= MAX_SLANT
    if not again.front.matches(view.front) or (askew and not runner.server):
        return Finding("unjudged", "the pointer may have turned the view", evidence=view.evidence)
    happened = "it faces a wall at a slant" if askew else f"it faces a wall {view.distance:.1f} cells away"
    cause = "the direction for this letter: y grows southward, so N is (0, -1), and angles are in radians"
    expected = f"{letter} to face {direction}, square on to a wall 6.5 cells away"
    return failure("spawn-direction", expected, happened, cause, view.evidence)


def judge_position(direction: str, view: SpawnView) -> Finding:
    if view.from_left is None:
        return Finding("unjudged", NO_CORNERS, evidence=view.evidence)
    if abs(view.from_left % 1 - 0.5) < 0.35:
        return Finding("pass", f"facing {direction}, it starts within the cell", evidence=view.evidence)
    expected = f"a start {LOPSIDED_LEFT} cells from the left wall, facing {direction}"
    happened = f"it starts {view.from_left:.0f} from it, on the edge of a cell"
    return failure(
        "spawn-position", expected, happened, "add 0.5 to the player's column and row", view.evidence
    )


def judge_world(direction: str, view: SpawnView) -> Finding:
    if view.mirrored is None:
        return Finding("unjudged", "left cannot be told from right in its view", evidence=view.evidence)
    if not view.mirrored:
        return Finding("pass", f"facing {direction}, left is on the left", evidence=view.evidence)
    cause = "the camera plane points to the left: for a direction (x, y) it is (-y, x), times 0.66"
    expected = f"the nearer side wall on the left, facing {direction}"
    return failure("world-mirrored", expected, "it is on the right", cause, view.evidence)


def judge_mirror(direction: str, view: SpawnView) -> Finding:
    if view.front.runs_rightward():
        return Finding("pass", f"facing {direction}, the texture runs left to right", evidence=view.evidence)
    if view.mirrored:
        return Finding("unjudged", "its whole world is mirrored", evidence=view.evidence)
    cause = "flip the texture's x when the ray points south or west, and only then"
    expected = f"the texture's left edge on the left, facing {direction}"
    return failure("texture-mirrored", expected, "it is on the right", cause, view.evidence)


def judge_upright(direction: str, view: SpawnView) -> Finding:
    if view.front.upright.mean() > 0.5:
        return Finding("pass", f"facing {direction}, the texture is upright", evidence=view.evidence)
    cause = "the texture's y must grow from the top of the wall downward"
    expected = f"the texture's first row at the top, facing {direction}"
    return failure("texture-upside-down", expected, "it is at the bottom", cause, view.evidence)


def judge_faces(views: dict[str, SpawnView]) -> Finding:
    """Check that the four textures all follow the same one of the two CONVENTIONS."""
    shown = {letter: FACES[int(view.front.face[0])] for letter, view in views.items()}
    listed = ", ".join(f"{face} looking {COMPASS[letter]}" for letter, face in shown.items())
    mismatches = min(([key for key in shown if shown[key] != usual[key]] for usual in CONVENTIONS), key=len)
    if mismatches:
        expected = "each texture on the wall in its direction, or each on the opposite wall"
        cause = "choose the texture by the side that was hit and the sign of the ray, alike for x and for y"
        return failure("faces-swapped", expected, f"it shows {listed}", cause, views[mismatches[0]].evidence)
    if len(shown) < len(COMPASS):
        return Finding("unjudged", "not all four directions could be seen")
    return Finding("pass", f"it shows {listed}", evidence=views["N"].evidence)


def judge_views(runner: Runner, program: ProgramUnderTest) -> Iterator[tuple[str, Finding]]:
    """Yield the finding for each of VIEW_CASES, from one view in each direction."""
    views, untextured = {}, Finding("unjudged", NO_TEXTURES) if is_plain(program) else None
    for letter, direction in COMPASS.items():
        try:
            view = take_view(runner, program, letter)
            yield f"spawn-{direction}", judge_spawn(runner, program, letter, view)
        except CaseEndedError as ended:
            yield f"spawn-{direction}", ended.finding
            continue
        if view.faces_ahead:
            views[letter] = view
            yield f"position-{direction}", judge_position(direction, view)
            yield f"world-{direction}", judge_world(direction, view)
            yield f"mirror-{direction}", untextured or judge_mirror(direction, view)
            yield f"upright-{direction}", untextured or judge_upright(direction, view)
    yield "faces", untextured or judge_faces(views)


def judge_fisheye(runner: Runner, program: ProgramUnderTest) -> Finding:
    with runner.play(program, room_fixture(SQUARE)) as session:
        walls, evidence = session.require_walls(), session.evidence()
    wall = walls.ahead()
    if wall.x[0] > -0.3 or wall.x[-1] < 0.3:
        return Finding("unjudged", "too little of one flat wall is in its view", evidence=evidence)
    happened = f"at the edge it is {wall.edge_ratio():.2f} of its height in the middle"
    if abs(wall.edge_ratio() - 1) < MAX_CURVATURE:
        return Finding("pass", f"a flat wall is flat: {happened}", evidence=evidence)
    return failure("fisheye", "a flat wall of one height", happened, FISHEYE_CAUSE, evidence)


def checks() -> Iterator[Check]:
    yield Check("picture", VIEW_CASES, judge_views)
    yield Check("picture", ("fisheye",), judge_fisheye)
