"""The worlds of an environment as a task sees them: numpy arrays with a row for each."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cub3d.envs import _edits
from cub3d.envs._batch import Batch
from cub3d.envs._results import StepResults

Glyphs = str | ArrayLike


class Worlds:
    """Each key of `info` is an attribute, such as `pose`, `health` and `event_counts`. These are too:

    - `touched`: the code of the glyph that the player took, used or stepped onto in this step, or else 0.
    - `won`, `dead`: whether the player has taken an exit, or has died.
    - `default_reward`: 1 for the exit, -1 for death, and 1 for each 1,000 points of score.

    They are all read-only. A task changes its worlds through `state`, `goal`, `move`, `remove` and `restore`.
    """

    __slots__ = "_batch", "_columns", "_indices", "_is_frozen", "_results", "state"

    def __init__(
        self,
        batch: Batch,
        indices: NDArray[np.int64],
        state: NDArray[np.void],
        results: StepResults,
        is_frozen: NDArray[np.bool_] | None = None,
    ) -> None:
        """`is_frozen` marks the worlds whose episodes had already ended, which nothing may change."""
        self._batch, self._indices, self._is_frozen = batch, indices, is_frozen
        self._results: StepResults | None = results
        self._columns: dict[str, NDArray[Any]] = {}
        self.state = state

    def __len__(self) -> int:
        return len(self._indices)

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        if not self._columns:
            self._columns = (self._results or self._batch.run(self._indices)[1]).columns()
        if name not in self._columns:
            raise AttributeError(f"the worlds have no {name!r}, but they have {', '.join(self._columns)}")
        column = self._columns[name].view()
        column.flags.writeable = False
        return column

    @property
    def grid(self) -> NDArray[np.uint8]:
        """The glyphs' codes as (worlds, height, width).

        Enemies are where they stand, and what is gone is `0`, or the floor on which a layer had stood it.
        """
        return _edits.grids(self._batch, self._indices)

    @property
    def goal(self) -> NDArray[np.uint8]:
        """The code of the glyph that each player is to reach, or 0 for the usual goal.

        It can be assigned to.
        """
        return np.asarray(self.state["goal"])

    @goal.setter
    def goal(self, glyphs: Glyphs) -> None:
        self.state["goal"] = codes_of(glyphs)

    def random(self, count: int | None = None) -> NDArray[np.float64]:
        """A number from 0 to under 1 for each world, or a row of `count` numbers.

        They follow from the level's number and the tick alone, so a second call in one step gives the same.
        """
        numbers = _edits.random_numbers(self._batch, self._indices, 1 if count is None else count)
        return numbers[:, 0] if count is None else numbers

    def move(self, pose: ArrayLike, where: ArrayLike = True) -> None:
        """Stand the players at an x, y and angle, upright and looking level."""
        chosen = self._chosen(where)
        poses = rows_for("pose", np.asarray(pose, np.float64), (len(self), 3))
        _edits.move_players(self._batch, self._indices[chosen], poses[chosen])
        self._results, self._columns = None, {}

    def remove(
        self, glyph: Glyphs | None = None, *, cell: ArrayLike | None = None, where: ArrayLike = True
    ) -> None:
        """Take away each pickup, exit or other sprite with a glyph, or the one at a cell's x and y."""
        self._set_taken(glyph, cell, where, True)

    def restore(
        self, glyph: Glyphs | None = None, *, cell: ArrayLike | None = None, where: ArrayLike = True
    ) -> None:
        """Bring back what `remove` or the player has taken."""
        self._set_taken(glyph, cell, where, False)

    def _set_taken(self, glyph: Glyphs | None, cell: ArrayLike | None, where: ArrayLike, taken: bool) -> None:
        if (glyph is None) == (cell is None):
            raise TypeError("give either a glyph or cell=")
        chosen = self._chosen(where)
        if glyph is not None:
            codes = rows_for("glyph", codes_of(glyph), (len(self),))
            _edits.set_taken_by_glyph(self._batch, self._indices[chosen], codes[chosen], taken)
        else:
            cells = rows_for("cell", np.asarray(cell, np.float64), (len(self), 2))
            _edits.set_taken_by_cell(self._batch, self._indices[chosen], cells[chosen], taken)

    def _chosen(self, where: ArrayLike) -> NDArray[np.bool_]:
        mask = np.asarray(where)
        if mask.dtype != np.bool_:
            raise TypeError(f"where must be booleans, not {mask.dtype}")
        mask = rows_for("where", mask, (len(self),))
        return mask if self._is_frozen is None else mask & ~self._is_frozen


def rows_for(name: str, values: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Take a value for each world, or one value for them all."""
    if values.shape == shape:
        return values
    if values.shape != shape[1:]:
        raise ValueError(f"{name} must have the shape {shape}, or {shape[1:]} for all, not {values.shape}")
    rows = np.empty(shape, values.dtype)
    rows[:] = values
    return rows


def codes_of(glyphs: Glyphs) -> NDArray[np.uint8]:
    if isinstance(glyphs, str):
        if len(glyphs) != 1 or not glyphs.isascii():
            raise ValueError(f"a glyph must be one ASCII character, or its code, not {glyphs!r}")
        return np.array(ord(glyphs), np.uint8)
    given = np.asarray(glyphs)
    if given.dtype.kind not in "iu" or not np.array_equal(codes := given.astype(np.uint8), given):
        raise ValueError(f"a glyph's code must be a whole number from 0 to 255, not {glyphs}")
    return codes


def initial_state(values: Mapping[str, ArrayLike], goal: str | None) -> NDArray[np.void]:
    """One world's row of a task's state, as a structured array with the goal as one more field."""
    if "goal" in values:
        raise ValueError("a task's state cannot have the name 'goal': use worlds.goal")
    fields = {"goal": codes_of(0 if goal is None else goal)}
    for name, value in values.items():
        fields[name] = np.asarray(value)
        if fields[name].dtype.kind not in "biuf":
            raise TypeError(f"the state {name!r} must be numbers or booleans, not {value!r}")
    layout = np.dtype([(name, field.dtype, field.shape) for name, field in fields.items()], align=True)
    row = np.zeros((), layout)
    for name, field in fields.items():
        row[name] = field
    return row
