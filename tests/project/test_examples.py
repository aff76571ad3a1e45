import runpy
from pathlib import Path

import numpy as np

import cub3d

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_frame_to_a_png():
    frame = runpy.run_path(EXAMPLES / "frame_to_png.py")["frame"]
    assert np.array_equal(cub3d.load_texture("frame.png"), frame)


def test_a_batch_with_depth():
    runpy.run_path(EXAMPLES / "batch_with_depth.py")
    with np.load("views.npz") as views:
        assert views["frames"].shape == (64, 120, 160, 4)
        assert np.array_equal(np.isinf(views["depths"]), views["labels"] == cub3d.Label.SKY)
