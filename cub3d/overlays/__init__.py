"""What is drawn over a frame: status bar, weapon, minimap and panels."""
