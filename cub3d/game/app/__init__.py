"""Joins the model, the input, the storage and the screens into one game. Start at `game.py`."""
