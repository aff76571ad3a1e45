"""Seeded scripts that make the art, the sounds and the pictures in the manual."""
