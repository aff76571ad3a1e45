"""Draw the seen cells around a point, north up. The cost depends on the picture's size, not the map's."""

from libc.math cimport cos, fabs, floor, isfinite, sin
from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._blend cimport blend_term, scale_pixel
from cub3d.sim._state cimport Actor, State, StateOwner, awaits_trigger, current_area, find_boss
from cub3d.sim._terrain cimport (
    DOOR_OPEN, SLIDE_NORTH, Fixture, cell_index, fixture_from, floor_tile, floor_to_int, glyph_at, is_in_map, tile_at,
)
from cub3d.sim._tiles cimport DOOR, EXIT, LIFT, SECRET, SLAB, SOLID, STANDING, STOPS_SHOTS, SWITCH, TELEPORT, Area, Tile

from cub3d.scene import body

cdef enum:
    FLOOR = 256  # These are indexes into the tables of colours and icons, after the 256 glyphs.
    HIGH, LOW, UNSEEN, PLAYER, SWITCH_ON, SEALED_EXIT, HAZARD, SYMBOL_COUNT

cdef enum:
    ICON_SIDE = 5  # pixels a side
    UNDER_ICON = 110  # The colour of a lift, a teleport or a hazard has this many 255ths in the floor's colour.
    LIT = 200  # A pixel in view keeps this many 255ths of its colour, and takes the rest from the player's.

cdef double STEP = body.STEP + 0.01  # An edge is drawn where the floor drops by more than this.

cdef struct MinimapCanvas:
    const State *state
    uint32_t *pixels
    const uint32_t *colours
    const uint32_t *icons
    int width, height, cell  # `cell` is the size of a cell in pixels
    double ground  # the height of the player's floor
    double west, north  # where the picture's corner is on the map, in pixels
    bint has_boss


def draw_minimap(
    StateOwner owner not None, uint32_t[:, ::1] out not None, const uint32_t[::1] colours not None,
    const uint32_t[::1] icons not None, const uint8_t[:, ::1] seen not None, const double[::1] depths not None,
    double x, double y, double angle, double plane, int cell, double centre_x, double centre_y,
):
    """Draw into `out`, with `cell` pixels for each cell's side. The player is at (x, y).

    `colours` and `icons` are indexed by glyph. An icon has a bit for each pixel, with the top left one highest.
    `depths` says how far the player sees along each ray, from left to right.
    """
    cdef const State *state = &owner.state
    if not (
        colours.shape[0] == icons.shape[0] == SYMBOL_COUNT and depths.shape[0] and out.size
        and seen.shape[0] == state.terrain.height and seen.shape[1] == state.terrain.width
        and 1 <= cell <= 64 and isfinite(x + y + angle + plane) and plane > 0
        and fabs(centre_x) < 1e6 and fabs(centre_y) < 1e6
    ):
        raise ValueError("the minimap's arguments are out of range")
    # The picture's corner falls on a whole pixel of the map, or rounding would leave seams between cells.
    cdef double west = floor(centre_x * cell - out.shape[1] / 2.0 + 0.5)
    cdef double north = floor(centre_y * cell - out.shape[0] / 2.0 + 0.5)
    cdef MinimapCanvas canvas = MinimapCanvas(
        state, &out[0, 0], &colours[0], &icons[0], <int>out.shape[1], <int>out.shape[0], cell,
        current_area(state, floor_to_int(x), floor_to_int(y)).z, west, north, find_boss(state) != NULL,
    )
    cdef int first_x = max(floor_to_int(west / cell), 0), first_y = max(floor_to_int(north / cell), 0), column, row
    cdef int last_x = min(floor_to_int((west + canvas.width) / cell), state.terrain.width - 1)
    cdef int last_y = min(floor_to_int((north + canvas.height) / cell), state.terrain.height - 1)
    fill(&canvas, 0, 0, canvas.width, canvas.height, canvas.colours[<int>UNSEEN])
    for row in range(first_y, last_y + 1):
        for column in range(first_x, last_x + 1):
            if seen[row, column]:
                draw_cell(&canvas, column, row)
    if state.terrain.tile_table.has_drops:
        draw_drops(&canvas, seen)
    draw_view(
        &canvas, canvas.width / 2.0 + (x - centre_x) * cell, canvas.height / 2.0 + (y - centre_y) * cell,
        cos(angle), sin(angle), plane, depths,
    )


