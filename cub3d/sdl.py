"""PySDL2, imported without its notice about binaries. It is slow to import, so import this late."""

import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import sdl2

__all__ = ["last_error", "sdl2"]

# Signals belong to the program. SDL would swallow SIGTERM, even after it has failed to start.
sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")


def last_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))
