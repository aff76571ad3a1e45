from typing import final

import numpy as np
from numpy.typing import NDArray

from cub3d.sim._state import StateOwner

@final
class Planner:
    @property
    def is_out_of_memory(self) -> bool: ...

def spawn_cells(owner: StateOwner) -> NDArray[np.int32]: ...
