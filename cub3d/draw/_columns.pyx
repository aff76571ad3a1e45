"""Project the faces that rays hit: find each column's depth, its column of texels, and its light and fog.

Take axes through a face and along it. In them the view direction is (dir_through, dir_along), and the ray of the
column at camera_x has the direction

    ray_through = dir_through - dir_along * camera_x
    ray_along = dir_along + dir_through * camera_x

If the eye is `gap` from the plane of the face, then

    depth = gap / ray_through                  the C program's perp_wall_dist
    wall_x = offset + depth * ray_along        the place across the image, from 0 to 1
    pixel = depth / focal_length               the height of one pixel on the face, in cells

A pixel is pixel / ray_through wide on the face, which is much more than its height if the face is seen at a slant.
So the texture's mip level is chosen separately for its width and for its height, and such a wall stays sharp.
"""

from libc.math cimport fabs
from libc.string cimport memcpy

from cub3d.draw._atlas cimport Atlas, pair_index, visibility_at
from cub3d.draw._blend cimport shade_addend
from cub3d.draw._lightmap cimport LightmapPoint, cell_samples, locate_in_cell, to_fixed_point
from cub3d.draw._shading cimport fog_term, light_scale_at, unlit_scale
from cub3d.draw._textures cimport Mip, clamp_float, column_offset, mip_level, mip_pairs
from cub3d.draw._view cimport BLOCK, WallBlock, WallSlice, reserve
from cub3d.sim._dda cimport NORTH, SOUTH, WEST

cdef enum:
    WALL_X_BITS = 18  # the bits of fraction in a fixed-point wall_x
    PIXEL_BITS = 30  # the bits of fraction in a fixed-point pixel size
    MAX_MIPS = 32
    DARKER_SIDE = 210  # West and east faces take this many 256ths of the light, so that corners show.
    OFF_THE_MAP = -1_000_000  # a coordinate that no lamp reaches

# What the formulas above give for each face of a batch.
cdef struct Projection:
    float[FACE_BATCH] depth
    int32_t[FACE_BATCH] cover  # as in WallBlock
    int32_t[FACE_BATCH] wall_x, pixel  # in fixed point
    int32_t[FACE_BATCH] height_level, width_level  # how many times to halve the texture each way
    uint32_t[FACE_BATCH] light_scale, fog_add  # as in WallSlice; `shade_faces` sets these


cdef void set_faces(
    const ViewState *view, const Hit *hit, int appearance, bint is_lamplit, int x, int count, FaceBatch *faces,
    int place,
) noexcept nogil:
    # Looking south or west, an image runs against the world's axis. Otherwise it would appear reversed.
    cdef bint crosses_x = hit.side >= WEST, is_reversed = hit.side == SOUTH or hit.side == WEST
    cdef double sign = 1 - 2 * is_reversed
    cdef float gap = max(fabs(hit.plane - (view.x if crosses_x else view.y)), 1e-5)
    cdef float offset = is_reversed + sign * ((view.y if crosses_x else view.x) - hit.origin)
    cdef float dir_through = sign * (view.dir_x if crosses_x else -view.dir_y)
    cdef float dir_along = sign * (view.dir_y if crosses_x else view.dir_x)
    cdef Face *face = &faces.common[place]
    choose_image(view, appearance, hit.side, face)
    if view.atlas.is_lit:
        face.light, face.brightness = light_line(view, hit, is_reversed, is_lamplit), DARKER_SIDE if crosses_x else 256
    cdef float width = face.texture.mips[0].width, height = face.texture.mips[0].height
    cdef const float *camera_x = view.camera_x + x - place
    cdef Py_ssize_t i
    for i in range(place, place + count):
        faces.gap[i], faces.offset[i], faces.dir_through[i], faces.dir_along[i] = gap, offset, dir_through, dir_along
        faces.width[i], faces.height[i], faces.camera_x[i], faces.first[i] = width, height, camera_x[i], place


