"""The interface of `_visibility.pyx`, which finds the sample points that can be seen from one point of a lamp."""

from cub3d.draw._atlas cimport Atlas
from cub3d.sim._terrain cimport Terrain
from cub3d.sim._tiles cimport Area

cdef enum:
    MAX_LANES = 28
    MAX_BANDS = 3

# The sample points of a cell, column by column.
cdef struct SampleGrid:
    int count
    int lanes  # Arrays of samples are padded to this length, which is a multiple of 4, to suit vector instructions.
    # Each sample's offset from one of the cell's edges, which is 0 or negative: `u[0]` from the west edge, `u[1]`
    # from the east, `v[0]` from the north and `v[1]` from the south. The padding has 0 in all four.
    float u[2][MAX_LANES]
    float v[2][MAX_LANES]

# A rectangle of cells. It ends just before `east` and `south`.
cdef struct CellRange:
    int west, north, east, south

cdef struct Slopes:
    float low, high

# The slopes at which light can still pass in one direction of the floor plan: those in `open`, less the `bands`.
cdef struct Horizon:
    Slopes open
    int band_count
    Slopes bands[MAX_BANDS]  # Only under the sky can light pass both below a thing and above it.

cdef struct Sweep:
    const Terrain *terrain
    const Area *areas  # the terrain's areas, with the lifts where they are for this lightmap
    const Atlas *atlas  # tells which doors can be seen through
    double x, y, z  # the emitter, which must be in `cells`
    double reach  # the distance from it within which cells are wanted
    CellRange cells  # which must lie in the map
    const SampleGrid *grid
    # The results: for each of `cells`, row by row, the number of emitters that reach each sample. The last lane is
    # padding, and is above 0 if any other may be.
    float *exposures
    int last_ray  # Each quadrant has one more ray than this.
    Horizon *horizons  # scratch memory for one quadrant's rays

# Lay out the samples that cut each side of a cell into 2 or 4 parts.
cdef void lay_out_samples(SampleGrid *grid, int divisions) noexcept nogil

# Add 1 to the count of every sample that the emitter reaches. The wall or door that it may be in casts no shadow.
cdef void expose(const Sweep *sweep) noexcept nogil


cdef inline double light_height(const Area *area) noexcept nogil:
    """Return the height of a cell's lamp and samples: half a cell above its floor, or half way to a low ceiling."""
    return area.z + (0.5 if area.under_sky else min(0.5, (area.top - area.z) / 2))
