"""Keys, buttons and sticks, and the actions that they are bound to. This package knows no screen."""
