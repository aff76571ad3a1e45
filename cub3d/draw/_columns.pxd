"""Project the faces that rays hit: find each column's depth, its column of texels, and its light and fog."""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t

from cub3d.draw._atlas cimport Appearance
from cub3d.draw._textures cimport Texture
from cub3d.draw._view cimport ViewState
from cub3d.sim._dda cimport Hit

cdef enum:
    FACE_BATCH = 64  # the number of faces that are projected together

# The line along the floor plan at which a face's light is read. It lies in one cell, just in front of the face.
cdef struct LightLine:
    const uint32_t *samples  # that cell's
    uint64_t x, y  # the fixed-point position of the line's north or west end
    uint32_t step_x, step_y  # how far one unit of a fixed-point wall_x goes along it
    int32_t start, direction  # the place on it of the image's left edge in those units, and 1 or -1

# What all the columns of a face have in common.
cdef struct Face:
    const Appearance *appearance
    const Texture *texture
    uint32_t first_pair  # the index in the atlas at which the texture's current frame begins
    uint32_t brightness  # how many 256ths of the light it takes
    LightLine light

# Up to FACE_BATCH columns of faces, with one array for each quantity so that they can be worked on as vectors.
# Each face is described in its own axes, one through it and one along it, so that all four sides are alike.
cdef struct FaceBatch:
    float[FACE_BATCH] gap  # the distance from the eye to the plane of the face
    float[FACE_BATCH] offset  # the distance along the face from its image's left edge to the point nearest the eye
    float[FACE_BATCH] dir_through, dir_along  # the view direction in those axes
    float[FACE_BATCH] width, height  # the size of the face's image, in texels
    float[FACE_BATCH] camera_x  # that of the column's ray
    uint8_t[FACE_BATCH] first  # the index of the first column of the same face
    Face[FACE_BATCH] common  # This is set at that index only.
    # These are as in WallSlice. `set_faces` leaves them to a caller of `project_walls`.
    uint32_t[FACE_BATCH] horizon_v
    int16_t[FACE_BATCH] top, bottom

# Put `count` columns of one face, from column `x` on, into a batch from index `place` on. A face that is not
# `is_lamplit` takes only the ambient light.
cdef void set_faces(
    const ViewState *view, const Hit *hit, int appearance, bint is_lamplit, int x, int count, FaceBatch *faces,
    int place,
) noexcept nogil
# Project a batch that holds one face for each column from `first` on, into the blocks of a mirrored view.
cdef void project_mirrored_walls(ViewState *view, const FaceBatch *faces, int first, Py_ssize_t count) noexcept nogil
# Project a batch, and append a WallSlice for each face to `view.walls`.
cdef void project_walls(ViewState *view, const FaceBatch *faces, Py_ssize_t count) noexcept nogil
