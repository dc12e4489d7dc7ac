"""Plain depth-first search of every position, in little memory.

It does not rank positions, so it is fast, and it finds some wins that best-first search misses
because estimate.py ranks them poorly.
"""

from __future__ import annotations

import random
from typing import Final

from scorpion._engine.encoding import Table
from scorpion._search.budget import Budget
from scorpion._search.graph import Graph
from scorpion._search.trail import Trail
from scorpion._values.moves import Move

_BUCKETS: Final = 1 << 17
_MARK: Final = b"\xff"  # No key holds this byte.


class KeySet:
    """A set of keys, joined into long strings. It takes half the memory of a ``set``."""

    def __init__(self) -> None:
        self._buckets: dict[int, bytes] = {}

    def add(self, key: bytes) -> bool:
        """Add a key, and return whether it is new."""
        index = hash(key) % _BUCKETS
        bucket = self._buckets.get(index, _MARK)
        if _MARK + key + _MARK in bucket:
            return False
        self._buckets[index] = bucket + key + _MARK
        return True


class Exhaustive:
    """One search, which can be run in turns. With ``rng``, it tries moves in a random order."""

    def __init__(
        self, graph: Graph, start: Table, budget: Budget, rng: random.Random | None = None
    ) -> None:
        self.line: list[Move] | None = None
        self._graph, self._budget, self._rng, self._seen = graph, budget, rng, KeySet()
        self._seen.add(graph.key(start))
        self._stack: list[tuple[Table, Trail | None]] = [(start, None)]

    def ends_within(self, steps: int) -> bool:
        """Expand up to ``steps`` positions. Return True on a win, or if no position is left."""
        graph, kernel, stack = self._graph, self._graph.kernel, self._stack
        while stack and steps:
            steps -= 1
            table, trail = stack.pop()
            if trail and graph.tests_each_position and graph.deadlock(table, 8, self._budget):
                continue
            moves = graph.counted_moves(table, self._budget)
            if self._rng:
                self._rng.shuffle(moves)
            for move in reversed(moves):
                after = kernel.after(table, move)
                if self._seen.add(graph.key(after)):
                    self._budget.spend()
                    stack.append((after, Trail(trail, move)))
                    if kernel.is_won(after):
                        self.line = Trail(trail, move).moves()
                        return True
        return not stack
