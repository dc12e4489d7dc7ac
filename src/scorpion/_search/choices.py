"""A view's moves as a player weighs them, for those who may not look into a table."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import NamedTuple

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._engine.encoding import DOWN, Table, count_down
from scorpion._engine.kernel import Kernel
from scorpion._position.state import View
from scorpion._search.estimate import Estimate, weights_for
from scorpion._search.graph import graph_of
from scorpion._values.moves import Collect, Move, ToCell, Transfer


def require_view(view: View) -> View:
    if not isinstance(view, View):
        raise ScorpionError(f"a View is needed, as from state.view(), not {quote(view)}")
    return view


def promising_moves(view: View) -> list[Move]:
    """List enough of the legal moves to keep a win if there is one."""
    return graph_of(view._kernel).moves(view._table)


def likeness(view: View, move: Move | None = None) -> bytes:
    """Give a key that views share if no rule tells them apart, before or after a move."""
    kernel, table = view._kernel, view._table
    return graph_of(kernel).key(table if move is None else kernel.after(table, move))


class Rank(IntEnum):
    """The kinds of move, from the least urgent. *Aside* is to a space or a cell, or sideways."""

    IN_VAIN = auto()
    DEAL = auto()
    ASIDE = auto()
    ASIDE_TURNING_UP = auto()
    BUILD = auto()
    BUILD_TURNING_UP = auto()
    COLLECT = auto()


class Urgency(NamedTuple):
    rank: Rank
    sequel: int = 0
    """How good a move it makes possible."""
    hidden_beneath: int = 0


def urgencies(view: View, moves: list[Move]) -> dict[Move, Urgency]:
    """Rank moves: turn cards up first, keep spaces and cells, and deal last."""
    kernel, table = view._kernel, view._table
    if graph_of(kernel).moves_once:
        return {move: _plain_urgency(kernel, table, move) for move in moves}
    useful, _ = Estimate(kernel, weights_for(kernel.rules)).split(table, moves)
    rated = dict.fromkeys(moves, Urgency(Rank.IN_VAIN))
    for move in useful:
        rank, _, hidden_beneath = _plain_urgency(kernel, table, move)
        if rank is Rank.IN_VAIN and not kernel.is_idle(table, move):
            rank = Rank.ASIDE
        rated[move] = Urgency(rank, _sequel(kernel, table, move), hidden_beneath)
    return rated


def _plain_urgency(kernel: Kernel, table: Table, move: Move) -> Urgency:
    if not isinstance(move, Transfer | ToCell):
        return Urgency(Rank.COLLECT if isinstance(move, Collect) else Rank.DEAL)
    if not kernel.is_progress(table, move):
        return Urgency(Rank.IN_VAIN)
    source, row = kernel.spot_of(table, move)
    turns_up = row > 0 and table[source][row - 1] & DOWN
    if isinstance(move, Transfer) and table[move.column]:
        rank = Rank.BUILD_TURNING_UP if turns_up else Rank.BUILD
    else:
        rank = Rank.ASIDE_TURNING_UP if turns_up else Rank.ASIDE
    return Urgency(rank, 0, count_down(table[source]))


def _sequel(kernel: Kernel, table: Table, move: Move) -> int:
    """Rate the best move onto the card that a move exposes.

    It is 3 if that turns a card up, 2 if it clears a place, 1 for other progress, and else 0.
    """
    if not isinstance(move, Transfer | ToCell):
        return 0
    source, row = kernel.spot_of(table, move)
    if source >= kernel.width or not row:
        return 0
    best = 0
    for card in kernel.accepts[table[source][row - 1]]:
        for index, pile in enumerate(table):
            at = row if index == source else -1
            while (at := pile.find(card, at + 1)) >= 0:
                if index >= kernel.width or not at:
                    best = max(best, 2)
                elif pile[at - 1] & DOWN:
                    return 3
                elif card not in kernel.accepts[pile[at - 1]]:
                    best = max(best, 1)
    return best
