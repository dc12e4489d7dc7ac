"""The highest score that can be reached, by branch and bound.

A position is dropped only if it was seen before, or if ``score_bound`` shows that it cannot beat
the best score so far. So the highest bound among the waiting positions is an upper bound whenever
the search stops.

Of the solver's shortcuts, those of ``Graph`` keep scores as well as wins. Swapping two like columns
or cells changes no score, and to collect a run at once only adds points and uncovers a card. Traps,
backjumping and outdone parkings show only that a win is out of reach, so they are not used.
"""

from __future__ import annotations

import contextlib
import heapq
import itertools
from typing import Final

from scorpion._engine.encoding import Table
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import Graph
from scorpion._search.score_bound import score_bound, winning_score
from scorpion._search.trail import Trail
from scorpion._values.moves import Move

# What a position could still score says more than what it scores now.
_WEIGHT_OF_BOUND: Final = 3


def best_scoring_line(graph: Graph, start: Table, budget: Budget) -> tuple[list[Move], int]:
    """Return the line to the highest score found, and a score that no line can beat."""
    kernel, order = graph.kernel, itertools.count(0, -1)
    best, best_trail, seen = kernel.score(start), None, {graph.key(start)}
    bound = winning_score(kernel)
    # Each entry has the bound of the position before it. Its own is worked out when its turn comes.
    frontier: list[tuple[int, int, int, Table, Trail | None]] = [(0, 0, bound, start, None)]
    with contextlib.suppress(OutOfBudget):
        while frontier:
            _, _, bound, table, trail = heapq.heappop(frontier)
            if bound > best and graph.bounds_score:
                bound = min(bound, score_bound(kernel, table))
            for move in graph.moves(table) if bound > best else ():
                after = kernel.after(table, move)
                if (key := graph.key(after)) not in seen:
                    budget.spend()
                    seen.add(key)
                    score, longer = kernel.score(after), Trail(trail, move)
                    if score > best:
                        best, best_trail = score, longer
                    entry = (-score - _WEIGHT_OF_BOUND * bound, next(order), bound, after, longer)
                    heapq.heappush(frontier, entry)
        bound = best  # No position was left half tried.
    line = best_trail.moves() if best_trail else []
    return line, max([best, bound, *(entry[2] for entry in frontier)])
