"""The learning tasks: their levels, rewards and endings."""

import math

import numpy as np
import pytest

pytest.importorskip("gymnasium", reason="the environments need it: pip install '.[gym]'")

import gymnasium

import cub3d
import cub3d.envs
from benchmarks.players import FORWARD, LEFT, USE, Navigator, at_random, play, scripted
from cub3d.envs.tasks import TASKS
from cub3d.scene.theme import STOCK_HEADER

WITH_EXITS = ["Room", "Maze", "KeyDoor", "Memory"]
WITH_LEVELS = [*WITH_EXITS, "Gather", "Defend"]
HEADER = f"{STOCK_HEADER}TILE X exit\nTILE U rusher\n\n"


def make(task, **options):
    return gymnasium.make(f"cub3d/{task}-v0", **{"width": 16, "height": 8} | options).unwrapped


def corridor(row, **options):
    return make("Scene", scene=cub3d.loads(f"{HEADER}{'1' * len(row)}\n{row}\n{'1' * len(row)}\n"), **options)


def episode(env, choose, seed=0):
    """The reward, the two endings and the info of each step."""
    observation, info = env.reset(seed=seed)
    player, steps = choose(env) if callable(choose) else lambda *_: choose, []
    while not steps or not any(steps[-1][1:3]):
        observation, *rest, info = env.step(player(observation, info))
        steps.append((*rest, info))
    return steps


def grid_of(env, seed):
    env.reset(seed=seed)
    return env.copy_world().scene.grid


@pytest.mark.parametrize("task", WITH_EXITS)
def test_a_scripted_player_solves_a_thousand_seeds(task):
    env = make(task)
    assert [seed for seed in range(1000) if play(env, scripted, seed) != (1, True)] == []


@pytest.mark.parametrize("task", WITH_EXITS)
def test_every_size_can_be_solved_in_its_time(task):
    least = TASKS[task].least_size
    for size in [*range(least, least + 6), 40]:
        env = make(task, size=size)
        assert all(play(env, scripted, seed) == (1, True) for seed in range(15)), size
        assert len(grid_of(env, 0)) == size


@pytest.mark.parametrize("task", WITH_LEVELS)
@pytest.mark.parametrize("size", [None, "least", 255])
def test_each_level_is_a_valid_scene(task, size):
    env = make(
        task, size=TASKS[task].least_size if size == "least" else size, varied_art=True, varied_light=True
    )
    for seed in range(1 if size == 255 else 10):
        grid = grid_of(env, seed)
        again = cub3d.loads(cub3d.dumps(env.copy_world().scene))
        assert np.array_equal(again.grid, grid)
        assert not [found for found in again.warnings if "unreachable" in found.code]


@pytest.mark.parametrize(("task", "least"), [("Room", 85), ("Maze", 100), ("KeyDoor", 98), ("Memory", 4)])
def test_seeds_give_different_levels(task, least):
    env = make(task)
    assert len({grid_of(env, seed).tobytes() for seed in range(100)}) >= least


@pytest.mark.parametrize("task", WITH_LEVELS)
def test_art_and_light_change_the_picture_and_nothing_else(task):
    runs, pictures = [], set()
    for art, light in np.ndindex(2, 2):
        env = make(task, varied_art=bool(art), varied_light=bool(light))
        pictures.add(env.reset(seed=3)[0].tobytes())
        env.action_space.seed(0)
        runs.append(
            [(*rest, info | {"pose": list(info["pose"])}) for *rest, info in episode(env, at_random, 3)]
        )
    assert len(pictures) == 4
    assert all(run == runs[0] for run in runs)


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
    *earlier, (reward, terminated, truncated, info) = episode(make(task), scripted)
    assert {(*step[:3], step[3]["is_success"]) for step in earlier} == {(0, False, False, False)}
    assert (reward, terminated, truncated, "exit" in info["events"]) == (1, True, False, True)


@pytest.mark.parametrize("frame_skip", [1, 4, 7])
def test_the_time_limit_is_in_the_game_s_seconds(frame_skip):
    steps = episode(make("Room", frame_skip=frame_skip, time_limit=0.5), LEFT)
    reward, terminated, truncated, info = steps[-1]
    assert len(steps) == math.ceil(30 / frame_skip)
    assert (reward, terminated, truncated, info["ticks"], info["is_success"]) == (0, False, True, 30, False)


