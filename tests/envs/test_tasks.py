"""The learning tasks: their levels, rewards and endings."""

import math

import numpy as np
import pytest

import cub3d
from tests.support.environments import (
    FORWARD,
    LAYERS,
    LEFT,
    RIGHT,
    USE,
    episode,
    events,
    make,
    make_vec,
    run,
    same,
    scene_of,
)

pytest.importorskip("gymnasium")

from benchmarks import agents

WITH_EXITS = ["Room", "Maze", "KeyDoor"]
GENERATED = [*WITH_EXITS, "Gather", "Defend"]
MIN_SIZES = {"Room": 5, "Maze": 5, "KeyDoor": 7, "Gather": 5, "Defend": 7}


def corridor(row, **options):
    return make("Scene", scene=scene_of(row[1:-1]), **options)


def score(task, count, agent, **options):
    return agents.score(make_vec(task, count, autoreset_mode="Disabled", **options), agent)


def grid_of(env, seed):
    env.reset(seed=seed)
    return env.copy_world().scene.grid


@pytest.mark.parametrize("task", [*WITH_EXITS, "Memory"])
def test_the_expert_solves_a_thousand_levels(task):
    assert score(task, 1000, agents.expert, width=1, height=1) == (1, 1)


@pytest.mark.parametrize("task", WITH_EXITS)
def test_every_size_can_be_solved_in_its_time(task):
    for size in [*range(MIN_SIZES[task], MIN_SIZES[task] + 6), 40]:
        assert score(task, 15, agents.expert, size=size, width=1, height=1) == (1, 1), size
        assert len(grid_of(make(task, size=size), 0)) == size


@pytest.mark.parametrize("task", GENERATED)
@pytest.mark.parametrize("size", [None, "least", 255])
def test_each_level_is_a_valid_scene(task, size):
    env = make(task, size=MIN_SIZES[task] if size == "least" else size, varied_art=True, varied_light=True)
    for seed in range(1 if size == 255 else 10):
        grid = grid_of(env, seed)
        again = cub3d.loads(cub3d.dumps(env.copy_world().scene))
        assert np.array_equal(again.grid, grid)
        assert not [found for found in again.warnings if "unreachable" in found.code]


@pytest.mark.parametrize(
    ("task", "least"), [("Room", 85), ("Maze", 100), ("KeyDoor", 98), ("Memory", 100), ("Collect", 100)]
)
def test_seeds_give_different_levels(task, least):
    env = make(task)
    assert len({grid_of(env, seed).tobytes() for seed in range(100)}) >= least


@pytest.mark.parametrize(("task", "options"), [("Room", {"size": 5}), ("Maze", {"size": 5}), ("Memory", {})])
def test_different_numbers_give_different_first_frames_even_where_layouts_are_few(task, options):
    images = make_vec(task, 2000, **options, width=64, height=32).reset(options={"level": range(2000)})[0]
    assert len({image.tobytes() for image in images}) >= 1995


@pytest.mark.parametrize("task", [*GENERATED, "Memory", "Collect"])
def test_art_and_light_change_the_picture_and_nothing_else(task):
    runs, pictures = [], set()
    for art, light in np.ndindex(2, 2):
        env = make(task, varied_art=bool(art), varied_light=bool(light))
        pictures.add(env.reset(seed=3)[0].tobytes())
        runs.append([step[1:] for step in run(env, 100)])
    assert len(pictures) == 4
    assert all(same(each, runs[0]) for each in runs)


def test_art_and_light_vary_from_level_to_level():
    env, scenes = make("Room", varied_art=True, varied_light=True), []
    for seed in range(40):
        env.reset(seed=seed)
        scenes.append(env.copy_world().scene)
    assert len({scene.ambient for scene in scenes}) > 35
    assert len({(scene.floor.name, scene.grid[0, 0]) for scene in scenes}) > 25


def test_levels_keep_training_and_testing_apart():
    for levels in range(5), range(5, 8), range(2**63 - 2, 2**63):
        env = make("Maze", levels=levels)
        env.reset(seed=1)
        assert {env.reset()[1]["level"] for _ in range(60)} == set(levels)


def test_a_level_s_number_gives_it_again():
    env = make("Maze")
    observation, info = env.reset(seed=5)
    other = make("Maze", levels=range(1))
    assert np.array_equal(other.reset(options={"level": info["level"]})[0], observation)
    assert np.array_equal(other.copy_world().scene.grid, env.copy_world().scene.grid)


def test_without_a_seed_two_environments_differ():
    assert make("Maze").reset()[1]["level"] != make("Maze").reset()[1]["level"]


@pytest.mark.parametrize("task", WITH_EXITS)
def test_only_the_exit_pays_and_it_ends_the_episode(task):
    *earlier, (reward, terminated, truncated, info) = episode(make(task))
    assert {(*step[:3], step[3]["is_success"]) for step in earlier} == {(0, False, False, False)}
    assert (reward, terminated, truncated, "exit" in events(info)) == (1, True, False, True)


