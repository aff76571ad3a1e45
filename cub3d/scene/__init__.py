"""Loading: a .cub file to a Scene, or to diagnostics."""
