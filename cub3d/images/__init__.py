"""Read and write image files. An image is a numpy array of RGBA pixels. Start at `reading.py`."""
