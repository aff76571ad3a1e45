"""From the spans of columns to pixels, in row order, for colour, depth and labels alike.

Each column keeps the surface that it shows, and changes it where its next span starts. A row is then a few
runs of columns that show the same surface, and each run is drawn by the kernel for its kind.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from cub3d.draw._flats cimport draw_flat, start_sweep
from cub3d.draw._mirrored_walls cimport Extents, draw_lines, measure_blocks, merge_lines, update_lines
from cub3d.draw._runs cimport Runs, list_runs, set_surface, start_runs
from cub3d.draw._sky cimport Sky, draw_sky
from cub3d.draw._sweep cimport Sweep
from cub3d.draw._view cimport (
    BLOCK, SKY, WALL, Span, WallSlice, blocks_in, floor_surface, height_from_eye, is_ceiling, ceiling_surface, reserve, wall_at,
)
from cub3d.draw._walls cimport (
    WallSampler, clear_wall_blocks, drop_wall, restart_band, sample_walls, show_ends, write_wall_blocks, set_column_wall,
)

cdef struct Scan:
    Runs runs
    Extents extents
    WallSampler walls
    Sky sky
    Sweep sweeps[2]  # the last of a floor and of a ceiling
    int swept[2][2]  # the surface and the drop of each


cdef void draw_rows(ViewState *view, PixelValue *frame) noexcept nogil:
    cdef Scan scan
    cdef int row, drop
    cdef PixelValue *above = NULL
    cdef PixelValue *below
    cdef PixelValue *top = frame
    cdef bint is_gathered = False
    if PixelValue is uint32_t:
        is_gathered = is_small_and_folded(view) and view.horizon == view.height
        top = view.top_half if is_gathered else frame
    start_scan(view, &scan, frame)
    for row in range(view.row_count):
        drop = view.first_drop + 2 * row
        below = row_at(view, frame, drop)
        if view.is_mirrored:
            above = row_at(view, top, -drop) if drop else NULL
        if view.row_spans[row] >= 0:
            take_spans(view, &scan, view.row_spans[row], frame)
        if PixelValue is uint32_t:
            if view.is_mirrored:
                draw_folded_rows(view, &scan, drop, above, below)
            else:
                draw_row(view, &scan, row, below)
        else:
            if above:
                draw_values(view, &scan, -drop, above)
            if below:
                draw_values(view, &scan, drop, below)
    if is_gathered:
        memcpy(frame, top, view.height // 2 * view.width * sizeof(PixelValue))


cdef inline bint is_small_and_folded(const ViewState *view) noexcept nogil:
    return view.is_mirrored and view.top_half != NULL


cdef inline bint has_small_flats(const ViewState *view) noexcept nogil:
    """Light must not be looked up behind walls, so a lit view needs its runs."""
    return view.is_small and view.is_mirrored and not (view.atlas.is_plain or view.atlas.is_lit)


cdef inline PixelValue *row_at(const ViewState *view, PixelValue *frame, int drop) noexcept nogil:
    """The strip's part of a row, or NULL for one outside the frame."""
    cdef int y = (view.horizon + drop - 1) >> 1
    return frame + <size_t>y * view.width + view.first_column if 0 <= y < view.height else NULL


cdef void start_scan(ViewState *view, Scan *scan, PixelValue *frame) noexcept nogil:
    """Every column starts as wall."""
    start_runs(&scan.runs, view.surfaces, view.runs, view.column_count)
    memset(&scan.sky, 0, sizeof(Sky))
    scan.swept[0][0] = scan.swept[1][0] = WALL
    if PixelValue is uint32_t:
        if view.is_mirrored:
            measure_blocks(view, &scan.extents)
        else:
            scan.walls.blocks, scan.walls.due_count = view.blocks, 0
            clear_wall_blocks(view, &scan.walls, 0, blocks_in(view.column_count))
    # Plain colours come with the lines of the walls, and in a small frame so do depth and labels.
    cdef bint needs_runs = not is_small_and_folded(view)
    if PixelValue is uint32_t:
        needs_runs = not (view.atlas.is_plain or has_small_flats(view))
    if view.is_mirrored and needs_runs and not view.spans.count:
        add_folded_spans(view)


