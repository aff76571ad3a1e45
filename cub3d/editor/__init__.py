"""`cub3d edit`. `model/` holds the document, its edits and the tools, and `qt/` shows them in a window."""
