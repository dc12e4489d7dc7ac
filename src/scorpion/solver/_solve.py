"""Solving a position, and finding deals that can be won."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import final

import attrs

from scorpion._advice.moves import likeness, promising_moves, urgencies
from scorpion._base.arguments import seconds_or_none, whole_number
from scorpion._base.defaults import MAX_NODES
from scorpion._base.errors import ScorpionError
from scorpion._base.progress import report
from scorpion._position.dealing import deal
from scorpion._position.house_rules import HouseRule, under_house_rule
from scorpion._position.state import State
from scorpion._search.explanation import why_lost
from scorpion._search.shortest import shortened
from scorpion._search.tidy import tidied
from scorpion._search.verdicts import Verdict, decide, require_state
from scorpion._values.deal_numbers import LAST_DEAL, check_deal_number
from scorpion._values.explanations import Explanation
from scorpion._values.moves import Move
from scorpion._values.rules import Rules, to_rules

_PATIENCE = 100_000


@final
@attrs.frozen(kw_only=True)
class Solution:
    """What :func:`solve` found."""

    state: State = attrs.field(repr=False)
    """The position that was solved."""
    verdict: Verdict
    """Whether it can be won; ``unknown`` if the budget ran out."""
    moves: tuple[Move, ...]
    """A winning line, not always the shortest; empty for any other verdict."""
    nodes: int
    """How many positions the search reached, the first included."""
    lower_bound: int | None = None
    """No win has fewer moves, so a line of this length is the shortest.

    It is None unless ``shortest`` was asked for and the verdict is ``winnable``.
    """

    @property
    def reason(self) -> Explanation | None:
        """Why an unwinnable position is so, in cards where it is a deadlock; otherwise None.

        It names face-down cards.
        """
        if self.verdict is not Verdict.UNWINNABLE:
            return None
        return why_lost(self.state._kernel, self.state._table)

    @property
    def explanation(self) -> str | None:
        """The words of :attr:`reason`, or None."""
        return None if (reason := self.reason) is None else reason.text


def solve(
    state: State,
    *,
    max_nodes: int = MAX_NODES,
    max_seconds: float | None = None,
    shortest: bool = False,
    allowed: HouseRule | None = None,
) -> Solution:
    """Decide a position, looking at its face-down cards too.

    Without ``max_seconds``, the same position and ``max_nodes`` always give the same answer.
    The clock is read between positions, so one long deadlock test may run past it.

    :param state: The position.
    :param max_nodes: The most positions to reach before the verdict is ``unknown``.
    :param max_seconds: A limit on time as well.
    :param shortest: Whether to spend the rest of the budget on a shorter win, and on proving
        :attr:`Solution.lower_bound`.
    :raises ~scorpion.ScorpionError: If ``state`` is not a state, or a budget is out of range.

    >>> from scorpion import solver
    >>> solution = solver.solve(scorpion.deal(5))
    >>> print(solution.verdict, Game.new(5).extend(solution.moves).result)
    winnable won
    """
    max_nodes = whole_number(max_nodes, "max_nodes", 1)
    max_seconds = seconds_or_none(max_seconds)
    began, bound = time.monotonic(), None
    given, state = state, under_house_rule(require_state(state), allowed)
    verdict, line, nodes = decide(state, max_nodes, max_seconds)
    moves = tidied(state._kernel, state._table, line) if line else []
    if shortest and verdict is Verdict.WINNABLE:
        seconds = None if max_seconds is None else max_seconds - (time.monotonic() - began)
        moves, bound, more = shortened(
            state, min(moves, _greedy_win(state) or moves, key=len), max_nodes - nodes, seconds
        )
        nodes += more
    return Solution(
        state=given, verdict=verdict, moves=tuple(moves), nodes=nodes, lower_bound=bound
    )


def _greedy_win(state: State, most_moves: int = 1000) -> list[Move] | None:
    """Play the most urgent move to a new position each time, which is short when it wins."""
    kernel, start, visited = state._kernel, state._table, set()
    line: list[Move] = []
    while len(line) < most_moves:
        view = state.view()
        visited.add(likeness(view))
        moves = [move for move in promising_moves(view) if likeness(view, move) not in visited]
        if not moves:
            break
        line.append(max(moves, key=urgencies(view, moves).__getitem__))
        state = state.play(line[-1])
    return tidied(kernel, start, line) if kernel.is_won(state._table) else None


def winnable_deals(
    start: int = 1, rules: Rules | str = "scorpion", *, max_nodes: int = MAX_NODES
) -> Iterator[int]:
    """Give the deal numbers from ``start`` on that the solver can win, one after another.

    :param start: The first number to try.
    :param rules: The rules, or their text.
    :param max_nodes: The budget for each deal. One left undecided is passed over.
    :raises ~scorpion.ScorpionError: If an argument is bad, or after 100,000 deals in a row
        without a win, as some rules can hardly be won.

    >>> from scorpion import solver
    >>> next(solver.winnable_deals(1))
    5
    """
    max_nodes = whole_number(max_nodes, "max_nodes", 1)
    return _winnable_deals(check_deal_number(start), to_rules(rules), max_nodes)


def _winnable_deals(start: int, rules: Rules, max_nodes: int) -> Iterator[int]:
    for number in range(start, LAST_DEAL + 1):
        report(f"trying deal {number}")
        if decide(deal(number, rules), max_nodes)[0] is Verdict.WINNABLE:
            yield number
            start = number + 1
        elif number + 1 - start == _PATIENCE:
            raise ScorpionError(f"no deal from {start} to {number} was won under '{rules}'")
