PHASES: tuple[str, ...]
