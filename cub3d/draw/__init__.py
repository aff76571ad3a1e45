"""The phases of a frame, which `cub3d._core` runs, and the art and light that they read."""
