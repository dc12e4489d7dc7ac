"""Decides whether a position can be won, using the search that suits its rules."""

from __future__ import annotations

import contextlib
from enum import StrEnum

from scorpion._base.arguments import whole_number
from scorpion._engine.encoding import Table
from scorpion._position.state import State
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.depth_first import depth_first
from scorpion._search.graph import Graph, graph_of
from scorpion._search.scouts import search_with_scouts
from scorpion._search.tidy import as_written
from scorpion._values.moves import Move

# How many parkings (see deadlock.py) the deadlock test may try at the starting position. The limit
# is high, because a proof there saves the whole search.
FIRST_TRIES = 5000


class Verdict(StrEnum):
    """Whether a position can be won by a player who knows every card."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
    """The budget ran out."""


def decide(
    state: State, max_nodes: int, max_seconds: float | None = None
) -> tuple[Verdict, list[Move], int]:
    """Return the verdict, the winning line (not yet tidied) and the number of positions visited."""
    budget = Budget(whole_number(max_nodes, "max_nodes", 1), max_seconds)
    try:
        line = search(graph_of(state._kernel), state._table, budget)
    except OutOfBudget:
        return Verdict.UNKNOWN, [], budget.used
    return Verdict.UNWINNABLE if line is None else Verdict.WINNABLE, line or [], budget.used


def search(
    graph: Graph, table: Table, budget: Budget, first_tries: int = FIRST_TRIES
) -> list[Move] | None:
    """Return a winning line, or None if the position is proved lost. Raises OutOfBudget."""
    kernel = graph.kernel
    if kernel.rules.allowed is not None:
        # The containing game keeps every shortcut. An attempt that settles nothing is not counted,
        # or it could leave no budget for a rule that makes the game easy to decide.
        attempt = budget.part(budget.limit - budget.used)
        with contextlib.suppress(OutOfBudget):
            line = search(graph_of(kernel.free), table, attempt, first_tries)
            if line is None or as_written(kernel, table, line) is not None:
                budget.used += attempt.used
                return line
    budget.spend()
    if graph.kernel.is_won(table):
        return []
    if graph.is_lost(table, first_tries, budget):
        return None
    return (depth_first if graph.moves_once else search_with_scouts)(graph, table, budget)


def is_deadlocked(graph: Graph, table: Table, budget: Budget) -> bool:
    """Run the deadlock test briefly. True is a proof that the position is lost."""
    return graph.is_lost(table, 1 if graph.kernel.rules.cells else 8, budget)
