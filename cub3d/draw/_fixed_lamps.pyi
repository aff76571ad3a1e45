from cub3d.draw._atlas import AtlasOwner
from cub3d.sim._terrain import TerrainOwner

def digest_of_light(terrain_owner: TerrainOwner, atlas_owner: AtlasOwner) -> bytes | None: ...