@pytest.mark.parametrize("frame_skip", [1, 4, 7])
def test_the_time_limit_is_in_the_game_s_seconds(frame_skip):
    steps = episode(make("Room", frame_skip=frame_skip, time_limit=0.5), LEFT)
    reward, terminated, truncated, info = steps[-1]
    assert len(steps) == math.ceil(30 / frame_skip)
    assert (reward, terminated, truncated, info["ticks"], info["is_success"]) == (0, False, True, 30, False)


def test_a_step_after_the_end_changes_and_pays_nothing():
    env = make("Room")
    last = episode(env)[-1][3]
    _, *outcome, info = env.step(FORWARD)
    assert (outcome, info["ticks"], events(info)) == ([0, True, False], last["ticks"], set())


def test_the_door_is_the_only_way_and_needs_the_key():
    env = make("KeyDoor", actions=make("Maze").actions)
    assert {env.reset(seed=seed)[1]["shortest_path"] for seed in range(20)} == {math.inf}
    env = make("KeyDoor")
    for seed in range(20):
        info = env.reset(seed=seed)[1]
        [[y, x]] = np.argwhere(env.copy_world().scene.grid == ord("D"))
        is_north_south = env.copy_world().scene.grid[y - 1, x] == ord("1")
        pose = (x - 0.5, y + 0.5, 0) if is_north_south else (x + 0.5, y - 0.5, math.pi / 2)
        env.reset(options={"level": info["level"], "pose": pose})
        info = env.step(USE)[4]
        assert ("locked" in events(info)) == (not info["red_key"])


def test_memory_pays_for_the_ball_of_the_cue_s_colour_and_charges_for_the_other():
    env, outcomes = make("Memory", width=64, height=64, labels=True), set()

    def balls(observation):
        """Whether the leftmost ball in view is red, and whether the rightmost is."""
        colours = (
            observation["image"].swapaxes(0, 1)[observation["labels"].T == cub3d.Label.DECOR].astype(int)
        )
        return [half[:, 0].sum() > half[:, 2].sum() for half in np.array_split(colours, 2) if len(half)]

    for level in range(12):
        [is_cue_red, _] = balls(env.reset(options={"level": level})[0])
        views = [balls(env.step(FORWARD)[0]) for _ in range(38)]
        assert [bool(view) for view in views] == [True] * 7 + [False] * 30 + [True]
        assert views[-1][0] != views[-1][1]
        terminated = truncated = False
        while not (terminated or truncated):
            x, y, angle = env.copy_world().pose
            bearing = math.remainder(math.atan2(2.5 - y, 3.5 - x) - angle, math.tau)
            action = FORWARD if abs(bearing) < 0.25 else LEFT if bearing < 0 else RIGHT
            _, reward, terminated, truncated, info = env.step(action)
        outcomes.add((views[-1][0] == is_cue_red, reward, terminated, info["is_success"]))
    assert outcomes == {(True, 1, True, True), (False, -1, True, False)}


@pytest.mark.parametrize("options", [{}, {"delay": 0}, {"delay": 0.7, "frame_skip": 25}])
def test_once_memory_s_cue_has_gone_nothing_tells_it_whatever_was_done_before(options):
    actions = make("Scene").actions
    envs = make_vec(
        "Memory", 40, actions=actions, autoreset_mode="Disabled", top_view=True, **LAYERS, **options
    )
    observation, info = envs.reset(options={"level": range(40)})
    assert all((first != second).any() for first, second in observation["image"].reshape(20, 2, -1))
    rng, has_ended = np.random.default_rng(0), False
    while not np.all(has_ended):
        is_held = info["ticks"][0] < 60 * (0.5 + envs.task.delay)
        choices = rng.integers(len(actions), size=40) if is_held else rng.integers(5, size=20).repeat(2)
        observation, _, terminated, truncated, info = envs.step(choices)
        has_ended = terminated | truncated
        if info["ticks"][0] >= 30:
            assert all(
                np.array_equal(layer[::2], layer[1::2]) for layer in [*observation.values(), info["pose"]]
            )
    assert terminated.any()


def test_a_player_with_no_memory_wins_half_of_memory():
    assert score("Memory", 100, agents.memoryless, **LAYERS) == (0, 0.5)


@pytest.mark.parametrize(
    ("size", "balls", "steps"), [(9, 3, 1000), (11, 4, 2000), (13, 5, 3000), (15, 6, 4000)]
)
def test_collect_has_memory_maze_s_four_sizes(size, balls, steps):
    env = make("Collect", size=size)
    assert (env.spec.max_episode_steps, env.action_space.n) == (steps, 6)
    for seed in range(15):
        grid = grid_of(env, seed)
        is_open = ~np.isin(grid, list(b"123456789"))
        neighbours = sum(np.roll(is_open, shift, axis) for shift in (-1, 1) for axis in (0, 1))
        assert (grid.shape, sorted(grid[grid > ord("N")])) == ((size + 2, size + 2), list(b"PQRTUV"[:balls]))
        assert neighbours[is_open].min() >= 2
        reached = grid == ord("N")
        for _ in range(is_open.sum()):
            reached = is_open & (
                reached | sum(np.roll(reached, shift, axis) for shift in (-1, 1) for axis in (0, 1)) > 0
            )
        assert np.array_equal(reached, is_open)


