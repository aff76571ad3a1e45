from collections.abc import Iterable, Mapping
from typing import final

import numpy as np
from numpy.typing import NDArray

from cub3d.scene.proof._bdd import Conditions

MAX_GAP: int
LEAP_REACH: int
HURTS: int
TRIGGERS: int
TELEPORTS: int
LIFTS_RIDER: int
LIFTS_WHEN_FIRED: int
JUMP_HEIGHT: float
MIN_HEADROOM: float
FLOOR: np.dtype[np.void]

@final
class Regions:
    def __new__(
        cls,
        grid: NDArray[np.uint8],
        groups: Iterable[bytes],
        areas: NDArray[np.uint16],
        floors: NDArray[np.void],
        limit: int,
    ) -> Regions: ...
    @property
    def size(self) -> int: ...
    @property
    def of_cell(self) -> NDArray[np.int32]: ...
    @property
    def first_cells(self) -> NDArray[np.int32]: ...

def find_moves(
    regions: Regions,
    conditions: Conditions,
    to_enter: Mapping[int, int],
    to_leave: Mapping[int, int],
    in_the_way: bytes,
    leaps: bool = False,
    starts: NDArray[np.bool_] | None = None,
) -> NDArray[np.void]: ...
