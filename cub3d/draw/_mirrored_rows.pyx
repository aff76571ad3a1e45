"""Draw the rows of a mirrored view in pairs, from the horizon outward.

In a mirrored view each column shows one wall, which is centred on the horizon. So the two rows that are `rise`
half pixels above and below the horizon have the same layout. A column shows its wall in both if `rise < cover`.
Otherwise it shows the floor in the lower row, and the ceiling or the sky in the upper one. When the view is tilted,
one row of a pair may lie outside the frame, and its pointer is then NULL.

`_mirrored_walls` draws the walls. There are three ways to fill in the rest of a row:

Plain flats
    The floor and the ceiling are single colours, and `_mirrored_walls` draws them along with the walls.

By runs
    As in `_rows`, the row is divided into runs of wall and of floor, and the floor is drawn only where it shows.

By merging
    In a small frame, keeping track of runs costs more than it saves. The floor is drawn behind the walls too, and
    each pixel is then chosen from one or the other.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from cub3d.draw._blend cimport choose
from cub3d.draw._flats cimport draw_flat
from cub3d.draw._mirrored_walls cimport (
    ROW_BATCH, MirroredWalls, RowPair, draw_wall_rows, start_walls, update_wall_lines,
)
from cub3d.draw._runs cimport Runs, list_runs, set_surface, start_runs
from cub3d.draw._surfaces cimport (
    SurfaceCache, clear_surface_cache, copy_run, draw_surface, flat_row, surface_depth, surface_label,
)
from cub3d.draw._view cimport BLOCK, WALL, Span, blocks_in, ceiling_surface, floor_surface, reserve, sort_spans

# What is carried from one pair of rows to the next.
cdef struct MirroredScanline:
    Runs runs  # whether each column shows its wall or the floor; a single run of wall unless drawing by runs
    MirroredWalls walls
    SurfaceCache cache


cdef void draw_mirrored_rows(ViewState *view, PixelValue *frame) noexcept nogil:
    cdef MirroredScanline scanline
    cdef PixelValue *above
    cdef PixelValue *below
    cdef bint uses_runs
    cdef int i, rise
    start_runs(&scanline.runs, view.surfaces, view.runs, view.column_count)
    if PixelValue is uint32_t:
        clear_surface_cache(&scanline.cache)
        start_walls(view, &scanline.walls)
        uses_runs = not (view.atlas.has_plain_flats or merges_colours(view))
    else:
        uses_runs = not merges_values(view)
    if uses_runs and not view.spans.count:  # another layer of the same view may have added them already
        add_floor_spans(view)
    for i in range(view.row_count):
        rise = view.first_drop + 2 * i
        above = row_at(view, frame, -rise) if rise else NULL
        below = row_at(view, frame, rise)
        if uses_runs and view.bucket_starts[2 * i] < view.bucket_starts[2 * i + 1]:
            start_floor_spans(view, &scanline.runs, i)
        if PixelValue is uint32_t:
            if scanline.walls.keeps_lines:
                update_wall_lines(view, &scanline.walls, rise)
            elif i % ROW_BATCH == 0:
                draw_walls_in_frame(view, &scanline.walls, rise, min(view.row_count - i, ROW_BATCH), frame)
            if merges_colours(view):
                draw_colours_by_merging(view, &scanline, rise, above, below)
            else:
                draw_colours_by_runs(view, &scanline, rise, above, below)
        else:
            if above:
                draw_value_row(view, &scanline.runs, ceiling_surface(view, 0), rise, above)
            if below:
                draw_value_row(view, &scanline.runs, floor_surface(view, 0), rise, below)


cdef inline bint merges_colours(const ViewState *view) noexcept nogil:
    """A lit view is never merged, because light from behind a wall would be interpolated onto the floor before it."""
    return view.is_small and not (view.atlas.has_plain_flats or view.atlas.is_lit)


cdef inline bint merges_values(const ViewState *view) noexcept nogil:
    return view.is_small and not view.column_count % BLOCK


cdef inline PixelValue *row_at(const ViewState *view, PixelValue *frame, int drop) noexcept nogil:
    """Return the strip's part of the row at this drop, or NULL if the row lies outside the frame."""
    cdef int y = (view.horizon + drop - 1) >> 1
    return frame + <size_t>y * view.width + view.first_column if 0 <= y < view.height else NULL


