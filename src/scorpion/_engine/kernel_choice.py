"""Which kernel plays a game: the common one, one for twins, or one that obeys a house rule."""

from __future__ import annotations

import bisect
import functools
import itertools
from collections.abc import Callable
from typing import Final

from scorpion._base.errors import Reason
from scorpion._engine.encoding import SPACE, Spot, Table
from scorpion._engine.kernel import Kernel, Log, Origin, named
from scorpion._values.events import Zone
from scorpion._values.moves import CardMove, Move, Transfer
from scorpion._values.rules import Rules, has_twins


@functools.lru_cache(maxsize=256)
def kernel_for(rules: Rules) -> Kernel:
    return _TwinKernel(rules) if has_twins(rules) else Kernel(rules)


class _TwinKernel(Kernel):
    """Holds no rule of its own. It finds a card by its place, and lists a move for each copy."""

    def find(self, table: Table, card: int, move: CardMove) -> Spot | Reason:
        if move.source is None:
            return Reason.AMBIGUOUS
        zone, index = move.source.zone, move.source.index
        if zone is Zone.RESERVE:
            source, row = self.reserve, index
        elif zone is Zone.CELL and index < self.rules.cells:
            source, row = self.width + index, 0
        elif zone is _COLUMN and index < self.width:
            source, row = index, _row_of(table[index], card, move)
        else:
            return Reason.AMBIGUOUS
        is_there = 0 <= row < len(table[source]) and table[source][row] == card
        return (source, row) if is_there else Reason.AMBIGUOUS

    def origin(self, table: Table, source: int, row: int) -> Origin:
        if source < self.width:
            return _COLUMN, source, len(table[source]) - row
        if source < self.reserve:
            return Zone.CELL, source - self.width, None
        return Zone.RESERVE, row, None

    def _transfers(self, table: Table) -> list[Move]:
        cards, ends = b"".join(table), list(itertools.accumulate(map(len, table)))
        moves: list[Move] = []
        for target, column in enumerate(table[: self.width]):
            for card in self.accepts[column[-1] if column else SPACE]:
                at = -1
                while (at := cards.find(card, at + 1)) >= 0:
                    source = bisect.bisect(ends, at)
                    if source != target:
                        origin = self.origin(table, source, at - ends[source] + len(table[source]))
                        moves.append(named(Transfer, card, origin, target))
        return moves


_COLUMN: Final = Zone.COLUMN  # Looking up an enum's member is slow.


def _row_of(column: bytes, card: int, move: CardMove) -> int:
    """Give the row that a move means, or a negative one if it leaves that open."""
    if isinstance(move, Transfer):
        return len(column) - move.depth if move.depth else -1
    # A cell takes the last copy, and a run holds no King but its head. If that copy cannot
    # go, no other can, and the rules then say why.
    return column.rfind(card)


class HouseKernel(Kernel):
    """Plays as another kernel does, without the moves that a filter leaves out."""

    def __init__(self, plain: Kernel, allowed: Callable[[Table, list[Move]], list[Move]]) -> None:
        super().__init__(plain.rules)
        self.plain, self._allowed = plain, allowed

    def find(self, table: Table, card: int, move: CardMove) -> Spot | Reason:
        return self.plain.find(table, card, move)

    def origin(self, table: Table, source: int, row: int) -> Origin:
        return self.plain.origin(table, source, row)

    def moves(self, table: Table) -> list[Move]:
        return self._allowed(table, self.plain.moves(table))

    def play(self, table: Table, move: object, log: Log | None = None) -> Table | Reason:
        played = self.plain.play(table, move, log)
        if isinstance(played, tuple) and isinstance(move, Move):
            return played if self._allowed(table, [move]) else Reason.HOUSE_RULE
        return played

    def after(self, table: Table, move: Move, log: Log | None = None) -> Table:
        return self.plain.after(table, move, log)
