from collections.abc import Sequence
from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Relief:
    def __new__(
        cls,
        areas: NDArray[np.uint8],
        heights: dict[int, tuple[float, float]],
        room: float,
        rises: Sequence[float],
    ) -> Relief: ...

@final
class FloodFill:
    def __new__(
        cls, grid: NDArray[np.uint8], passable: bytes, origins: Sequence[int], relief: Relief | None = None
    ) -> FloodFill: ...
    def absorb(self, other: FloodFill) -> None: ...
    def find(self, glyphs: bytes, reached: bool, limit: int) -> list[int]: ...
    def beside_unreached(self, glyphs: bytes) -> bytes: ...
    def find_leaks(self, limit: int) -> tuple[list[int], list[int]]: ...
    def way_back(self, cell: int, limit: int) -> NDArray[np.int32]: ...
