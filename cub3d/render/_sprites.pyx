"""Sprites: upright pictures that face the eye, drawn far to near and cut by the depth of each column.

A sprite stands on the floor, and its longer side is one cell.
"""

from libc.math cimport ceil, fabs
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free, qsort, realloc

from cub3d.render._atlas cimport Image, Level, clarity_at, frame_offset, level_for
from cub3d.render._blend cimport choose, dim, veil
from cub3d.sim._state cimport Actor
from cub3d.sim._terrain cimport fixture_from, floor_to_int, glyph_at
from cub3d.sim._tiles cimport STANDING

cdef double NEAREST = 0.2  # a sprite that the eye is inside is not drawn

cdef struct Sprite:
    double depth, centre  # `centre` is in pixels from the frame's left edge
    int start, end  # the columns of the strip between which it can be seen
    size_t order, frame
    uint8_t glyph

cdef struct Crowd:
    Sprite *sprites
    size_t count, room
    bint failed


cdef bint draw_sprites(const View *view, const State *state, Atlas atlas, Sample *frame) noexcept nogil:
    cdef Crowd crowd = Crowd(NULL, 0, 0, False)
    cdef size_t i
    gather_fixtures(view, state, atlas, &crowd)
    gather_enemies(view, state, atlas, &crowd)
    if crowd.count:
        qsort(crowd.sprites, crowd.count, sizeof(Sprite), farthest_first)
    for i in range(crowd.count):
        draw_sprite(view, atlas, &crowd.sprites[i], frame + view.first)
    free(crowd.sprites)
    return not crowd.failed


cdef int farthest_first(const void *first, const void *second) noexcept nogil:
    cdef const Sprite *a = <const Sprite *>first
    cdef const Sprite *b = <const Sprite *>second
    if a.depth != b.depth:
        return -1 if a.depth > b.depth else 1
    return -1 if a.order < b.order else 1


cdef void gather_fixtures(const View *view, const State *state, Atlas atlas, Crowd *crowd) noexcept nogil:
    """Look only in the box around what the rays saw, so that the rest of the map costs nothing."""
    if not state.terrain.fixture_count:
        return
    cdef int x, y, west = floor_to_int(view.west) - 1, east = floor_to_int(view.east) + 1
    cdef Py_ssize_t fixture
    cdef uint8_t glyph
    for y in range(max(floor_to_int(view.north) - 1, 0), min(floor_to_int(view.south) + 2, state.terrain.height)):
        for fixture in range(fixture_from(state.terrain, west, y), fixture_from(state.terrain, east + 1, y)):
            x = state.terrain.fixture_x[fixture]
            glyph = glyph_at(state.terrain, x, y)
            if state.terrain.legend.tiles[glyph].flags & STANDING and not state.fixtures[fixture].is_taken:
                consider(view, atlas, crowd, x + 0.5, y + 0.5, glyph, view.clock + x + y)


cdef void gather_enemies(const View *view, const State *state, Atlas atlas, Crowd *crowd) noexcept nogil:
    cdef Py_ssize_t i
    cdef const Actor *enemy
    cdef double x, y
    for i in range(state.actor_count):
        enemy = &state.actors[i]
        x, y = enemy.x + (enemy.last_x - enemy.x) * view.lag, enemy.y + (enemy.last_y - enemy.y) * view.lag
        consider(view, atlas, crowd, x, y, enemy.glyph, enemy.frame)


cdef inline double pixels_a_texel(const View *view, const Image *image, double depth) noexcept nogil:
    return view.scale / (depth * max(image.levels[0].width, image.levels[0].height))


cdef inline int first_pixel(double edge, int count) noexcept nogil:
    """The first of `count` pixels whose centre is past an edge."""
    return <int>min(max(ceil(edge - 0.5), 0.0), <double>count)


