"""Start an episode, and play one step of it."""

cimport cython
from libc.string cimport memset

from cub3d.draw._lightmap cimport free_lightmap
from cub3d.envs._expert cimport faces_enemy, should_use
from cub3d.envs._things cimport covered_floor, current_glyph
from cub3d.sim._body cimport place_player
from cub3d.sim._maths cimport length
from cub3d.sim._state cimport PLAYING, free_state, start_state
from cub3d.sim._terrain cimport floor_to_int, free_terrain
from cub3d.sim._tick cimport command_of
from cub3d.sim._tiles cimport EVENT_STEP, EVENT_TELEPORT
from libc.stdint cimport uint64_t

from cub3d.sim._state import DIFFICULTIES
from cub3d.sim._tiles import EVENT_NAMES

# The simulation has two types of event called "death", which are counted together.
EVENTS = tuple(dict.fromkeys(EVENT_NAMES))

cdef uint8_t[MAX_EVENT_TYPES] PLACE_IN_EVENTS
PLACE_IN_EVENTS = list(bytes([EVENTS.index(name) for name in EVENT_NAMES]).ljust(MAX_EVENT_TYPES, b"\0"))


@cython.final
cdef class EpisodeRules:
    def __cinit__(self, options, TickRules tick_rules not None, LevelGenerator generator, max_steps):
        cdef Command action
        commands = list(options.commands)
        if len(commands) > MAX_ACTIONS:
            raise ValueError("there are too many actions")
        self.tick_rules, self.generator, self.difficulty = tick_rules, generator, DIFFICULTIES.index(options.difficulty)
        self.frame_skip, self.max_ticks, self.max_steps = options.frame_skip, options.max_ticks, max_steps
        self.is_continuous = options.is_continuous
        for command in commands:
            action = self.actions[self.action_count] = command_of(command)
            self.action_count += 1
            self.abilities.uses |= action.use
            self.abilities.fires |= action.fire
            self.abilities.jumps |= action.jump and not self.is_continuous
            self.abilities.crouches |= action.crouch and not self.is_continuous

    cdef void start(self, Episode *episode, int64_t number, const LevelData *level) noexcept nogil:
        cdef uint64_t seed = number
        clear_last_step(episode)
        episode.number, episode.steps, episode.shortest_path, episode.path_length = number, 0, -1, 0
        episode.terminated = episode.truncated = episode.task_succeeded = episode.route.is_current = False
        episode.has_started = False
        if level:
            episode.level = level[0]
        elif self.generator is None or not self.generator.build(
            number, &episode.terrain, &episode.lightmap, &episode.level, &seed
        ):
            return
        if start_state(&episode.state, episode.level.terrain, seed):
            episode.state.difficulty, episode.has_started = self.difficulty, True
            place_player(&episode.state, episode.level.x, episode.level.y, episode.level.angle)
            self.tick_rules.start(&episode.state)

    cdef void play(self, Episode *episode, Command command) noexcept nogil:
        cdef State *state = &episode.state
        cdef bint has_used = False
        cdef double x, y
        cdef uint8_t glyph
        cdef int i, _
        clear_last_step(episode)
        if has_ended(episode):
            return
        for _ in range(self.frame_skip):
            if self.is_continuous:  # Such an action has no buttons, so they are pressed for the player.
                command.use = self.abilities.uses and command.forward > 0 and should_use(state)
                command.fire = self.abilities.fires and faces_enemy(state)
            x, y = state.player.x, state.player.y
            episode.reward += self.tick_rules.play(state, &command)
            for i in range(state.event_count):
                episode.event_counts[PLACE_IN_EVENTS[state.events[i].type]] += 1
                episode.route.is_current &= state.events[i].type == EVENT_STEP
                if state.events[i].type == EVENT_TELEPORT:  # The jump is no part of the path that was walked.
                    x, y = state.player.x, state.player.y
                    episode.touched, has_used = state.events[i].glyph, True
            if state.player.x != x or state.player.y != y:
                episode.path_length += length(state.player.x - x, state.player.y - y)
                glyph = glyph_entered(state, x, y)
                if glyph != c"0" and not has_used:
                    episode.touched = glyph
            if state.touched:  # What the player takes or uses counts for more than what the player steps on.
                episode.touched, has_used = state.touched, True
            if state.status != PLAYING or state.ticks >= self.max_ticks:
                break
        episode.route.is_current &= not (state.moving_door_count or state.lifts_are_active)
        episode.steps, episode.was_played = episode.steps + 1, True
        self.set_terminated(episode, state.status != PLAYING)

    cdef void set_terminated(self, Episode *episode, bint terminated) noexcept nogil:
        episode.terminated = terminated
        # Gymnasium's TimeLimit truncates even a step that terminates, and `max_steps` stands in for it.
        episode.truncated = episode.steps >= self.max_steps or episode.state.ticks >= self.max_ticks and not terminated


cdef inline void clear_last_step(Episode *episode) noexcept nogil:
    episode.was_played, episode.reward, episode.touched = False, 0, 0
    memset(episode.event_counts, 0, sizeof(episode.event_counts))


cdef inline uint8_t glyph_entered(const State *state, double last_x, double last_y) noexcept nogil:
    """The glyph of the player's cell if the player has just entered it, or else `0`.

    A floor with a glyph of its own counts for more than a thing that stands on it.
    """
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    if x == floor_to_int(last_x) and y == floor_to_int(last_y):
        return c"0"
    cdef uint8_t floor = covered_floor(state, x, y)
    return current_glyph(state, x, y) if floor == c"0" else floor


cdef void free_episode(Episode *episode) noexcept nogil:
    free_state(&episode.state)
    free_terrain(&episode.terrain)
    free_lightmap(&episode.lightmap)
    episode.has_started = False
