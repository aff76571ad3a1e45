"""Read the walls out of a frame: in each column, which texture it shows, which part of it, and how tall."""

import dataclasses
import itertools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.tester.inputs.textures import Floats, decode
from cub3d.tester.vision.outline import ColumnFrame as ColumnFrame
from cub3d.tester.vision.outline import faces_by_corners, read_outline

SAMPLE_HEIGHTS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # Fractions of a wall, from its top.
MIN_WALL_SHARE = 0.4  # This share of columns must show a wall. A minimap or a gun may hide the rest.
MAX_CURVATURE = 0.05  # A wall counts as flat if its `edge_ratio` is this close to 1.
MLX42_BACKGROUND = (51, 51, 51)
MIN_PLAIN_HEIGHT = 8  # In pixels. Anything lower may be a line along the horizon.
MIN_TEXTURE_SPAN = 0.3  # A run of pixels is a wall only if it shows this much of a texture.


class PixelMapping(NamedTuple):
    """A mix-up of colour channels or of axes that lies between the program's textures and its window."""

    channels: tuple[int, ...] = (0, 1, 2)  # The channels in which red, green and blue come out.
    transposed: bool = False
    plain: bool = False  # The walls do not show the textures at all, so only their outline can be read.


PLAIN = PixelMapping(plain=True)  # It is not in the list below, as a banner in a menu can look like a wall.
PIXEL_MAPPINGS = [
    PixelMapping(),
    PixelMapping(transposed=True),
    *map(PixelMapping, list(itertools.permutations(range(3)))[1:]),
]


@dataclass(frozen=True)
class WallColumns:
    """The walls in a frame. Each array has an entry for each column that shows a wall from top to bottom."""

    shape: tuple[int, int]  # The frame's columns and rows.
    column: NDArray[np.intp]
    top: NDArray[np.intp]
    height: NDArray[np.intp]
    face: Floats  # The texture, as an index into FACES.
    across: Floats  # The column of the texture, from 0 at its left to 1 at its right.
    rows: Floats  # The texture's row at each of SAMPLE_HEIGHTS.
    upright: NDArray[np.bool_]
    is_strip: bool = False  # The texture covers only a strip of the wall, and the rest is black or noise.

    @property
    def x(self) -> Floats:
        """From -1 at the frame's left to 1 at its right."""
        return np.asarray((2 * self.column + 1) / self.shape[0] - 1)

    @property
    def horizon(self) -> float:
        """The row about which the walls stand evenly."""
        return float(np.median(self.top + self.height / 2))

    @property
    def largest_x(self) -> float:
        return float(np.abs(self.x).max())

    @property
    def overflows(self) -> bool:
        """Whether most walls are taller than the frame, so that their height is unknown."""
        return bool(np.median(self.height) > 0.95 * self.shape[1])

    def where(self, chosen: NDArray[np.bool_]) -> "WallColumns":
        """Return only the chosen columns."""
        arrays = self.column, self.top, self.height, self.face, self.across, self.rows, self.upright
        return WallColumns(self.shape, *(array[chosen] for array in arrays))  # type: ignore[arg-type]

    def uncovered(self) -> "WallColumns":
        """Return the columns that stand evenly about the horizon. Something covers part of the others."""
        return self.where(np.abs(self.top + self.height / 2 - self.horizon) <= 2 + 0.02 * self.height)

    def ahead(self) -> "WallColumns":
        """Return the columns that show the same texture as the middle of the frame."""
        nearest = np.argsort(np.abs(self.x))[:9]
        return self.where(self.face == np.bincount(self.face[nearest].astype(int)).argmax())

    def runs_rightward(self) -> bool:
        """Whether textures run left to right.

        If so, `across` rises in many small steps and falls in a few large ones.
        """
        steps = np.diff(self.across)
        return bool(np.sum(steps > 0.01) > np.sum(steps < -0.01))

    def extent(self) -> Floats:
        """Return the texture's rows at SAMPLE_HEIGHTS, then its first and last columns, ignoring any flip."""
        return np.array([*np.sort(np.median(self.rows, axis=0)), *np.percentile(self.across, [5, 95])])

    def fit_heights(self, degree: int, heights: Floats | None = None) -> Floats:
        """Fit the heights with a polynomial of x, leaving out outliers. The constant term comes first."""
        values = self.height.astype(float) if heights is None else heights
        if len(values) <= degree:
            return np.pad(values[:1], (0, degree))
        polynomial = np.polynomial.polynomial
        error = np.abs(values - polynomial.polyval(self.x, polynomial.polyfit(self.x, values, degree)))
        kept = error <= max(2.0, 3 * float(np.median(error)))
        kept |= kept.sum() <= degree
        return np.asarray(polynomial.polyfit(self.x[kept], values[kept], degree))

    def edge_ratio(self) -> float:
        """Return a wall's height at its outermost column over its height in the middle.

        With fisheye it is below 1.
        """
        height, _, bend = self.fit_heights(2)
        return float(1 + bend / height * self.largest_x**2)

    def matches(self, other: "WallColumns") -> bool:
        """Whether both are the same view, whatever a gun or a counter does in front of it."""
        common, ours, theirs = np.intersect1d(self.column, other.column, return_indices=True)
        alike = np.abs(self.height[ours] - other.height[theirs]) <= 1
        alike &= np.abs(self.across[ours] - other.across[theirs]) < 0.02
        return len(common) > 0.8 * max(len(self.column), len(other.column)) and bool(alike.mean() > 0.9)


