"""Turn the spans that the rays found into pixels, one row at a time from the top.

A raycaster finds what it sees by column, but a frame lies in memory by row, and writing it in that order is
much faster. So this is a scanline renderer. Each column remembers the surface that it shows, and changes
it in the row where its next span starts. A row is then a few runs of columns that show the same surface, and each
run goes to the kernel for its kind: `_flats` or `_sky`. The colours of the walls are left for `_walls` to fill in.

Depth and labels are drawn from the same runs. A mirrored view is handed to `_mirrored_rows` instead.
"""

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from cub3d.draw._mirrored_rows cimport draw_mirrored_rows
from cub3d.draw._prefetch cimport prefetch
from cub3d.draw._runs cimport Runs, list_runs, set_surface, start_runs
from cub3d.draw._surfaces cimport (
    SurfaceCache, clear_surface_cache, copy_run, draw_surface, surface_depth, surface_label,
)
from cub3d.draw._view cimport BLOCK, WALL, Span, blocks_in, wall_at
from cub3d.draw._walls cimport draw_walls


cdef void draw_rows(ViewState *view, PixelValue *frame) noexcept nogil:
    if view.is_mirrored:
        draw_mirrored_rows(view, frame)
        return
    cdef Runs runs
    cdef SurfaceCache cache
    cdef PixelValue *row = frame + view.first_column
    cdef PixelValue *wall_values = <PixelValue *>view.lower  # the depth or the label of each column's wall
    cdef int y
    start_runs(&runs, view.surfaces, view.runs, view.column_count)
    clear_surface_cache(&cache)
    for y in range(view.height):
        if view.bucket_starts[2 * y] < view.bucket_starts[2 * y + 2]:
            start_spans(view, &runs, y, wall_values)
        if PixelValue is uint32_t:
            draw_colour_row(view, &runs, &cache, view.first_drop + 2 * y, row)
        else:
            draw_value_row(view, &runs, view.first_drop + 2 * y, wall_values, row)
        row += view.width
    if PixelValue is uint32_t:
        draw_walls(view, frame + view.first_column)


cdef void start_spans(const ViewState *view, Runs *runs, int y, PixelValue *wall_values) noexcept nogil:
    """Apply the spans that start in row `y`: first those of flats and the sky, and then those of walls."""
    cdef const Span *spans = <const Span *>view.sorted_spans.items
    cdef const int32_t *starts = view.bucket_starts + 2 * y
    cdef Py_ssize_t i
    for i in range(starts[0], starts[1]):
        set_surface(runs, spans[i].x, spans[i].shown)
    for i in range(starts[1], starts[2]):
        set_surface(runs, spans[i].x, WALL)
        if PixelValue is float:
            wall_values[spans[i].x] = wall_at(view, spans[i].shown).depth
        elif PixelValue is not uint32_t:
            wall_values[spans[i].x] = wall_at(view, spans[i].shown).label
    list_runs(runs)


cdef inline void draw_colour_row(
    const ViewState *view, const Runs *runs, SurfaceCache *cache, int drop, uint32_t *row
) noexcept nogil:
    """Collect the flats and the sky in a line, and then write the row."""
    cdef uint32_t *line = view.lower_flats
    cdef const uint32_t *drawn
    cdef Py_ssize_t run
    cdef int start, end
    for run in range(runs.count):
        start, end = runs.starts[run], runs.starts[run + 1]
        if runs.surfaces[start] != WALL:
            prefetch_run(row + start)
            drawn = draw_surface(view, cache, runs.surfaces[start], drop, start, end, line)
            if drawn != line:
                copy_run(drawn, start, end, line)
    write_row(runs, line, row)


cdef inline void prefetch_run(const uint32_t *pixels) noexcept nogil:
    """A processor begins to stream writes only after a few blocks, so those are fetched while the run is worked out."""
    cdef Py_ssize_t i
    for i in range(4):
        prefetch(pixels + i * BLOCK)


cdef inline void write_row(const Runs *runs, const uint32_t *line, uint32_t *row) noexcept nogil:
    """Copy a line to a row of the frame, but for the blocks that are all wall.

    The row is written from left to right in whole blocks. A processor that sees such writes streams them to memory
    without first reading what was there.
    """
    cdef Py_ssize_t run, first, end, done = 0, column_count = runs.column_count
    for run in range(runs.count):
        first, end = blocks_in(runs.starts[run]), runs.starts[run + 1] // BLOCK
        if runs.surfaces[runs.starts[run]] == WALL and first < end:
            copy_blocks(line, done, first, row)
            done = end
    copy_blocks(line, done, column_count // BLOCK, row)
    if column_count % BLOCK:
        copy_run(line, column_count & -BLOCK, column_count, row)


cdef inline void copy_blocks(const uint32_t *line, Py_ssize_t first, Py_ssize_t end, uint32_t *row) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(first, end):
        memcpy(row + i * BLOCK, line + i * BLOCK, BLOCK * sizeof(uint32_t))


cdef inline void draw_value_row(
    const ViewState *view, const Runs *runs, int drop, const PixelValue *wall_values, PixelValue *row
) noexcept nogil:
    """Write one row of depths or of labels."""
    cdef PixelValue value
    cdef Py_ssize_t run, x, start, end
    cdef int surface
    for run in range(runs.count):
        start, end = runs.starts[run], runs.starts[run + 1]
        surface = runs.surfaces[start]
        if surface == WALL:
            memcpy(row + start, wall_values + start, (end - start) * sizeof(PixelValue))
            continue
        if PixelValue is float:
            value = surface_depth(view, surface, drop)
        else:
            value = surface_label(view, surface)
        for x in range(start, end):
            row[x] = value
