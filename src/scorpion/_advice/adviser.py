"""Choosing what to play.

The adviser remembers nothing between calls, yet a player who follows it always reaches the end of
the game. Every move is a *gain* or a *shift* (see moves.py). A game has a limited number of gains,
so only shifts could go on for ever. The adviser suggests a shift in only three cases:

1. The shift starts a win, which will be found again from the next position (see plans.py).
2. The adviser has checked that its own next few suggestions reach a gain.
3. The shift starts a shortest line to a gain. The next suggestion then falls under case 1 or 2, or
   starts a shorter line.
"""

from __future__ import annotations

import functools
import random

from scorpion._advice.layouts import Guess, Sampler
from scorpion._advice.moves import is_gain, promising_moves, urgencies
from scorpion._advice.plans import Plan, best_plans, winning_line
from scorpion._advice.proofs import SHIFT_WORK, is_hopeless, shortest_way, why_hopeless
from scorpion._advice.weights import plan_weights
from scorpion._engine import Table
from scorpion._engine.kernel import Kernel
from scorpion._position.state import View
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import graph_of
from scorpion._search.tidy import steps_of, tidied
from scorpion._search.verdicts import Verdict, search
from scorpion._values.moves import Move

# Budgets: for a suggestion where each card moves once, for one under other rules, and for a win.
_QUICK_EFFORT, _EFFORT, _WIN_EFFORT = 440, 2400, 10_000
_PROOF_EFFORT = 600  # To prove a move lost when no plan is left to follow.
_MOST_SHIFTS = 4
# How many plans to compare, and the most layouts to compare them in. Lost layouts do not count.
_RIVALS, _LAYOUTS = 8, 64
_LOSS = 1000  # The cost added to a plan that loses in every layout.
_FEW_LAYOUTS = 24


def advise(view: View) -> list[Move]:
    """Return a line. A player who plays only its first move and asks again will never loop."""
    if win := _win(view, _WIN_EFFORT):
        return win
    kernel, ahead = view._kernel, view
    for _ in range(_MOST_SHIFTS + 1):
        if not (line := _quick_plan(kernel, ahead._table)):
            break
        if is_gain(kernel, ahead._table, line[0]):
            return list(_quick_plan(kernel, view._table))
        ahead = View._of(kernel, kernel.after(ahead._table, line[0]))
    return _nearest_gain(view)


def whole_plan(view: View, effort: int, rng: random.Random) -> list[Move]:
    """Return a line that ends in a gain, for a player who will follow all of it."""
    line = _solved(view, 3 * effort) or _win(view, effort)
    return line or _best_plan(view, effort, rng) or _nearest_gain(view)


def rival_plans(view: View, effort: int) -> list[Plan]:
    start = (view.deduce() or view)._table
    budget = Budget(effort, counts_work=True)
    return best_plans(graph_of(view._kernel), start, plan_weights(view.rules), budget)[:_RIVALS]


def _solved(view: View, effort: int) -> list[Move] | None:
    """Return the solver's win, [] if it proves that there is none, or None if it cannot tell."""
    if (state := view.deduce()) is None:
        return None
    try:
        line = search(graph_of(view._kernel), state._table, Budget(effort, counts_work=True), 16)
    except OutOfBudget:
        return None
    return tidied(view._kernel, state._table, line) if line else []


def _win(view: View, effort: int) -> list[Move] | None:
    if (state := view.deduce()) is None:
        return None
    graph = graph_of(view._kernel)
    if graph.moves_once:
        # The solver is then far quicker, and finds a win again with a tiny part of this effort.
        line = _solved(view, effort)
        if line == [] or (line and is_gain(graph.kernel, state._table, line[0])):
            return line
    return winning_line(graph, state._table, plan_weights(view.rules), effort)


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
    return plans[0].moves if plans and why_hopeless(view) else []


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
            after = sampler.after(guess, plan.moves, searches=not budget.is_spent())
            cost += _LOSS / len(guesses) if after.verdict is Verdict.UNWINNABLE else 0
        if cost < least:
            best, least = plan, cost
        if budget.used > 2 * budget.limit:
            break
    return [best, *(plan for plan in plans if plan is not best)]


def _nearest_gain(view: View) -> list[Move]:
    """Return a shortest line to a gain not proved to lose, or to any gain if the game is lost."""
    kernel = view._kernel
    is_lost = bool(why_hopeless(view)) or _solved(view, _PROOF_EFFORT) == []

    def is_goal(table: Table, move: Move) -> bool:
        if not is_gain(kernel, table, move):
            return False
        before = View._of(kernel, table)
        if is_lost or not (state := before.deduce()):
            return is_lost or not is_hopeless(before, move)
        after = View._of(kernel, kernel.after(state._table, move))
        is_open = _solved(after, _PROOF_EFFORT) != [] and not is_hopeless(before, move)
        return is_open or kernel.is_won(after._table)

    moves = promising_moves(view)
    for move in sorted(moves, key=urgencies(view, moves).__getitem__, reverse=True):
        if is_goal(view._table, move):
            return [move]
    return shortest_way(graph_of(kernel), view._table, is_goal, SHIFT_WORK) or []
