"""Draw the sprites, the HUD art and the font: `python -m tools.sprites`."""
