"""Worker processes, each with a display of its own.

However a run ends, they kill the programs they started.
"""

import contextlib
import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from typing import Any, TypeVar

from cub3d.render.workers import usable_cores
from cub3d.tester.running.displays import DisplayInfo, open_displays
from cub3d.tester.running.fake_display import FakeDisplay
from cub3d.tester.running.process import adopt_orphans, end_descendants, end_with_parent
from cub3d.tester.running.session import Runner
from cub3d.tester.running.x_connection import XConnection

T = TypeVar("T")

MAX_WORKERS = 6

runner: Runner  # Each worker process sets its own.


def stop(*_: object) -> None:
    end_descendants()
    os._exit(0)


def set_up(displays: "SimpleQueue[DisplayInfo]", folder: Path) -> None:
    """Prepare a new worker process, and give it one of the displays."""
    global runner
    signal.signal(signal.SIGTERM, stop)
    os.setsid()  # Ctrl-C is for the parent to deal with
    end_with_parent(signal.SIGTERM)
    adopt_orphans()
    display = displays.get()
    connection = (
        XConnection(display.name, private=display.server is not None) if display.name else FakeDisplay()
    )
    runner = Runner(connection, display.server, folder)


def call_with_runner(function: Callable[..., T], *arguments: Any) -> T:
    return function(runner, *arguments)


class RunnerPool:
    def __init__(self, pool: ProcessPoolExecutor, display: DisplayInfo) -> None:
        self.pool, self.display = pool, display

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Call `function` with a worker's runner, and then these arguments."""
        return self.pool.submit(call_with_runner, function, *arguments)


@contextlib.contextmanager
def open_workers(jobs: int) -> Iterator[RunnerPool]:
    """Start the workers for this many jobs."""
    context = multiprocessing.get_context("fork")
    count = min(usable_cores() + 1, MAX_WORKERS, jobs)  # One more than the cores, as programs often sleep.
    with tempfile.TemporaryDirectory(prefix="cub3d-test-") as folder, open_displays(count) as displays:
        queue: SimpleQueue[DisplayInfo] = context.SimpleQueue()
        for display in displays:
            queue.put(display)
        others = set(multiprocessing.active_children())
        with ProcessPoolExecutor(len(displays), context, set_up, (queue, Path(folder))) as pool:
            try:
                yield RunnerPool(pool, displays[0])
            except BaseException:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.terminate()
                raise
