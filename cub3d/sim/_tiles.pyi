STATS: tuple[str, ...]
SWITCHES: frozenset[str]
EVENT_NAMES: tuple[str, ...]
