"""Limits on the positions and the time that a search may use.

This file is never compiled. Python handles Ctrl-C and switches threads only while it runs
interpreted code, and every search calls this file for each position.
"""

from __future__ import annotations

import time


class OutOfBudget(Exception):
    pass


class Budget:
    """The solver's budget counts only positions. The adviser's also counts other work."""

    def __init__(
        self, limit: int, seconds: float | None = None, *, counts_work: bool = False
    ) -> None:
        self.used, self.limit, self.counts_work = 0, limit, counts_work
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def spend(self) -> None:
        """Count one new position."""
        if self.used >= self.limit or (self._deadline and time.monotonic() > self._deadline):
            raise OutOfBudget
        self.used += 1

    def charge(self, work: int) -> None:
        """Count other work, as the number of positions that would take as long."""
        if self.counts_work:
            self.used += work

    def is_late(self) -> bool:
        return self._deadline is not None and time.monotonic() > self._deadline

    def is_spent(self) -> bool:
        return self.used >= self.limit or self.is_late()

    def part(self, limit: int) -> Budget:
        """Return a budget for one search, with the same deadline."""
        budget = Budget(limit, counts_work=self.counts_work)
        budget._deadline = self._deadline
        return budget
