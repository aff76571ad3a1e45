STATS: tuple[str, ...]
SWITCHES: frozenset[str]
CUES: tuple[str, ...]