def test_a_step_after_the_end_changes_and_pays_nothing():
    env = make("Room")
    last = episode(env, scripted)[-1][3]
    _, *outcome, info = env.step(FORWARD)
    assert (outcome, info["ticks"], info["events"]) == ([0, True, False], last["ticks"], ())


def test_the_door_is_the_only_way_and_needs_the_key():
    class Keyless(Navigator):
        def __call__(self, observation, info):
            action = super().__call__(observation, info | {"red_key": 1})
            return FORWARD if action == USE and "locked" in info["events"] else action

    ends = [episode(make("KeyDoor"), Keyless, seed) for seed in range(20)]
    keyless = [steps for steps in ends if not steps[-1][3]["red_key"]]
    assert len(keyless) > 10
    for steps in keyless:
        assert steps[-1][:3] == (0, False, True)
        assert any("locked" in step[3]["events"] for step in steps)


def test_memory_punishes_the_exit_of_the_other_colour():
    class Contrary(Navigator):
        def way_to(self, glyphs):
            return super().way_to({"X": "Y", "Y": "X"}.get(glyphs, glyphs))

    env = make("Memory")
    assert {play(env, Contrary, seed) for seed in range(20)} == {(-1, False)}


def test_once_memory_s_key_is_taken_nothing_in_view_tells_its_colour():
    env, views = make("Memory", width=64, height=64, size=11), {}
    for seed in range(40):
        info = env.reset(seed=seed)[1]
        while not (info["red_key"] or info["blue_key"]):
            info = env.step(FORWARD)[4]
        world = env.copy_world()
        alcove = world.scene.tiles[world.scene.grid[0, 1]].image.name
        assert (chr(world.scene.grid[1, 1]), alcove) in [("X", "door_red.xpm"), ("Y", "door_blue.xpm")]
        poses = [(3.5, 4.5, math.pi / 2), (3.5, 4.5, -math.pi / 2)]
        views[alcove, info["red_key"]] = cub3d.Renderer(64, 64).render_batch(world, poses)[:, :, :, :3]
    assert len(views) == 4
    for alcove in "door_red.xpm", "door_blue.xpm":
        assert np.array_equal(views[alcove, 0], views[alcove, 1])


def test_gather_starves_a_player_who_stays_put_in_ten_seconds():
    steps = episode(make("Gather"), LEFT)
    assert sum(step[0] for step in steps) == pytest.approx(10)
    assert (*steps[-1][1:3], steps[-1][3]["health"], steps[-1][3]["is_success"]) == (True, False, 0, False)


def test_gather_s_kits_keep_coming():
    steps = episode(make("Gather", width=64, height=64, depth=True, labels=True), scripted)
    assert sum(step[0] for step in steps) == pytest.approx(60)
    assert (*steps[-1][1:3], steps[-1][3]["is_success"]) == (False, True, True)
    assert sum("health" in step[3]["events"] for step in steps) > 20


def test_defend_kills_a_player_who_does_not_shoot():
    steps = episode(make("Defend"), LEFT)
    assert [step[0] for step in steps] == [0] * (len(steps) - 1) + [-1]
    assert (steps[-1][1], steps[-1][3]["health"]) == (True, 0)


def test_defend_s_enemies_keep_coming_and_each_kill_pays():
    env = make("Defend", width=64, height=64, depth=True, labels=True, time_limit=120)
    steps = max((episode(env, scripted, seed) for seed in range(5)), key=len)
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
        info, events = env.step(action)[4], set()
        for _ in range(3):
            world.step(env.actions[action])
            events |= {event.cue for event in world.events}
        assert (tuple(info["pose"]), set(info["events"]), info["ticks"]) == (world.pose, events, world.ticks)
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
    env = make("Gather", width=64, height=64, depth=True, labels=True, time_limit=20)
    sites = np.argwhere(grid_of(env, 0) == ord("*"))

    def count_kits():
        world, count = env.copy_world(), 0
        for y, x in sites:
            world.pose, world.stats.health = (x + 0.5, y + 0.5, 0), 1
            world.step()
            count += world.stats.health > 1
        return count

    observation, info = env.reset(seed=0)
    player, counts = scripted(env), [count_kits()]
    for _ in range(250):
        observation, *_, info = env.step(player(observation, info))
        counts += [count_kits()] if "health" in info["events"] else []
    assert len(counts) > 5
    assert set(counts) == {7}
