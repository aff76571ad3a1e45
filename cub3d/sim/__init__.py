"""The simulation: a scene in motion, one tick at a time."""
