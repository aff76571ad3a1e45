"""The document and all that can be done to it. Nothing here imports Qt."""
