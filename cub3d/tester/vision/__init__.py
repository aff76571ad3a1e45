"""Measure the walls, and the motion of the player, from screenshots."""
