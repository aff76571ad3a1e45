"""What the game asks of the platform that runs it."""


class Host:
    """A platform with no window and no speaker. `app.window_host.WindowHost` overrides it with real ones."""

    def is_fullscreen(self) -> bool:
        return False

    def set_fullscreen(self, wanted: bool) -> None:
        pass

    def play_sound(self, name: str, distance: float = 0.0, bearing: float = 0.0) -> None:
        """Play a sound effect. `bearing` is in radians to the right of straight ahead."""

    def label_of(self, position: str) -> str:
        """Return what the user's layout has on the key at this position of a US keyboard."""
        return position

    def take_screenshot(self) -> None:
        pass

    def quit(self) -> None:
        pass
