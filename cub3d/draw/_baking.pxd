"""The interface of `_baking.pyx`, which fills a lightmap."""

from libc.stdint cimport uint32_t

from cub3d.draw._atlas cimport Atlas
from cub3d.draw._lightmap cimport Lightmap
from cub3d.sim._terrain cimport Terrain

# Fill `lightmap`, which must be zeroed or have been baked before, with the light of the terrain's lamps, as for
# a scene that has `coarse_light`. `ambient` is a pixel. Return False if memory ran out.
cdef bint bake_coarsely(
    Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient
) noexcept nogil
