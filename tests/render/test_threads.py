"""A render on several threads works at any time in a process's life."""

import subprocess
import sys

from tests.support.scenes import posix_only

PRELUDE = """
import os, threading, cub3d
from cub3d.assets import MAPS

world = cub3d.World(cub3d.load(MAPS / "Dommed.cub"))
expected = cub3d.Renderer(640, 100, threads=1).render(world)
renderer = cub3d.Renderer(640, 100, threads=3)

def report():
    frames = [renderer.render(world), *renderer.render_batch(world, [world.pose] * 3)]
    print(all((frame == expected).all() for frame in frames), flush=True)
"""


def reports_of(script):
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", PRELUDE + script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_after_the_main_thread_has_returned_and_at_exit():
    script = """
import atexit
atexit.register(report)
threading.Thread(target=lambda: (threading.main_thread().join(), report())).start()
"""
    assert reports_of(script) == ["True", "True"]


@posix_only
def test_after_a_fork_while_another_thread_packs_art():
    script = """
import signal
from cub3d.sharing import BUILDING

report()
held, forking = threading.Event(), threading.Event()
os.register_at_fork(before=forking.set)

def pack():
    with BUILDING:
        held.set()
        forking.wait()

threading.Thread(target=pack).start()
held.wait()
if os.fork() == 0:
    signal.alarm(100)
    world = cub3d.World(cub3d.load(MAPS / "Dommed.cub"))
    report()
    os._exit(0)
os.wait()
report()
"""
    assert reports_of(script) == ["True"] * 3
