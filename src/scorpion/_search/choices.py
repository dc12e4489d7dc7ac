"""A view's moves as a player weighs them, for those who may not look into a table."""

from __future__ import annotations

from scorpion._engine.encoding import UNSEEN, count_down
from scorpion._position.state import View
from scorpion._search.graph import graph_of
from scorpion._values.moves import Collect, Move, ToCell, Transfer


def promising_moves(view: View) -> list[Move]:
    """List enough of the legal moves to keep a win if there is one."""
    return graph_of(view._kernel).moves(view._table)


def likeness(view: View, move: Move | None = None) -> bytes:
    """Give a key that views share if no rule tells them apart, before or after a move."""
    kernel, table = view._kernel, view._table
    return graph_of(kernel).key(table if move is None else kernel.after(table, move))


def urgency(view: View, move: Move) -> tuple[int, int]:
    """Rank a move: turn cards up first, keep spaces, and deal last."""
    kernel, table = view._kernel, view._table
    if not isinstance(move, Transfer | ToCell):
        return (6, 0) if isinstance(move, Collect) else (1, 0)
    if not kernel.is_progress(table, move):
        return 0, 0
    source, row = kernel.spot_of(table, move)
    turns_up = row > 0 and table[source][row - 1] == UNSEEN
    if isinstance(move, Transfer) and table[move.column]:
        return (5 if turns_up else 4), count_down(table[source])
    return (3 if turns_up else 2), count_down(table[source])
