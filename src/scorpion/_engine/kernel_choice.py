"""Which kernel plays a game: the common one, one for twins, or one that obeys a house rule."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Final

from scorpion._engine.encoding import SPACE, Spot, Table
from scorpion._engine.kernel import Kernel, Log
from scorpion._engine.move_cache import IN_CELL, IN_COLUMN, IN_RESERVE, PER_INDEX, transfer
from scorpion._values.events import Zone
from scorpion._values.moves import CardMove, Move, Transfer
from scorpion._values.rules import Rules, has_twins
from scorpion._values.templates import Reason


@functools.lru_cache(maxsize=256)
def kernel_for(rules: Rules) -> Kernel:
    return _TwinKernel(rules) if has_twins(rules) else Kernel(rules)


class _TwinKernel(Kernel):
    """The kernel for packs with twins, which are copies of the same card.

    It changes no rule. It finds a card by its place, and lists a move for each copy.
    """

    def find(self, table: Table, card: int, move: CardMove) -> Spot | Reason:
        place = move.source
        if place is None:
            return Reason.AMBIGUOUS
        zone, index = place.zone, place.index
        if zone is _COLUMN and index < self.width:
            source, row = index, _row_of(table[index], card, move)
        elif zone is Zone.RESERVE:
            source, row = self.reserve, index
        elif zone is Zone.CELL and index < self.rules.cells:
            source, row = self.width + index, 0
        else:
            return Reason.AMBIGUOUS
        pile = table[source]
        return (source, row) if 0 <= row < len(pile) and pile[row] == card else Reason.AMBIGUOUS

    def spot_of(self, table: Table, move: CardMove) -> Spot:
        # Searches call this for every move, so the common case skips the checks of ``find``.
        if type(move) is Transfer:
            place, depth = move.source, move.depth
            if place is not None and depth is not None:
                source = place.index
                return source, len(table[source]) - depth
        return super().spot_of(table, move)

    def origin(self, table: Table, source: int, row: int) -> int:
        if source < self.width:
            return IN_COLUMN + source * PER_INDEX + len(table[source]) - row
        if source < self.reserve:
            return IN_CELL + (source - self.width) * PER_INDEX
        return IN_RESERVE + row * PER_INDEX

    def _transfers(self, table: Table) -> list[Move]:
        moves: list[Move] = []
        width = self.width
        for target in range(width):
            column = table[target]
            for card in self.accepts[column[-1] if column else SPACE]:
                for source, pile in enumerate(table):
                    if card not in pile or source == target:
                        continue
                    depth = len(pile)
                    for other in pile:  # Compiled, this is far quicker than pile.find.
                        if other == card:
                            if source < width:
                                origin = IN_COLUMN + source * PER_INDEX + depth
                            else:
                                origin = self.origin(table, source, len(pile) - depth)
                            moves.append(transfer(card, origin, target))
                        depth -= 1
        return moves


_COLUMN: Final = Zone.COLUMN  # Looking up an enum's member is slow.


def _row_of(column: bytes, card: int, move: CardMove) -> int:
    """Return the row that a move means, or a negative number if it does not say."""
    if type(move) is Transfer:
        depth = move.depth
        return -1 if depth is None else len(column) - depth
    # A ToCell or a Collect means the last copy: a cell takes only a column's last card, and a run
    # has only one King. If that copy cannot move, no other can, and ``play`` returns the reason.
    return column.rfind(card)


class HouseKernel(Kernel):
    """Wraps another kernel, and removes the moves that a house rule forbids."""

    def __init__(self, plain: Kernel, allowed: Callable[[Table, list[Move]], list[Move]]) -> None:
        super().__init__(plain.rules)
        self.plain, self._allowed = plain, allowed

    def find(self, table: Table, card: int, move: CardMove) -> Spot | Reason:
        return self.plain.find(table, card, move)

    def origin(self, table: Table, source: int, row: int) -> int:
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