def test_collect_pays_for_the_ball_of_the_border_s_colour_and_then_asks_for_another():
    env = make("Collect", size=11, width=64, height=64, time_limit=70)
    image, scene, asked = env.reset(seed=1)[0], env.copy_world().scene, []

    def ball_of(border):
        balls = {
            code: tile.image.frames[0, 32, 32, :3] for code, tile in scene.tiles.items() if code > ord("N")
        }
        return max(balls, key=lambda code: balls[code] @ border.astype(float) / np.linalg.norm(balls[code]))

    terminated = truncated = False
    while not truncated:
        border = image[0, 0]
        assert (image[[0, 1, -2, -1]] == border).all()
        assert (image[:, [0, 1, -2, -1]] == border).all()
        image, reward, terminated, truncated, info = env.step(env.expert_actions())
        x, y, _ = info["pose"].astype(int)
        assert reward == (scene.grid[y, x] == ball_of(border)) == (image[0, 0] != border).any()
        assert not terminated
        asked += [ball_of(border)] if reward else []
    assert len(asked) > 15
    assert len(set(asked)) == 4


def test_gather_starves_a_player_who_stays_put_in_ten_seconds():
    steps = episode(make("Gather"), LEFT)
    assert sum(step[0] for step in steps) == pytest.approx(10)
    assert (*steps[-1][1:3], steps[-1][3]["health"], steps[-1][3]["is_success"]) == (True, False, 0, False)


def test_gather_s_kits_keep_coming():
    steps = episode(make("Gather"))
    assert sum(step[0] for step in steps) == pytest.approx(60)
    assert (*steps[-1][1:3], steps[-1][3]["is_success"]) == (False, True, True)
    assert sum("health" in events(step[3]) for step in steps) > 20


def test_defend_kills_a_player_who_does_not_shoot():
    steps = episode(make("Defend"), LEFT)
    assert [step[0] for step in steps] == [0] * (len(steps) - 1) + [-1]
    assert (steps[-1][1], steps[-1][3]["health"]) == (True, 0)


def test_defend_s_enemies_keep_coming_and_each_kill_pays():
    env = make("Defend", time_limit=120)
    steps = max((episode(env, seed=seed) for seed in range(5)), key=len)
    _, died, _, info = steps[-1]
    assert sum(step[0] for step in steps) == info["kills"] - died
    assert info["kills"] > 24


def test_a_scene_pays_for_score_and_the_exit_and_charges_for_death():
    assert [step[0] for step in episode(corridor("1E/0X1"), FORWARD) if step[0]] == [0.1, 1]
    assert episode(corridor("1E0U1"), LEFT)[-1][:3] == (-1, True, False)


def test_a_scene_plays_as_a_world_whose_seed_is_the_level():
    env = corridor("1E000U0U*1", frame_skip=3)
    level = env.reset(seed=2)[1]["level"]
    world = cub3d.World(env.copy_world().scene, level)
    for action in np.random.default_rng(0).integers(env.action_space.n, size=300):
        info, cues = env.step(action)[4], set()
        for _ in range(3):
            world.step(env.actions[action])
            cues |= {event.cue for event in world.events}
        assert (tuple(info["pose"]), events(info), info["ticks"]) == (world.pose, cues, world.ticks)
        assert all(info[name] == getattr(world.stats, name) for name in dir(world.stats))
    assert info["health"] < 100


def test_actions_can_be_any_commands():
    env = corridor("1E000001", actions=[cub3d.Command(), cub3d.Command(forward=0.5)], frame_skip=6)
    env.reset()
    assert env.action_space.n == 2
    assert [env.step(action)[4]["pose"][0] for action in (0, 1, 1)] == pytest.approx([1.5, 1.6, 1.7])


def test_defend_s_enemies_come_from_the_walls_and_never_share_a_cell():
    env, most = make("Defend", size=7, frame_skip=1), 0
    for seed in range(10):
        env.reset(seed=seed)
        before, is_over = 0, False
        while not is_over:
            *_, is_over, _, info = env.step(LEFT)
            if info["ticks"] % 90 == 1:
                cells = [(int(enemy.x), int(enemy.y)) for enemy in env.copy_world().enemies]
                assert len(set(cells)) == len(cells)
                assert all({1, 5} & {*cell} for cell in cells[before:])
                before, most = len(cells), max(most, len(cells))
    assert most >= 4


def test_gather_always_has_as_many_kits_out():
    env = make("Gather", time_limit=20)
    sites = np.argwhere(grid_of(env, 0) == ord("*"))

    def count_kits():
        world, count = env.copy_world(), 0
        for y, x in sites:
            world.pose, world.stats.health = (x + 0.5, y + 0.5, 0), 1
            world.step()
            count += world.stats.health > 1
        return count

    counts = [count_kits()]
    for _ in range(250):
        counts += [count_kits()] if "health" in events(env.step(env.expert_actions())[4]) else []
    assert len(counts) > 5
    assert set(counts) == {7}
