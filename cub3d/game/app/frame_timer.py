"""Frame times for --fps, in memory that does not grow with the number of frames."""

import itertools
import time
from collections import Counter, defaultdict

RATE_SECONDS = 0.5  # The frame rate on screen is averaged over this long.


class FrameTimer:
    """A stopwatch that adds up the time of each phase of a frame, and keeps a histogram of frame times."""

    def __init__(self) -> None:
        self.frames = 0
        self.rate = 0.0
        self._phases: defaultdict[str, float] = defaultdict(float)
        self._times: Counter[float] = Counter()  # Frame counts by milliseconds, to three figures.
        self._frame_seconds = self._recent_seconds = 0.0
        self._recent_frames = 0
        self._mark = time.perf_counter()

    def lap(self, phase: str | None) -> None:
        """Add the time since the last lap to `phase`. With None, that time is not counted."""
        now = time.perf_counter()
        if phase:
            self._phases[phase] += now - self._mark
            self._frame_seconds += now - self._mark
        self._mark = now

    def end_frame(self) -> None:
        self.frames += 1
        self._times[float(f"{self._frame_seconds * 1000:.3g}")] += 1
        self._recent_frames += 1
        self._recent_seconds += self._frame_seconds
        self._frame_seconds = 0.0
        if self._recent_seconds >= RATE_SECONDS:
            self.rate = self._recent_frames / self._recent_seconds
            self._recent_frames, self._recent_seconds = 0, 0.0

    def percentile(self, share: float) -> float:
        """Return the time in milliseconds within which this share of the frames were made."""
        ordered = sorted(self._times)
        passed = itertools.accumulate(self._times[milliseconds] for milliseconds in ordered)
        return next(
            (ms for ms, count in zip(ordered, passed, strict=True) if count >= share * self.frames), 0
        )

    def report(self) -> str:
        seconds = sum(self._phases.values())
        median, slow = self.percentile(0.5), self.percentile(0.99)
        lines = [
            f"fps: {self.frames / seconds if seconds else 0:.1f}",
            f"frames: {self.frames}",
            f"frame time: median {median:.2f} ms, 99th percentile {slow:.2f} ms",
        ]
        for phase, spent in self._phases.items():
            lines.append(f"{phase}: {spent * 1000 / max(1, self.frames):.3f} ms")
        return "\n".join(lines)
