"""Synthesise the sound effects and the music: `python -m tools.sounds`."""
