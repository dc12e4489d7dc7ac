"""Best-first search, for rules with sideways moves, among which depth-first search gets lost.

The estimate only orders the work. A position is dropped for a deadlock or as a repeat alone,
so running out of positions is a proof.
"""

from __future__ import annotations

import functools
import heapq
from collections import defaultdict
from typing import NamedTuple, TypeAlias

from scorpion._engine.encoding import DOWN, FACES, RESERVE, Table, count_down
from scorpion._search.budget import MOST_REMEMBERED, Budget
from scorpion._search.graph import Graph
from scorpion._values.cards import KING, RANK_BITS
from scorpion._values.moves import Move
from scorpion._values.rules import Build

# The last move, and the trail before it.
_Trail: TypeAlias = "tuple[Move, _Trail] | None"


class _Weights(NamedTuple):
    face_down: int
    loose: int
    under_its_target: int
    space: int
    in_reserve: int
    parkings: int


_WEIGHTS = {
    Build.SUIT: _Weights(
        face_down=2, loose=2, under_its_target=2, space=-10, in_reserve=2, parkings=24
    ),
    Build.ALTERNATE: _Weights(
        face_down=6, loose=2, under_its_target=0, space=-6, in_reserve=0, parkings=16
    ),
}


# Sideways moves give endless positions that look equally good. One that exposes no card which
# its like have not exposed already waits for all the others.
_NOTHING_NEW = 1000


class _MemoryFull(Exception):
    pass


def best_first(graph: Graph, table: Table, budget: Budget) -> list[Move] | None:
    """Find a winning line from a position that passed the deadlock test, or prove there is none."""
    weights = _WEIGHTS.get(graph.kernel.rules.build, _WEIGHTS[Build.ALTERNATE])
    while True:
        try:
            return _search(graph, table, budget, weights)
        except _MemoryFull:
            weights = weights._replace(face_down=weights.face_down + 3)  # So as to go another way.


def _search(graph: Graph, start: Table, budget: Budget, weights: _Weights) -> list[Move] | None:
    kernel = graph.kernel
    measure = functools.cache(functools.partial(_measure, kernel.accepts, weights))
    seen = {graph.key(start)}
    exposed_by_stage: defaultdict[object, set[int]] = defaultdict(set)
    frontier: list[tuple[int, int, Table, _Trail]] = [(0, 0, start, None)]
    while frontier:
        _, _, table, trail = heapq.heappop(frontier)
        if trail and graph.is_deadlocked(table, weights.parkings):
            continue
        for move in graph.moves(table):
            after = kernel.after(table, move)
            key = graph.key(after)
            if key in seen:
                continue
            budget.spend()
            if kernel.is_won(after):
                return _unwound((move, trail))
            seen.add(key)
            costs, downs = zip(*map(measure, after[:RESERVE]), strict=True)
            cost = sum(costs) + weights.in_reserve * len(after[RESERVE])
            exposed = exposed_by_stage[cost, len(after[RESERVE]), after.count(b""), downs]
            ends = [column[-1] for column in after[:RESERVE] if column]
            if exposed.issuperset(ends):
                cost += _NOTHING_NEW
            exposed.update(ends)
            heapq.heappush(frontier, (cost, -len(seen), after, (move, trail)))
        if len(seen) >= MOST_REMEMBERED:
            raise _MemoryFull
    return None


def _measure(accepts: tuple[bytes, ...], weights: _Weights, column: bytes) -> tuple[int, int]:
    """Estimate the work left in a column, and count its face-down cards."""
    if not column:
        return weights.space, 0
    down, faces = count_down(column), column.translate(FACES)
    cost = weights.face_down * down
    for row, card in enumerate(column):
        if card in accepts[column[row - 1]] if row else card & RANK_BITS == KING:
            continue
        cost += weights.loose
        if weights.under_its_target and card % DOWN + 1 in faces[row:]:
            cost += weights.under_its_target
    return cost, down


def _unwound(trail: _Trail) -> list[Move]:
    line = []
    while trail:
        move, trail = trail
        line.append(move)
    return line[::-1]
