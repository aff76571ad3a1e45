"""Time things, and print tables in Markdown."""

import math
import mmap
import os
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np

from cub3d.images.pixels import Pixels


def best_seconds(job: Callable[[], object], rounds: int = 5, repeats: int = 1) -> float:
    """The least time of one call, over `rounds` runs of `repeats` calls."""
    best = math.inf
    for _ in range(rounds):
        start = time.perf_counter()
        for _ in range(repeats):
            job()
        best = min(best, (time.perf_counter() - start) / repeats)
    return best


def frame_buffers(width: int, height: int) -> list[Pixels]:
    """Several, since where a buffer's pages fall can move the baseline threefold. numpy's has huge pages."""
    mapped = (
        np.frombuffer(mmap.mmap(-1, width * height * 4, access=mmap.ACCESS_COPY), np.uint8) for _ in range(3)
    )
    return [np.ones((height, width, 4), np.uint8), *(flat.reshape(height, width, 4) for flat in mapped)]


def run_process(*arguments: object, env: dict[str, str] | None = None) -> tuple[str, float, float, float]:
    """Run `python -m cub3d`. Returns its output, its seconds, its CPU seconds, and its peak memory in MB."""
    # A child's peak starts from its parent's, so a small process stands between.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True); use = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - start, use.ru_utime + use.ru_stime, use.ru_maxrss, end='')"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "cub3d", *map(str, arguments)]
    printed = subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True, env=os.environ | (env or {})
    )
    output, _, figures = printed.stdout.rpartition("\n")
    seconds, cpu, peak = map(float, figures.split())
    return output, seconds, cpu, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["--:"] * (len(columns) - 1))


def figure(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(*values: object) -> None:
    print(f"| {' | '.join(map(figure, values))} |", flush=True)
