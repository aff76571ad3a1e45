"""Turn the spans that the rays found into pixels, one row at a time from the top.

A raycaster finds what it sees by column, but a frame lies in memory by row, and writing it in that order is
much faster. So this is a scanline renderer. Each column remembers the surface that it shows, and changes
it in the row where its next span starts. A row is then a few runs of columns that show the same surface, and each
run goes to the kernel for its kind: `_walls`, `_flats` or `_sky`.

Depth and labels are drawn from the same runs. A mirrored view is handed to `_mirrored_rows` instead.
"""

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from cub3d.draw._mirrored_rows cimport draw_mirrored_rows
from cub3d.draw._runs cimport Runs, list_runs, set_surface, start_runs
from cub3d.draw._surfaces cimport (
    SurfaceCache, clear_surface_cache, copy_run, draw_surface, surface_depth, surface_label,
)
from cub3d.draw._view cimport BLOCK, WALL, Span, WallSlice, blocks_in, wall_at
from cub3d.draw._walls cimport (
    WallSampler, clear_wall_blocks, end_column_wall, restart_band, sample_walls, set_column_wall, write_run_ends,
    write_wall_blocks,
)

# What is carried from one row to the next.
cdef struct Scanline:
    Runs runs  # the surface that each column shows
    WallSampler walls  # the texels of the walls among them
    SurfaceCache cache


cdef void draw_rows(ViewState *view, PixelValue *frame) noexcept nogil:
    if view.is_mirrored:
        draw_mirrored_rows(view, frame)
        return
    cdef Scanline scanline
    cdef PixelValue *row = frame + view.first_column
    cdef PixelValue *wall_values = <PixelValue *>view.lower  # the depth or the label of each column's wall
    cdef int y
    start_runs(&scanline.runs, view.surfaces, view.runs, view.column_count)
    if PixelValue is uint32_t:
        clear_surface_cache(&scanline.cache)
        scanline.walls.blocks, scanline.walls.due_count = view.blocks, 0
        clear_wall_blocks(view, &scanline.walls, 0, blocks_in(view.column_count))
    for y in range(view.height):
        if view.bucket_starts[2 * y] < view.bucket_starts[2 * y + 2]:
            start_spans(view, &scanline, y, wall_values)
        if PixelValue is uint32_t:
            draw_colour_row(view, &scanline, y, row)
        else:
            draw_value_row(view, &scanline.runs, view.first_drop + 2 * y, wall_values, row)
        row += view.width


cdef void start_spans(const ViewState *view, Scanline *scanline, int y, PixelValue *wall_values) noexcept nogil:
    """Apply the spans that start in row `y`: first those of flats and the sky, and then those of walls."""
    cdef const Span *spans = <const Span *>view.sorted_spans.items
    cdef const int32_t *starts = view.bucket_starts + 2 * y
    cdef const WallSlice *wall
    cdef Py_ssize_t i
    cdef size_t x
    for i in range(starts[0], starts[1]):
        x = spans[i].x
        set_surface(&scanline.runs, x, spans[i].shown)
        if PixelValue is uint32_t:
            end_column_wall(&scanline.walls, x)
    for i in range(starts[1], starts[2]):
        x, wall = spans[i].x, wall_at(view, spans[i].shown)
        set_surface(&scanline.runs, x, WALL)
        if PixelValue is uint32_t:
            set_column_wall(&scanline.walls, x, wall)
            restart_band(&scanline.walls, x // BLOCK)
        elif PixelValue is float:
            wall_values[x] = wall.depth
        else:
            wall_values[x] = wall.label
    list_runs(&scanline.runs)


cdef inline void draw_colour_row(const ViewState *view, Scanline *scanline, int y, uint32_t *row) noexcept nogil:
    """Collect everything but the whole blocks of wall in a line, and then write the row."""
    cdef uint32_t *line = view.lower_flats
    cdef const uint32_t *drawn
    cdef Py_ssize_t run
    cdef int start, end, surface
    sample_walls(view, &scanline.walls, y)
    for run in range(scanline.runs.count):
        start, end = scanline.runs.starts[run], scanline.runs.starts[run + 1]
        surface = scanline.runs.surfaces[start]
        if surface == WALL:
            write_run_ends(&scanline.walls, start, end, y, view.lower, line)
            continue
        drawn = draw_surface(view, &scanline.cache, surface, view.first_drop + 2 * y, start, end, line)
        if drawn != line:
            copy_run(drawn, start, end, line)
    write_row(scanline, y, line, row)


cdef inline void write_row(Scanline *scanline, int y, const uint32_t *line, uint32_t *row) noexcept nogil:
    """Write a row of the frame, taking whole blocks of wall from the sampler and everything else from `line`.

    The row is written from left to right in whole blocks. A processor that sees such writes streams them to memory
    without first reading what was there.
    """
    cdef const Runs *runs = &scanline.runs
    cdef Py_ssize_t run, first, end, done = 0, column_count = runs.column_count
    for run in range(runs.count):
        first, end = blocks_in(runs.starts[run]), runs.starts[run + 1] // BLOCK
        if runs.surfaces[runs.starts[run]] == WALL and first < end:
            copy_blocks(line, done, first, row)
            write_wall_blocks(&scanline.walls, first, end, y, row + first * BLOCK)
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