def same_frames(one: ColumnFrame | None, other: ColumnFrame | None) -> bool:
    return one is not None and other is not None and np.array_equal(one, other)


def without_margins(frame: ColumnFrame) -> ColumnFrame:
    """Cut off MLX42's grey background, where the view fills only the bottom left of the window.

    With no window manager, that happens to a program that makes its own window larger.
    """
    if tuple(frame[-1, 0]) != MLX42_BACKGROUND:
        return frame
    drawn = (frame != MLX42_BACKGROUND).any(axis=2)
    columns, rows = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    if not len(columns) or columns[0] > 0 or rows[-1] < frame.shape[1] - 1:
        return frame
    view = frame[: columns[-1] + 1, rows[0] :]
    return view if view.size > frame.size / 5 else frame


def read_plain_walls(frame: ColumnFrame) -> WallColumns | None:
    """Read walls that show none of our textures. Their `face` comes from the corners in their outline."""
    columns, rows, _ = frame.shape
    top, height = read_outline(frame)
    zeros, samples = np.zeros(columns), np.zeros((columns, len(SAMPLE_HEIGHTS)))
    walls = WallColumns((columns, rows), np.arange(columns), top, height, zeros, zeros, samples, zeros == 0)
    walls = walls.uncovered()
    walls = walls.where(walls.height >= MIN_PLAIN_HEIGHT)
    if len(walls.column) < MIN_WALL_SHARE * columns:
        return None
    return dataclasses.replace(walls, face=faces_by_corners(walls.x, walls.height.astype(float)))


def shows_only_a_strip(frame: ColumnFrame, walls: WallColumns) -> bool:
    """Whether a band of something else lies between the textures and either the ceiling or the floor.

    That is how a small texture looks in a program that takes every texture to be large.
    """
    sample = frame[walls.column[::8]]
    top, height = (int(np.median(values)) for values in read_outline(sample))
    first, last = int(np.median(walls.top)), int(np.median(walls.top + walls.height))
    # Fog or a HUD can make such a band too, but the textures are then still about the middle of the frame.
    if abs(walls.horizon - frame.shape[1] / 2) < 0.1 * (last - first) + 2:
        return False
    if top == 0 or top + height == frame.shape[1] or abs(top + height / 2 - frame.shape[1] / 2) > 3:
        return False
    return last - first < 0.8 * height


def read_walls(frame: ColumnFrame, pixel_mapping: PixelMapping) -> WallColumns | None:
    """Find the wall in each column of a frame. Return None unless the frame clearly shows our textures."""
    if pixel_mapping.plain:
        return read_plain_walls(frame)
    columns, height, _ = frame.shape
    valid, face, across, down = decode(*(frame[..., channel].ravel() for channel in pixel_mapping.channels))
    if pixel_mapping.transposed:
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
    samples = starts[:, None] + (lengths[:, None] * SAMPLE_HEIGHTS).astype(int)
    steady = np.maximum(downward, upward) >= np.maximum(3 * np.minimum(downward, upward), 4)
    # Five samples could miss the span of a texture that is repeated up the wall, so more are taken for it.
    dense = starts[:, None] + (lengths[:, None] * np.linspace(0.1, 0.9, 13)).astype(int)
    runs = np.flatnonzero(steady & (np.ptp(down[dense], axis=1) > MIN_TEXTURE_SPAN))
    runs = runs[np.argsort(-lengths[runs], kind="stable")]
    column, first = np.unique(starts[runs] // height, return_index=True)
    runs = runs[first]
    if len(runs) < MIN_WALL_SHARE * columns:
        return None

    samples = samples[runs]
    walls = WallColumns(
        shape=(columns, height),
        column=column,
        top=starts[runs] % height,
        height=lengths[runs],
        face=face[starts[runs]],
        across=np.median(across[samples], axis=1),
        rows=down[samples],
        upright=downward[runs] > upward[runs],
    ).uncovered()
    # Where a ray grazes a corner, one column may have the texture of another side.
    walls = walls.where((walls.face == np.roll(walls.face, 1)) | (walls.face == np.roll(walls.face, -1)))
    enough = len(walls.column) >= MIN_WALL_SHARE * columns and np.ptp(walls.across) > MIN_TEXTURE_SPAN
    return dataclasses.replace(walls, is_strip=shows_only_a_strip(frame, walls)) if enough else None


def height_of(walls: WallColumns) -> float:
    """Return the height, in pixels, of the wall in the middle of the frame."""
    return float(walls.ahead().fit_heights(2)[0])


def is_whole(walls: WallColumns, wall_height: float) -> bool:
    """Whether the walls show their whole texture exactly once, and are not much lower than `wall_height`."""
    whole = np.abs(walls.extent() - [*SAMPLE_HEIGHTS, 0.05, 0.95]).max() < 0.09
    return bool(whole) and not walls.is_strip and height_of(walls) > 0.9 * wall_height
