"""Best-first search, for rules with sideways moves, on which depth-first search wastes time."""

from __future__ import annotations

import heapq
import itertools
from typing import Final

from scorpion._engine.encoding import RESERVE, Table
from scorpion._search.budget import Budget
from scorpion._search.estimate import Estimate, Weights
from scorpion._search.graph import Graph
from scorpion._search.trail import Trail
from scorpion._values.moves import Move
from scorpion._values.rules import Empty

_WAITING: Final = 50  # The extra cost that postpones moves which gain nothing.
# Sideways moves lead to endless positions that look equally good. A position is tried last if
# similar positions have already exposed all of its end cards.
_NOTHING_NEW: Final = 1000


class BestFirst:
    """One search, which can be run in turns."""

    def __init__(self, graph: Graph, start: Table, weights: Weights, budget: Budget) -> None:
        self.line: list[Move] | None = None
        self._graph, self._budget = graph, budget
        self._estimate = Estimate(graph.kernel, weights)
        self._seen = {graph.key(start)}
        self._exposed: dict[int, int] = {}
        """The end cards seen, as a bit mask, for each cost, size of reserve and count of spaces."""
        self._order = itertools.count(0, -1)  # On a tie, the newest position goes first.
        # An entry's last field holds its postponed moves, or None if the position is new.
        self._frontier: list[tuple[int, int, Table, Trail | None, list[Move] | None]] = []
        self._frontier.append((0, next(self._order), start, None, None))
        self._parkings = 24 if graph.kernel.rules.empty is Empty.ANY else 8

    def ends_within(self, steps: int) -> bool:
        """Expand up to ``steps`` positions. Return True on a win, or if no position is left."""
        graph, frontier = self._graph, self._frontier
        for _ in range(steps):
            if not frontier:
                break
            cost, _, table, trail, moves = heapq.heappop(frontier)
            if moves is None:
                if (
                    trail
                    and graph.tests_each_position
                    and graph.deadlock(table, self._parkings, self._budget)
                ):
                    continue
                moves, later = self._estimate.split(table, graph.counted_moves(table, self._budget))
                if later:
                    entry = (cost + _WAITING, next(self._order), table, trail, later)
                    heapq.heappush(frontier, entry)
            self._budget.charge(len(moves) // 4)
            for move in moves:
                if self._reaches_win(graph.kernel.after(table, move), Trail(trail, move)):
                    return True
        return not frontier

    def _reaches_win(self, table: Table, trail: Trail) -> bool:
        kernel, key = self._graph.kernel, self._graph.key(table)
        if key in self._seen:
            return False
        self._budget.spend()
        if kernel.is_won(table):
            self.line = trail.moves()
            return True
        self._seen.add(key)
        cost = self._estimate.cost(table)
        ends = spaces = 0
        for index in range(kernel.width):
            if table[index]:
                ends |= 1 << table[index][-1]
            else:
                spaces += 1
        # Three numbers packed into one. There are at most 208 cards and 20 columns.
        similar = (cost * 256 + len(table[RESERVE])) * 32 + spaces
        exposed = self._exposed.get(similar, 0)
        if ends & ~exposed:
            self._exposed[similar] = exposed | ends
        else:
            cost += _NOTHING_NEW
        heapq.heappush(self._frontier, (cost, next(self._order), table, trail, None))
        return False
