"""Worker processes, each with a display of its own. However the run ends, they take the program with them."""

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
from cub3d.tester.displays import Display, open_displays
from cub3d.tester.doorbell import Doorbell
from cub3d.tester.process import adopt_orphans, end_descendants, end_with_parent
from cub3d.tester.screen import Screen
from cub3d.tester.session import Bench

T = TypeVar("T")

MOST_WORKERS = 6

bench: Bench  # in a worker, its own


def stop(*_: object) -> None:
    end_descendants()
    os._exit(0)


def set_up(displays: "SimpleQueue[Display]", folder: Path) -> None:
    global bench
    signal.signal(signal.SIGTERM, stop)
    os.setsid()  # Ctrl-C is for the parent to deal with
    end_with_parent(signal.SIGTERM)
    adopt_orphans()
    display = displays.get()
    screen = Screen(display.name, private=display.server is not None) if display.name else Doorbell()
    bench = Bench(screen, display.server, folder)


def on_bench(function: Callable[..., T], *arguments: Any) -> T:
    return function(bench, *arguments)


class Workers:
    def __init__(self, pool: ProcessPoolExecutor, display: Display) -> None:
        self.pool, self.display = pool, display

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Call `function` with a worker's bench, and then these arguments."""
        return self.pool.submit(on_bench, function, *arguments)


@contextlib.contextmanager
def open_workers() -> Iterator[Workers]:
    context = multiprocessing.get_context("fork")
    count = min(usable_cores() + 1, MOST_WORKERS)  # one more, as programs often sleep
    with tempfile.TemporaryDirectory(prefix="cub3d-test-") as folder, open_displays(count) as displays:
        queue: SimpleQueue[Display] = context.SimpleQueue()
        for display in displays:
            queue.put(display)
        others = set(multiprocessing.active_children())
        with ProcessPoolExecutor(len(displays), context, set_up, (queue, Path(folder))) as pool:
            try:
                yield Workers(pool, displays[0])
            except BaseException:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.terminate()
                raise