cdef inline void choose_image(const ViewState *view, int appearance, int side, Face *face) noexcept nogil:
    face.appearance = &view.atlas.appearances[appearance]
    cdef const Texture *texture = face.appearance.faces[side]
    cdef size_t frame = view.animation_frame
    if face.appearance.is_switch and view.state.mechanisms:
        frame = texture.frames - 1 if view.state.mechanisms[appearance].is_on else 0
    face.texture = texture
    face.first_pair = pair_index(view.atlas, mip_pairs(texture, texture.mips, frame))  # A frame starts with mip 0.


cdef inline LightLine light_line(
    const ViewState *view, const Hit *hit, bint is_reversed, bint is_lamplit
) noexcept nogil:
    """For a slab the line is further out, because the samples in the middle of its cell mix the light of both sides."""
    cdef bint crosses_x = hit.side >= WEST
    cdef double margin = 0.002 if hit.plane == <int>hit.plane else 0.22
    cdef uint64_t through = to_fixed_point(hit.plane + (margin if hit.side == NORTH or hit.side == WEST else -margin))
    cdef int cell = hit.y if crosses_x else hit.x
    cdef uint64_t along = <uint64_t>(cell if is_lamplit else OFF_THE_MAP) << 32
    cdef LightLine line
    line.x, line.y = through if crosses_x else along, along if crosses_x else through
    line.step_x, line.step_y = (not crosses_x) << 32 - WALL_X_BITS, crosses_x << 32 - WALL_X_BITS
    line.start, line.direction = <int>((hit.origin + is_reversed - cell) * (1 << WALL_X_BITS)), 1 - 2 * is_reversed
    line.samples = cell_samples(view.lightmap, line.x, line.y)
    return line


cdef inline void project(
    const ViewState *view, const FaceBatch *faces, Py_ssize_t count, Projection *out
) noexcept nogil:
    """Apply the formulas to a batch. They have a loop of their own, as the look-ups that follow cannot vectorise."""
    cdef float per_focal_length = 1 / view.focal_length, last_drop = view.first_drop + 2 * (view.row_count - 1)
    # These are a little under the true units, so that rounding never takes a wall's last texel outside its texture.
    cdef float wall_x_unit = (1 << WALL_X_BITS) - 0.25, pixel_unit = (1 << PIXEL_BITS) * (1 - 1e-6)
    cdef float slant, wall_x, pixel
    cdef Py_ssize_t i
    for i in range(count):
        slant = <float>1 / clamp_float(faces.dir_through[i] - faces.dir_along[i] * faces.camera_x[i], 1e-6, 1e6)
        out.depth[i] = faces.gap[i] * slant
        wall_x = faces.offset[i] + out.depth[i] * (faces.dir_along[i] + faces.dir_through[i] * faces.camera_x[i])
        pixel = out.depth[i] * per_focal_length
        out.cover[i] = <int32_t>clamp_float(<float>1 / pixel, 0, last_drop) + 1
        out.wall_x[i] = <int32_t>(clamp_float(wall_x, 0, 1) * wall_x_unit)
        out.pixel[i] = <int32_t>(clamp_float(pixel, 0, 1) * pixel_unit)
        out.height_level[i] = mip_level(faces.height[i] * pixel, MAX_MIPS)
        out.width_level[i] = mip_level(faces.width[i] * pixel * slant, MAX_MIPS)


cdef inline const Face *face_at(const FaceBatch *faces, Py_ssize_t i) noexcept nogil:
    return &faces.common[faces.first[i]]


cdef inline uint32_t find_texel_column(
    const Face *face, const Projection *projection, Py_ssize_t i, uint32_t *height
) noexcept nogil:
    """Return the index in the atlas of the column of texels that a face shows, and give that column's height."""
    cdef const Texture *texture = face.texture
    cdef int height_level = min(projection.height_level[i], texture.heights - 1)
    cdef int width_level = min(projection.width_level[i], texture.widths - 1)
    cdef const Mip *mip = &texture.mips[height_level * texture.widths + width_level]
    height[0] = mip.height
    cdef uint32_t column = <uint32_t>projection.wall_x[i] * mip.width >> WALL_X_BITS
    return face.first_pair + mip.offset + column_offset(mip, column)


