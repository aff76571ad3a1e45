"""A file for each screen. A stage is what the camera shows, and menus stack up over it."""