cdef inline void draw_walls_in_frame(
    const ViewState *view, const MirroredWalls *walls, int rise, int count, uint32_t *frame
) noexcept nogil:
    """Draw the walls of `count` pairs of rows. A row that lies outside the frame is drawn in a spare line."""
    cdef RowPair rows[ROW_BATCH]
    cdef uint32_t *above
    cdef uint32_t *below
    cdef int i
    for i in range(count):
        above = row_at(view, frame, -rise - 2 * i) if rise + i else NULL
        below = row_at(view, frame, rise + 2 * i)
        rows[i].upper, rows[i].lower = above if above else view.upper, below if below else view.lower
    draw_wall_rows(view, walls, rise, rows, count)


cdef void add_floor_spans(ViewState *view) noexcept nogil:
    """Give each column a span of floor that starts in the first row past its wall."""
    cdef size_t x, count = view.column_count if reserve(view, &view.spans, view.column_count, sizeof(Span)) else 0
    cdef Span *spans = <Span *>view.spans.items
    cdef int row, total = 0
    for x in range(count):
        row = max(<int>view.blocks[x // BLOCK].cover[x % BLOCK] - view.first_drop + 1, 0) >> 1
        if row < view.row_count:
            spans[total] = Span(floor_surface(view, 0), x, 2 * row)
            total += 1
    view.spans.count = total
    sort_spans(view)


cdef void start_floor_spans(const ViewState *view, Runs *runs, int row) noexcept nogil:
    """Apply the spans that start in this pair of rows."""
    cdef const Span *spans = <const Span *>view.sorted_spans.items
    cdef Py_ssize_t i
    for i in range(view.bucket_starts[2 * row], view.bucket_starts[2 * row + 1]):
        set_surface(runs, spans[i].x, spans[i].shown)
    list_runs(runs)


cdef inline const uint32_t *draw_floor_and_ceiling(
    const ViewState *view, SurfaceCache *cache, int rise, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Draw some columns of the floor into `lower`, and of the ceiling or the sky into `upper`. Either may be NULL.

    Return the line that holds the upper row, which is `upper` or the sky's own.
    """
    if view.atlas.flats[0].ceiling == view.atlas.flats[0].floor:  # one texture holds both, so one pass draws both
        draw_flat(view, flat_row(view, cache, floor_surface(view, 0), rise), start, end, upper, lower)
        return upper
    if lower:
        draw_surface(view, cache, floor_surface(view, 0), rise, start, end, lower)
    return draw_surface(view, cache, ceiling_surface(view, 0), -rise, start, end, upper) if upper else NULL


cdef inline void draw_colours_by_runs(
    const ViewState *view, MirroredScanline *scanline, int rise, uint32_t *above, uint32_t *below
) noexcept nogil:
    """Finish the rows `above` and `below`, whose walls are in the frame or in the kept lines.

    Drawing a flat overwrites pixels past the end of its run, so the flats have lines of their own, from which each
    run is copied.
    """
    cdef const Runs *runs = &scanline.runs
    cdef uint32_t *upper = view.upper_flats if above else NULL
    cdef uint32_t *lower = view.lower_flats if below else NULL
    cdef const uint32_t *ceiling = upper
    cdef bint keeps_lines = scanline.walls.keeps_lines
    cdef Py_ssize_t run
    cdef int start, end
    for run in range(runs.count):
        start, end = runs.starts[run], runs.starts[run + 1]
        if runs.surfaces[start] != WALL:
            ceiling = draw_floor_and_ceiling(view, &scanline.cache, rise, start, end, upper, lower)
    # The rows above the horizon are drawn from the bottom up. If each is written from right to left, they make one
    # stream through memory, which is faster.
    for run in range(runs.count - 1 if above else -1, -1, -1):
        start, end = runs.starts[run], runs.starts[run + 1]
        if runs.surfaces[start] != WALL or keeps_lines:
            copy_run_backward(ceiling if runs.surfaces[start] != WALL else view.upper, start, end, above)
    for run in range(runs.count if below else 0):
        start, end = runs.starts[run], runs.starts[run + 1]
        if runs.surfaces[start] != WALL or keeps_lines:
            copy_run(lower if runs.surfaces[start] != WALL else view.lower, start, end, below)


cdef inline void copy_run_backward(const uint32_t *line, int start, int end, uint32_t *row) noexcept nogil:
    cdef Py_ssize_t i, first_block = blocks_in(start), end_block = max(end // BLOCK, first_block)
    if end_block * BLOCK < end:
        copy_run(line, end_block * BLOCK, end, row)
    for i in range(end_block - 1, first_block - 1, -1):
        memcpy(row + i * BLOCK, line + i * BLOCK, BLOCK * sizeof(uint32_t))
    if start < first_block * BLOCK:
        copy_run(line, start, min(first_block * BLOCK, end), row)


cdef inline void draw_colours_by_merging(
    const ViewState *view, MirroredScanline *scanline, int rise, uint32_t *above, uint32_t *below
) noexcept nogil:
    """Finish the rows `above` and `below`, whose walls are in the frame."""
    cdef const MirroredWalls *walls = &scanline.walls
    cdef Py_ssize_t first = 0, end = blocks_in(view.column_count)
    cdef uint32_t *upper = view.upper_flats if above else NULL
    cdef uint32_t *lower = view.lower_flats if below else NULL
    cdef const uint32_t *ceiling
    if <uint32_t>rise >= walls.tallest and not view.column_count % BLOCK:  # no wall shows, so nothing is merged
        ceiling = draw_floor_and_ceiling(view, &scanline.cache, rise, 0, view.column_count, above, below)
        if ceiling != above:
            copy_run(ceiling, 0, view.column_count, above)
        return
    # The flats are not drawn behind the blocks at either side that are all wall.
    while first < end and <uint32_t>rise < walls.bounds[first].min_cover:
        first += 1
    while first < end and <uint32_t>rise < walls.bounds[end - 1].min_cover:
        end -= 1
    if first < end:
        ceiling = draw_floor_and_ceiling(view, &scanline.cache, rise, first * BLOCK, end * BLOCK, upper, lower)
        if above:
            merge_into_row(view, rise, first, end, ceiling, above)
        if below:
            merge_into_row(view, rise, first, end, lower, below)


cdef inline void merge_into_row(
    const ViewState *view, int rise, Py_ssize_t first, Py_ssize_t end, const uint32_t *flats, uint32_t *row
) noexcept nogil:
    cdef Py_ssize_t i, x, whole_blocks = min(end, view.column_count // BLOCK)
    for i in range(first, whole_blocks):
        merge_block(view.blocks[i].cover, rise, row + i * BLOCK, flats + i * BLOCK, row + i * BLOCK)
    for x in range(whole_blocks * BLOCK, min(end * BLOCK, view.column_count)):
        row[x] = choose(<uint32_t>rise < view.blocks[whole_blocks].cover[x % BLOCK], row[x], flats[x])


cdef inline void merge_block(
    const uint32_t *cover, uint32_t rise, const PixelValue *walls, const PixelValue *flats, PixelValue *out
) noexcept nogil:
    """Fill one block from `walls` in the columns whose wall reaches this rise, and from `flats` in the others.

    Both values are read before the choice, and all are chosen before any is written, so that the loops vectorise.
    """
    cdef PixelValue chosen[BLOCK]
    cdef PixelValue wall, flat
    cdef Py_ssize_t j
    for j in range(BLOCK):
        wall, flat = walls[j], flats[j]
        chosen[j] = wall if rise < cover[j] else flat
    for j in range(BLOCK):
        out[j] = chosen[j]


cdef inline void draw_value_row(
    const ViewState *view, const Runs *runs, int surface, int rise, PixelValue *row
) noexcept nogil:
    """Write one row of depths or of labels. `surface` is what shows in the columns whose wall has ended."""
    cdef const PixelValue *walls
    cdef PixelValue flats[BLOCK]
    cdef PixelValue value
    cdef Py_ssize_t i, x, start, end
    if PixelValue is float:
        walls, value = view.depth, surface_depth(view, surface, rise)
    else:
        walls, value = <PixelValue *>view.label, surface_label(view, surface)
    if merges_values(view):
        for x in range(BLOCK):
            flats[x] = value
        for i in range(view.column_count // BLOCK):
            merge_block(view.blocks[i].cover, rise, walls + i * BLOCK, &flats[0], row + i * BLOCK)
        return
    for i in range(runs.count):
        start, end = runs.starts[i], runs.starts[i + 1]
        if runs.surfaces[start] == WALL:
            memcpy(row + start, walls + start, (end - start) * sizeof(PixelValue))
        else:
            for x in range(start, end):
                row[x] = value
