"""One pool of threads for all renderers. The kernels release the GIL, so the threads truly run together.

An executor will not do: it refuses work once the main thread has returned, though others may still draw.
"""

import functools
import itertools
import os
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue

MAX_THREADS = 256

Job = Callable[[], object]
Outcomes = SimpleQueue[BaseException | None]
Orders = SimpleQueue[tuple[Job, Outcomes]]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def idle_workers(process: int) -> list[Orders]:
    """Keyed by process, because a forked child inherits the list but not its threads."""
    return []


def attempt(job: Job) -> BaseException | None:
    try:
        job()
    except BaseException as error:
        return error
    return None


def work(orders: Orders) -> None:
    while True:
        job, outcomes = orders.get()
        outcome = attempt(job)
        del job  # before the caller goes on, so that an idle thread keeps no frame or scene alive
        idle_workers(os.getpid()).append(orders)
        outcomes.put(outcome)
        del outcome


def free_worker() -> Orders | None:
    """None where no more threads can be started."""
    try:
        return idle_workers(os.getpid()).pop()
    except IndexError:
        orders = Orders()
    try:
        threading.Thread(target=work, args=[orders], name="cub3d", daemon=True).start()
    except RuntimeError:
        return None
    return orders


def run_together(jobs: Sequence[Job]) -> None:
    """Run the first job here and the rest on the pool, and raise the first failure once all have ended."""
    outcomes, here = Outcomes(), [jobs[0]]
    for job in jobs[1:]:
        if worker := free_worker():
            worker.put((job, outcomes))
        else:
            here.append(job)
    for failure in [*map(attempt, here), *(outcomes.get() for _ in jobs[len(here) :])]:
        if failure:
            raise failure


def split(length: int, parts: int, grain: int) -> list[tuple[int, int]]:
    """Up to `parts` ranges of about equal size, each of which starts at a multiple of `grain`."""
    edges = sorted(
        {length, *(min(length, round(length * part / parts / grain) * grain) for part in range(parts))}
    )
    return list(itertools.pairwise(edges))
