"""The highest score that can be reached, by branch and bound.

A position is dropped only if it was seen before, or if ``score_bound`` shows that it cannot beat
the best score so far. So the highest bound among the waiting positions is an upper bound whenever
the search stops.

The shortcuts in ``Graph.key`` and ``Graph.moves`` preserve the best score as well as wins. Swapping
two equivalent columns or cells changes no score, and collecting a run immediately only adds points
and uncovers a card. Traps, backjumping and outdone parkings (see deadlock.py) prove only that there
is no win, so they are not used.
"""

from __future__ import annotations

import contextlib
import functools
import heapq
import itertools
from typing import Final

from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import Graph
from scorpion._search.score_bound import score_bound, winning_score
from scorpion._search.trail import Trail
from scorpion._values.moves import Collect, Move

# A position's upper bound is a better guide than its current score.
_WEIGHT_OF_BOUND: Final = 3


def best_scoring_line(graph: Graph, start: Table, budget: Budget) -> tuple[list[Move], int]:
    """Return the line to the highest score found, and a score that no line can beat."""
    kernel, order = graph.kernel, itertools.count(0, -1)
    best, best_trail, seen = kernel.score(start), None, {graph.key(start)}
    bound = winning_score(kernel)
    # Each entry stores its parent's bound. Its own bound is computed when it is popped.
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
        bound = best  # The budget did not run out in the middle of a position.
    line = _with_runs_collected(kernel, start, best_trail.moves() if best_trail else [])
    return line, max([best, bound, *(entry[2] for entry in frontier)])


def _with_runs_collected(kernel: Kernel, start: Table, line: list[Move]) -> list[Move]:
    """Collect the finished runs. That may add no points, but a win is not complete without it."""
    table = functools.reduce(kernel.after, line, start)
    while collects := [move for move in kernel.moves(table) if type(move) is Collect]:
        line, table = [*line, collects[0]], kernel.after(table, collects[0])
    return line
