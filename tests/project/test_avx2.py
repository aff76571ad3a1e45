"""The build for AVX2 is used exactly where it can run, and draws what the other does."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from cub3d._processor import has_avx2
from cub3d.avx2 import KERNELS


def drawings(no_avx2):
    script, environment = (
        Path(__file__).parents[1] / "support" / "drawings.py",
        os.environ | {"CUB3D_NO_AVX2": no_avx2},
    )
    return json.loads(subprocess.check_output([sys.executable, script], env=environment))


def test_numpy_agrees_about_the_processor():
    core = np.core if np.__version__.startswith("1.") else np._core
    assert has_avx2() is core._multiarray_umath.__cpu_features__.get("AVX2", False)


def test_both_builds_draw_the_same_bytes():
    pytest.importorskip("gymnasium", reason="it draws observations too: pip install '.[gym]'")
    (usual, second_builds), (baseline, none) = drawings(no_avx2=""), drawings(no_avx2="1")
    assert second_builds == (sorted(KERNELS) if has_avx2() else [])
    assert none == []
    assert usual == baseline
