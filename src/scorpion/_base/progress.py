"""Progress reports and deadlines for long work."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def report(step: str) -> None:
    if show := listener.get():
        show(step)


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def left(self) -> float:
        """The seconds that are left. It is always above 0, so that it is a valid time limit."""
        return max(self._end - time.monotonic(), 1e-9)

    @property
    def has_passed(self) -> bool:
        return time.monotonic() > self._end