cdef void fill(const MinimapCanvas *canvas, int left, int top, int wide, int tall, uint32_t colour) noexcept:
    """Fill a rectangle, clipped to the canvas."""
    cdef int row, column
    for row in range(max(top, 0), min(top + tall, canvas.height)):
        for column in range(max(left, 0), min(left + wide, canvas.width)):
            canvas.pixels[<Py_ssize_t>row * canvas.width + column] = colour


cdef inline uint32_t mix(uint32_t colour, uint32_t other, uint32_t scale) noexcept:
    """Return `scale` 255ths of `colour` plus the rest of `other`."""
    return scale_pixel(colour, scale) + blend_term(other, scale)


cdef void draw_cell(const MinimapCanvas *canvas, int x, int y) noexcept:
    """Draw one cell, and whatever stands in it. A secret looks like a wall until it is opened."""
    cdef int left = <int>(<double>x * canvas.cell - canvas.west), top = <int>(<double>y * canvas.cell - canvas.north)
    cdef int flags = tile_at(canvas.state.terrain, x, y).flags, symbol = symbol_at(canvas, x, y), slide
    cdef uint32_t colour = canvas.colours[symbol], icon = canvas.icons[symbol]
    cdef Py_ssize_t number = fixture_from(canvas.state.terrain, x, y) if flags & (SLAB | STANDING) else 0
    cdef const Fixture *fixture = canvas.state.fixtures + number
    if flags & SOLID or flags & SECRET and not fixture.was_opened:
        fill(canvas, left, top, canvas.cell, canvas.cell, colour)
        if icon:
            draw_icon(canvas, icon, left, top, canvas.colours[<int>LOW])
        return
    cdef bint has_thing = flags & STANDING and not fixture.is_taken
    draw_floor(canvas, x, y, left, top, not (has_thing or flags & SLAB))
    if flags & SLAB and not (icon and fixture.openness == 0):
        slide = canvas.state.terrain.slides[cell_index(canvas.state.terrain, x, y)]
        draw_slab(canvas, flags, slide, fixture.openness, left, top, colour)
    elif flags & SLAB:  # A locked door shows the icon of what opens it.
        fill(canvas, left, top, canvas.cell, canvas.cell, colour)
        draw_icon(canvas, icon, left, top, canvas.colours[<int>PLAYER])
    elif has_thing:
        draw_icon(canvas, icon, left, top, colour)


cdef inline int symbol_at(const MinimapCanvas *canvas, int x, int y) noexcept:
    """Return a cell's index in the tables. It is the glyph, except for a switch that is on or a sealed exit."""
    cdef uint8_t glyph = glyph_at(canvas.state.terrain, x, y)
    cdef int flags = tile_at(canvas.state.terrain, x, y).flags
    if flags & SWITCH and canvas.state.mechanisms[glyph].is_on:
        return SWITCH_ON
    if flags & EXIT and (canvas.has_boss or awaits_trigger(canvas.state, glyph)):
        return SEALED_EXIT
    return glyph


cdef void draw_drops(const MinimapCanvas *canvas, const uint8_t[:, ::1] seen) noexcept:
    """Draw each pickup that an enemy has left, in the cell where it lies."""
    cdef const Actor *wreck
    cdef Py_ssize_t i
    cdef int x, y
    for i in range(canvas.state.enemy_count):
        wreck = &canvas.state.actors[i]
        x, y = floor_to_int(wreck.x), floor_to_int(wreck.y)
        if wreck.drop and is_in_map(canvas.state.terrain, x, y) and seen[y, x]:
            draw_icon(
                canvas, canvas.icons[wreck.drop], floor_to_int(<double>x * canvas.cell - canvas.west),
                floor_to_int(<double>y * canvas.cell - canvas.north), canvas.colours[wreck.drop],
            )


