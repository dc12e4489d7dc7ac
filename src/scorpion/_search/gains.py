"""What a move gains for good, as a player can see it.

A table's *work* is, in order of weight: its reserve, its face-down cards, its runs to finish, and
its cards that lie where no move could have put them. No move adds to the work. One that takes from
it is a *gain*, and there can only be so many. Any other merely shifts cards about.
"""

from __future__ import annotations

from scorpion._engine.encoding import COMPLETED, DOWN, RESERVE, SPACE, Table, count_down
from scorpion._engine.kernel import Kernel
from scorpion._position.state import View
from scorpion._search.graph import graph_of
from scorpion._values.cards import CARDS
from scorpion._values.explanations import Explanation, ExplanationKind
from scorpion._values.moves import DEAL, Collect, Move, ToCell, Transfer

# A search for a gain goes no deeper once it has met this many positions.
_NEARBY = 60


def is_gain(kernel: Kernel, table: Table, move: Move) -> bool:
    if not isinstance(move, Transfer | ToCell):
        return True
    source, row = kernel.spot_of(table, move)
    if source == kernel.reserve:
        return True
    if source < kernel.width:
        under = table[source][row - 1] if row else SPACE
        if under & DOWN or move.card._code not in kernel.accepts[under]:
            return True
    # Even a shift can finish a run, or empty a column for its refill.
    after = kernel.after(table, move)
    return after[RESERVE:] != table[RESERVE:] or kernel.is_won(after)


def gains(view: View, moves: list[Move]) -> list[Move]:
    return [move for move in moves if is_gain(view._kernel, view._table, move)]


def shift_towards_gain(view: View) -> Move | None:
    """Give the first of the fewest shifts that allow a gain other than the deal, if it is near.

    The search stops only between one depth and the next. What lies within n - 1 shifts of the next
    position lies within n of this one, so from there it is sure to find a shorter way.
    """
    kernel, graph = view._kernel, graph_of(view._kernel)
    seen = {graph.key(view._table)}
    level: list[tuple[Table, Move | None]] = [(view._table, None)]
    while level:
        steps = []
        for table, first in level:
            for move in graph.moves(table):
                if move is not DEAL:
                    if is_gain(kernel, table, move):
                        return first
                    steps.append((table, move, first or move))
        if len(seen) > _NEARBY:
            break
        level = []
        for table, move, first in steps:
            after = kernel.after(table, move)
            if (key := graph.key(after)) not in seen:
                seen.add(key)
                level.append((after, first))
    return None


def tidying_shift(view: View, moves: list[Move]) -> Move | None:
    """Give a move that frees a cell, or else frees a column without taking a cell."""
    kernel, table = view._kernel, view._table

    def taken(table: Table) -> tuple[int, int]:
        cells, columns = table[kernel.width : RESERVE], table[: kernel.width]
        return sum(map(bool, cells)), sum(map(bool, columns))

    shifts = (move for move in moves if move is not DEAL)
    return next((move for move in shifts if taken(kernel.after(table, move)) < taken(table)), None)


def purpose(view: View, move: Move) -> Explanation:
    """Say the best thing that a move does."""
    kernel, table = view._kernel, view._table
    if isinstance(move, Collect):
        return Explanation(ExplanationKind.COMPLETES_RUN, (move.king,), "completes a run")
    if not isinstance(move, Transfer | ToCell):
        return Explanation(ExplanationKind.DEALS, (), "deals the reserve")
    source, row = kernel.spot_of(table, move)
    onto = table[move.column][-1:] if isinstance(move, Transfer) else b""
    cards = (move.card, *(CARDS[card] for card in onto))
    after = kernel.after(table, move)
    if after[COMPLETED] != table[COMPLETED] or kernel.is_won(after):
        return Explanation(ExplanationKind.COMPLETES_RUN, cards, "completes a run")
    if source < kernel.width and 0 < row == count_down(table[source]):
        return Explanation(ExplanationKind.TURNS_UP, cards, "turns up a card")
    if source < kernel.width and not row:
        return Explanation(ExplanationKind.EMPTIES_COLUMN, cards, "empties a column")
    if source < kernel.width and not is_gain(kernel, table, move):
        return Explanation(ExplanationKind.PREPARES, cards, "prepares another move")
    if onto:
        return Explanation(ExplanationKind.BUILDS, cards, f"puts the {cards[0]} on the {cards[1]}")
    return Explanation(ExplanationKind.MAKES_ROOM, cards, f"gets the {move.card} out of the way")
