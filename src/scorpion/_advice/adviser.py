"""Choosing what to play.

The adviser remembers nothing between calls, yet a player who follows it always reaches the end of
the game. Every move is a *gain* or a *shift* (see moves.py). A game has a limited number of gains,
so only shifts could go on for ever. The adviser suggests a shift in only four cases:

1. The shift starts a win, which will be found again from the next position (see plans.py).
2. The adviser has checked that its own next few suggestions reach a gain.
3. The shift starts a shortest line to a gain that is not proved to lose. The next suggestion then
   falls under case 1 or 2, or starts a shorter line.
4. The shift starts a shortest line to any gain. The next suggestion then falls under an earlier
   case, or starts a shorter line.

``suggest`` tries the cases in that order. ``dead_end`` makes the same search as case 4, so if that
search shows that there is no gain, the player is told that the game is lost.
"""

from __future__ import annotations

import functools
import random
from typing import final

import attrs

from scorpion._advice.layouts import Guess, Sampler
from scorpion._advice.moves import is_gain, promising_moves, purpose, require_view, urgencies
from scorpion._advice.plans import Plan, best_plans, winning_line
from scorpion._advice.proofs import dead_end, is_hopeless, way_to_a_gain
from scorpion._advice.worth import plan_weights, win_weights
from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._position.state import View
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import graph_of
from scorpion._search.tidy import steps_of, tidied
from scorpion._search.verdicts import Verdict, search
from scorpion._values.explanations import Explanation
from scorpion._values.moves import Move

# Budgets: for a suggestion where each card moves once, for one under other rules, and for a win.
_QUICK_EFFORT, _EFFORT, _WIN_EFFORT = 3800, 2400, 10_000
_PROOF_EFFORT = 600  # To prove a move lost when no plan is left to follow.
_MOST_SHIFTS = 4
# How many plans to compare, and the most layouts to compare them in. Lost layouts do not count.
_RIVALS, _LAYOUTS = 8, 64
_LOSS = 1000  # The cost added to a plan that loses in every layout.
_FEW_LAYOUTS = 24


@final
@attrs.frozen(kw_only=True)
class Suggestion:
    """A move to make, and why. ``str`` describes both for a player."""

    move: Move
    """A legal move."""
    reason: Explanation
    """What the move does."""
    line: tuple[Move, ...] = attrs.field(
        default=attrs.Factory(lambda self: (self.move,), takes_self=True)
    )
    """The plan that the move starts. It ends, at the latest, when an unknown card is revealed.

    If every card is known and a win was found, it is the whole winning line.
    """

    def __str__(self) -> str:
        return f"{self.move} {self.reason}"


def suggest(view: View) -> Suggestion | None:
    """Return a good move without peeking, or None if no move leads anywhere.

    There is a move even if every move loses. After None in a game that is not won,
    :func:`dead_end` gives the reason, unless there are too many sideways moves to search.

    The same view always gets the same move, and following the suggestions ends every game.
    If every card is known and a win has been found, following them wins.

    :param view: What the player sees.
    :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.

    >>> from scorpion import coach
    >>> print(coach.suggest(scorpion.deal(5).view()))
    JC>5 puts the JC on the QC
    """
    line = _win(require_view(view), _WIN_EFFORT) or _plan_to_a_gain(view) or _nearest_gain(view)
    if not line:
        return None
    return Suggestion(move=line[0], reason=purpose(view, line[0]), line=tuple(line))


def whole_plan(view: View, effort: int, rng: random.Random) -> list[Move]:
    """Return a line that ends in a gain, for a player who will follow all of it."""
    line = _solved(view, 3 * effort) or _win(view, effort)
    return line or _best_plan(view, effort, rng) or _nearest_gain(view)


def rival_plans(view: View, effort: int) -> list[Plan]:
    """Return the few best plans, before any is tried in layouts."""
    start = (view.deduce() or view)._table
    budget = Budget(effort, counts_work=True)
    return best_plans(graph_of(view._kernel), start, plan_weights(view.rules), budget)[:_RIVALS]


def _solved(view: View, effort: int) -> list[Move] | None:
    """Return the solver's win, [] if it proves that there is none, or None if it cannot tell."""
    if (state := view.deduce()) is None:
        return None
    budget = Budget(effort, counts_work=True)
    try:
        line = search(graph_of(view._kernel), state._table, budget, first_tries=16)
    except OutOfBudget:
        return None
    return tidied(view._kernel, state._table, line) if line else []


