from typing import final

import numpy as np
from numpy.typing import NDArray

from cub3d.scene.proof._bdd import Conditions

NONE: int
SURE: int
HARD: int
DOUBTFUL: int
FATAL: int
EDGE: np.dtype[np.void]

@final
class NodeQueue:
    def __new__(cls, size: int) -> NodeQueue: ...

@final
class StateSearch:
    def __new__(cls, conditions: Conditions, edges: NDArray[np.void], size: int) -> StateSearch: ...
    def reach(
        self,
        starts: NDArray[np.int32],
        grade: int,
        *,
        backward: bool = False,
        is_guarded: bool = True,
        within: NDArray[np.int32] | None = None,
    ) -> NDArray[np.int32]: ...
    def find_path(
        self,
        node: int,
        goals: NDArray[np.int32],
        grade: int,
        within: NDArray[np.int32],
        is_costly: NDArray[np.bool_],
    ) -> list[int] | None: ...
    def find_losing_edges(
        self,
        reached: NDArray[np.int32],
        winning: NDArray[np.int32],
        is_exempt: NDArray[np.bool_],
        grade: int,
        limit: int,
    ) -> list[tuple[int, int]]: ...
    def least_costs(
        self, costs: NDArray[np.float64], limit: float, backward: bool
    ) -> NDArray[np.float64]: ...
