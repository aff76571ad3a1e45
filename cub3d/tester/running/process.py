"""Run the program within limits, time it fairly on a busy machine, and leave nothing of it behind."""

import contextlib
import ctypes
import os
import resource
import select
import shlex
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import psutil

MAX_MEMORY = 2 << 30
MAX_FILE = 1 << 30
MAX_OUTPUT = 8192  # This many bytes of each stream are kept, from its start and its end.
POLL, SLOWEST_POLL = 0.004, 0.025  # The seconds between looks at the program, early and late in a wait.
SLOWEST_CLOCK = 1 / 100  # The clock never stops, so a program stuck in the kernel runs out of time.
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER, ADDR_NO_RANDOMIZE = 1, 36, 0x40000
FATAL_SIGNALS = (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL)

libc = ctypes.CDLL(None)


def end_with_parent(last_signal: signal.Signals) -> None:
    """Have the kernel send this process a signal when its parent ends."""
    libc.prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(last_signal))


def adopt_orphans() -> None:
    """From now on, even a daemon that a child starts stays among this process's descendants."""
    libc.prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))


def end_descendants() -> None:
    """Kill and reap every process that descends from this one."""
    with contextlib.suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for descendant in psutil.Process().children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        descendant.kill()
                time.sleep(POLL)


def is_descendant(pid: int) -> bool:
    try:
        return any(parent.pid == os.getpid() for parent in psutil.Process(pid).parents())
    except psutil.Error:
        return False


def with_variables(**variables: str) -> list[str]:
    """Return a wrapper that sets these variables. `env` would take a path with = in it for another."""
    settings = " ".join(f"{name}={shlex.quote(value)}" for name, value in variables.items())
    return ["/bin/sh", "-c", f'export {settings}; exec "$@"', "sh"]


def limit_child() -> None:
    """Set the child's limits. This runs in the child, between fork and exec."""
    end_with_parent(signal.SIGKILL)
    libc.personality(ctypes.c_ulong(ADDR_NO_RANDOMIZE))  # A stray pointer then does the same on every run.
    # A core limit of 1, unlike 0, also stops a dump that is piped to a crash reporter.
    for limit, value in (resource.RLIMIT_CORE, 1), (resource.RLIMIT_FSIZE, MAX_FILE):
        with contextlib.suppress(ValueError):  # The limit is already lower.
            resource.setrlimit(limit, (value, value))


def wants_processor(pid: int) -> bool:
    """Whether any thread runs, or waits for a core or a disk. psutil gives only the first thread's state."""
    for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208 (pathlib is slow for a call this frequent)
        with open(f"/proc/{pid}/task/{thread}/stat", "rb", buffering=0) as file:  # noqa: PTH123
            if file.read().rpartition(b") ")[2][:1] in (b"R", b"D"):
                return True
    return False


class MonitoredProcess:
    """A running program, with its output, its memory use and a clock of its own.

    The clock, `seconds`, counts the time that the program and its X server spend computing or asleep. It
    leaves out time spent waiting for a core, so that a busy machine does not make a program look hung.
    """

    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], server: int | None
    ) -> None:
        self.child = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=limit_child,
        )
        self.kept = {pipe.fileno(): bytearray() for pipe in (self.child.stdout, self.child.stderr) if pipe}
        self.open_pipes = list(self.kept)
        self.descendants = [psutil.Process(self.child.pid)]
        self.server = [psutil.Process(server)] if server else []
        self.processor_time = {known.pid: sum(known.cpu_times()[:2]) for known in self.server}
        self.born = self.last_look = time.monotonic()
        self.next_process_scan = self.born + 0.1
        self.seconds = 0.0
        self.too_large = False

    @property
    def status(self) -> int | None:
        return self.child.poll()

    @property
    def stdout(self) -> str:
        return self.text(0)

    @property
    def stderr(self) -> str:
        return self.text(1)

    def text(self, stream: int) -> str:
        self.drain(0)  # One read takes all that a pipe holds.
        return list(self.kept.values())[stream].decode(errors="backslashreplace")

    def crash(self) -> str | None:
        """Say what killed the program, if anything did.

        A wrapper script reports signal N as status 128 + N.
        """
        status = self.status
        if status is None or self.too_large:
            return None
        if status < 0 or status - 128 in FATAL_SIGNALS:
            return f"signal {abs(status) % 128} ({signal.strsignal(abs(status) % 128)})"
        return "an error that AddressSanitizer found" if "ERROR: AddressSanitizer" in self.stderr else None

    def ticks(self, seconds: float) -> Iterator[None]:
        """Yield every few milliseconds, until the program ends or has run for `seconds` more."""
        start, wall_start = self.seconds, time.monotonic()
        while self.status is None:
            yield
            self.drain(min(max(POLL, (time.monotonic() - wall_start) / 4), SLOWEST_POLL))
            self.update_usage()
            if min(self.seconds - start, time.monotonic() - wall_start) >= seconds:
                break

    def drain(self, timeout: float) -> None:
        """Read what the program has written, and keep only the start and the end of each stream."""
        for pipe in select.select(self.open_pipes, [], [], timeout)[0]:
            data = os.read(pipe, 1 << 16)
            self.kept[pipe] += data
            del self.kept[pipe][MAX_OUTPUT // 2 : -MAX_OUTPUT // 2]
            if not data:
                self.open_pipes.remove(pipe)

    def update_usage(self) -> None:
        """Advance the program's clock, and kill the program if it uses too much memory."""
        now = time.monotonic()
        if now > self.next_process_scan:
            self.descendants = psutil.Process().children(recursive=True)
            self.next_process_scan = now + min(now - self.born, 1)
        busy, memory = False, 0
        for member in self.descendants + self.server:
            with contextlib.suppress(psutil.Error, OSError, ValueError):  # It has just ended.
                total = sum(member.cpu_times()[:2])
                self.seconds += total - self.processor_time.get(member.pid, 0)
                self.processor_time[member.pid] = total
                busy = busy or wants_processor(member.pid)
                memory += 0 if member in self.server else member.memory_info().rss
        passed, self.last_look = now - self.last_look, now
        self.seconds += passed * SLOWEST_CLOCK if busy else min(passed, 10 * POLL)
        if memory > MAX_MEMORY:
            self.too_large = True
            self.kill()

    def kill(self) -> None:
        if self.status is None:
            os.killpg(self.child.pid, signal.SIGKILL)
            self.child.wait()

    def close(self) -> None:
        with self.child:
            self.kill()
        end_descendants()
