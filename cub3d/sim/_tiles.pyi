STATS: tuple[str, ...]
BOOLEAN_STATS: frozenset[str]
EVENT_NAMES: tuple[str, ...]
