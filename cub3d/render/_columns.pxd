from cub3d.render._atlas cimport Atlas, Image
from cub3d.render._view cimport STRIP_GRAIN, View
from cub3d.sim._dda cimport Hit

# The faces that a group of columns show, each in axes of its own, so that the four sides are alike.
cdef struct Faces:
    float[STRIP_GRAIN] gap  # from the eye, straight through the face
    float[STRIP_GRAIN] beside  # from the image's left edge to the point nearest the eye
    float[STRIP_GRAIN] facing, sideways  # the view direction: through the face, and along it
    float[STRIP_GRAIN] width, height  # of the image
    const Image *image[STRIP_GRAIN]
    int first  # the column of the strip at which the group starts

cdef void set_face(const View *view, Atlas atlas, const Hit *hit, int start, int end, Faces *faces) noexcept nogil
cdef void project_faces(const View *view, Atlas atlas, const Faces *faces, Py_ssize_t count) noexcept nogil
cdef void finish_columns(const View *view, Atlas atlas) noexcept nogil
