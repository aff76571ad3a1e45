from collections.abc import Iterable, Sequence
from typing import final

import numpy as np
from numpy.typing import NDArray

class TooComplexError(Exception): ...

@final
class RegionGraph:
    def __new__(
        cls,
        grid: NDArray[np.uint8],
        groups: Iterable[bytes],
        needs: dict[int, int],
        areas: NDArray[np.uint8],
        heights: dict[int, tuple[float, float]],
        headroom: float,
        landings: Sequence[float],
        limit: int,
    ) -> RegionGraph: ...
    @property
    def size(self) -> int: ...
    @property
    def codes(self) -> bytes: ...
    def region_of(self, cell: int) -> int: ...
    def follow_links(
        self, starts: NDArray[np.bool_], flags: int, stops: NDArray[np.bool_], backward: bool = False
    ) -> NDArray[np.bool_]: ...
    def find_landings(
        self, sources: NDArray[np.bool_], flags: int, targets: NDArray[np.bool_], limit: int
    ) -> dict[int, int]: ...
    def find_outside(self, glyphs: bytes, regions: NDArray[np.bool_], limit: int) -> list[int]: ...