cdef inline void consider(
    const View *view, Atlas atlas, Crowd *crowd, double x, double y, uint8_t glyph, size_t frame
) noexcept nogil:
    """Add a sprite to the crowd if some column shows it."""
    cdef double depth = (x - view.x) * view.dir_x + (y - view.y) * view.dir_y
    cdef double aside = (y - view.y) * view.dir_x - (x - view.x) * view.dir_y
    cdef const Image *image = &atlas.sprites[glyph]
    if not (depth >= NEAREST and (fabs(aside) - 0.5) * view.scale < depth * view.width / 2 and image.frames):
        return
    cdef double centre = view.width / 2.0 + aside / depth * view.scale
    cdef double half = image.levels[0].width * pixels_a_texel(view, image, depth) / 2
    cdef int start = max(first_pixel(centre - half, view.width) - view.first, 0)
    cdef int end = min(first_pixel(centre + half, view.width) - view.first, view.count)
    while start < end and view.depth[start] <= depth:
        start += 1
    while start < end and view.depth[end - 1] <= depth:
        end -= 1
    if start < end and make_room(crowd):
        crowd.sprites[crowd.count] = Sprite(depth, centre, start, end, crowd.count, frame, glyph)
        crowd.count += 1


cdef bint make_room(Crowd *crowd) noexcept nogil:
    if crowd.count < crowd.room:
        return True
    cdef Sprite *larger = <Sprite *>realloc(crowd.sprites, (2 * crowd.room + 64) * sizeof(Sprite))
    if larger:
        crowd.sprites, crowd.room = larger, 2 * crowd.room + 64
    else:
        crowd.failed = True
    return larger != NULL


cdef inline int texel_at(double pixel, double edge, double density, int count) noexcept nogil:
    return <int>min(max((pixel + 0.5 - edge) * density, 0.0), count - 1.0)


cdef void draw_sprite(const View *view, Atlas atlas, const Sprite *sprite, Sample *strip) noexcept nogil:
    """Stretch each row of texels once, then stamp it on all the rows of pixels that it covers."""
    cdef const Image *image = &atlas.sprites[sprite.glyph]
    cdef double size = pixels_a_texel(view, image, sprite.depth)
    cdef double wide = image.levels[0].width * size, tall = image.levels[0].height * size
    cdef double left = sprite.centre - wide / 2, top = (view.height + view.scale / sprite.depth) / 2 - tall
    cdef const Level *level = &image.levels[level_for(1 / size, image.widths)]
    cdef const uint32_t *texels = atlas.texels + level.offset + frame_offset(image, sprite.frame)
    cdef const uint32_t *span
    # The surfaces are drawn, so their scanlines are free.
    cdef uint32_t *columns = view.upper
    cdef uint32_t *visible = view.lower
    cdef uint32_t *line = view.overhead
    cdef uint32_t keep = clarity_at(atlas, sprite.depth), fog = veil(atlas.fog_colour, keep)
    cdef double across = level.width / wide, down = level.height / tall
    cdef Py_ssize_t x, start = 0, end = 0
    cdef int y, row, stretched = -1
    cdef Sample ink
    if Sample is float:
        ink = sprite.depth
    else:
        ink = atlas.labels[sprite.glyph]
    for x in range(sprite.start, sprite.end):
        columns[x] = texel_at(view.first + x, left, across, level.width)
        visible[x] = choose(view.depth[x] > sprite.depth, 0xFFFFFFFFU, 0)
    for y in range(first_pixel(top, view.height), first_pixel(top + tall, view.height)):
        row = texel_at(y, top, down, level.height)
        span = texels + row * (level.width + 2)
        if span[0] == span[1]:
            continue
        if row != stretched:
            stretched = row
            start = first_at_least(columns, sprite.start, sprite.end, span[0])
            end = first_at_least(columns, start, sprite.end, span[1])
            for x in range(start, end):
                line[x] = span[columns[x] + 2] & visible[x]
            if keep < 255:
                for x in range(start, end):
                    line[x] = choose(line[x] != 0, dim(line[x], keep) + fog, 0)
        stamp(line + start, end - start, ink, strip + <size_t>y * view.width + start)


cdef inline Py_ssize_t first_at_least(
    const uint32_t *rising, Py_ssize_t low, Py_ssize_t high, Py_ssize_t wanted
) noexcept nogil:
    cdef Py_ssize_t middle
    while low < high:
        middle = (low + high) >> 1
        if rising[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline void stamp(const uint32_t *line, Py_ssize_t count, Sample ink, Sample *out) noexcept nogil:
    cdef Py_ssize_t x
    for x in range(count):
        if Sample is uint32_t:
            out[x] = choose(line[x] != 0, line[x], out[x])
        elif line[x]:
            out[x] = ink
