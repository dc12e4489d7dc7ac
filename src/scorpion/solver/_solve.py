"""Solving a position, and finding deals that can be won."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import final

import attrs

from scorpion._dealing import LAST_DEAL, check_deal_number, deal
from scorpion._errors import ScorpionError
from scorpion._moves import Move
from scorpion._rules import Rules, to_rules
from scorpion._state import State
from scorpion._text import quote, whole_number
from scorpion.solver._explain import explain
from scorpion.solver._search import search
from scorpion.solver._space import Budget, OutOfBudget
from scorpion.solver._tidy import tidied

MAX_NODES = 100_000
_PATIENCE = 100_000


class Verdict(StrEnum):
    """Whether a position can be won by a player who knows every card."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
    """The budget ran out."""


@final
@attrs.frozen(kw_only=True)
class Solution:
    """What :func:`solve` found."""

    state: State = attrs.field(repr=False)
    """The position that was solved."""
    verdict: Verdict
    moves: tuple[Move, ...]
    """A winning line, not always the shortest; empty for any other verdict."""
    nodes: int
    """How many positions the search reached, the first included."""

    @property
    def explanation(self) -> str | None:
        """Why an unwinnable position is so, in cards where it is a deadlock; otherwise None.

        It names face-down cards.
        """
        if self.verdict is not Verdict.UNWINNABLE:
            return None
        return explain(self.state._kernel, self.state._table)


def solve(
    state: State, *, max_nodes: int = MAX_NODES, max_seconds: float | None = None
) -> Solution:
    """Decide a position, looking at its face-down cards too.

    Without ``max_seconds``, the same position and ``max_nodes`` always give the same answer.
    The clock is read between positions, so one long deadlock test may run past it.

    >>> from scorpion import solver
    >>> solution = solver.solve(scorpion.deal(5))
    >>> print(solution.verdict, Game.new(5).extend(solution.moves).result)
    winnable won
    """
    verdict, line, nodes = decide(state, max_nodes, max_seconds)
    moves = tidied(state._kernel, state._table, line) if line else ()
    return Solution(state=state, verdict=verdict, moves=tuple(moves), nodes=nodes)


def decide(
    state: State, max_nodes: int, max_seconds: float | None = None
) -> tuple[Verdict, list[Move], int]:
    """Solve without tidying the line, for callers that want the verdict."""
    if not isinstance(state, State):
        raise ScorpionError(
            f"the solver needs a State, with every card known, not {quote(state)}; "
            "for a Game, pass its start or final; for a View, see scorpion.bots.hints"
        )
    if max_seconds is not None and not (isinstance(max_seconds, int | float) and max_seconds > 0):
        raise ScorpionError(f"max_seconds must be a number above 0, not {quote(max_seconds)}")
    budget = Budget(whole_number(max_nodes, "max_nodes", 1), max_seconds)
    try:
        line = search(state._kernel, state._table, budget)
    except OutOfBudget:
        return Verdict.UNKNOWN, [], budget.used
    return Verdict.UNWINNABLE if line is None else Verdict.WINNABLE, line or [], budget.used


def winnable_deals(
    start: int = 1, rules: Rules | str = "scorpion", *, max_nodes: int = MAX_NODES
) -> Iterator[int]:
    """Give the deal numbers from ``start`` on that the solver can win, one after another.

    Some rules can hardly be won, so 100,000 deals in a row without a win raise an error.

    >>> from scorpion import solver
    >>> next(solver.winnable_deals(1))
    5
    """
    max_nodes = whole_number(max_nodes, "max_nodes", 1)
    return _winnable_deals(check_deal_number(start), to_rules(rules), max_nodes)


def _winnable_deals(start: int, rules: Rules, max_nodes: int) -> Iterator[int]:
    for number in range(start, LAST_DEAL + 1):
        if decide(deal(number, rules), max_nodes)[0] is Verdict.WINNABLE:
            yield number
            start = number + 1
        elif number + 1 - start == _PATIENCE:
            raise ScorpionError(f"no deal from {start} to {number} was won under '{rules}'")
