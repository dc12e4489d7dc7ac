"""How much a search may do and remember.

This file is never compiled. Only while Python code runs can Ctrl-C be heard, or another thread
take a turn, and every search comes here for each position.
"""

from __future__ import annotations

import time

# No search remembers more positions than this, whatever its budget.
MOST_REMEMBERED = 400_000


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, nodes: int, seconds: float | None = None) -> None:
        self.used = 0
        self._nodes = nodes
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def spend(self) -> None:
        """Count one new position."""
        if self.used == self._nodes or (self._deadline and time.monotonic() > self._deadline):
            raise OutOfBudget
        self.used += 1
