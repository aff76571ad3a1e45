"""Read other projects' bonus scenes: one step turns their text into ours, and says what it guessed."""
