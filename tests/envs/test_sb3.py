"""The adapter for Stable-Baselines3, whose base class is faked where it is not installed."""

import importlib.util
import runpy
import sys
import types

import numpy as np
import pytest

pytest.importorskip("gymnasium", reason="the environments need it: pip install '.[gym]'")

import gymnasium
from gymnasium.utils.env_checker import data_equivalence

import cub3d.envs  # noqa: F401

NAME = "cub3d/Room-v0"


class FakeVecEnv:
    """What the adapter uses of `VecEnv`."""

    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs, self.observation_space, self.action_space = num_envs, observation_space, action_space
        self.render_mode, self.metadata = self.get_attr("render_mode")[0], {}
        self._reset_seeds()
        self._reset_options()

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs

    def _reset_options(self):
        self.set_options({})

    def _get_indices(self, indices):
        return range(self.num_envs) if indices is None else np.atleast_1d(indices).tolist()

    def seed(self, seed):
        self._seeds = [seed + index for index in range(self.num_envs)]

    def set_options(self, options):
        self._options = [options] * self.num_envs

    def step(self, actions):
        self.step_async(actions)
        return self.step_wait()


@pytest.fixture
def adapter(monkeypatch):
    if not importlib.util.find_spec("stable_baselines3"):
        module = types.SimpleNamespace(VecEnv=FakeVecEnv)
        monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", module)
    return runpy.run_module("cub3d.envs.sb3")["SB3VecEnv"]


@pytest.mark.parametrize("is_wrapped", [False, True])
@pytest.mark.parametrize("goal", [False, True])
def test_it_resets_in_the_same_step_and_keeps_the_last_observation(adapter, goal, is_wrapped):
    options = {"size": 5, "width": 16, "height": 16, "goal": goal, "max_episode_steps": 12}
    venv, singles = adapter(NAME, 4, **options), [gymnasium.make(NAME, **options) for _ in range(4)]
    if is_wrapped:
        envs = gymnasium.wrappers.vector.TransformReward(
            gymnasium.make_vec(NAME, 4, **options), lambda r: r - 3
        )
        venv, singles = (
            adapter(envs),
            [gymnasium.wrappers.TransformReward(env, lambda r: r - 3) for env in singles],
        )

    def check(index, observations, observation):
        ours = {key: layer[index] for key, layer in observations.items()} if goal else observations[index]
        assert data_equivalence(ours, observation, exact=True)

    venv.seed(10)
    observations, endings = venv.reset(), set()
    for index, env in enumerate(singles):
        check(index, observations, env.reset(seed=10 + index)[0])
    for actions in np.random.default_rng(0).integers(5, size=(100, 4)):
        observations, rewards, dones, infos = venv.step(actions)
        assert (rewards.dtype, dones.dtype) == (np.float32, bool)
        for index, env in enumerate(singles):
            observation, reward, terminated, truncated, info = env.step(actions[index])
            info["TimeLimit.truncated"] = truncated and not terminated
            if terminated or truncated:
                endings.add(terminated)
                info["terminal_observation"] = observation
                observation, reset_info = env.reset()
                assert data_equivalence(venv.reset_infos[index], reset_info, exact=True)
            check(index, observations, observation)
            assert (rewards[index], dones[index]) == (reward, terminated or truncated)
            assert data_equivalence(infos[index], info, exact=True)
    assert endings == {False, True}


@pytest.mark.parametrize("channels_first", [False, True])
@pytest.mark.parametrize("stack", [None, 2])
def test_depth_labels_and_stacks_are_images_that_a_cnn_takes(adapter, channels_first, stack):
    options = {"width": 9, "height": 8, "depth": True, "labels": True, "frame_stack": stack}
    venv, envs = (
        adapter(NAME, 3, channels_first=channels_first, **options),
        gymnasium.make_vec(NAME, 3, **options),
    )
    venv.seed(0)
    venv.reset(), envs.reset(seed=0)
    ours, theirs = venv.step(np.array([1, 2, 3]))[0], envs.step([1, 2, 3])[0]
    for name, channels in {"image": 3, "depth": 1, "labels": 1}.items():
        channels *= stack or 1
        shape = (channels, 8, 9) if channels_first else (8, 9, channels)
        assert venv.observation_space[name] == gymnasium.spaces.Box(0, 255, shape, np.uint8)
        assert ours[name].shape == (3, *shape)
    newest = ours["depth"][:, -1] if channels_first else ours["depth"][..., -1]
    assert newest / 255 * 13.5 == pytest.approx(
        theirs["depth"][:, -1] if stack else theirs["depth"], abs=0.03
    )


def test_seeds_and_options_serve_one_reset(adapter):
    venv = adapter(NAME, 3)
    venv.seed(1)
    venv.set_options({"level": 4})
    levels = []
    for _ in range(3):
        venv.reset()
        levels.append([info["level"] for info in venv.reset_infos])
    assert levels[0] == [4, 4, 4]
    assert len({*levels[1], *levels[2]}) == 6


def test_attributes_methods_and_images(adapter):
    venv = adapter(NAME, 3, render_mode="rgb_array")
    assert np.array_equal(venv.reset(), venv.get_images())
    assert venv.get_attr("render_mode", [0, 2]) == ["rgb_array"] * 2
    assert venv.get_attr("action_space") == [gymnasium.spaces.Discrete(5)] * 3
    assert venv.env_is_wrapped(gymnasium.Wrapper) == [False] * 3
    assert venv.env_method("snapshot") == [venv.envs.snapshot()] * 3
    venv.set_attr("note", 1)
    with pytest.raises(ValueError, match="all of them"):
        venv.set_attr("note", 2, 0)
    assert venv.get_attr("note", 0) == [1]
    venv.close()
    assert venv.envs.closed
