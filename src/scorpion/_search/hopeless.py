"""Proofs that a move loses whatever the hidden cards are."""

from __future__ import annotations

import itertools

from scorpion._engine.encoding import COMPLETED, DOWN, FACES, UNSEEN, Table, count_unseen, filled
from scorpion._position.state import View
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import Graph, graph_of
from scorpion._search.verdicts import search
from scorpion._values.moves import DEAL, Move

# With more hidden cards than this, there are too many layouts to prove each one lost.
_FEW_HIDDEN = 6
# Parkings to try in each of them. The budget does not count these.
_TRIES = 64


def is_hopeless(view: View, move: Move, nodes: int) -> bool:
    """Try three proofs, within a budget of positions."""
    kernel, table, budget = view._kernel, view._table, Budget(nodes)
    graph, backs = graph_of(kernel), bytes(card._code | DOWN for card in view.unseen)
    # The deal only covers, so a deadlock from before it still stands.
    after = table if move is DEAL else kernel.after(table, move)
    if not kernel.refills and graph.deadlock(_at_best(after, backs)):
        return True
    try:
        if backs and _turns_nothing_up(graph, table, move, budget):
            return True
        return len(backs) <= _FEW_HIDDEN and all(
            search(graph, kernel.after(filled(table, bytes(order)), move), budget, _TRIES) is None
            for order in sorted(set(itertools.permutations(backs)))
        )
    except OutOfBudget:
        return False


def _at_best(table: Table, backs: bytes) -> Table:
    """Move the hidden cards of a view's table to the reserve, as cards that will be dealt.

    The deadlock test takes those as exposed and as covering nothing, which is the most that a
    hidden card can be. Each column is then emptied no later than it really is. So a card that
    lay on hidden ones needs no space of its own, and a King that was hidden at a base can have
    that column back, even under ``empty=none``. Refills have an order, so they are left out.
    """
    # A card that the move turned up has no face yet. Face-up twins of hidden cards must stay.
    unknown = bytes([UNSEEN, FACES[UNSEEN]])
    *piles, reserve = (pile.translate(None, unknown) for pile in table[:COMPLETED])
    return (*piles, reserve + backs, table[COMPLETED])


def _turns_nothing_up(graph: Graph, table: Table, first: Move, budget: Budget) -> bool:
    """Tell whether no line that starts with a move ever shows another card."""
    unseen = count_unseen(table)
    stack, seen = [graph.kernel.after(table, first)], set()
    while stack:
        table = stack.pop()
        if count_unseen(table) < unseen:
            return False
        budget.spend()
        if (key := graph.key(table)) not in seen:
            seen.add(key)
            stack += [graph.kernel.after(table, move) for move in graph.moves(table)]
    return True
