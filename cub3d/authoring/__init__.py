"""Making scenes, and sharing them: mazes, exported folders and the view from above."""
