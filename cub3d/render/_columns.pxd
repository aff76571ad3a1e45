from cub3d.render._atlas cimport Atlas
from cub3d.render._view cimport View
from cub3d.sim._dda cimport Hit

cdef void set_face(const View *view, Atlas atlas, const Hit *hit, int start, int end) noexcept nogil
cdef void finish_columns(const View *view, Atlas atlas) noexcept nogil
