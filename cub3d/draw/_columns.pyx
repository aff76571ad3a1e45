"""From the face that a column's ray met to its depth, its texels and its shade."""

from libc.math cimport fabs
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from cub3d.draw._atlas cimport Atlas, Appearance, pair_index
from cub3d.draw._blend cimport shade_addend
from cub3d.draw._textures cimport FloatBits, Texture, Mip, column_offset, mip_level, mip_pairs
from cub3d.draw._shading cimport shade_at
from cub3d.draw._view cimport BLOCK, WallBlock, WallSlice, ray_x, ray_y, reserve
from cub3d.sim._dda cimport HIT_SLAB, NORTH, SOUTH, WEST

cdef enum:
    ALONG_BITS = 18  # of the fixed-point place along a face
    PIXEL_BITS = 30  # of the fixed-point size of a pixel, in cells
    MAX_MIPS = 32
    OF_A_SLAB = 4
    A_LOOK = 8
    DARKER_SIDE = 210  # 256ths of the light that the west and east faces take

cdef struct Projection:
    float[GROUP] depth
    int32_t[GROUP] cover, along, pixel, down, across


cdef void set_faces(
    const ViewState *view, const Hit *hit, int appearance, int start, int end, Faces *faces, int place
) noexcept nogil:
    cdef bint crosses_x = hit.side >= WEST, reads_backward = hit.side == SOUTH or hit.side == WEST
    cdef double sign = 1 - 2 * reads_backward
    cdef float gap = max(fabs(hit.plane - (view.x if crosses_x else view.y)), 1e-5)
    cdef float beside = reads_backward + sign * ((view.y if crosses_x else view.x) - hit.origin)
    cdef float facing = sign * (view.dir_x if crosses_x else -view.dir_y)
    cdef float sideways = sign * (view.dir_y if crosses_x else view.dir_x)
    cdef const Texture *image = view.atlas.appearances[appearance].faces[<int>hit.side]
    cdef float width = image.mips[0].width, height = image.mips[0].height
    cdef const float *across = view.camera_x + start - place
    cdef int source = appearance * A_LOOK + hit.side + OF_A_SLAB * (hit.kind == HIT_SLAB and hit.plane != <int>hit.plane)
    cdef Py_ssize_t i
    for i in range(place, place + end - start):
        faces.gap[i], faces.beside[i], faces.facing[i], faces.sideways[i] = gap, beside, facing, sideways
        faces.width[i], faces.height[i], faces.across[i], faces.source[i] = width, height, across[i], source


cdef inline float clamp(float value, float low, float high) noexcept nogil:
    """By way of the bits, where positive floats order as integers do, so that loops with it vectorise."""
    cdef FloatBits bits, least, most
    bits.as_float, least.as_float, most.as_float = value, low, high
    bits.as_int = min(max(bits.as_int, least.as_int), most.as_int)
    return bits.as_float


cdef inline void project(const ViewState *view, const Faces *faces, Py_ssize_t count, Projection *out) noexcept nogil:
    """The arithmetic, which vectorises. The look-ups that follow it do not."""
    cdef float cell = 1 / view.focal_length, last_drop = view.first_drop + 2 * (view.row_count - 1), slant, along, pixel
    # A shade under the true sizes, so that no rounding takes a wall's last texel out of its mip.
    cdef float along_unit = (1 << ALONG_BITS) - 0.25, pixel_unit = (1 << PIXEL_BITS) * (1 - 1e-6)
    cdef Py_ssize_t i
    for i in range(count):
        slant = <float>1 / clamp(faces.facing[i] - faces.sideways[i] * faces.across[i], 1e-6, 1e6)
        out.depth[i] = faces.gap[i] * slant
        along = faces.beside[i] + out.depth[i] * (faces.sideways[i] + faces.facing[i] * faces.across[i])
        pixel = out.depth[i] * cell
        out.cover[i] = <int32_t>clamp(<float>1 / pixel, 0, last_drop) + 1
        out.along[i] = <int32_t>(clamp(along, 0, 1) * along_unit)
        out.pixel[i] = <int32_t>(clamp(pixel, 0, 1) * pixel_unit)
        out.down[i] = mip_level(faces.height[i] * pixel, MAX_MIPS)
        out.across[i] = mip_level(faces.width[i] * pixel * slant, MAX_MIPS)


