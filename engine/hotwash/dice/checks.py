"""Checks on the arguments of the public functions."""

from numbers import Real

from hotwash.errors import HotwashError


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def whole(name: str, value: float, most: int, least: int = 0) -> int:
    if not (is_number(value) and least <= value <= most and value == int(value)):
        raise HotwashError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value)


def probability(name: str, value: float) -> float:
    if not (is_number(value) and 0 <= value <= 1):
        raise HotwashError(f"{name} must be a probability from 0 to 1, not {value!r}")
    return float(value)
