"""Play sound effects and music through SDL2_mixer. Without a sound device, everything is silent."""

import atexit
import contextlib
import io
import math
import warnings
import wave
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from cub3d.assets import SOUNDS
from cub3d.devices._limiter import reset_limiter
from cub3d.devices.events import MusicError
from cub3d.devices.sdl import last_error, sdl2
from cub3d.files import UnreadableError
from cub3d.music import muffled_stderr, open_stream, read_music
from cub3d.text import printable, quoted

RATE, BUFFER = 44100, 512  # samples a second, and samples that SDL mixes at a time
VOICES = 32  # how many effects can play at once
FULL_VOLUME_WITHIN = 3  # cells
PAN_STRENGTH = 0.85  # A sound directly to one side loses this share of its level in the other ear.
# These volumes are out of SDL's 128. One effect plus the music stays below the limiter's ceiling, so the
# limiter acts only when many effects play at once.
LOUDEST_EFFECTS, LOUDEST_MUSIC = 88, 40
MAX_DECODED_BYTES = 256 << 20  # 25 minutes of CD audio, or the largest allowed file of ADPCM
DECODE_BLOCK = 1 << 16  # samples of each channel
FOREVER = ALL_VOICES = -1


def ear_levels(distance: float, bearing: float) -> tuple[int, int]:
    """Return the left and right levels, from 0 to 255, for a sound `bearing` radians to the right of ahead.

    The level falls as 1 / distance. A sound less than a cell away moves towards the centre.
    """
    loudness = 255 * FULL_VOLUME_WITHIN / max(distance, FULL_VOLUME_WITHIN)
    side = math.sin(bearing) * PAN_STRENGTH * min(1, distance)
    return round(loudness * min(1, 1 - side)), round(loudness * min(1, 1 + side))


def mixer_volume(volume: float, loudest: int) -> int:
    """Convert a volume from 0 to 1 to SDL's scale. It is squared, so that a slider's steps sound even."""
    return math.ceil(loudest * min(max(volume, 0), 1) ** 2)


def decode_to_wav(stream: bytes) -> bytes:
    """Decode audio to a WAV of 16-bit samples, which SDL2_mixer always plays. Raises UnreadableError."""
    result = io.BytesIO()
    with open_stream(stream) as sound, wave.open(result, "wb") as wav:
        wav.setparams((sound.channels, 2, sound.samplerate, 0, "NONE", ""))
        if sound.frames * sound.channels * 2 > MAX_DECODED_BYTES:
            raise UnreadableError(f"is too long to play as {sound.subtype_info}; save it as Ogg Vorbis")
        # libsndfile does not scale a file of floats when it is asked for integers, so we read floats.
        while len(block := sound.read(DECODE_BLOCK, dtype="float32")):
            wav.writeframesraw((np.nan_to_num(block).clip(-1, 1) * 32767).astype(np.int16).tobytes())
    return result.getvalue()


def open_mixer() -> Any:
    """Open the sound device and return the SDL2_mixer module, or return None if that fails."""
    # ALSA writes a page of errors to stderr when it finds no sound card.
    with muffled_stderr(), warnings.catch_warnings(), contextlib.suppress(ImportError):
        warnings.simplefilter("ignore")
        from sdl2 import sdlmixer

        # We always mix in stereo, and SDL converts that for the device. With more channels, Mix_SetPanning
        # would ignore our levels. We mix floats, because their sum cannot clip before the limiter sees it.
        may_change = sdl2.SDL_AUDIO_ALLOW_FREQUENCY_CHANGE
        if sdlmixer.Mix_OpenAudioDevice(RATE, sdl2.AUDIO_F32SYS, 2, BUFFER, None, may_change) == 0:
            sdlmixer.Mix_SetPostMix(sdlmixer.mix_func(reset_limiter()), None)
            sdlmixer.Mix_AllocateChannels(VOICES)
            return sdlmixer
    return None


