"""Effects and music through SDL2_mixer. Where there is no device, it stays silent."""

import atexit
import contextlib
import math
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from cub3d.assets import SOUNDS
from cub3d.devices._limiter import fresh_limiter
from cub3d.devices.events import MusicError
from cub3d.devices.sdl import last_error, sdl2
from cub3d.files import UnreadableError, read_file
from cub3d.text import printable, quoted

RATE, BUFFER, VOICES = 44100, 512, 32
FULL_VOLUME_WITHIN = 3  # cells
SIDEWAYS = 0.85  # how far a sound at one side leaves the other ear
# Out of SDL's 128. An effect over music stays under the limiter, which is for crowds.
LOUDEST_EFFECTS, LOUDEST_MUSIC = 88, 40
MAX_MUSIC_BYTES = 64 << 20
FOREVER = ALL_VOICES = -1


@contextlib.contextmanager
def muffled_stderr() -> Iterator[None]:
    """ALSA writes a page of complaints straight to the descriptor when it finds no card."""
    with contextlib.ExitStack() as restore:
        with contextlib.suppress(OSError):  # it is closed already
            saved = os.dup(2)
            restore.callback(os.close, saved)
            restore.callback(os.dup2, saved, 2)
            with open(os.devnull, "wb") as sink:  # noqa: PTH123
                os.dup2(sink.fileno(), 2)
        yield


def ear_levels(distance: float, bearing: float) -> tuple[int, int]:
    """Left and right, from 0 to 255, for a sound `bearing` radians to the right of ahead."""
    loudness = 255 * FULL_VOLUME_WITHIN / max(distance, FULL_VOLUME_WITHIN)
    side = math.sin(bearing) * SIDEWAYS * min(1, distance)
    return round(loudness * min(1, 1 - side)), round(loudness * min(1, 1 + side))


def mixer_volume(volume: float, loudest: int) -> int:
    """Squared, so that the steps of a slider sound even."""
    return math.ceil(loudest * min(max(volume, 0), 1) ** 2)


def open_mixer() -> Any:
    """SDL2_mixer with a device open, or None."""
    with muffled_stderr(), warnings.catch_warnings(), contextlib.suppress(ImportError):
        warnings.simplefilter("ignore")
        from sdl2 import sdlmixer

        # Always stereo, which SDL spreads over the device's channels: with more, panning loses its levels.
        # And floats, whose sum cannot clip before the limiter sees it.
        may_change = sdl2.SDL_AUDIO_ALLOW_FREQUENCY_CHANGE
        if sdlmixer.Mix_OpenAudioDevice(RATE, sdl2.AUDIO_F32SYS, 2, BUFFER, None, may_change) == 0:
            sdlmixer.Mix_SetPostMix(sdlmixer.mix_func(fresh_limiter()), None)
            sdlmixer.Mix_AllocateChannels(VOICES)
            return sdlmixer
    return None


class Speaker:
    """Silent until `open` succeeds, when the volumes and the music that were asked for take effect."""

    def __init__(self) -> None:
        self._mixer: Any = None
        self._chunks: dict[str, Any] = {}
        self._effects_volume = self._music_volume = 1.0
        self._paused = False
        self._music_path: Path | None = None
        self._music: Any = None
        self._music_bytes = b""  # which SDL decodes as it plays

    def open(self) -> None:
        """Raises MusicError as `play_music` does. The effects work all the same."""
        if self._mixer:
            return
        self._mixer = mixer = open_mixer()
        if mixer:
            atexit.register(self.close)  # SDL's thread must stop before Python frees the music
            self._chunks = {path.stem: mixer.Mix_LoadWAV(bytes(path)) for path in SOUNDS.glob("*.wav")}
            self._apply_settings()
            self._start_music()

    def has(self, name: str) -> bool:
        return bool(self._chunks.get(name))

    def play(self, name: str, distance: float = 0, bearing: float = 0) -> None:
        if not self.has(name):
            return
        voice = self._mixer.Mix_GroupAvailable(-1)
        if voice < 0:
            voice = max(0, self._mixer.Mix_GroupOldest(-1))
            self._mixer.Mix_HaltChannel(voice)
        self._mixer.Mix_SetPanning(voice, *ear_levels(distance, bearing))
        self._mixer.Mix_PlayChannel(voice, self._chunks[name], 0)

    def play_music(self, path: Path | None) -> None:
        """Loop this file, or none. A bad file raises MusicError once.

        Ask again on each frame: the music carries on, and damage that only playing reveals is reported too.
        """
        if path != self._music_path:
            self._stop_music()
            self._music_path = path
            self._start_music()
        elif self._music and not self._mixer.Mix_PlayingMusic():
            self._give_up("is damaged or cut short")

    @property
    def effects_volume(self) -> float:
        """From 0 to 1."""
        return self._effects_volume

    @effects_volume.setter
    def effects_volume(self, volume: float) -> None:
        self._effects_volume = volume
        self._apply_settings()

    @property
    def music_volume(self) -> float:
        """From 0 to 1."""
        return self._music_volume

    @music_volume.setter
    def music_volume(self, volume: float) -> None:
        self._music_volume = volume
        self._apply_settings()

    @property
    def paused(self) -> bool:
        """Whether the music is held. Effects still play."""
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            self._apply_settings()

    def close(self) -> None:
        if self._mixer:
            atexit.unregister(self.close)
            self._stop_music()
            for chunk in self._chunks.values():
                self._mixer.Mix_FreeChunk(chunk)
            self._mixer.Mix_SetPostMix(self._mixer.mix_func(), None)
            self._mixer.Mix_CloseAudio()
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
            self._mixer, self._chunks = None, {}

    def _apply_settings(self) -> None:
        if self._mixer:
            self._mixer.Mix_Volume(ALL_VOICES, mixer_volume(self._effects_volume, LOUDEST_EFFECTS))
            self._mixer.Mix_VolumeMusic(mixer_volume(self._music_volume, LOUDEST_MUSIC))
            (self._mixer.Mix_PauseMusic if self._paused else self._mixer.Mix_ResumeMusic)()

    def _start_music(self) -> None:
        if not (self._mixer and self._music_path):
            return
        try:
            self._music_bytes = data = read_file(self._music_path, MAX_MUSIC_BYTES)
        except UnreadableError as error:
            self._give_up(str(error))
        if not data:
            self._give_up("is empty")
        self._music = self._mixer.Mix_LoadMUS_RW(sdl2.SDL_RWFromConstMem(data, len(data)), True)
        if not self._music or self._mixer.Mix_PlayMusic(self._music, FOREVER) < 0:
            self._give_up(f"is damaged, or is not Ogg Vorbis, MP3, FLAC or WAV ({printable(last_error())})")
        self._apply_settings()  # starting has ended any pause

    def _give_up(self, cause: str) -> NoReturn:
        self._stop_music()
        raise MusicError(f"The music {quoted(self._music_path and self._music_path.name)} {cause}") from None

    def _stop_music(self) -> None:
        if self._music:
            self._mixer.Mix_FreeMusic(self._music)
        self._music, self._music_bytes = None, b""