cdef void draw_floor(const MinimapCanvas *canvas, int x, int y, int left, int top, bint is_bare) noexcept:
    """Draw a floor, lighter if above the player's and darker if below. Outline edges too high to step up.

    A lift, a teleport or a hazard is tinted, and has its icon if it `is_bare`. A trigger floor is not given away.
    """
    cdef const Area *area = current_area(canvas.state, x, y)
    cdef const Tile *tile = floor_tile(canvas.state.terrain, area)
    cdef double z = area.z
    cdef uint32_t target = canvas.colours[<int>HIGH if z > canvas.ground else <int>LOW]
    cdef uint32_t colour = mix(canvas.colours[<int>FLOOR], target, <uint32_t>(255 / (1 + fabs(z - canvas.ground))))
    cdef int size = canvas.cell, side
    cdef int symbol = area.glyph if tile.flags & (LIFT | TELEPORT) else <int>HAZARD if tile.hurt else <int>FLOOR
    if symbol != FLOOR:
        colour = mix(canvas.colours[<int>HAZARD if tile.hurt else symbol], colour, UNDER_ICON)
    fill(canvas, left, top, size, size, colour)
    if symbol != FLOOR and is_bare:
        draw_icon(canvas, canvas.icons[symbol], left, top, canvas.colours[symbol])
    if not canvas.state.terrain.areas:
        return
    for side in range(2):
        if drops_to(canvas, z, x + 2 * side - 1, y):
            fill(canvas, left + side * (size - 1), top, 1, size, canvas.colours[<int>HIGH])
        if drops_to(canvas, z, x, y + 2 * side - 1):
            fill(canvas, left, top + side * (size - 1), size, 1, canvas.colours[<int>HIGH])


cdef inline bint drops_to(const MinimapCanvas *canvas, double z, int x, int y) noexcept:
    """Return whether cell (x, y) is more than a step below `z`. An edge beside a secret would give it away."""
    if tile_at(canvas.state.terrain, x, y).flags & (SOLID | SECRET):
        return False
    return z - current_area(canvas.state, x, y).z > STEP


cdef void draw_slab(
    const MinimapCanvas *canvas, int flags, int slide, int openness, int left, int top, uint32_t colour
) noexcept:
    """Draw a line across the cell: thick for a door, thin for glass, dotted for a grate. Opening shortens it."""
    cdef int size = canvas.cell, thickness = max(1, size // 3) if flags & DOOR else 1, along
    cdef int length = max(1, size - size * openness * 4 // (5 * DOOR_OPEN)), across = (size - thickness) // 2
    cdef int start = (size - length) * (slide & 1)  # Odd values of `slide` mean east or south.
    for along in range(start, start + length):
        if along & 1 and not flags & (DOOR | STOPS_SHOTS):
            continue
        if slide < SLIDE_NORTH:
            fill(canvas, left + along, top + across, 1, thickness, colour)
        else:
            fill(canvas, left + across, top + along, thickness, 1, colour)


cdef void draw_icon(const MinimapCanvas *canvas, uint32_t icon, int left, int top, uint32_t colour) noexcept:
    """Draw an icon in the middle of a cell, or a dot if there is no icon or the cell is too small."""
    cdef int zoom = canvas.cell // ICON_SIDE, bit
    cdef int side = ICON_SIDE * zoom if icon and zoom else max(1, canvas.cell // 2)
    left, top = left + (canvas.cell - side) // 2, top + (canvas.cell - side) // 2
    if not (icon and zoom):
        fill(canvas, left, top, side, side, colour)
        return
    for bit in range(ICON_SIDE * ICON_SIDE):
        if icon >> (ICON_SIDE * ICON_SIDE - 1 - bit) & 1:
            fill(canvas, left + bit % ICON_SIDE * zoom, top + bit // ICON_SIDE * zoom, zoom, zoom, colour)


cdef void draw_view(
    const MinimapCanvas *canvas, double x, double y, double dir_x, double dir_y, double plane, const double[::1] depths
) noexcept:
    """Light what the player sees now, and mark the player, who is at pixel (x, y), with an arrowhead."""
    cdef uint32_t *pixel = canvas.pixels
    cdef uint32_t colour = canvas.colours[<int>PLAYER]
    cdef double east, south, ahead, aside
    cdef Py_ssize_t rays = depths.shape[0], ray
    cdef int row, column
    for row in range(canvas.height):
        for column in range(canvas.width):
            east, south = column + 0.5 - x, row + 0.5 - y
            ahead, aside = east * dir_x + south * dir_y, south * dir_x - east * dir_y
            if -3 < ahead < 5 - 2.2 * fabs(aside):
                pixel[0] = colour
            elif pixel[0] != canvas.colours[<int>UNSEEN] and fabs(aside) < ahead * plane:
                ray = floor_to_int((aside / (ahead * plane) + 1) / 2 * <double>rays)
                if ahead < depths[min(max(ray, 0), rays - 1)] * canvas.cell:
                    pixel[0] = mix(pixel[0], colour, LIT)
            pixel += 1
