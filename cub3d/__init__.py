"""A Wolfenstein-style raycaster: load `.cub` scenes, step them, and draw them to arrays or to a window."""

# This file imports next to nothing, so that the command can catch Ctrl-C from its first moments.
import importlib
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec

    from cub3d.devices.events import DisplayError, Event, Key
    from cub3d.devices.window import Window
    from cub3d.images.png import save_png
    from cub3d.loading import load, loads
    from cub3d.render.renderer import Renderer
    from cub3d.scene.diagnostics import Diagnostic, SceneError
    from cub3d.scene.labels import Label
    from cub3d.scene.loader import load_texture
    from cub3d.scene.model import Pose, Scene
    from cub3d.scene.theme import Theme
    from cub3d.scene.writer import dumps
    from cub3d.sim._state import Stats
    from cub3d.sim.world import Command, World

__version__ = "1.2.0"
__all__ = [
    "Command",
    "Diagnostic",
    "DisplayError",
    "Event",
    "Key",
    "Label",
    "Pose",
    "Renderer",
    "Scene",
    "SceneError",
    "Stats",
    "Theme",
    "Window",
    "World",
    "dumps",
    "load",
    "load_texture",
    "loads",
    "save_png",
]
_NAMES_BY_MODULE = {
    "devices.events": ("DisplayError", "Event", "Key"),
    "devices.window": ("Window",),
    "loading": ("load", "loads"),
    "images.png": ("save_png",),
    "render.renderer": ("Renderer",),
    "scene.diagnostics": ("Diagnostic", "SceneError"),
    "scene.labels": ("Label",),
    "scene.loader": ("load_texture",),
    "scene.model": ("Pose", "Scene"),
    "scene.theme": ("Theme",),
    "scene.writer": ("dumps",),
    "sim._state": ("Stats",),
    "sim.world": ("Command", "World"),
}

if not TYPE_CHECKING:  # A type checker that saw `__getattr__` would accept any misspelt name.

    def __getattr__(name: str) -> object:
        """Import each public name when it is first used."""
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"cub3d.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'cub3d' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


class _CompiledModuleFinder:
    """An import hook that finds a compiled module's up-to-date binary for this processor."""

    @staticmethod
    def find_spec(
        name: str, path: "Sequence[str] | None" = None, target: object = None
    ) -> "ModuleSpec | None":
        if not (name.startswith("cub3d.") and name.rpartition(".")[2].startswith("_")):
            return None
        from cub3d.avx2 import fastest_build
        from cub3d.checkout import find_compiled

        found = find_compiled(name, path)
        return found and fastest_build(found)


sys.meta_path.insert(0, _CompiledModuleFinder)
