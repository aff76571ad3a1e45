"""The window and its widgets. Import them only after `startup.start_qt` has succeeded."""
