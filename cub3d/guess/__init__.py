"""Read other projects' bonus scenes, by translating their text into our format and reporting each guess.

`entries.py` splits the text into header lines and a grid. `translate.py` runs the other steps in order.
"""
