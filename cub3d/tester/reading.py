"""Read the walls out of a frame: in each column, which texture it shows, which part of it, and how tall."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.tester.palette import Floats, decode

Frame = NDArray[np.uint8]  # (columns, height, 3) RGB: evenly spaced columns of the window

LEVELS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # where a column's rows are sampled, from its top
ENOUGH_COLUMNS = 0.4  # the rest may lie under a minimap or a gun
LEAST_RANGE = 0.3  # of a texture, for a run of pixels to count as a wall


class Lens(NamedTuple):
    """How the program's pixels relate to its textures'."""

    channels: tuple[int, ...] = (0, 1, 2)  # where red, green and blue come out
    transposed: bool = False


LENSES = [Lens(), Lens(transposed=True), *map(Lens, list(itertools.permutations(range(3)))[1:])]


@dataclass(frozen=True)
class Walls:
    """The arrays have an entry for each column that shows a wall from its top to its bottom."""

    shape: tuple[int, int]  # the frame's columns and rows
    column: NDArray[np.intp]
    top: NDArray[np.intp]
    height: NDArray[np.intp]
    face: Floats
    across: Floats
    rows: Floats  # the texture's row at each of LEVELS
    upright: NDArray[np.bool_]

    @property
    def x(self) -> Floats:
        """From -1 at the frame's left to 1 at its right."""
        return np.asarray((2 * self.column + 1) / self.shape[0] - 1)

    @property
    def reach(self) -> float:
        return float(np.abs(self.x).max())

    @property
    def overflows(self) -> bool:
        """Whether most walls are taller than the frame, so that their height is unknown."""
        return bool(np.median(self.height) > 0.95 * self.shape[1])

    def where(self, chosen: NDArray[np.bool_]) -> "Walls":
        arrays = self.column, self.top, self.height, self.face, self.across, self.rows, self.upright
        return Walls(self.shape, *(array[chosen] for array in arrays))  # type: ignore[arg-type]

    def ahead(self) -> "Walls":
        """The columns with the texture that is in the middle of the frame."""
        nearest = np.argsort(np.abs(self.x))[:9]
        return self.where(self.face == np.bincount(self.face[nearest].astype(int)).argmax())

    def runs_rightward(self) -> bool:
        """Whether textures run left to right. Each does so in many small steps, and comes back in one."""
        steps = np.diff(self.across)
        return bool(np.sum(steps > 0.01) > np.sum(steps < -0.01))

    def extent(self) -> Floats:
        """Which rows and columns of the texture are drawn, whichever way round."""
        return np.array([*np.sort(np.median(self.rows, axis=0)), *np.percentile(self.across, [5, 95])])

    def curve(self, degree: int, heights: Floats | None = None) -> Floats:
        """The heights as a polynomial of x, constant first, with the columns that fit worst left out."""
        values = self.height.astype(float) if heights is None else heights
        if len(values) <= degree:
            return np.pad(values[:1], (0, degree))
        polynomial = np.polynomial.polynomial
        error = np.abs(values - polynomial.polyval(self.x, polynomial.polyfit(self.x, values, degree)))
        kept = error <= max(2.0, 3 * float(np.median(error)))
        kept |= kept.sum() <= degree
        return np.asarray(polynomial.polyfit(self.x[kept], values[kept], degree))

    def sag(self) -> float:
        """A flat wall's height at its furthest from the frame's middle, over its height in the middle."""
        height, _, bend = self.curve(2)
        return float(1 + bend / height * self.reach**2)

    def matches(self, other: "Walls") -> bool:
        """Whether both are the same view, whatever a gun or a counter does in front of it."""
        common, ours, theirs = np.intersect1d(self.column, other.column, return_indices=True)
        alike = np.abs(self.height[ours] - other.height[theirs]) <= 1
        alike &= np.abs(self.across[ours] - other.across[theirs]) < 0.02
        return len(common) > 0.8 * max(len(self.column), len(other.column)) and bool(alike.mean() > 0.9)


def same_frames(one: Frame | None, other: Frame | None) -> bool:
    return one is not None and other is not None and np.array_equal(one, other)


def read_walls(frame: Frame, lens: Lens) -> Walls | None:
    """None unless the frame clearly shows our textures."""
    columns, height, _ = frame.shape
    valid, face, across, down = decode(*(frame[..., channel].ravel() for channel in lens.channels))
    if lens.transposed:
        across, down = down, across

    # Cut each column into runs of one column of one texture, and keep the run that shows the most.
    joined = valid[1:] & valid[:-1] & (face[1:] == face[:-1]) & (np.abs(np.diff(across)) < 0.08)
    joined[height - 1 :: height] = False
    starts = np.flatnonzero(np.r_[True, ~joined] & np.r_[joined, False])
    lengths = np.flatnonzero(np.r_[False, joined] & np.r_[~joined, True]) + 1 - starts
    steps = np.r_[np.diff(down) * joined, 0]
    if not len(starts):
        return None
    downward, upward = (np.add.reduceat(sign * steps > 0.025, starts, dtype=int) for sign in (1, -1))
    samples = starts[:, None] + (lengths[:, None] * LEVELS).astype(int)
    steady = np.maximum(downward, upward) >= np.maximum(3 * np.minimum(downward, upward), 4)
    runs = np.flatnonzero(steady & (np.ptp(down[samples], axis=1) > LEAST_RANGE))
    runs = runs[np.argsort(-lengths[runs], kind="stable")]
    column, first = np.unique(starts[runs] // height, return_index=True)
    runs = runs[first]
    if len(runs) < ENOUGH_COLUMNS * columns:
        return None

    samples = samples[runs]
    walls = Walls(
        shape=(columns, height),
        column=column,
        top=starts[runs] % height,
        height=lengths[runs],
        face=face[starts[runs]],
        across=np.median(across[samples], axis=1),
        rows=down[samples],
        upright=downward[runs] > upward[runs],
    )
    # A wall stands evenly about the horizon, unless something covers part of it.
    middle = walls.top + walls.height / 2
    walls = walls.where(np.abs(middle - np.median(middle)) <= 2 + 0.02 * walls.height)
    # Where a ray grazes a corner, one column may have the texture of another side.
    walls = walls.where((walls.face == np.roll(walls.face, 1)) | (walls.face == np.roll(walls.face, -1)))
    enough = len(walls.column) >= ENOUGH_COLUMNS * columns and np.ptp(walls.across) > LEAST_RANGE
    return walls if enough else None
