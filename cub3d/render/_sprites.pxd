from cub3d.render._atlas cimport Atlas
from cub3d.render._view cimport Sample, View
from cub3d.sim._state cimport State

# Draws over the view's strip. Returns False where memory ran out.
cdef bint draw_sprites(const View *view, const State *state, Atlas atlas, Sample *frame) noexcept nogil
