"""What is being played: runs, the campaign and a level. This package knows no screen and no save file."""
