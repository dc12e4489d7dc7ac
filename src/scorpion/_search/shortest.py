"""Looks for a shorter win, and proves a lower bound on the length of every win.

The search keeps a frontier of positions, each with a *floor*: the moves made, plus
``moves_needed``. A position is dropped only if it is proved to have no win shorter than the best so
far, or if a position with the same key was reached in as few moves. Every legal move is tried,
because ``Graph.moves`` keeps some win but not always the shortest. So if a shorter win exists, one
passes through the frontier. Whenever the search stops, the lowest floor in the frontier is
therefore a lower bound.
"""

from __future__ import annotations

import contextlib
import heapq
import itertools
from typing import NamedTuple

from scorpion._engine.encoding import Table
from scorpion._engine.kernel import to_be_covered
from scorpion._position.state import State
from scorpion._search import shortcuts
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import Graph, graph_of
from scorpion._search.moves_needed import moves_needed
from scorpion._search.single_move.facts import Facts
from scorpion._search.single_move.fewest_kings import FewestKings
from scorpion._search.single_move.reach import Reach
from scorpion._values.moves import Move


def shortened(state: State, line: list[Move], budget: Budget) -> tuple[list[Move], int]:
    """Given a win, return the shortest win found, and a length that no win can beat."""
    graph, table, nodes = graph_of(state._kernel), state._table, budget.limit
    search = _Search(graph, table, line, budget)
    bound = 0
    # Giving the moves still needed a weight of 3 finds short wins sooner, but only a weight of 1
    # raises the bound.
    for weight, until in [(1, nodes)] if graph.moves_once else [(3, nodes * 2 // 3), (1, nodes)]:
        if bound < len(search.best):
            bound = max(bound, search.run(weight, until))
    return search.best, bound


class _Node(NamedTuple):
    priority: int
    needed: int
    order: int
    table: Table
    facts: int
    line: tuple[Move, ...]

    @property
    def floor(self) -> int:
        return len(self.line) + self.needed


class _Search:
    def __init__(self, graph: Graph, start: Table, best: list[Move], budget: Budget) -> None:
        self.best = best
        self._graph, self._kernel, self._start, self._budget = graph, graph.kernel, start, budget
        self._counts_moves = shortcuts.MOVES_NEEDED.covers(graph.kernel)
        self._facts = Facts(start)
        self._kings = FewestKings(graph.kernel, self._facts, budget)

    def run(self, weight: int, until: int) -> int:
        """Look for a shorter win until ``until`` nodes are used, and return a lower bound."""
        graph, kernel, order = self._graph, self._kernel, itertools.count(0, -1)
        frontier = [_Node(0, self._needed(self._start), 0, self._start, self._facts.at_start, ())]
        soonest = {graph.key(self._start): 0}
        node = None
        with contextlib.suppress(OutOfBudget):
            while frontier and self._budget.used <= until:
                node = heapq.heappop(frontier)
                if soonest[graph.key(node.table)] < len(node.line) or self._settles(node):
                    continue
                for move in kernel.moves(node.table):
                    table, line = kernel.after(node.table, move), (*node.line, move)
                    key, needed = graph.key(table), self._needed(table)
                    if len(line) >= min(len(self.best) - needed, soonest.get(key, len(self.best))):
                        continue
                    facts = 0
                    if graph.moves_once:
                        facts = self._facts.after(node.facts, node.table, move, table)
                    priority = len(line) + weight * needed
                    child = _Node(priority, needed, next(order), table, facts, line)
                    if not self._finishes(child):
                        self._budget.spend()
                        soonest[key] = len(line)
                        heapq.heappush(frontier, child)
            node = None
        # The budget may have run out in the middle of a position.
        unsettled = frontier if node is None else [*frontier, node]
        return min([len(self.best), *(left.floor for left in unsettled)])

    def _needed(self, table: Table) -> int:
        return moves_needed(self._kernel, table) if self._counts_moves else 0

    def _settles(self, node: _Node) -> bool:
        """Return whether the search can skip this position's moves."""
        if node.floor >= len(self.best) or self._finishes(node):
            return True
        if self._graph.moves_once:
            return not Reach(self._kernel, node.table).can_win()
        return self._graph.deadlock(node.table, tries=4) is not None

    def _finishes(self, node: _Node) -> bool:
        """Return whether the position could be solved directly. If so, record any shorter win."""
        if self._kernel.is_won(node.table):
            self.best = list(node.line)
            return True
        if not self._graph.moves_once or to_be_covered(self._kernel, node.table):
            return False
        rest = self._kings.win(node.table, node.facts, len(self.best) - 1 - node.floor)
        if rest is not None:
            self.best = [*node.line, *rest]
        return True