class Speaker:
    """The game's sound output. It is silent until `open`, which applies any volumes and music set before."""

    def __init__(self) -> None:
        self._mixer: Any = None
        self._chunks: dict[str, Any] = {}
        self._effects_volume = self._music_volume = 1.0
        self._paused = False
        self._music_path: Path | None = None
        self._music: Any = None
        self._music_bytes = b""  # SDL reads from these bytes as it plays, so they must stay alive.

    def open(self) -> None:
        """Open the sound device. Bad music raises MusicError, but the effects still work after that."""
        if self._mixer:
            return
        self._mixer = mixer = open_mixer()
        if mixer:
            atexit.register(self.close)  # SDL's thread must stop before Python frees the music.
            self._chunks = {path.stem: mixer.Mix_LoadWAV(bytes(path)) for path in SOUNDS.glob("*.wav")}
            self._apply_settings()
            self._start_music()

    def has(self, name: str) -> bool:
        """Return whether an effect of this name is loaded."""
        return bool(self._chunks.get(name))

    def play(self, name: str, distance: float = 0, bearing: float = 0) -> None:
        """Play an effect, placed as `ear_levels` describes. With no free voice, it replaces the oldest."""
        if not self.has(name):
            return
        voice = self._mixer.Mix_GroupAvailable(-1)
        if voice < 0:
            voice = max(0, self._mixer.Mix_GroupOldest(-1))
            self._mixer.Mix_HaltChannel(voice)
        self._mixer.Mix_SetPanning(voice, *ear_levels(distance, bearing))
        self._mixer.Mix_PlayChannel(voice, self._chunks[name], 0)

    def play_music(self, path: Path | None) -> None:
        """Play a file in a loop, or stop the music if `path` is None. A bad file raises MusicError once.

        Call this on every frame. With the same path the music continues, and the call reports damage that
        SDL finds only while it plays.
        """
        if path != self._music_path:
            self._stop_music()
            self._music_path = path
            self._start_music()
        elif self._music and not self._mixer.Mix_PlayingMusic():
            self._fail_music("is damaged or cut short")

    @property
    def effects_volume(self) -> float:
        """The volume of effects, from 0 to 1."""
        return self._effects_volume

    @effects_volume.setter
    def effects_volume(self, volume: float) -> None:
        self._effects_volume = volume
        self._apply_settings()

    @property
    def music_volume(self) -> float:
        """The volume of music, from 0 to 1."""
        return self._music_volume

    @music_volume.setter
    def music_volume(self, volume: float) -> None:
        self._music_volume = volume
        self._apply_settings()

    @property
    def paused(self) -> bool:
        """Whether the music is paused. Effects still play."""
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
            stream = read_music(self._music_path)
            # SDL2_mixer knows fewer encodings than libsndfile, which decides what is valid music.
            if not (self._play_stream(stream) or self._play_stream(decode_to_wav(stream))):
                self._fail_music(f"cannot be played ({printable(last_error())}); save it as Ogg Vorbis")
        except UnreadableError as error:
            self._fail_music(str(error))
        self._apply_settings()  # Starting the music has cancelled any pause.

    def _play_stream(self, stream: bytes) -> bool:
        """Start looping the bytes of an audio file. Returns False if SDL2_mixer refuses them."""
        self._stop_music()
        self._music_bytes = stream
        self._music = self._mixer.Mix_LoadMUS_RW(sdl2.SDL_RWFromConstMem(stream, len(stream)), True)
        return bool(self._music) and self._mixer.Mix_PlayMusic(self._music, FOREVER) == 0

    def _fail_music(self, cause: str) -> NoReturn:
        self._stop_music()
        raise MusicError(f"The music {quoted(self._music_path and self._music_path.name)} {cause}") from None

    def _stop_music(self) -> None:
        if self._music:
            self._mixer.Mix_FreeMusic(self._music)
        self._music, self._music_bytes = None, b""
