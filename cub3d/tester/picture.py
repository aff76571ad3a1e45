"""Judge the picture's shape: where the player starts, which texture is where, and which way round."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cub3d.tester.examinee import Examinee
from cub3d.tester.palette import FACES, Floats
from cub3d.tester.reading import Walls
from cub3d.tester.results import CutShortError, Evidence, Finding, failure
from cub3d.tester.rooms import (
    COMPASS,
    LOPSIDED,
    LOPSIDED_LEFT,
    LOPSIDED_WIDTH,
    SQUARE,
    SQUARE_DISTANCE,
    stage_of,
    turned,
)
from cub3d.tester.session import Bench

ASPECTS = ("spawn", "position", "world", "mirror", "upright")
VIEW_CASES = (*(f"{aspect}-{way}" for aspect in ASPECTS for way in COMPASS.values()), "faces")
CONVENTIONS = (
    {"N": "NO", "S": "SO", "W": "WE", "E": "EA"},  # the wall that lies that way
    {"N": "SO", "S": "NO", "W": "EA", "E": "WE"},  # the side of the block that faces that way
)
FAR = 4.4  # cells: the way ahead is 6.5 long, and no other is over 2.5
MOST_SLANT, MOST_SAG = 0.12, 0.05
FEWEST_COLUMNS = 6
NO_CORNERS = "the far corners of the room cannot be made out"


def straightened(walls: Walls, examinee: Examinee) -> Floats:
    """The heights as they would be with no fisheye."""
    return np.asarray(walls.height * np.sqrt(np.maximum(1 + examinee.fisheye * walls.x**2, 0.1)))


def corners(walls: Walls, front: Walls) -> tuple[float | None, float | None]:
    """The x at which the front wall meets another on its left and on its right, if that is in view."""
    step = 2 / walls.shape[0]
    others = walls.x[walls.face != front.face[0]]
    left, right = float(front.x[0]), float(front.x[-1])
    return (
        left - step / 2 if np.any((others < left) & (others > left - 4.5 * step)) else None,
        right + step / 2 if np.any((others > right) & (others < right + 4.5 * step)) else None,
    )


@dataclass(frozen=True)
class View:
    """What it shows of the lopsided room."""

    front: Walls
    distance: float
    slant: float
    from_left: float | None  # the player's distance from the wall that is drawn on the left
    evidence: Evidence

    @property
    def faces_ahead(self) -> bool:
        return self.distance > FAR and abs(self.slant) < MOST_SLANT

    @property
    def mirrored(self) -> bool | None:
        """From the edge of a cell, the player may stand midway between the walls, and then none can tell."""
        if self.from_left is None or abs(self.from_left - LOPSIDED_WIDTH / 2) < 0.25:
            return None
        return self.from_left > LOPSIDED_WIDTH / 2


def distance_from_left(walls: Walls, front: Walls, examinee: Examinee) -> float | None:
    """The corners give it, and so do the slopes of the side walls. It counts only if both agree."""
    left, right = corners(walls, front)
    if left is None or right is None:
        return None
    sides = walls.where(walls.x < left), walls.where(walls.x > right)
    if min(len(side.column) for side in sides) < FEWEST_COLUMNS:
        return None
    left_slope, right_slope = (abs(side.curve(1, straightened(side, examinee))[1]) + 1e-9 for side in sides)
    by_corners = LOPSIDED_WIDTH * -left / (right - left)
    by_slopes = LOPSIDED_WIDTH * right_slope / (left_slope + right_slope)
    return by_corners if abs(by_corners - by_slopes) < 0.25 else None


def take_view(bench: Bench, examinee: Examinee, letter: str) -> View:
    with bench.play(examinee, stage_of(turned(LOPSIDED, letter), letter)) as session:
        walls, evidence = session.see(), session.evidence()
    front = walls.ahead()
    if corners(walls, front) == (None, None):  # all its sides may have one texture
        front = front.where(np.abs(front.x) <= max(0.25, np.sort(np.abs(front.x))[FEWEST_COLUMNS]))
    height, slope = front.curve(1, straightened(front, examinee))
    distance = SQUARE_DISTANCE * examinee.wall_height / max(height, 1)
    return View(front, distance, slope / max(height, 1), distance_from_left(walls, front, examinee), evidence)


def judge_spawn(bench: Bench, examinee: Examinee, letter: str, view: View) -> Finding:
    way = COMPASS[letter]
    if view.faces_ahead:
        return Finding("pass", f"{letter} starts facing {way}", evidence=view.evidence)
    # A program that turns with the pointer may have turned before its first frame.
    again = take_view(bench, dataclasses.replace(examinee, pointer=None), letter)
    askew = abs(view.slant) >= MOST_SLANT
    if not again.front.matches(view.front) or (askew and not bench.server):
        return Finding("unjudged", "the pointer may have turned the view", evidence=view.evidence)
    happened = "it faces a wall at a slant" if askew else f"it faces a wall {view.distance:.1f} cells away"
    cause = "the direction for this letter: y grows southward, so N is (0, -1), and angles are in radians"
    expected = f"{letter} to face {way}, square on to a wall 6.5 cells away"
    return failure("spawn-direction", expected, happened, cause, view.evidence)


def judge_position(way: str, view: View) -> Finding:
    if view.from_left is None:
        return Finding("unjudged", NO_CORNERS, evidence=view.evidence)
    if abs(view.from_left % 1 - 0.5) < 0.35:
        return Finding("pass", f"facing {way}, it starts within the cell", evidence=view.evidence)
    expected = f"a start {LOPSIDED_LEFT} cells from the left wall, facing {way}"
    happened = f"it starts {view.from_left:.0f} from it, on the edge of a cell"
    return failure(
        "spawn-position", expected, happened, "add 0.5 to the player's column and row", view.evidence
    )


def judge_world(way: str, view: View) -> Finding:
    if view.mirrored is None:
        return Finding("unjudged", "left cannot be told from right in its view", evidence=view.evidence)
    if not view.mirrored:
        return Finding("pass", f"facing {way}, left is on the left", evidence=view.evidence)
    cause = "the camera plane points to the left: for a direction (x, y) it is (-y, x), times 0.66"
    expected = f"the nearer side wall on the left, facing {way}"
    return failure("world-mirrored", expected, "it is on the right", cause, view.evidence)


def judge_mirror(way: str, view: View) -> Finding:
    if view.front.runs_rightward():
        return Finding("pass", f"facing {way}, the texture runs left to right", evidence=view.evidence)
    if view.mirrored:
        return Finding("unjudged", "its whole world is mirrored", evidence=view.evidence)
    cause = "flip the texture's x when the ray points south or west, and only then"
    expected = f"the texture's left edge on the left, facing {way}"
    return failure("texture-mirrored", expected, "it is on the right", cause, view.evidence)


def judge_upright(way: str, view: View) -> Finding:
    if view.front.upright.mean() > 0.5:
        return Finding("pass", f"facing {way}, the texture is upright", evidence=view.evidence)
    cause = "the texture's y must grow from the top of the wall downward"
    expected = f"the texture's first row at the top, facing {way}"
    return failure("texture-upside-down", expected, "it is at the bottom", cause, view.evidence)


def judge_faces(views: dict[str, View]) -> Finding:
    shown = {letter: FACES[int(view.front.face[0])] for letter, view in views.items()}
    listed = ", ".join(f"{face} looking {COMPASS[letter]}" for letter, face in shown.items())
    strays = min(([key for key in shown if shown[key] != usual[key]] for usual in CONVENTIONS), key=len)
    if strays:
        expected = "each texture on the wall that lies its way, or each on the opposite wall"
        cause = "choose the texture by the side that was hit and the sign of the ray, alike for x and for y"
        return failure("faces-swapped", expected, f"it shows {listed}", cause, views[strays[0]].evidence)
    if len(shown) < len(COMPASS):
        return Finding("unjudged", "not all four directions could be seen")
    return Finding("pass", f"it shows {listed}", evidence=views["N"].evidence)


def judge_views(bench: Bench, examinee: Examinee) -> Iterator[tuple[str, Finding]]:
    views = {}
    for letter, way in COMPASS.items():
        try:
            view = take_view(bench, examinee, letter)
            yield f"spawn-{way}", judge_spawn(bench, examinee, letter, view)
        except CutShortError as short:
            yield f"spawn-{way}", short.finding
            continue
        if view.faces_ahead:
            views[letter] = view
            judges = judge_position, judge_world, judge_mirror, judge_upright
            for aspect, judge in zip(ASPECTS[1:], judges, strict=True):
                yield f"{aspect}-{way}", judge(way, view)
    yield "faces", judge_faces(views)


def judge_fisheye(bench: Bench, examinee: Examinee) -> Finding:
    with bench.play(examinee, stage_of(SQUARE)) as session:
        walls, evidence = session.see(), session.evidence()
    wall = walls.ahead()
    if wall.x[0] > -0.3 or wall.x[-1] < 0.3:
        return Finding("unjudged", "too little of one flat wall is in its view", evidence=evidence)
    happened = f"at the edge it is {wall.sag():.2f} of its height in the middle"
    if abs(wall.sag() - 1) < MOST_SAG:
        return Finding("pass", f"a flat wall is flat: {happened}", evidence=evidence)
    cause = (
        "divide by the distance to the camera plane, not to the player: multiply by the ray's cosine, once"
    )
    return failure("fisheye", "a flat wall of one height", happened, cause, evidence)
