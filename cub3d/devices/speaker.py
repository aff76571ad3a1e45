"""Sound through SDL2_mixer. Where there is no device, it stays silent."""

import contextlib
import math
import os
import warnings
from collections.abc import Iterator
from typing import Any

from cub3d.assets import SOUNDS
from cub3d.sdl import sdl2

RATE, BUFFER, VOICES = 44100, 512, 24
FULL_VOLUME_WITHIN = 3  # cells
SIDEWAYS = 0.85  # how far a sound at one side leaves the other ear


@contextlib.contextmanager
def muffled_stderr() -> Iterator[None]:
    """ALSA writes a page of complaints straight to the descriptor when it finds no card."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as sink:  # noqa: PTH123
            os.dup2(sink.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def ear_levels(distance: float, bearing: float) -> tuple[int, int]:
    """Left and right, from 0 to 255, for a sound `bearing` radians to the right of ahead."""
    loudness = 255 * FULL_VOLUME_WITHIN / max(distance, FULL_VOLUME_WITHIN)
    side = math.sin(bearing) * SIDEWAYS * min(1, distance)
    return round(loudness * min(1, 1 - side)), round(loudness * min(1, 1 + side))


class Speaker:
    """Silent until `open` succeeds."""

    def __init__(self) -> None:
        self._mixer: Any = None
        self._chunks: dict[str, Any] = {}

    def open(self) -> None:
        with muffled_stderr(), warnings.catch_warnings(), contextlib.suppress(ImportError):
            warnings.simplefilter("ignore")
            from sdl2 import sdlmixer

            if sdlmixer.Mix_OpenAudio(RATE, sdl2.AUDIO_S16SYS, 2, BUFFER) == 0:
                sdlmixer.Mix_AllocateChannels(VOICES)
                self._chunks = {path.stem: sdlmixer.Mix_LoadWAV(bytes(path)) for path in SOUNDS.glob("*.wav")}
                self._mixer = sdlmixer

    def play(self, name: str, distance: float = 0, bearing: float = 0) -> None:
        if not self._chunks.get(name):
            return
        voice = self._mixer.Mix_GroupAvailable(-1)
        if voice < 0:
            voice = max(0, self._mixer.Mix_GroupOldest(-1))
            self._mixer.Mix_HaltChannel(voice)
        self._mixer.Mix_SetPanning(voice, *ear_levels(distance, bearing))
        self._mixer.Mix_PlayChannel(voice, self._chunks[name], 0)

    def close(self) -> None:
        if self._mixer:
            for chunk in self._chunks.values():
                self._mixer.Mix_FreeChunk(chunk)
            self._mixer.Mix_CloseAudio()
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
            self._mixer, self._chunks = None, {}
