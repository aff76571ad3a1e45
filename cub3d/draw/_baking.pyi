from cub3d.draw._atlas import AtlasOwner
from cub3d.draw._lightmap import LightmapOwner
from cub3d.sim._terrain import TerrainOwner

def bake_lightmap(terrain: TerrainOwner, atlas: AtlasOwner, is_coarse: bool = False) -> LightmapOwner: ...
