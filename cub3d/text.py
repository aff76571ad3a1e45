"""Make users' text safe to show."""

MAX_QUOTED = 200


def printable(text: object) -> str:
    """Escape whatever a terminal would act on or hide."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def quoted(text: object) -> str:
    """Escape, shorten and quote a piece of input for a message."""
    whole = str(text)
    return f"'{printable(whole[:MAX_QUOTED])}{'...' if len(whole) > MAX_QUOTED else ''}'"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
