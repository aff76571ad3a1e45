"""Checks of arguments that more than one layer makes."""

import numbers


def whole_number(name: str, value: object, most: int) -> int:
    """Return an argument as an int, or raise an error that names it unless it is from 1 to `most`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if not 1 <= int(value) <= most:
        raise ValueError(f"{name} must be from 1 to {most:,}, not {value}")
    return int(value)