def _win(view: View, effort: int) -> list[Move] | None:
    """With every card known, look for a win that will be found again after its first move."""
    if (state := view.deduce()) is None:
        return None
    graph = graph_of(view._kernel)
    if graph.moves_once:
        # The solver is then far quicker, and finds a win again with a tiny part of this effort.
        line = _solved(view, effort)
        if line == [] or (line and is_gain(graph.kernel, state._table, line[0])):
            return line
    return winning_line(graph, state._table, win_weights(view.rules), effort)


def _plan_to_a_gain(view: View) -> tuple[Move, ...]:
    """Return a plan, but only if a player who asks again after each move soon reaches a gain."""
    kernel, table = view._kernel, view._table
    for _ in range(_MOST_SHIFTS + 1):
        if not (line := _quick_plan(kernel, table)):
            break
        if is_gain(kernel, table, line[0]):
            return _quick_plan(kernel, view._table)
        table = kernel.after(table, line[0])
    return ()


@functools.lru_cache(maxsize=16)
def _quick_plan(kernel: Kernel, start: Table) -> tuple[Move, ...]:
    """Return a plan. Cached, as a player who follows a shift will ask about the same positions."""
    view = View._of(kernel, start)
    effort = _QUICK_EFFORT if graph_of(kernel).moves_once else _EFFORT
    if line := _solved(view, effort):
        # The solver may not find this win again, so return the line only up to its first gain.
        steps = steps_of(view._kernel, view._filled(view._unseen())._table, line)
        gains = (is_gain(view._kernel, table, move) for move, table, _ in steps)
        return tuple(line[: list(gains).index(True) + 1])
    return tuple(_best_plan(view, effort // 2 if view.deduce() else effort, random.Random(0)))


def _best_plan(view: View, effort: int, rng: random.Random) -> list[Move]:
    is_quick = graph_of(view._kernel).moves_once
    planning = min(effort // 2, 600) if is_quick else min(effort * 3 // 4, 5000)
    planning //= min(view.rules.decks, 2)  # With more decks, layouts help more than a long search.
    plans = rival_plans(view, planning)
    if len(plans) > 1:
        plans = _by_safety(plans, Sampler(view, max(1, effort - planning), rng))
    for plan in plans:
        if not is_hopeless(view, plan.moves[0]):
            return plan.moves
    return plans[0].moves if plans and dead_end(view) else []


def _by_safety(plans: list[Plan], sampler: Sampler) -> list[Plan]:
    """Move the cheapest plan to the front, after adding a cost for each layout that it loses."""
    budget, guesses = sampler.budget, list[Guess]()
    if sampler.layouts <= _FEW_LAYOUTS:
        sampler.nodes = budget.limit // (2 * sampler.layouts)
    elif budget.limit < 16 * sampler.usual:
        sampler.nodes = 0  # The deadlock test finds most losses, at a fraction of the work.
    for guess in sampler.draw():
        if guess.verdict is not Verdict.UNWINNABLE:
            guesses.append(guess)
        if len(guesses) == _LAYOUTS or budget.used + 4 * len(guesses) > budget.limit * 2 // 3:
            break
    best, least = plans[0], float("inf")
    for plan in plans:
        cost: float = plan.cost
        for guess in guesses:
            if cost >= least:
                break
            after = sampler.after(guess, plan.moves)
            cost += _LOSS / len(guesses) if after.verdict is Verdict.UNWINNABLE else 0
        if cost < least:
            best, least = plan, cost
        if budget.used > 2 * budget.limit:
            break
    return [best, *(plan for plan in plans if plan is not best)]


def _nearest_gain(view: View) -> list[Move]:
    """Return a shortest line to a gain that is not proved to lose, or else to any gain."""
    kernel, moves = view._kernel, promising_moves(view)
    moves.sort(key=urgencies(view, moves).__getitem__, reverse=True)
    gains = [move for move in moves if is_gain(kernel, view._table, move)]
    # Only a gain may depend on this proof. After a shift it might fail, and the advice turn back.
    if gains and (dead_end(view) or _solved(view, _PROOF_EFFORT) == []):
        return gains[:1]

    @functools.cache
    def may_win(table: Table, gain: Move) -> bool:
        before = View._of(kernel, table)
        if state := before.deduce():
            after = View._of(kernel, kernel.after(state._table, gain))
            if kernel.is_won(after._table):
                return True
            if _solved(after, _PROOF_EFFORT) == []:
                return False
        return not is_hopeless(before, gain)

    for gain in gains:
        if may_win(view._table, gain):
            return [gain]
    return way_to_a_gain(view, may_win) or gains[:1] or way_to_a_gain(view) or []
