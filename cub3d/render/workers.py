"""One pool of threads for all renderers. The kernels release the GIL, so the threads run in parallel.

A ThreadPoolExecutor is not used, because it refuses work once the main thread has returned, while other
threads of the program may still be drawing.
"""

import functools
import itertools
import os
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue

MAX_THREADS = 256

Work = Callable[[], object]
Outcomes = SimpleQueue[BaseException | None]  # for each job that has ended, its exception or None
Inbox = SimpleQueue[tuple[Work, Outcomes]]  # a thread's jobs, each with the queue to which it reports


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def idle_workers(process: int) -> list[Inbox]:
    """Return the idle threads' inboxes. Each process id has its own list, as a fork copies no threads."""
    return []


def attempt(job: Work) -> BaseException | None:
    """Run a job, and return its exception instead of raising it."""
    try:
        job()
    except BaseException as error:
        return error
    return None


def serve(inbox: Inbox) -> None:
    """Run jobs for ever. This is the body of each thread in the pool."""
    while True:
        job, outcomes = inbox.get()
        outcome = attempt(job)
        del job  # an idle thread must not keep a frame or a scene alive
        idle_workers(os.getpid()).append(inbox)
        outcomes.put(outcome)
        del outcome


def free_worker() -> Inbox | None:
    """Return the inbox of an idle thread or of a new one, or None if the system can start no more."""
    try:
        return idle_workers(os.getpid()).pop()
    except IndexError:
        inbox = Inbox()
    try:
        threading.Thread(target=serve, args=[inbox], name="cub3d", daemon=True).start()
    except RuntimeError:
        return None
    return inbox


def run_together(jobs: Sequence[Work]) -> None:
    """Run the first job on this thread and the rest on the pool. Once all have ended, raise any failure."""
    outcomes, own_jobs = Outcomes(), [jobs[0]]
    for job in jobs[1:]:
        if worker := free_worker():
            worker.put((job, outcomes))
        else:
            own_jobs.append(job)
    for failure in [*map(attempt, own_jobs), *(outcomes.get() for _ in jobs[len(own_jobs) :])]:
        if failure:
            raise failure


def split(length: int, parts: int, alignment: int) -> list[tuple[int, int]]:
    """Cut `range(length)` into up to `parts` similar ranges that start at multiples of `alignment`."""
    starts = {min(length, round(length * part / parts / alignment) * alignment) for part in range(parts)}
    return list(itertools.pairwise(sorted({*starts, length})))
