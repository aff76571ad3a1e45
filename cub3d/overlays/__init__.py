"""Draw the status bar, the weapon, the minimap and panels over a frame.

Overlays are composed at a low resolution, in "art pixels", and enlarged by a whole number onto the frame.
"""
