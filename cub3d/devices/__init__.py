"""The window, the sound and the game controller, through SDL."""

import pkgutil

__path__ = pkgutil.extend_path(__path__, __name__)  # see the note in cub3d/__init__.py
