"""What the planner asks about a world: where the player could step, and which cells hold what it looks for.

A plan has legs. Each ends at the goal, or at a key or a trigger that may open a path to it. A Query is the world
as it will be once the earlier legs have been walked.
"""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, GridCell, State

cdef enum:
    MAX_LEGS = 64  # A plan that needs more is given up.

# What a search can look for, besides a glyph.
cdef enum:
    AN_EXIT = 256
    A_BOSS, AN_ENEMY, NOTHING
    # These three are looked for, in this order, while the goal cannot be reached.
    A_KEY
    A_TRIGGER  # something that fires targets only once, or an enemy whose drop is of use
    A_LIFT_SWITCH  # a switch that moves a lift, and that is off or can be used from that lift

# What the player can do with the actions that the environment offers.
cdef struct Abilities:
    bint uses, jumps, crouches, fires

cdef struct Query:
    const State *state
    Abilities abilities
    unsigned int keys  # a bit for each stat that the player holds, or will hold by then
    int target  # a glyph, or one of the kinds of target above
    bint is_reversible  # If true, the search makes no step that cannot be undone, such as a long drop.
    uint8_t is_on[256]  # by glyph, as `Mechanism.is_on`; for a door that is a target, whether it has been fired
    const Actor *killed[MAX_LEGS]  # the enemies at which earlier legs ended
    int kill_count

cdef void start_query(Query *query, const State *state, Abilities abilities) noexcept nogil
# The kind of target for a task that names no goal.
cdef int usual_target(const State *state) noexcept nogil

# Whether the player can get from a cell to the one beside it, waiting for a lift if need be.
cdef bint can_step(const Query *query, int x, int y, int to_x, int to_y) noexcept nogil
# Whether a player whose feet are at `z` can now walk into a cell upright, and nothing would come of it.
cdef bint is_level_ground(const State *state, int x, int y, double z) noexcept nogil
# Whether entering a cell would end the episode.
cdef bint is_open_exit(const Query *query, int x, int y) noexcept nogil
cdef bint is_exit(const State *state, int x, int y) noexcept nogil
# Whether entering a cell would fire targets.
cdef bint fires_on_entry(const Query *query, int x, int y) noexcept nogil

cdef bint is_target(const Query *query, int x, int y) noexcept nogil
# The living enemy in a cell that the query looks for, or NULL.
cdef const Actor *wanted_enemy(const Query *query, int x, int y) noexcept nogil
# Whether a switch that the query looks for is beside a cell. If so, `found` is set to its cell.
cdef bint find_switch(const Query *query, int x, int y, GridCell *found) noexcept nogil

# Changes the query as if the player had entered a cell, and taken what lies there.
cdef void imagine_entry(Query *query, int x, int y) noexcept nogil
# Changes the query as if the player had used the switch, or killed the enemy, that it looks for at a cell.
cdef void imagine_action(Query *query, int x, int y) noexcept nogil
