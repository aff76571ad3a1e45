"""The names of keys, which are SDL's names in lower case."""

from typing import Any

from cub3d.devices.events import Key
from cub3d.devices.sdl import sdl2


def key_names() -> set[str]:
    """Return every name that a `Key` can have. This needs no window."""
    return {position_name(scancode) for scancode in range(sdl2.SDL_NUM_SCANCODES)} - {""}


def position_name(scancode: int) -> str:
    """Name a physical key by what a US keyboard has there."""
    return str(sdl2.SDL_GetScancodeName(scancode).decode().lower())


def keycode_name(keycode: int) -> str:
    """Name a key by what the user's layout has on it."""
    return str(sdl2.SDL_GetKeyName(keycode).decode(errors="replace").lower())


def label_at(position: str) -> str:
    """Return what the user's layout has on the key at `position`, or `position` if no key has that name."""
    return (
        keycode_name(sdl2.SDL_GetKeyFromScancode(sdl2.SDL_GetScancodeFromName(position.encode()))) or position
    )


def key_from_keysym(keysym: Any) -> Key:
    """Convert the `SDL_Keysym` of a keyboard event."""
    masks = {
        "shift": sdl2.KMOD_SHIFT,
        "ctrl": sdl2.KMOD_CTRL,
        "alt": sdl2.KMOD_ALT,
        "super": sdl2.KMOD_GUI,
        "num lock": sdl2.KMOD_NUM,
    }
    modifiers = frozenset(name for name, mask in masks.items() if keysym.mod & mask)
    return Key(position_name(keysym.scancode), keycode_name(keysym.sym), modifiers)
