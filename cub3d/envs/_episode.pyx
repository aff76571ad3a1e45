"""Begin and play an Episode."""

cimport cython
from libc.stdlib cimport free, malloc

from cub3d.draw._atlas cimport AtlasOwner
from cub3d.draw._lightmap cimport LightmapOwner, bake, free_lightmap
from cub3d.envs._levels cimport SCENE, Level, lay_out, assign_wall_textures, place_lamps
from cub3d.envs._rules cimport begin_task, play_task
from cub3d.authoring._rng cimport next_bits, random_below
from cub3d.sim._body cimport place_player
from cub3d.sim._state cimport PLAYING, free_state, start_state
from cub3d.sim._terrain cimport TerrainOwner, build_terrain, free_terrain
from cub3d.sim._tick cimport command_of

from cub3d.envs.styles import WALL_FAMILIES
from cub3d.render.renderer import art_and_light
from cub3d.sim._state import terrain_of


@cython.final
cdef class SetupOwner:
    def __cinit__(self, options, max_steps):
        cdef Setup *setup = &self.setup
        cdef TerrainOwner terrain
        cdef AtlasOwner atlas
        cdef LightmapOwner light
        cdef int i
        scenes, families = options.scenes, WALL_FAMILIES if options.varied_art else ()
        setup.goal, setup.size, setup.varies_light = options.rules.goal, options.side, options.varied_light
        setup.x, setup.y, setup.angle = scenes[0].spawn
        setup.first_level, setup.level_count = options.levels.start, options.levels.stop - options.levels.start
        setup.frame_skip, setup.max_ticks, setup.max_steps = options.frame_skip, options.max_ticks, max_steps
        setup.style_count, setup.family_count, setup.action_count = len(scenes), len(families), len(options.commands)
        if max(setup.style_count, setup.family_count) > MAX_STYLES or setup.action_count > MAX_ACTIONS:
            raise ValueError("there are too many styles or actions")
        self.owners = []
        for i in range(setup.style_count):
            terrain, (atlas, light) = terrain_of(scenes[i]), art_and_light(scenes[i], False)
            self.owners += [terrain, atlas, light]
            setup.styles[i] = Style(&terrain.terrain, &atlas.atlas, &light.lightmap)
        for i in range(setup.family_count):
            setup.families[i] = {"glyphs": list(families[i].ljust(MAX_FAMILY)), "count": len(families[i])}
        for i in range(setup.action_count):
            setup.actions[i] = command_of(options.commands[i])


cdef int64_t draw_level(Episode *episode, const Setup *setup) noexcept nogil:
    return setup.first_level + next_bits(&episode.rng) % setup.level_count


cdef bint begin_episode(Episode *episode, const Setup *setup, int64_t level) noexcept nogil:
    episode.level, episode.steps, episode.cues, episode.reward = level, 0, 0, 0
    episode.terminated = episode.truncated = False
    if setup.goal != SCENE:
        episode.has_begun = build_level(episode, setup)
    else:
        episode.has_begun = start_state(&episode.state, setup.styles[0].terrain, level)
        if episode.has_begun:
            place_player(&episode.state, setup.x, setup.y, setup.angle)
    return episode.has_begun


cdef bint build_level(Episode *episode, const Setup *setup) noexcept nogil:
    """Each part has rng of its own, so a level keeps its plan and its play whatever its art and light."""
    cdef Level level
    cdef const Family *family
    level.cells, level.rng = <uint8_t *>malloc(setup.size * setup.size), episode.level
    if not level.cells:
        return False
    cdef uint64_t seed = next_bits(&level.rng), art = next_bits(&level.rng), light = next_bits(&level.rng)
    lay_out(&level, setup.goal, setup.size)
    level.rng = art
    episode.style = random_below(&level.rng, setup.style_count)
    if setup.family_count:
        family = &setup.families[random_below(&level.rng, setup.family_count)]
        assign_wall_textures(&level, family.glyphs, family.count)
    if setup.varies_light:
        level.rng = light
        episode.ambient = place_lamps(&level)
    cdef const Style *style = &setup.styles[episode.style]
    cdef bint is_built = (
        build_terrain(&episode.terrain, style.terrain.tile_table, level.cells, level.width, level.height, level.width)
        and start_state(&episode.state, &episode.terrain, seed)
        and (not setup.varies_light or bake(&episode.lightmap, &episode.terrain, style.atlas, episode.ambient))
    )
    free(level.cells)
    if is_built:
        place_player(&episode.state, level.x + 0.5, level.y + 0.5, level.angle)
        begin_task(&episode.state, setup.goal)
    return is_built


cdef void play_step(Episode *episode, const Setup *setup, int action) noexcept nogil:
    cdef State *state = &episode.state
    cdef int i, _
    episode.reward, episode.cues = 0, 0
    if episode.terminated or episode.truncated:
        return
    for _ in range(setup.frame_skip):
        episode.reward += play_task(state, setup.goal, &setup.actions[action])
        for i in range(state.event_count):
            episode.cues |= 1ULL << state.events[i].type
        if state.status != PLAYING or state.ticks >= setup.max_ticks:
            break
    episode.steps += 1
    episode.terminated = state.status != PLAYING
    # Gymnasium's TimeLimit truncates even a step that terminates.
    episode.truncated = episode.steps >= setup.max_steps or state.ticks >= setup.max_ticks and not episode.terminated


cdef void free_episode(Episode *episode) noexcept nogil:
    free_state(&episode.state)
    free_terrain(&episode.terrain)
    free_lightmap(&episode.lightmap)
    episode.has_begun = False
