import argparse
import platform
import tempfile
from pathlib import Path

from benchmarks import (
    arrays,
    authoring,
    cliffs,
    editor,
    environments,
    fights,
    frames,
    light,
    loading,
    memory,
    menus,
    ticks,
    window,
    world,
)

SECTIONS = {
    "frames": frames.plain_scenes,
    "game": frames.full_game,
    "world": world.run,
    "light": light.run,
    "cliffs": cliffs.run,
    "arrays": arrays.run,
    "loading": loading.run,
    "authoring": authoring.run,
    "editor": editor.run,
    "ticks": ticks.run,
    "menus": menus.run,
    "fights": fights.run,
    "environments": environments.run,
    "scores": environments.scores,
    "window": window.run,
    "memory": memory.run,
}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument(
    "sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}; all by default"
)
names = parser.parse_args().sections or list(SECTIONS)
if unknown := set(names) - set(SECTIONS):
    parser.error(f"no such section: {', '.join(sorted(unknown))}")
print(platform.machine(), platform.system(), "Python", platform.python_version(), platform.python_compiler())
with tempfile.TemporaryDirectory() as folder:
    for name in names:
        SECTIONS[name](Path(folder))
