"""What a task can read of its worlds' grids, and do to its worlds. `Worlds` gives these their public form."""

from libc.math cimport isfinite
from libc.stdint cimport int64_t, uint8_t, uint64_t

from cub3d.authoring._rng cimport next_bits
from cub3d.envs._batch cimport Batch
from cub3d.envs._episode cimport Episode
from cub3d.envs._things cimport current_glyph
from cub3d.sim._body cimport place_player, tilt_view
from cub3d.sim._state cimport Actor, State, fixture_at, is_on_map
from cub3d.sim._terrain cimport Terrain, floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport DOOR, ENEMY, OUTSIDE, SOLID, STANDING

import numpy as np


def grids(Batch batch not None, const int64_t[::1] indices not None):
    """The worlds' glyphs as they are now. Levels of different sizes are padded with blanks to the largest."""
    cdef const State *state
    cdef const Actor *enemy
    cdef Py_ssize_t row, i
    cdef int x, y, width = 1, height = 1
    for row in range(indices.shape[0]):
        state = &batch.episode_at(indices[row]).state
        width, height = max(width, state.terrain.width), max(height, state.terrain.height)
    glyphs = np.full((indices.shape[0], height, width), ord(" "), np.uint8)
    cdef uint8_t[:, :, ::1] out = glyphs
    for row in range(indices.shape[0]):
        state = &batch.episode_at(indices[row]).state
        for y in range(min(state.terrain.height, height)):
            for x in range(min(state.terrain.width, width)):
                out[row, y, x] = current_glyph(state, x, y)
        for i in range(state.enemy_count if state.terrain.tile_table.has_drops else 0):
            enemy = &state.actors[i]
            if enemy.drop and 0 <= enemy.x < width and 0 <= enemy.y < height:
                out[row, <int>enemy.y, <int>enemy.x] = enemy.drop
        for i in range(state.enemy_count):
            enemy = &state.actors[i]
            if not enemy.destroyed and 0 <= enemy.x < width and 0 <= enemy.y < height:
                out[row, <int>enemy.y, <int>enemy.x] = enemy.glyph
    return glyphs


def random_numbers(Batch batch not None, const int64_t[::1] indices not None, Py_ssize_t count):
    """For each world, numbers from 0 to under 1 that follow from its level's number and its ticks alone."""
    cdef const Episode *episode
    cdef uint64_t rng
    cdef Py_ssize_t row, i
    numbers = np.empty((indices.shape[0], count))
    cdef double[:, ::1] out = numbers
    for row in range(indices.shape[0]):
        episode = batch.episode_at(indices[row])
        rng = ~episode.number  # A layout's stream starts from the number itself.
        rng = next_bits(&rng) + episode.state.ticks
        rng = next_bits(&rng)
        for i in range(count):
            out[row, i] = (next_bits(&rng) >> 11) / 9007199254740992.0
    return numbers


def move_players(Batch batch not None, const int64_t[::1] indices not None, const double[:, :] poses not None):
    """Stand each player at a pose, upright and looking level. If one pose is refused, no player moves."""
    cdef Episode *episode
    cdef Py_ssize_t row
    cdef double x, y
    if poses.shape[0] != indices.shape[0] or poses.shape[1] != 3:
        raise ValueError("there must be a pose for each world")
    for row in range(indices.shape[0]):
        episode, x, y = batch.episode_at(indices[row]), poses[row, 0], poses[row, 1]
        if not (isfinite(poses[row, 2]) and is_on_map(&episode.state, x, y)):
            raise ValueError(f"the pose {tuple(poses[row])} is not on the map of level {episode.number}")
        if tile_at(episode.state.terrain, floor_to_int(x), floor_to_int(y)).flags & SOLID:
            raise ValueError(f"the pose {tuple(poses[row])} is inside a wall of level {episode.number}")
    for row in range(indices.shape[0]):
        episode = batch.episode_at(indices[row])
        place_player(&episode.state, poses[row, 0], poses[row, 1], poses[row, 2])
        tilt_view(&episode.state, 0)


cdef void set_taken(Episode *episode, int x, int y, bint is_taken) noexcept:
    if tile_at(episode.state.terrain, x, y).flags & STANDING and fixture_at(&episode.state, x, y).is_taken != is_taken:
        fixture_at(&episode.state, x, y).is_taken = is_taken
        episode.route.is_current = episode.state.paths_are_valid = False


def set_taken_by_cell(
    Batch batch not None, const int64_t[::1] indices not None, const double[:, :] cells not None, bint is_taken
):
    cdef Py_ssize_t row
    cdef Episode *episode
    if cells.shape[0] != indices.shape[0] or cells.shape[1] != 2:
        raise ValueError("there must be a cell for each world")
    for row in range(indices.shape[0]):
        episode = batch.episode_at(indices[row])
        if is_on_map(&episode.state, cells[row, 0], cells[row, 1]):
            set_taken(episode, <int>cells[row, 0], <int>cells[row, 1], is_taken)


def set_taken_by_glyph(
    Batch batch not None, const int64_t[::1] indices not None, const uint8_t[:] glyphs not None, bint is_taken
):
    cdef Py_ssize_t row, i
    cdef Episode *episode
    cdef const Terrain *terrain
    cdef int y, flags
    if glyphs.shape[0] != indices.shape[0]:
        raise ValueError("there must be a glyph for each world")
    for row in range(indices.shape[0]):
        episode = batch.episode_at(indices[row])
        terrain = episode.state.terrain
        flags = terrain.tile_table.tiles[glyphs[row]].flags
        if flags & (SOLID | DOOR | ENEMY) and not flags & OUTSIDE:  # A glyph that the level lacks is void.
            raise ValueError(f"{chr(glyphs[row])!r} is a wall, a door or an enemy, which cannot come and go")
        for y in range(terrain.height):
            for i in range(terrain.row_fixtures[y], terrain.row_fixtures[y + 1]):
                if glyph_at(terrain, terrain.fixture_x[i], y) == glyphs[row]:
                    set_taken(episode, terrain.fixture_x[i], y, is_taken)
