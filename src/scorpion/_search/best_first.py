"""Best-first search, for rules with sideways moves, among which depth-first search gets lost.

A win comes soon or not at all, so short *scouts* with shaken weights take turns with one main
search that goes on. A position is dropped only for a deadlock or as a repeat, so any of them
that runs out of positions has a proof. Where backjumping.py applies, it is the main search.
"""

from __future__ import annotations

import heapq
import itertools
import random
from collections import defaultdict
from typing import Final

from scorpion._engine.encoding import RESERVE, Table
from scorpion._search.backjumping import Backjumping
from scorpion._search.budget import MOST_REMEMBERED, Budget
from scorpion._search.estimate import Estimate, Weights, weights_for
from scorpion._search.graph import Graph
from scorpion._values.moves import Move
from scorpion._values.rules import Empty, has_one_target

_WAITING: Final = 50  # What it costs a move to gain nothing.
# Sideways moves give endless positions that look equally good. One that exposes no card which
# its like have not exposed already waits for all the others.
_NOTHING_NEW: Final = 1000


def best_first(graph: Graph, table: Table, budget: Budget) -> list[Move] | None:
    """Find a winning line from a position that passed the deadlock test, or prove there is none."""
    rules, rng = graph.kernel.rules, random.Random(0)
    weights, unit = weights_for(rules), 2 * len(graph.kernel.pack)
    # With several targets for a card, the positions are too many to run out.
    proofs_are_near = has_one_target(rules)
    start_main = Backjumping if graph.backjumps else _Search
    # That search goes deep, so scouts are its only way round an early mistake.
    scout_unit = 4 * unit if graph.backjumps else unit
    search = main = start_main(graph, table, weights, budget)
    steps, turn = unit, 0
    while not search.ends_within(steps):
        if search is main:
            if main.is_full():
                main = start_main(graph, table, weights.shaken(rng), budget)
            turn += 1
            if turn == 2:  # Most wins come sooner than this proof would.
                budget.charge(2 * unit)
                if graph.shortage(table):
                    return None
            # Sizes go 1, 2, 1, 4, 1, 2, 1, 8, so that no size takes all the time.
            steps = scout_unit * min(turn & -turn, 16)
            search = _Search(graph, table, weights.shaken(rng), budget)
        else:
            search = main
            steps = steps * (1 + turn // 4) if proofs_are_near else steps // 4
    return search.line


class _Trail:
    """A line of moves, held from its end so that lines share their beginnings."""

    __slots__ = ("before", "move")

    def __init__(self, before: _Trail | None, move: Move) -> None:
        self.before, self.move = before, move


class _Search:
    def __init__(self, graph: Graph, start: Table, weights: Weights, budget: Budget) -> None:
        self.line: list[Move] | None = None
        self._graph, self._budget = graph, budget
        self._estimate = Estimate(graph.kernel, weights)
        self._seen = {graph.key(start)}
        self._exposed: defaultdict[tuple[int, int, int], set[int]] = defaultdict(set)
        self._order = itertools.count(0, -1)  # Of equals, the newest goes first.
        # The moves are those that were left waiting, or None for a new position.
        self._frontier: list[tuple[int, int, Table, _Trail | None, list[Move] | None]] = []
        self._frontier.append((0, next(self._order), start, None, None))
        rules = graph.kernel.rules
        # With cells the deadlock test seldom fails in mid-game, and so does not repay its time.
        self._tests_deadlock = not rules.cells
        self._parkings = 24 if rules.empty is Empty.ANY else 8

    def is_full(self) -> bool:
        return len(self._seen) >= MOST_REMEMBERED

    def ends_within(self, steps: int) -> bool:
        """Try the moves of so many positions, and tell whether that won or left no other."""
        graph, frontier = self._graph, self._frontier
        for _ in range(steps):
            if not frontier or self.is_full():
                break
            cost, _, table, trail, moves = heapq.heappop(frontier)
            if moves is None:
                if (
                    trail
                    and self._tests_deadlock
                    and graph.deadlock(table, self._parkings, self._budget)
                ):
                    continue
                moves, later = self._estimate.split(table, graph.counted_moves(table, self._budget))
                if later:
                    entry = (cost + _WAITING, next(self._order), table, trail, later)
                    heapq.heappush(frontier, entry)
            self._budget.charge(len(moves) // 4)
            for move in moves:
                if self._reaches_win(graph.kernel.after(table, move), _Trail(trail, move)):
                    return True
        return not frontier

    def _reaches_win(self, table: Table, trail: _Trail) -> bool:
        kernel, key = self._graph.kernel, self._graph.key(table)
        if key in self._seen:
            return False
        self._budget.spend()
        if kernel.is_won(table):
            self.line = _unwound(trail)
            return True
        self._seen.add(key)
        cost = self._estimate.cost(table)
        ends = [column[-1] for column in table[: kernel.width] if column]
        exposed = self._exposed[cost, len(table[RESERVE]), len(ends)]
        if exposed.issuperset(ends):
            cost += _NOTHING_NEW
        else:
            exposed.update(ends)
        heapq.heappush(self._frontier, (cost, next(self._order), table, trail, None))
        return False


def _unwound(trail: _Trail | None) -> list[Move]:
    line = []
    while trail:
        line.append(trail.move)
        trail = trail.before
    return line[::-1]
