"""Choosing the search that suits the rules."""

from __future__ import annotations

from scorpion._kernel import Kernel, Table
from scorpion._moves import Move
from scorpion._rules import Build, Empty
from scorpion.solver._best_first import best_first
from scorpion.solver._deadlock import Reach
from scorpion.solver._depth_first import depth_first
from scorpion.solver._space import Budget

# Parkings to try at the first position, where a proof saves the whole search.
FIRST_TRIES = 5000


def search(
    kernel: Kernel, table: Table, budget: Budget, first_tries: int = FIRST_TRIES
) -> list[Move] | None:
    """Give a winning line, or None where there is proved to be none. Raises OutOfBudget."""
    budget.spend()
    if kernel.is_won(table):
        return []
    if not Reach(kernel, table, tries=first_tries).can_win():
        return None
    return (depth_first if moves_once(kernel) else best_first)(kernel, table, budget)


def moves_once(kernel: Kernel) -> bool:
    """Tell whether the rules leave no sideways moves."""
    return kernel.rules.build is Build.SUIT and kernel.rules.empty is Empty.KING
