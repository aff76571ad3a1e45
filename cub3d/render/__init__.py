"""The renderer, which draws a world as colour, depth or labels into numpy arrays."""
