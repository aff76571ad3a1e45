from collections.abc import Sequence
from typing import final

import numpy as np
from numpy.typing import NDArray

from cub3d.draw._atlas import AtlasOwner
from cub3d.draw._lightmap import LightmapOwner
from cub3d.envs._layouts import Layout
from cub3d.images.pixels import Colour
from cub3d.scene.model import Pose
from cub3d.sim._terrain import TerrainOwner

@final
class PreparedLevel:
    def __new__(
        cls,
        terrain: TerrainOwner,
        atlas: AtlasOwner,
        lightmap: LightmapOwner,
        map_colours: NDArray[np.uint32],
        spawn: Pose,
    ) -> PreparedLevel: ...
    @property
    def lightmap(self) -> LightmapOwner: ...

@final
class LevelGenerator:
    def __new__(
        cls, layout: Layout, styles: Sequence[PreparedLevel], wall_sets: Sequence[bytes], lamps: bytes
    ) -> LevelGenerator: ...
    def describe(self, number: int) -> tuple[NDArray[np.uint8], tuple[float, float, float], int, Colour]: ...
