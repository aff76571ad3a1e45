"""The renderer: a world to frames, depth and labels."""
