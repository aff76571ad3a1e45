"""From the face that a column's ray met to its depth, its texels and its shade."""

from libc.math cimport fabs
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from cub3d.draw._atlas cimport Atlas, Look, pair_number
from cub3d.draw._blend cimport widened
from cub3d.draw._images cimport Bits, Image, Mip, column_offset, mip_for, pairs_of
from cub3d.draw._shading cimport shade_at
from cub3d.draw._view cimport BLOCK, Block, Wall, ray_x, ray_y, reserve
from cub3d.sim._dda cimport MET_SLAB, NORTH, SOUTH, WEST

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
    const View *view, const Hit *hit, int look, int start, int end, Faces *faces, int place
) noexcept nogil:
    cdef bint crosses_x = hit.side >= WEST, reads_backward = hit.side == SOUTH or hit.side == WEST
    cdef double sign = 1 - 2 * reads_backward
    cdef float gap = max(fabs(hit.plane - (view.x if crosses_x else view.y)), 1e-5)
    cdef float beside = reads_backward + sign * ((view.y if crosses_x else view.x) - hit.origin)
    cdef float facing = sign * (view.dir_x if crosses_x else -view.dir_y)
    cdef float sideways = sign * (view.dir_y if crosses_x else view.dir_x)
    cdef const Image *image = view.atlas.looks[look].faces[<int>hit.side]
    cdef float width = image.mips[0].width, height = image.mips[0].height
    cdef const float *across = view.across + start - place
    cdef int source = look * A_LOOK + hit.side + OF_A_SLAB * (hit.meeting == MET_SLAB and hit.plane != <int>hit.plane)
    cdef Py_ssize_t i
    for i in range(place, place + end - start):
        faces.gap[i], faces.beside[i], faces.facing[i], faces.sideways[i] = gap, beside, facing, sideways
        faces.width[i], faces.height[i], faces.across[i], faces.source[i] = width, height, across[i], source


cdef inline float clamp(float value, float low, float high) noexcept nogil:
    """By way of the bits, where positive floats order as integers do, so that loops with it vectorise."""
    cdef Bits bits, least, most
    bits.real, least.real, most.real = value, low, high
    bits.whole = min(max(bits.whole, least.whole), most.whole)
    return bits.real


cdef inline void project(const View *view, const Faces *faces, Py_ssize_t count, Projection *out) noexcept nogil:
    """The arithmetic, which vectorises. The look-ups that follow it do not."""
    cdef float cell = 1 / view.scale, last_drop = view.first_drop + 2 * (view.rows - 1), slant, along, pixel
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
        out.down[i] = mip_for(faces.height[i] * pixel, MAX_MIPS)
        out.across[i] = mip_for(faces.width[i] * pixel * slant, MAX_MIPS)


cdef inline const Look *look_of(const Atlas *atlas, const Faces *faces, Py_ssize_t i) noexcept nogil:
    return &atlas.looks[<uint32_t>faces.source[i] // A_LOOK]


cdef inline uint32_t find_column(
    const Atlas *atlas, const Faces *faces, const Projection *projection, Py_ssize_t i, size_t clock, uint32_t *height
) noexcept nogil:
    cdef const Image *image = look_of(atlas, faces, i).faces[faces.source[i] & 3]
    cdef int down = min(projection.down[i], image.heights - 1), across = min(projection.across[i], image.widths - 1)
    cdef const Mip *mip = &image.mips[down * image.widths + across]
    height[0] = mip.height
    cdef uint32_t column = <uint32_t>projection.along[i] * mip.width >> ALONG_BITS
    return pair_number(atlas, pairs_of(image, mip, clock)) + column_offset(mip, column)


cdef inline void shade_face(
    const View *view, const Faces *faces, Py_ssize_t i, double depth, uint32_t *keep, uint32_t *veil
) noexcept nogil:
    """A face takes the light just before it; a slab's is lit from clear of its cell's middle."""
    cdef int side = faces.source[i] & 3
    cdef double before = (0.22 if faces.source[i] & OF_A_SLAB else 0.002) * (1 if side == NORTH or side == WEST else -1)
    cdef double x = view.x + depth * ray_x(view, faces.across[i]) + (before if side >= WEST else 0)
    cdef double y = view.y + depth * ray_y(view, faces.across[i]) + (0 if side >= WEST else before)
    if look_of(view.atlas, faces, i).glows:
        keep[0], veil[0] = 0xFFFFFFFFU, 0
    else:
        shade_at(view, x, y, depth, DARKER_SIDE if side >= WEST else 256, keep, veil)


cdef void project_columns(View *view, const Faces *faces, int first, Py_ssize_t count) noexcept nogil:
    cdef const Atlas *atlas = view.atlas
    cdef Projection projection
    cdef Block *blocks = view.blocks + first // BLOCK
    cdef unsigned char *labels = view.label + first
    cdef Block *block
    cdef size_t i, lane, clock = view.clock
    cdef uint32_t height, veil
    cdef bint for_colour = view.for_colour
    cdef int half = view.atlas.fraction_bits - 1
    project(view, faces, count, &projection)
    memcpy(view.depth + first, projection.depth, count * sizeof(float))
    for i in range(<size_t>count):
        block, lane = blocks + i // BLOCK, i % BLOCK
        block.cover[lane], labels[i] = projection.cover[i], look_of(atlas, faces, i).label
        if not for_colour:
            continue
        block.base[lane] = find_column(atlas, faces, &projection, i, clock, &height)
        block.bias[lane] = (height & 1) << half
        block.step[lane] = <uint64_t>projection.pixel[i] * height >> PIXEL_BITS - half
    for i in range(<size_t>count if atlas.is_shaded and for_colour else 0):
        block, lane = blocks + i // BLOCK, i % BLOCK
        shade_face(view, faces, i, projection.depth[i], &block.keep[lane], &veil)
        block.veil[lane] = widened(veil)


cdef void project_walls(View *view, const Faces *faces, Py_ssize_t count) noexcept nogil:
    cdef Projection projection
    cdef Py_ssize_t i
    cdef uint32_t height
    if not reserve(view, &view.walls, count, sizeof(Wall)):
        return
    cdef Wall *walls = <Wall *>view.walls.items + view.walls.count
    view.walls.count += count
    project(view, faces, count, &projection)
    for i in range(count):
        walls[i].base = find_column(view.atlas, faces, &projection, i, view.clock, &height)
        walls[i].pixel, walls[i].depth = projection.pixel[i], projection.depth[i]
        walls[i].height, walls[i].label = height, look_of(view.atlas, faces, i).label
        walls[i].is_crisp = look_of(view.atlas, faces, i).is_grate and not projection.down[i] | projection.across[i]
    for i in range(count if view.atlas.is_shaded else 0):
        shade_face(view, faces, i, projection.depth[i], &walls[i].keep, &walls[i].veil)
