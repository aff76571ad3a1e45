from libc.stdint cimport int32_t

from cub3d.draw._view cimport ViewState
from cub3d.sim._dda cimport Hit

cdef enum:
    GROUP = 64  # faces that are projected together

# Columns of faces, each in axes of its own, so that the four sides are alike.
cdef struct Faces:
    float[GROUP] gap  # from the eye, straight through the face
    float[GROUP] beside  # from the image's left edge to the point nearest the eye
    float[GROUP] facing, sideways  # the view direction: through the face, and along it
    float[GROUP] width, height  # of the image
    float[GROUP] across  # of the column's ray
    int32_t[GROUP] source  # the number of its look, then whether it is a slab's, then its side

# The faces of columns `start` to just before `end` take the places from `place` on.
cdef void set_faces(
    const ViewState *view, const Hit *hit, int appearance, int start, int end, Faces *faces, int place
) noexcept nogil
# Into the view's blocks, from column `first` on, for a folded view.
cdef void project_columns(ViewState *view, const Faces *faces, int first, Py_ssize_t count) noexcept nogil
# Onto the end of the view's walls.
cdef void project_walls(ViewState *view, const Faces *faces, Py_ssize_t count) noexcept nogil
