"""Judge a wall that is taller than the window. Only the middle of its texture should show."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.tester.checks.check import Check
from cub3d.tester.checks.surfaces import is_plain
from cub3d.tester.inputs.rooms import AGAINST_WALL, SQUARE, SQUARE_DISTANCE, room_fixture
from cub3d.tester.inputs.textures import Floats, decode
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Finding, failure
from cub3d.tester.running.session import COLUMNS, Runner
from cub3d.tester.vision.outline import ColumnFrame, background_colours, commonest, packed
from cub3d.tester.vision.walls import PixelMapping, is_whole

NEAR = 0.5  # The distance in cells from the spawn to a wall in the next cell.
EXPECTED = "the middle of the texture, enlarged, on a wall that is taller than the window"
RIGHT = Finding("pass", "a near wall shows the middle of its texture")
SQUASHED_CAUSE = (
    "clamp the first and last rows that you draw, but not the wall's height, which sets the texture's step"
)
CUT_CAUSE = "skip the texels above the window: start at (drawStart - height / 2 + lineHeight / 2) * step"
MISSING_CAUSE = "clamp the first and last rows to the window, and draw what lies between them"


class CloseUp(NamedTuple):
    """The size and place, in pixels, that a whole texture would have at the scale at which a part shows."""

    height: float
    middle: float  # The row in which the texture's middle lies.
    width: float  # In columns of the frame.

    def is_centred_on(self, horizon: float) -> bool:
        return abs(self.middle - horizon) < self.height / 12


def fit_across(column: NDArray[np.intp], across: Floats, columns: int) -> tuple[float, float]:
    """Return how many columns one copy of a texture takes, and which part of it is in the frame's middle.

    Only the longest unbroken run of columns near the middle is used, as a weapon may hide whole copies.
    """
    central = np.sort(np.argsort(np.abs(column - columns / 2))[: max(len(column) // 2, 2)])
    run = max(np.split(central, np.flatnonzero(np.diff(column[central]) > 3) + 1), key=len)
    slope, middle = np.polyfit(column[run] - columns / 2, np.unwrap(across[run], period=1), 1)
    return float(1 / max(abs(slope), 1e-6)), float(middle % 1)


def read_close_up(frame: ColumnFrame, pixel_mapping: PixelMapping) -> CloseUp | None:
    """Measure the texture that fills a frame. Medians keep a weapon or a minimap out of the result."""
    valid, _, across, down = decode(*(frame[..., channel] for channel in pixel_mapping.channels))
    if pixel_mapping.transposed:
        across, down = down, across
    rows, columns = (np.flatnonzero(valid.mean(axis=axis) > 0.5) for axis in (0, 1))
    if len(rows) < frame.shape[1] / 2 or len(columns) < frame.shape[0] / 2:
        return None
    by_row = np.nanmedian(np.where(valid, down, np.nan)[:, rows], axis=0)
    by_column = np.nanmedian(np.where(valid, across, np.nan)[columns], axis=1)
    slope, first = np.polyfit(rows, by_row, 1)
    if abs(slope) < 1e-6:
        return None
    return CloseUp(1 / abs(slope), (0.5 - first) / slope, fit_across(columns, by_column, len(frame))[0])


def shows_background(frame: ColumnFrame, background: tuple[int, int]) -> bool:
    """Whether a frame is mostly black, or has mostly the colours of the ceiling and the floor."""
    return bool(np.isin(packed(frame), [0, *background]).mean() > 0.7)


def is_filled_by_plain_wall(frame: ColumnFrame) -> bool:
    """Whether most of the frame has one colour, other than the black of a window that is not painted."""
    colours = packed(frame)
    colour = commonest(colours[::4, ::4])
    return colour != 0 and bool(np.mean(colours == colour) > 0.7)


def judge_near_wall(runner: Runner, program: ProgramUnderTest) -> Finding:
    usual_height = program.wall_height * SQUARE_DISTANCE / NEAR
    frame = near = None
    with runner.play(program, room_fixture(AGAINST_WALL)) as session:
        for _ in session.ticks(program.response_seconds):
            if (latest := session.grab(COLUMNS)) is None:
                continue
            frame = latest
            if is_plain(program):
                if is_filled_by_plain_wall(frame):
                    return Finding("pass", "a near wall fills the window")
                continue
            # A program that clears its window before each frame is sometimes caught with nothing in it.
            near = read_close_up(frame, program.pixel_mapping or PixelMapping()) or near
            if near and near.height > 0.8 * usual_height and near.is_centred_on(frame.shape[1] / 2):
                return RIGHT
        session.check_health(MISSING_CAUSE)
        evidence = session.evidence()
    # Before blaming the program, measure a far wall, as the player may not start where it should.
    with runner.play(program, room_fixture(SQUARE)) as session:
        far = session.require_walls().ahead()
        assert session.frame is not None
        background = background_colours(packed(session.frame))
    if near and near.height > 0.8 * usual_height and not is_whole(far, 0):
        happened = "a near wall is not squashed, but its texture is out of place, as on far walls"
        return Finding("note", happened, evidence=evidence)
    far_width, across_ahead = fit_across(far.column, far.across, far.shape[0])
    # From the centre of a cell, the player looks at the middle of a texture.
    if frame is None or not is_whole(far, 0) or abs(across_ahead - 0.5) > 0.25:
        reason = "it needs whole textures, and a player who starts in the middle of a cell"
        return Finding("unjudged", reason, evidence=evidence)
    if near is None:
        if usual_height > frame.shape[1] and shows_background(frame, background):
            return failure("near-wall", EXPECTED, "the wall is not drawn", MISSING_CAUSE, evidence)
        return Finding("unjudged", "its picture of a near wall cannot be read", evidence=evidence)
    # A texture grows in height as it does in width.
    height = program.wall_height * near.width / far_width
    if height < 1.15 * frame.shape[1]:
        return Finding("unjudged", "no wall taller than the window was seen", evidence=evidence)
    if near.height < min(0.75 * height, 1.15 * frame.shape[1]):
        return failure(
            "near-wall", EXPECTED, "the whole texture is squashed into it", SQUASHED_CAUSE, evidence
        )
    if not near.is_centred_on(far.horizon):
        return failure("near-wall", EXPECTED, "it shows one end of the texture", CUT_CAUSE, evidence)
    return RIGHT


def checks() -> Iterator[Check]:
    yield Check("picture", ("near-wall",), judge_near_wall)
