"""Import PySDL2 without the warning that it prints about its binaries. It is slow, so import this late.

Where the platform has no SDL library, the import still succeeds, and any use of `sdl2` raises DisplayError.
"""

import warnings
from typing import NoReturn

from cub3d.devices.events import DisplayError

__all__ = ["last_error", "sdl2"]


class MissingSdl:
    """Stands in for the `sdl2` module where it cannot be imported."""

    def __getattr__(self, name: str) -> NoReturn:
        raise DisplayError("A window needs the SDL2 library, which is not installed")


try:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import sdl2
except ImportError:
    sdl2 = MissingSdl()
else:
    # SDL would otherwise install a handler that swallows SIGTERM, even if it then fails to start.
    sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")


def last_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))
