import itertools
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.authoring._maze import carve
from cub3d.authoring.maze import maze

SIDES = [3, 4, 5, 6, 9, 15, 22]


def floor_of(width, height, seed, **counts):
    cells = np.zeros((height, width), np.uint8)
    carve(cells, seed, **counts)
    assert set(cells.tobytes()) == set(b"01")
    return cells == ord("0")


def is_connected(floor):
    left = set(map(tuple, np.argwhere(floor)))
    stack = [left.pop()]
    while stack:
        y, x = stack.pop()
        near = left & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
        left -= near
        stack += near
    return not left


def count_cycles(floor):
    """Of a connected graph: edges less vertices, plus one."""
    return (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum() - floor.sum() + 1


def count_open_squares(floor):
    return (floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]).sum()


@pytest.mark.parametrize("counts", [{}, {"rooms": 0, "loops": 0}, {"rooms": 30, "loops": 30}])
def test_a_maze_of_any_size_is_closed_and_connected(counts):
    for seed, (width, height) in enumerate(itertools.product(SIDES, SIDES)):
        floor = floor_of(width, height, seed, **counts)
        assert not floor[[0, -1]].any()
        assert not floor[:, [0, -1]].any()
        assert floor[1:-1:2, 1:-1:2].all()
        assert is_connected(floor)


def test_rooms_and_loops_come_only_when_asked_for():
    for seed in range(20):
        assert count_cycles(floor_of(15, 15, seed, rooms=0, loops=0)) == 0
        assert count_cycles(floor_of(15, 15, seed, rooms=0, loops=1)) == 1
        usual = floor_of(15, 15, seed)
        assert count_cycles(usual) > count_open_squares(usual) >= 4


def test_a_seed_names_one_maze():
    mazes = [floor_of(15, 15, seed).tobytes() for seed in [*range(200), 2**64 - 1, 0]]
    assert len(set(mazes)) == 201


@pytest.mark.parametrize("shape", [(2, 9), (9, 2), (0, 0)])
def test_cells_with_no_room_for_a_maze_are_refused(shape):
    with pytest.raises(ValueError, match="sides of 3"):
        carve(np.zeros(shape, np.uint8), 0)


def test_the_command_writes_the_maze_of_the_seed_that_it_names(command):
    status, out, _ = command("maze", "-o", "a.cub", "--size", "9000x4")
    assert command("maze", "-o", "b.cub", "--size", "9000x4", "--seed", out.split()[-1])[0] == status == 0
    assert Path("a.cub").read_bytes() == Path("b.cub").read_bytes()
    scene = cub3d.load("a.cub")
    assert ((scene.grid != ord("1")) == floor_of(9000, 4, int(out.split()[-1]))).all()


@pytest.mark.parametrize("option", ["--size=2x9", "--size=6000x6000", "--seed=-1", f"--seed={2**64}"])
def test_the_command_refuses_what_is_past_the_limits(command, option):
    assert (command("maze", "-o", "a.cub", option)[0], Path("a.cub").exists()) == (2, False)


def test_a_maze_replaces_another_file_only_with_force(command):
    Path("level.cub").write_text("my own level")
    for output in "level.cub", "missing/../level.cub":
        status, _, error = command("maze", "-o", output, "--seed", 1)
        assert (status, "--force" in error, Path("level.cub").read_text()) == (1, True, "my own level")
    assert command("maze", "-o", "level.cub", "--seed", 1, "--force")[0] == 0
    assert cub3d.load("level.cub").grid.shape == (21, 31)
    assert [command("maze", "-o", "level.cub", "--seed", seed)[0] for seed in (1, 2)] == [0, 1]


def test_the_player_starts_facing_along_a_corridor():
    for seed in range(12):
        scene = maze(9, 9, seed)
        x, y, angle = scene.spawn
        assert (x, y, scene.grid[int(y + np.sin(angle)), int(x + np.cos(angle))]) == (1.5, 1.5, ord("0"))
