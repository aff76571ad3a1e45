"""Bake a scene's light once, however often the scene is loaded, and for both orders of channels."""

import collections
import weakref

from cub3d.draw._atlas import AtlasOwner
from cub3d.draw._baking import bake_lightmap
from cub3d.draw._fixed_lamps import digest_of_light
from cub3d.draw._lightmap import LightmapOwner
from cub3d.scene.model import Scene
from cub3d.sharing import BUILDING
from cub3d.sim._state import terrain_of

# Every lightmap that is in use, by the digest of its light, `coarse_light`, and whether blue is first.
IN_USE = weakref.WeakValueDictionary[tuple[bytes, bool, bool], LightmapOwner]()
# Loading a save may drop a scene before it draws the same scene again, so the last lightmap is kept alive.
LATEST = collections.deque[LightmapOwner](maxlen=1)


def lightmap_for(scene: Scene, atlas: AtlasOwner, blue_first: bool) -> LightmapOwner:
    """Return the lightmap of a scene. `atlas` is the scene's, in the order of channels that is wanted."""
    terrain, is_coarse = terrain_of(scene), scene.coarse_light
    digest = digest_of_light(terrain, atlas)
    if digest is None:
        return bake_lightmap(terrain, atlas)
    with BUILDING:
        lightmap = IN_USE.get((digest, is_coarse, blue_first))
        if lightmap is None:
            other = IN_USE.get((digest, is_coarse, not blue_first))
            lightmap = other.swapped() if other else bake_lightmap(terrain, atlas, is_coarse)
            IN_USE[digest, is_coarse, blue_first] = lightmap
        LATEST.append(lightmap)
    return lightmap
