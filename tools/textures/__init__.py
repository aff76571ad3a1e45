"""Draw the wall, door, floor and sky textures: `python -m tools.textures`."""
