"""Own the memory of a Lightmap."""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset


@cython.final
cdef class LightmapOwner:
    """A lightmap, which is black until `_baking` fills it."""

    def __cinit__(self):
        self.lightmap.chunks_across = self.lightmap.chunk_count = 1
        self.lightmap.sample_count = 3  # With no divisions, every position reads only these.
        if not allocate_lightmap(&self.lightmap, 1, 3):
            raise MemoryError
        memset(self.lightmap.samples, 0, 3 * sizeof(uint32_t))

    def __dealloc__(self):
        free_lightmap(&self.lightmap)

    def at(self, double x, double y):
        """Return the light at a position, as three channels in the atlas's order."""
        cdef WidePixel light
        light.packed = baked_light(locate(&self.lightmap, to_fixed_point(x), to_fixed_point(y)))
        return light.channels[0], light.channels[1], light.channels[2]

    def swapped(self):
        """Return a copy for the other order of channels."""
        cdef LightmapOwner copy = LightmapOwner()
        free_lightmap(&copy.lightmap)
        if not copy_swapped(&copy.lightmap, &self.lightmap):
            raise MemoryError
        return copy


cdef bint allocate_lightmap(Lightmap *lightmap, size_t chunk_count, size_t sample_count) noexcept nogil:
    lightmap.chunk_indices = <uint32_t *>calloc(chunks_in_map(lightmap), sizeof(uint32_t))
    lightmap.chunks = <LightChunk *>calloc(chunk_count, sizeof(LightChunk))
    lightmap.samples = <uint32_t *>malloc(sample_count * sizeof(uint32_t)) if sample_count < UINT32_MAX else NULL
    return lightmap.chunk_indices and lightmap.chunks and lightmap.samples


cdef void free_lightmap(Lightmap *lightmap) noexcept nogil:
    if lightmap.far_ends:
        free_lightmap(lightmap.far_ends)
    free(lightmap.far_ends)
    free(lightmap.chunk_indices)
    free(lightmap.chunks)
    free(lightmap.samples)
    memset(lightmap, 0, sizeof(Lightmap))


cdef bint copy_swapped(Lightmap *copy, const Lightmap *original) noexcept nogil:
    """Copy a lightmap, exchanging the first channel and the third. Return False if memory ran out."""
    copy[0] = original[0]
    copy.far_ends = NULL
    if not allocate_lightmap(copy, copy.chunk_count, copy.sample_count):
        return False
    memcpy(copy.chunk_indices, original.chunk_indices, chunks_in_map(copy) * sizeof(uint32_t))
    memcpy(copy.chunks, original.chunks, copy.chunk_count * sizeof(LightChunk))
    cdef const uint32_t *samples = original.samples
    cdef uint32_t *copies = copy.samples
    cdef size_t i
    for i in range(copy.sample_count):
        copies[i] = samples[i] & 0xFFFF0000U | samples[i] << 8 & 0xFF00 | samples[i] >> 8 & 255
    if original.far_ends:
        copy.far_ends = <Lightmap *>calloc(1, sizeof(Lightmap))
        return copy.far_ends and copy_swapped(copy.far_ends, original.far_ends)
    return True
