"""Synthesise the sound effects: `python -m tools.sounds`."""
