"""Proofs that a view or a move is lost whatever the hidden cards are."""

from __future__ import annotations

import itertools
from collections.abc import Callable

from scorpion._engine.encoding import BLANK, COMPLETED, DOWN, UNSEEN, Table, count_unseen, filled
from scorpion._position.state import View
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.deadlock import Reach
from scorpion._search.explanation import NO_MOVES, NO_WIN, about_deadlock
from scorpion._search.gains import is_gain
from scorpion._search.graph import Graph, graph_of
from scorpion._search.verdicts import search
from scorpion._values.explanations import Explanation, ExplanationKind
from scorpion._values.moves import DEAL, Move

# With more hidden cards than this, there are too many layouts to prove each one lost.
_FEW_HIDDEN = 6
# Parkings to try in each of them. The budget does not count these.
_TRIES = 64
# Positions that a quick answer may visit: by moves that gain nothing, and by any moves.
_MOST_SHIFTS, _MOST_AHEAD = 5000, 20

_ONLY_SIDEWAYS = Explanation(
    ExplanationKind.ONLY_SIDEWAYS, (), "the moves that are left only shift cards back and forth"
)


def why_hopeless(view: View) -> Explanation | None:
    """Try the proofs that are quick enough to follow every move."""
    kernel, table, graph = view._kernel, view._table, graph_of(view._kernel)
    if not kernel.moves(table):
        return None if kernel.is_won(table) else NO_MOVES
    if _never(graph, table, lambda at, move: is_gain(kernel, at, move), Budget(_MOST_SHIFTS)):
        return _ONLY_SIDEWAYS
    if reach := _deadlock(view, table):
        return about_deadlock(kernel, reach, table)
    return NO_WIN if _goes_nowhere(graph, table, Budget(_MOST_AHEAD)) else None


def is_deadlocked(view: View) -> bool:
    return _deadlock(view, view._table) is not None


def is_hopeless(view: View, move: Move, nodes: int) -> bool:
    """Try three proofs, within a budget of positions."""
    kernel, table, budget = view._kernel, view._table, Budget(nodes)
    graph, backs = graph_of(kernel), _backs(view)
    after = kernel.after(table, move)
    # The deal only covers, so a deadlock from before it still stands.
    if _deadlock(view, table if move is DEAL else after):
        return True
    if 0 < len(backs) == count_unseen(after) and _goes_nowhere(graph, after, budget):
        return True
    try:
        return len(backs) <= _FEW_HIDDEN and all(
            search(graph, kernel.after(filled(table, bytes(order)), move), budget, _TRIES) is None
            for order in sorted(set(itertools.permutations(backs)))
        )
    except OutOfBudget:
        return False


def _backs(view: View) -> bytes:
    return bytes(card._code | DOWN for card in view.unseen)


def _deadlock(view: View, table: Table) -> Reach | None:
    """Test a view's table, or the one after a move, with the hidden cards at their best."""
    backs = _backs(view)
    if backs and view._kernel.refills:
        return None
    return graph_of(view._kernel).deadlock(_at_best(table, backs), _TRIES)


def _at_best(table: Table, backs: bytes) -> Table:
    """Move the hidden cards of a view's table to the reserve, as cards that will be dealt.

    The deadlock test takes those as exposed and as covering nothing, which is the most that a
    hidden card can be. Each column is then emptied no later than it really is. So a card that
    lay on hidden ones needs no space of its own, and a King that was hidden at a base can have
    that column back, even under ``empty=none``. Refills have an order, so they are left out.
    """
    # A card that the move turned up has no face yet. Face-up twins of hidden cards must stay.
    unknown = bytes([UNSEEN, BLANK])
    *piles, reserve = (pile.translate(None, unknown) for pile in table[:COMPLETED])
    return (*piles, reserve + backs, table[COMPLETED])


def _goes_nowhere(graph: Graph, table: Table, budget: Budget) -> bool:
    """Prove that no line wins or shows an unseen card."""
    kernel, unseen = graph.kernel, count_unseen(table)

    def gets_further(table: Table, move: Move) -> bool:
        after = kernel.after(table, move)
        return count_unseen(after) < unseen or kernel.is_won(after)

    return _never(graph, table, gets_further, budget)


def _never(
    graph: Graph, table: Table, happens: Callable[[Table, Move], bool], budget: Budget
) -> bool:
    """Prove, within a budget, that no line from a table has a move of some sort."""
    stack, seen = [table], set()
    while stack:
        table = stack.pop()
        if (key := graph.key(table)) in seen:
            continue
        seen.add(key)
        try:
            budget.spend()
        except OutOfBudget:
            return False
        moves = graph.moves(table)
        if any(happens(table, move) for move in reversed(moves)):
            return False
        stack += [graph.kernel.after(table, move) for move in moves]
    return True
