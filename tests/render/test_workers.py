"""The pool of threads runs every job once, reports failures, and divides work evenly."""

import threading

import pytest

from cub3d.render.workers import run_together, split


def test_jobs_run_at_the_same_time_and_threads_are_reused():
    def thread_ids():
        everyone, seen = threading.Barrier(3, timeout=60), set()
        run_together([lambda: (everyone.wait(), seen.add(threading.get_ident()))] * 3)
        return seen

    first = thread_ids()
    assert len(first) == 3
    assert thread_ids() == first


@pytest.mark.parametrize("failing", range(3))
def test_a_failure_is_raised_after_the_other_jobs_have_ended(failing):
    done = []
    jobs = [lambda: done.append(True)] * 3
    jobs[failing] = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        run_together(jobs)
    assert len(done) == 2


def test_the_caller_does_the_work_when_no_thread_can_be_started(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("cub3d.render.workers.idle_workers", lambda process: [])
    monkeypatch.setattr(threading.Thread, "start", refuse)
    seen = []
    run_together([lambda: seen.append(threading.get_ident())] * 3)
    assert seen == [threading.get_ident()] * 3


@pytest.mark.parametrize(
    ("arguments", "ranges"),
    [
        ((9, 3, 1), [(0, 3), (3, 6), (6, 9)]),
        ((2, 5, 1), [(0, 1), (1, 2)]),
        ((1000, 2, 256), [(0, 512), (512, 1000)]),
        ((100, 4, 256), [(0, 100)]),
    ],
)
def test_split_covers_the_length_with_aligned_ranges(arguments, ranges):
    assert split(*arguments) == ranges
