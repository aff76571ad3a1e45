"""One pool of threads for all renderers. The kernels release the GIL, so the threads truly run together."""

import functools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

MAX_THREADS = 256


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def pool_of(process: int) -> ThreadPoolExecutor:
    """Keyed by process, because a forked child inherits the pool but not its threads."""
    return ThreadPoolExecutor(MAX_THREADS, "cub3d")


def run_together(jobs: Sequence[Callable[[], None]]) -> None:
    """Run the first job here and the rest on the pool."""
    futures = [pool_of(os.getpid()).submit(job) for job in jobs[1:]]
    try:
        jobs[0]()
    finally:
        wait(futures)
    for future in futures:
        future.result()