cdef inline const Appearance *appearance_of(const Atlas *atlas, const Faces *faces, Py_ssize_t i) noexcept nogil:
    return &atlas.appearances[<uint32_t>faces.source[i] // A_LOOK]


cdef inline uint32_t find_column(
    const Atlas *atlas, const Faces *faces, const Projection *projection, Py_ssize_t i, size_t clock, uint32_t *height
) noexcept nogil:
    cdef const Texture *image = appearance_of(atlas, faces, i).faces[faces.source[i] & 3]
    cdef int down = min(projection.down[i], image.heights - 1), across = min(projection.across[i], image.widths - 1)
    cdef const Mip *mip = &image.mips[down * image.widths + across]
    height[0] = mip.height
    cdef uint32_t column = <uint32_t>projection.along[i] * mip.width >> ALONG_BITS
    return pair_index(atlas, mip_pairs(image, mip, clock)) + column_offset(mip, column)


cdef inline void shade_face(
    const ViewState *view, const Faces *faces, Py_ssize_t i, double depth, uint32_t *light_scale, uint32_t *fog_add
) noexcept nogil:
    """A face takes the light just before it; a slab's is lit from clear of its cell's middle."""
    cdef int side = faces.source[i] & 3
    cdef double before = (0.22 if faces.source[i] & OF_A_SLAB else 0.002) * (1 if side == NORTH or side == WEST else -1)
    cdef double x = view.x + depth * ray_x(view, faces.across[i]) + (before if side >= WEST else 0)
    cdef double y = view.y + depth * ray_y(view, faces.across[i]) + (0 if side >= WEST else before)
    if appearance_of(view.atlas, faces, i).glows:
        light_scale[0], fog_add[0] = 0xFFFFFFFFU, 0
    else:
        shade_at(view, x, y, depth, DARKER_SIDE if side >= WEST else 256, light_scale, fog_add)


cdef void project_columns(ViewState *view, const Faces *faces, int first, Py_ssize_t count) noexcept nogil:
    cdef const Atlas *atlas = view.atlas
    cdef Projection projection
    cdef WallBlock *blocks = view.blocks + first // BLOCK
    cdef unsigned char *labels = view.label + first
    cdef WallBlock *block
    cdef size_t i, lane, clock = view.animation_frame
    cdef uint32_t height, fog_add
    cdef bint for_colour = view.for_colour
    cdef int half = view.atlas.fraction_bits - 1
    project(view, faces, count, &projection)
    memcpy(view.depth + first, projection.depth, count * sizeof(float))
    for i in range(<size_t>count):
        block, lane = blocks + i // BLOCK, i % BLOCK
        block.cover[lane], labels[i] = projection.cover[i], appearance_of(atlas, faces, i).label
        if not for_colour:
            continue
        block.base[lane] = find_column(atlas, faces, &projection, i, clock, &height)
        block.bias[lane] = (height & 1) << half
        block.step[lane] = <uint64_t>projection.pixel[i] * height >> PIXEL_BITS - half
    for i in range(<size_t>count if atlas.is_shaded and for_colour else 0):
        block, lane = blocks + i // BLOCK, i % BLOCK
        shade_face(view, faces, i, projection.depth[i], &block.light_scale[lane], &fog_add)
        block.fog_add[lane] = shade_addend(fog_add)


cdef void project_walls(ViewState *view, const Faces *faces, Py_ssize_t count) noexcept nogil:
    cdef Projection projection
    cdef Py_ssize_t i
    cdef uint32_t height
    if not reserve(view, &view.walls, count, sizeof(WallSlice)):
        return
    cdef WallSlice *walls = <WallSlice *>view.walls.items + view.walls.count
    view.walls.count += count
    project(view, faces, count, &projection)
    for i in range(count):
        walls[i].base = find_column(view.atlas, faces, &projection, i, view.animation_frame, &height)
        walls[i].pixel, walls[i].depth = projection.pixel[i], projection.depth[i]
        walls[i].height, walls[i].label = height, appearance_of(view.atlas, faces, i).label
        walls[i].is_crisp = appearance_of(view.atlas, faces, i).is_grate and not projection.down[i] | projection.across[i]
    for i in range(count if view.atlas.is_shaded else 0):
        shade_face(view, faces, i, projection.depth[i], &walls[i].light_scale, &walls[i].fog_add)