cdef inline LightmapPoint locate_on_line(const LightLine *line, uint64_t divisions, int32_t wall_x) noexcept nogil:
    cdef uint32_t along = min(max(line.start + line.direction * wall_x, 0), (1 << WALL_X_BITS) - 1)
    return locate_in_cell(line.samples, divisions, line.x + along * line.step_x, line.y + along * line.step_y)


cdef void shade_faces(
    const ViewState *view, const FaceBatch *faces, Py_ssize_t count, Projection *projection
) noexcept nogil:
    """Find the light and the fog on each column of a batch."""
    cdef uint32_t[FACE_BATCH] visibility, light_scale, fog_add
    cdef const Face *face
    cdef LightmapPoint point
    cdef Py_ssize_t i
    for i in range(count):
        visibility[i] = visibility_at(view.atlas, projection.depth[i])
        light_scale[i], fog_add[i] = unlit_scale(visibility[i]), fog_term(view, visibility[i])
    for i in range(count if view.atlas.is_lit else 0):
        face = face_at(faces, i)
        point = locate_on_line(&face.light, view.lightmap.divisions, projection.wall_x[i])
        light_scale[i] = light_scale_at(view, point, visibility[i] * face.brightness >> 8)
        if face.appearance.glows:
            light_scale[i], fog_add[i] = 0xFFFFFFFFU, 0
    projection.light_scale, projection.fog_add = light_scale, fog_add


cdef void project_mirrored_walls(ViewState *view, const FaceBatch *faces, int first, Py_ssize_t count) noexcept nogil:
    cdef const Atlas *atlas = view.atlas
    cdef Projection projection
    cdef WallBlock *blocks = view.blocks + first // BLOCK
    cdef unsigned char *labels = view.label + first
    cdef WallBlock *block
    cdef size_t i, lane
    cdef uint32_t height
    cdef bint for_colour = view.for_colour
    cdef int half_texel_bit = view.atlas.fraction_bits - 1
    project(view, faces, count, &projection)
    memcpy(view.depth + first, projection.depth, count * sizeof(float))
    for i in range(<size_t>count):
        block, lane = blocks + i // BLOCK, i % BLOCK
        block.cover[lane], labels[i] = projection.cover[i], face_at(faces, i).appearance.label
        if not for_colour:
            continue
        block.base[lane] = find_texel_column(face_at(faces, i), &projection, i, &height)
        block.bias[lane] = (height & 1) << half_texel_bit
        block.step[lane] = <uint64_t>projection.pixel[i] * height >> PIXEL_BITS - half_texel_bit
    if atlas.is_shaded and for_colour:
        shade_faces(view, faces, count, &projection)
        for i in range(<size_t>count):
            block, lane = blocks + i // BLOCK, i % BLOCK
            block.light_scale[lane] = projection.light_scale[i]
            block.fog_add[lane] = shade_addend(projection.fog_add[i])


cdef void project_walls(ViewState *view, const FaceBatch *faces, Py_ssize_t count) noexcept nogil:
    cdef Projection projection
    cdef const Appearance *appearance
    cdef Py_ssize_t i
    cdef uint32_t height
    if not reserve(view, &view.walls, count, sizeof(WallSlice)):
        return
    cdef WallSlice *walls = <WallSlice *>view.walls.items + view.walls.count
    view.walls.count += count
    project(view, faces, count, &projection)
    for i in range(count):
        appearance = face_at(faces, i).appearance
        walls[i].base = find_texel_column(face_at(faces, i), &projection, i, &height)
        walls[i].pixel, walls[i].depth = projection.pixel[i], projection.depth[i]
        walls[i].horizon_v, walls[i].top, walls[i].bottom = faces.horizon_v[i], faces.top[i], faces.bottom[i]
        walls[i].height, walls[i].label = height, appearance.label
        walls[i].is_crisp = appearance.is_grate and not projection.height_level[i] | projection.width_level[i]
    if view.atlas.is_shaded:  # Even depth and labels need this, as they read the alpha of a pane's shaded texels.
        shade_faces(view, faces, count, &projection)
        for i in range(count):
            walls[i].light_scale, walls[i].fog_add = projection.light_scale[i], projection.fog_add[i]
