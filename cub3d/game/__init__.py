"""The game, built on the hooks of Window."""
