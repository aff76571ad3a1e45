"""The simulation: a scene in motion, one tick at a time."""

import pkgutil

__path__ = pkgutil.extend_path(__path__, __name__)  # see the note in cub3d/__init__.py
