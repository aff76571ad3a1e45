"""Turn the text of a `.cub` file into a Scene or into diagnostics. Start reading at `loader.py`."""
