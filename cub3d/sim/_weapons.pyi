WEAPONS: tuple[str, ...]
