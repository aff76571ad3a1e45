"""Reduce a map to a directed graph, on which `level_search.py` plays the level.

A node is a region: connected cells among which the player can move freely in both directions. An edge is a
link: a step, a drop or a leap from one region into another. A link may need flags, such as "holds the red key",
each of which is one bit of a number. A set of regions is an array with a boolean for each.

Grids, cells and sets of glyphs are as `_cells.pyx` describes them.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.stdlib cimport free, realloc

from cub3d.scene._cells cimport BLANK, flattened, tabulate

import numpy as np

cdef enum:
    NONE = -1  # no region, or the end of a list of links
    LEAP_REACH = 5  # A leap lands at most this many cells from its start, along each axis.
    LEAP_SPAN = 2 * LEAP_REACH + 1
    BLOCK_SIDE = 32  # Links are looked for in square blocks of this many cells to a side.
    RECENT_LINKS = 1024

cdef struct Link:
    int32_t source, target  # regions
    int32_t landing  # a cell of the target at which the player arrives
    uint32_t needs
    int32_t next_out, next_in  # the next link with the same source, and the next with the same target


class TooComplexError(Exception):
    """The map has more regions or more links than the limit."""


@cython.final
cdef class RegionGraph:
    """The regions of a grid, and the links between them.

    groups: the sets of glyphs that the player can enter. A region never spans two of them.
    needs: the flags that are needed to enter a cell or to leap over it, by its code.
    areas: a grid that gives each cell a key of `heights`, whose values are the heights of its floor and ceiling.
    headroom: the smallest gap between floor and ceiling that the player fits through.
    landings: `landings[n]` is the greatest height above its start at which a jump can land, across a gap whose
        width squared is n.
    limit: the most regions, and the most links, that are allowed.
    """

    cdef readonly Py_ssize_t size  # the number of regions
    cdef readonly bytes codes  # for each region, the code of one of its cells
    cdef const uint8_t[::1] cells, areas
    cdef const double[::1] landings
    cdef int32_t[::1] regions  # by cell
    cdef int32_t[::1] first_out, first_in  # by region, the heads of its two lists of links
    cdef Link *links
    cdef Py_ssize_t width, link_count, link_capacity, limit
    cdef double headroom
    cdef uint8_t[256] groups  # by code; 0 for a cell that cannot be entered
    cdef uint32_t[256] needs
    cdef double[256] floors, ceilings  # by the code of an area
    cdef bint[256] is_roomy  # whether the player fits between those two
    cdef int32_t[RECENT_LINKS] recent  # a hash table of links, which catches nearly all repeats
    # For each offset from a leap's start: the last start whose leap got there, and what that leap needed.
    cdef int32_t[LEAP_SPAN * LEAP_SPAN] leap_starts
    cdef uint32_t[LEAP_SPAN * LEAP_SPAN] leap_needs

    def __cinit__(
        self, grid, groups, dict needs not None, areas, dict heights not None, double headroom, landings, int limit
    ):
        cdef uint8_t code, number
        self.cells, self.areas, self.width = flattened(grid), flattened(areas), grid.shape[1]
        self.landings, self.headroom, self.limit = np.array(landings, np.float64), headroom, limit
        if self.areas.shape[0] != self.cells.shape[0] or not 0 < self.landings.shape[0] <= LEAP_REACH * LEAP_REACH:
            raise ValueError("the areas are of another grid, or the leaps are too long")
        for number, glyphs in enumerate(groups, 1):
            for code in glyphs:
                self.groups[code] = number
        self.groups[<int>BLANK] = 0
        for code, flags in needs.items():
            self.needs[code] = flags
        for code, (floor, ceiling) in heights.items():
            self.floors[code], self.ceilings[code] = floor, ceiling
            self.is_roomy[code] = ceiling - floor >= headroom
        self.find_regions()
        self.find_links()

    def __dealloc__(self):
        free(self.links)

    cdef inline double floor_of(self, Py_ssize_t cell) noexcept:
        return self.floors[self.areas[cell]]

    cdef inline bint fits_between(self, Py_ssize_t cell, Py_ssize_t neighbour) noexcept:
        cdef double ceiling = min(self.ceilings[self.areas[cell]], self.ceilings[self.areas[neighbour]])
        return ceiling - max(self.floor_of(cell), self.floor_of(neighbour)) >= self.headroom

    cdef inline bint is_two_way(self, Py_ssize_t cell, Py_ssize_t neighbour) noexcept:
        """Return whether the heights let the player move between these two cells in both directions."""
        return self.areas[cell] == self.areas[neighbour] and self.is_roomy[self.areas[cell]] or (
            abs(self.floor_of(cell) - self.floor_of(neighbour)) <= self.landings[0]
            and self.fits_between(cell, neighbour)
        )

    cdef int find_regions(self) except -1:
        """Label the connected components in two passes, with a union-find.

        In the first pass, each cell points to an earlier cell of its region, and the region's first cell points
        to itself. The second pass goes in the same order, so the cell pointed to already has its number.
        """
        self.regions = np.empty(self.cells.shape[0], np.int32)
        cdef int32_t *labels = &self.regions[0]
        cdef const uint8_t *cells = &self.cells[0]
        cdef Py_ssize_t cell, width = self.width, count = self.cells.shape[0]
        cdef int32_t root = NONE, above
        cdef uint8_t group, last_group = 0
        for cell in range(count):
            group = self.groups[cells[cell]]
            if not (group and group == last_group and self.is_two_way(cell, cell - 1)):
                root = cell if group else <Py_ssize_t>NONE
            labels[cell], last_group = root, group
            if group and group == self.groups[cells[cell - width]] and self.is_two_way(cell, cell - width):
                above = root_of(labels, cell - width)
                labels[max(root, above)] = min(root, above)
                root = min(root, above)
        codes = bytearray()
        for cell in range(count):
            if labels[cell] == cell:
                if self.size == self.limit:
                    raise TooComplexError
                codes.append(cells[cell])
                labels[cell] = self.size
                self.size += 1
            else:
                # Cell 0 is in the border, and has the label NONE. Reading it saves a branch that is hard to predict.
                labels[cell] = labels[max(labels[cell], 0)]
        self.codes = bytes(codes)
        return 0

    cdef int find_links(self) except -1:
        """Try every move from each cell, but skip the blocks that have only one region in and around them."""
        self.first_out, self.first_in = np.full((2, self.size), NONE, np.int32)
        cdef int height = self.cells.shape[0] // self.width, top, left, x, y
        for top in range(0, height, BLOCK_SIDE):
            for left in range(0, self.width, BLOCK_SIDE):
                if not self.holds_two_regions(left - LEAP_REACH, top - LEAP_REACH, BLOCK_SIDE + 2 * LEAP_REACH):
                    continue
                for y in range(top, min(top + BLOCK_SIDE, height)):
                    for x in range(left, min(left + BLOCK_SIDE, self.width)):
                        if self.regions[y * self.width + x] != NONE:
                            self.move_on(y * self.width + x, 0, 0, 0)
        return 0

    cdef bint holds_two_regions(self, Py_ssize_t left, Py_ssize_t top, Py_ssize_t side) noexcept:
        """Return whether a square, which may reach past the grid's edges, has cells of more than one region."""
        cdef Py_ssize_t x, y
        cdef const int32_t *row
        cdef int32_t highest = NONE
        cdef uint32_t lowest = <uint32_t>NONE  # As an unsigned number, NONE is above every region.
        for y in range(max(top, 0), min(top + side, self.cells.shape[0] // self.width)):
            row = &self.regions[y * self.width]
            for x in range(max(left, 0), min(left + side, self.width)):
                highest, lowest = max(highest, row[x]), min(lowest, <uint32_t>row[x])
        return <uint32_t>highest != lowest

    cdef int move_on(self, Py_ssize_t start, int x, int y, uint32_t needs) except -1:
        """Move one cell further from `start`, for a player who is at the offset x, y from it."""
        cdef Py_ssize_t cell = start + y * self.width + x
        if y <= 0:
            self.move_into(start, cell, x, y - 1, needs)
        if x <= 0:
            self.move_into(start, cell, x - 1, y, needs)
        if x >= 0:
            self.move_into(start, cell, x + 1, y, needs)
        if y >= 0:
            self.move_into(start, cell, x, y + 1, needs)
        return 0

    cdef inline int move_into(self, Py_ssize_t start, Py_ssize_t previous, int x, int y, uint32_t needs) except -1:
        """Land on the cell at the offset x, y from `start` if a jump can. If its floor is lower, also fly on."""
        cdef Py_ssize_t cell = start + y * self.width + x
        cdef int across = max(x, -x, 1) - 1, down = max(y, -y, 1) - 1, gap = across * across + down * down
        if self.regions[cell] == NONE or gap >= self.landings.shape[0]:
            return 0
        cdef double rise = self.floor_of(cell) - self.floor_of(start)
        cdef int offset = (y + LEAP_REACH) * LEAP_SPAN + x + LEAP_REACH
        needs |= self.needs[self.cells[cell]]
        if self.leap_starts[offset] == start and not self.leap_needs[offset] & ~needs:
            return 0  # Another path from the same start has been here, and needed no more.
        if rise > self.landings[gap] or not self.fits_between(previous, cell):
            return 0
        self.leap_starts[offset], self.leap_needs[offset] = start, needs
        if self.regions[cell] != self.regions[start]:
            self.add_link(self.regions[start], cell, needs)
        return self.move_on(start, x, y, needs) if rise < 0 else 0

    cdef int add_link(self, int32_t source, int32_t landing, uint32_t needs) except -1:
        cdef int32_t target = self.regions[landing]
        cdef int32_t *recent = &self.recent[(<uint32_t>source * 37 + <uint32_t>target + needs * 257) % RECENT_LINKS]
        cdef Link *link = self.links + recent[0]
        if self.link_count and link.source == source and link.target == target and link.needs == needs:
            return 0
        if self.link_count == self.limit:
            raise TooComplexError
        if self.link_count == self.link_capacity:
            link = <Link *>realloc(self.links, (2 * self.link_capacity + 64) * sizeof(Link))
            if not link:
                raise MemoryError
            self.links, self.link_capacity = link, 2 * self.link_capacity + 64
        link = &self.links[self.link_count]
        link[0] = Link(source, target, landing, needs, self.first_out[source], self.first_in[target])
        recent[0] = self.first_out[source] = self.first_in[target] = self.link_count
        self.link_count += 1
        return 0

    cdef const uint8_t[::1] checked(self, regions):
        cdef const uint8_t[::1] members = regions
        if members.shape[0] != self.size:
            raise ValueError("the set of regions is of another graph")
        return members

    def region_of(self, size_t cell):
        if cell >= <size_t>self.regions.shape[0] or self.regions[cell] == NONE:
            raise ValueError("the cell is in no region")
        return self.regions[cell]

    def follow_links(self, starts, uint32_t flags, stops, bint backward=False):
        """Return the regions that a player who has `flags` can get to from `starts`, never leaving one of `stops`.

        With `backward`, return instead the regions from which the player can get to `starts`.
        """
        cdef const uint8_t[::1] is_start = self.checked(starts), is_stop = self.checked(stops)
        found = np.zeros(self.size, np.bool_)
        cdef uint8_t[::1] is_found = found
        cdef int32_t[::1] stack = np.empty(self.size, np.int32)
        cdef int32_t region, other, index, depth = 0
        cdef const Link *link
        for region in range(self.size):
            if is_start[region]:
                is_found[region], stack[depth] = True, region
                depth += 1
        while depth:
            depth -= 1
            index = self.first_in[stack[depth]] if backward else self.first_out[stack[depth]]
            while index != NONE:
                link = &self.links[index]
                other = link.source if backward else link.target
                index = link.next_in if backward else link.next_out
                if not (is_found[other] or is_stop[link.source] or link.needs & ~flags):
                    is_found[other], stack[depth] = True, other
                    depth += 1
        return found

    def find_landings(self, sources, uint32_t flags, targets, Py_ssize_t limit):
        """Find up to `limit` of `targets` that a link leads into from `sources`. Return a landing cell by region."""
        cdef const uint8_t[::1] is_source = self.checked(sources), is_target = self.checked(targets)
        cdef Link link
        cdef dict cells = {}
        for link in self.links[:self.link_count]:
            if is_source[link.source] and is_target[link.target] and not link.needs & ~flags and len(cells) < limit:
                cells.setdefault(link.target, link.landing)
        return cells

    def find_outside(self, bytes glyphs not None, regions, Py_ssize_t limit):
        """Return the first `limit` cells that hold one of `glyphs` and lie in none of `regions`."""
        cdef const uint8_t[::1] is_member = self.checked(regions)
        cdef uint8_t[256] wanted
        tabulate(wanted, glyphs, True, False)
        cdef Py_ssize_t cell
        cdef list found = []
        for cell in range(self.cells.shape[0] if glyphs else 0):
            if wanted[self.cells[cell]] and (self.regions[cell] == NONE or not is_member[self.regions[cell]]):
                found.append(cell)
                if len(found) >= limit:
                    break
        return found


cdef inline int32_t root_of(int32_t *parents, int32_t cell) noexcept nogil:
    """Return the first cell of this cell's region so far, and halve the path to it for the next time."""
    while parents[cell] != cell:
        parents[cell] = parents[parents[cell]]
        cell = parents[cell]
    return cell
