"""Checks of the arguments that users pass, and the defaults that the command shares."""

from __future__ import annotations

import contextlib
import math
import numbers
from collections.abc import Iterable
from typing import Any, TypeVar

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote

MAX_NODES = 100_000
MOVE_LIMIT = 1000
HINT_EFFORT = 20_000

_Item = TypeVar("_Item")


def whole_number(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """Accept any kind of integer, NumPy's too, but no bool or float."""
    as_int = getattr(value, "__index__", None)
    if as_int is not None and not isinstance(value, bool):
        with contextlib.suppress(TypeError):  # An array has the method too.
            number: int = as_int()
            if number >= low and (high is None or number <= high):
                return number
    span = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise ScorpionError(f"{name} must be a whole number, {span}, not {quote(value)}")


def each_of(values: Iterable[_Item], name: str) -> Iterable[_Item]:
    # A str is iterable too, and would be read a letter at a time.
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ScorpionError(f"{name} must be a list or tuple, not {quote(values)}")
    return values


def listed(values: Iterable[_Item], name: str) -> tuple[_Item, ...]:
    return tuple(each_of(values, name))


def tuple_of(kind: type[_Item], values: Iterable[Any], name: str) -> tuple[_Item, ...]:
    items = listed(values, name)
    for item in items:
        if not isinstance(item, kind):
            raise ScorpionError(f"{name} must each be a {kind.__name__}, not {quote(item)}")
    return items


def seconds_or_none(value: Any) -> float | None:
    """Check ``max_seconds``. Accept any kind of number, even one too large for a float."""
    if value is None:
        return None
    is_number = isinstance(value, numbers.Real)
    if not (is_number and value > 0):
        raise ScorpionError(f"max_seconds must be a number above 0, not {quote(value)}")
    try:
        return float(value)
    except OverflowError:
        return math.inf
