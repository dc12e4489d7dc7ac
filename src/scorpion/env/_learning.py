"""What a learning agent asks of a position at every step, read straight from its table."""

from __future__ import annotations

import functools
from collections.abc import Container, Sequence
from typing import Any

from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE
from scorpion._position.position import Position
from scorpion._values.cards import DECK
from scorpion._values.moves import Move

FACE_DOWN = len(DECK) + 1
_NUMBER_OF = {card._code: number for number, card in enumerate(DECK, 1)}
_NUMBERS = bytes(FACE_DOWN if code & DOWN else _NUMBER_OF.get(code, 0) for code in range(256))
_NO_CARD = b"\0"


def numbered(position: Position[Any]) -> tuple[bytearray, bytearray, bytearray, bytearray | None]:
    """Return the padded columns, the count of each card gone, the reserve and any cells.

    A card is its index in DECK plus 1. Face-down cards are hidden, even in a state.
    """
    table, kernel = position._table, position._kernel
    width, rules, height = kernel.width, kernel.rules, len(kernel.pack)
    columns = bytearray().join([pile.ljust(height, _NO_CARD) for pile in table[:width]])
    reserve = table[RESERVE].translate(_NUMBERS).ljust(rules.reserve_size or 1, _NO_CARD)
    cells = None
    if rules.cells:
        cells = bytearray().join([c or _NO_CARD for c in table[width:RESERVE]]).translate(_NUMBERS)
    gone = bytearray(_counts(table[COMPLETED]))
    return columns.translate(_NUMBERS), gone, bytearray(reserve), cells


@functools.lru_cache(maxsize=256)
def _counts(completed: bytes) -> bytes:
    return bytes(map(completed.translate(FACES).count, _NUMBER_OF))


def without_repeats(
    position: Position[Any], moves: Sequence[Move], seen: Container[Any]
) -> Sequence[Move]:
    """Drop the legal moves that lead to a position in ``seen``, unless that is all of them."""
    # A view turns an unknown card up as a blank. That table is new, as the true one would be.
    kernel, table = position._kernel, position._table
    fresh = [move for move in moves if position._of(kernel, kernel.after(table, move)) not in seen]
    return fresh or moves
