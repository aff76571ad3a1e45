"""A Wolfenstein-style raycaster: load `.cub` scenes, step them, and draw them to arrays or to a window."""

import pkgutil
import sys
from typing import TYPE_CHECKING

# In a checkout, this folder shadows the installed package but holds nothing compiled. Look in both.
__path__ = pkgutil.extend_path(__path__, __name__)

try:
    import cub3d._parse  # noqa: F401
except ModuleNotFoundError as error:
    _ADVICE = "cub3d is not built yet: run `pip install .` in the repository's root"
    if sys.argv[:1] == ["-m"]:
        sys.exit(f"Error\n{_ADVICE}")
    raise ImportError(_ADVICE) from error

from cub3d.devices.events import DisplayError, Event, Key
from cub3d.images.png import save_png
from cub3d.render.renderer import Renderer
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.labels import Label
from cub3d.scene.loader import load, load_texture, loads
from cub3d.scene.model import Pose, Scene
from cub3d.sim._state import Stats
from cub3d.sim.world import Command, World

if TYPE_CHECKING:
    from cub3d.devices.window import Window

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
    "Window",
    "World",
    "load",
    "load_texture",
    "loads",
    "save_png",
]


def __getattr__(name: str) -> "type[Window]":
    """Import SDL only for those who open a window."""
    if name != "Window":
        raise AttributeError(f"module 'cub3d' has no attribute {name!r}")
    from cub3d.devices.window import Window

    return Window