cdef void add_folded_spans(ViewState *view) noexcept nogil:
    """In a folded view, each column's one wall gives way to the floor, and in the mirror to what is overhead."""
    if not reserve(view, &view.spans, view.column_count, sizeof(Span)):
        return
    cdef Span *spans = <Span *>view.spans.items
    cdef size_t x
    cdef int row
    for x in range(<size_t>view.column_count):
        row = max(<int>view.blocks[x // BLOCK].cover[x % BLOCK] - view.first_drop + 1, 0) >> 1
        if row < view.row_count:
            spans[x] = Span(view.row_spans[row], 0, x, floor_surface(view, 0))
            view.row_spans[row] = x
    view.spans.count = view.column_count


cdef void take_spans(const ViewState *view, Scan *scan, int32_t number, PixelValue *frame) noexcept nogil:
    cdef const Span *spans = <const Span *>view.spans.items
    cdef bint is_mirrored = view.is_mirrored
    cdef const WallSlice *wall
    cdef Span span
    cdef size_t x
    while number >= 0:
        span = spans[number]
        x, number = span.x, span.next
        set_surface(&scan.runs, x, span.surface)
        if span.surface == WALL:
            wall = wall_at(view, span.wall)
            if PixelValue is uint32_t:
                set_column_wall(&scan.walls, x, wall)
                restart_band(&scan.walls, x // BLOCK)
            elif PixelValue is float:
                (<float *>view.lower)[x] = wall.depth
            else:
                view.label[x] = wall.label
        elif PixelValue is uint32_t and not is_mirrored:
            drop_wall(&scan.walls, x)
    list_runs(&scan.runs)


cdef inline void copy_run(const PixelValue *line, int start, int end, PixelValue *row) noexcept nogil:
    memcpy(row + start, line + start, (end - start) * sizeof(PixelValue))


cdef inline const Sweep *sweep_of(const ViewState *view, Scan *scan, int surface, int drop) noexcept nogil:
    cdef int last = is_ceiling(surface)
    if scan.swept[last][0] != surface or scan.swept[last][1] != drop:
        scan.swept[last][0], scan.swept[last][1] = surface, drop
        start_sweep(view, surface, abs(drop), &scan.sweeps[last])
    return &scan.sweeps[last]


cdef inline const uint32_t *draw_surface(
    const ViewState *view, Scan *scan, int surface, int drop, int start, int end, uint32_t *line
) noexcept nogil:
    """Returns the line that holds the run: this one, or the sky's own."""
    if surface == SKY:
        return draw_sky(view, &scan.sky, drop, start, end, line)
    if is_ceiling(surface):
        draw_flat(view, sweep_of(view, scan, surface, drop), start, end, line, NULL)
    else:
        draw_flat(view, sweep_of(view, scan, surface, drop), start, end, NULL, line)
    return line


cdef inline void draw_row(const ViewState *view, Scan *scan, int y, uint32_t *row) noexcept nogil:
    """Whole blocks of wall go straight into the row, and all else gathers in a line."""
    cdef uint32_t *line = view.lower_flats
    cdef const uint32_t *drawn
    cdef Py_ssize_t run
    cdef int start, end, surface
    sample_walls(view, &scan.walls, y)
    for run in range(scan.runs.count):
        start, end = scan.runs.starts[run], scan.runs.starts[run + 1]
        surface = scan.runs.surfaces[start]
        if surface == WALL:
            show_ends(&scan.walls, start, end, y, view.lower, line)
            continue
        drawn = draw_surface(view, scan, surface, view.first_drop + 2 * y, start, end, line)
        if drawn != line:
            copy_run(drawn, start, end, line)
    write_row(scan, y, line, row)


cdef inline void write_row(Scan *scan, int y, const uint32_t *line, uint32_t *row) noexcept nogil:
    """In one go and in whole blocks, which is how it streams to memory."""
    cdef Py_ssize_t run, first, end, done = 0, columns = scan.runs.columns
    for run in range(scan.runs.count):
        first, end = blocks_in(scan.runs.starts[run]), scan.runs.starts[run + 1] // BLOCK
        if scan.runs.surfaces[scan.runs.starts[run]] == WALL and first < end:
            copy_blocks(line, done, first, row)
            write_wall_blocks(&scan.walls, first, end, y, row + first * BLOCK)
            done = end
    copy_blocks(line, done, columns // BLOCK, row)
    if columns % BLOCK:
        copy_run(line, columns & -BLOCK, columns, row)


cdef inline void copy_blocks(const uint32_t *line, Py_ssize_t first, Py_ssize_t end, uint32_t *row) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(first, end):
        memcpy(row + i * BLOCK, line + i * BLOCK, BLOCK * sizeof(uint32_t))


cdef inline void draw_folded_rows(
    const ViewState *view, Scan *scan, int drop, uint32_t *above, uint32_t *below
) noexcept nogil:
    """Lines of walls may last from row to row, so flats have lines of their own, and each run is copied out."""
    cdef uint32_t *upper = view.upper_flats if above else NULL
    cdef uint32_t *lower = view.lower_flats if below else NULL
    cdef const uint32_t *overhead = upper
    cdef bint is_in_place = not scan.extents.keeps_lines
    cdef Py_ssize_t run
    cdef int start, end
    if has_small_flats(view) and draw_small_flats(view, scan, drop, above, below):
        return
    if is_in_place:
        draw_lines(view, &scan.extents, drop, above if above else view.upper, below if below else view.lower)
        if scan.runs.count == 1 and scan.runs.surfaces[0] == WALL:
            return
    elif drop == view.first_drop:
        draw_lines(view, &scan.extents, drop, view.upper, view.lower)
    else:
        update_lines(view, &scan.extents, drop)
    for run in range(scan.runs.count):
        start, end = scan.runs.starts[run], scan.runs.starts[run + 1]
        if scan.runs.surfaces[start] != WALL:
            overhead = draw_folded_flats(view, scan, drop, start, end, upper, lower)
    if above:
        copy_runs(scan, NULL if is_in_place else view.upper, overhead, above)
    if below:
        copy_runs(scan, NULL if is_in_place else view.lower, view.lower_flats, below)


cdef inline const uint32_t *draw_folded_flats(
    const ViewState *view, Scan *scan, int drop, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Either line may be NULL. Returns the one that holds what is overhead."""
    if view.atlas.flats[0].ceiling == view.atlas.flats[0].floor:
        draw_flat(view, sweep_of(view, scan, floor_surface(view, 0), drop), start, end, upper, lower)
        return upper
    if lower:
        draw_surface(view, scan, floor_surface(view, 0), drop, start, end, lower)
    return draw_surface(view, scan, ceiling_surface(view, 0), -drop, start, end, upper) if upper else NULL


cdef inline bint draw_small_flats(
    const ViewState *view, Scan *scan, int drop, uint32_t *above, uint32_t *below
) noexcept nogil:
    """With the walls; or False where those can go in alone. So few columns cost less than finding runs would."""
    cdef const uint32_t *covers = scan.extents.low_cover
    cdef Py_ssize_t first = 0, end = blocks_in(view.column_count)
    cdef uint32_t *upper = view.upper_flats if above else NULL
    cdef uint32_t *lower = view.lower_flats if below else NULL
    cdef const uint32_t *overhead = upper
    if <uint32_t>drop >= scan.extents.tallest and not view.column_count % BLOCK:
        overhead = draw_folded_flats(view, scan, drop, 0, view.column_count, above, below)
        if overhead != above:
            copy_run(overhead, 0, view.column_count, above)
        return True
    while first < end and <uint32_t>drop < covers[first]:
        first += 1
    while first < end and <uint32_t>drop < covers[end - 1]:
        end -= 1
    if first == end and not scan.extents.keeps_lines:
        return False
    draw_lines(view, &scan.extents, drop, view.upper, view.lower)
    if first < end:
        overhead = draw_folded_flats(view, scan, drop, first * BLOCK, end * BLOCK, upper, lower)
    if above:
        write_merged(view, drop, view.upper, overhead, above)
    if below:
        write_merged(view, drop, view.lower, view.lower_flats, below)
    return True


cdef inline void write_merged(
    const ViewState *view, int drop, uint32_t *walls, const uint32_t *flats, uint32_t *row
) noexcept nogil:
    merge_lines(view, drop, walls, flats, walls if view.column_count % BLOCK else row)
    if view.column_count % BLOCK:
        copy_run(walls, 0, view.column_count, row)


cdef inline void copy_runs(
    const Scan *scan, const uint32_t *walls, const uint32_t *flats, uint32_t *row
) noexcept nogil:
    cdef const uint32_t *line
    cdef Py_ssize_t run
    for run in range(scan.runs.count):
        line = walls if scan.runs.surfaces[scan.runs.starts[run]] == WALL else flats
        if line:
            copy_run(line, scan.runs.starts[run], scan.runs.starts[run + 1], row)


cdef inline PixelValue value_of(const ViewState *view, int surface, int drop, PixelValue *row) noexcept nogil:
    """The depth or the label of a surface that is no wall."""
    if PixelValue is float:
        return INFINITY if surface == SKY else 2 * height_from_eye(view, surface) * view.focal_length / max(abs(drop), 1)
    elif surface == SKY:
        return view.atlas.sky_label
    else:
        return view.atlas.ceiling_label if is_ceiling(surface) else view.atlas.floor_label


cdef inline void draw_values(const ViewState *view, const Scan *scan, int drop, PixelValue *row) noexcept nogil:
    cdef const PixelValue *walls
    cdef PixelValue value
    cdef Py_ssize_t run, x, start, end
    cdef int surface
    if PixelValue is float:
        walls = view.depth if view.is_mirrored else <float *>view.lower
    else:
        walls = <PixelValue *>view.label
    if is_small_and_folded(view):
        value = value_of(view, ceiling_surface(view, 0) if drop < 0 else floor_surface(view, 0), drop, row)
        for x in range(view.column_count // BLOCK):
            choose_in_block(view.blocks[x].cover, abs(drop), walls + x * BLOCK, value, row + x * BLOCK)
        return
    for run in range(scan.runs.count):
        start, end = scan.runs.starts[run], scan.runs.starts[run + 1]
        surface = scan.runs.surfaces[start]
        if surface == WALL:
            copy_run(walls, start, end, row)
            continue
        value = value_of(view, ceiling_surface(view, 0) if view.is_mirrored and drop < 0 else surface, drop, row)
        for x in range(start, end):
            row[x] = value


cdef inline void choose_in_block(
    const uint32_t *cover, uint32_t rise, const PixelValue *walls, PixelValue flat, PixelValue *out
) noexcept nogil:
    cdef PixelValue chosen[BLOCK]
    cdef PixelValue wall
    cdef Py_ssize_t j
    for j in range(BLOCK):
        wall = walls[j]
        chosen[j] = wall if rise < cover[j] else flat
    for j in range(BLOCK):
        out[j] = chosen[j]
