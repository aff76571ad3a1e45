"""The window of `render_mode="human"`."""

import logging
import time
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cub3d.devices.events import DisplayError

if TYPE_CHECKING:
    from cub3d.devices.window import Window

MIN_SIDE = 512  # The frame is enlarged until its longer side is at least this.


class Viewer:
    """Shows frames at the game's own pace. Without a display, or once it is closed, it shows nothing."""

    def __init__(self, title: str, rate: float) -> None:
        self._title, self._rate = title, rate
        self._window: Window | None = None
        self._is_closed = False
        self._due = 0.0

    def show(self, frame: NDArray[np.uint8]) -> None:
        if not (self._window or self._is_closed):
            self._open(frame.shape[1], frame.shape[0])
        if not self._window:
            return
        time.sleep(max(0, self._due - time.perf_counter()))
        self._due = time.perf_counter() + 1 / self._rate
        if self._window.poll():
            self._window.put_image(np.insert(frame, 3, 255, axis=2))
        else:
            self.close()

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window, self._is_closed = None, True

    def _open(self, width: int, height: int) -> None:
        from cub3d.devices.window import Window

        scale = -(-MIN_SIDE // max(width, height))
        try:
            self._window = Window(width * scale, height * scale, self._title, capped=False)
        except DisplayError as error:
            # Not an error, because Gymnasium's checker tries each render mode, on servers too.
            logging.getLogger(__name__).warning("%s, so render_mode='human' shows nothing", error)
            self._is_closed = True

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._title, self._rate)
