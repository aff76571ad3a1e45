"""Time the game in a real window, by running it as a process of its own."""

import os
import re
import sys
from pathlib import Path

from benchmarks.timing import heading, row, run_process
from cub3d.assets import MAPS

FULL_HD = "--size", "1920x1080"
PHASES = "render", "overlays", "present"


def run(folder: Path) -> None:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        print(
            "\nThe window section needs a display: xvfb-run -s '-screen 0 1920x1080x24' python -m benchmarks"
        )
        return
    names = "fps", "median, ms", "99th / median", *(f"{phase}, ms" for phase in PHASES)
    heading("In a window", "1920x1080", *names, "to first frame and out, s", "cores when capped", "peak MB")
    for path in MAPS / "Dommed.cub", *sorted(MAPS.glob("level*.cub")):
        report, *_, peak = run_process(path, *FULL_HD, "--fps", "--frames", 3000)
        figures = {name: float(value) for name, value in re.findall(r"(\w+):? ([\d.]+)", report)}
        _, start, start_cpu, _ = min(
            (run_process(path, *FULL_HD, "--frames", 1) for _ in range(5)), key=lambda r: r[1]
        )
        _, seconds, cpu, _ = run_process(path, *FULL_HD, "--frames", 300)
        spread = figures["percentile"] / figures["median"]
        load = (cpu - start_cpu) / (seconds - start)
        row(
            path.stem, figures["fps"], figures["median"], spread, *map(figures.get, PHASES), start, load, peak
        )
