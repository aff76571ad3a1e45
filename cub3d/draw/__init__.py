"""The drawing kernels that `cub3d._core` runs for each frame, and the textures and light that they read."""
