"""Makes the moves that the kernel lists, and keeps them, because making one is slow."""

from __future__ import annotations

import functools
from typing import Final

from scorpion._values.cards import CARDS
from scorpion._values.events import Place, Zone
from scorpion._values.moves import CardMove, Collect, ToCell, Transfer

# An *origin* is one number that says which copy of its card a move takes. It is the sum of a zone,
# the index in that zone times PER_INDEX, and for a column the number of cards that are picked up.
NO_ORIGIN: Final = 0
PER_INDEX: Final = 1 << 8
IN_COLUMN: Final = 1 << 16
IN_CELL: Final = 2 << 16
IN_RESERVE: Final = 3 << 16
_ZONES: Final = {IN_COLUMN: Zone.COLUMN, IN_CELL: Zone.CELL, IN_RESERVE: Zone.RESERVE}

_MOST_KEPT: Final = 1 << 17
_TRANSFERS: Final[dict[int, Transfer]] = {}
_new: Final = object.__new__
_set: Final = object.__setattr__


def transfer(card: int, origin: int, column: int) -> Transfer:
    key = (origin * 23 + column) * 67 + card  # Primes spread the keys over the hash table.
    move = _TRANSFERS.get(key)
    if move is None:
        if len(_TRANSFERS) >= _MOST_KEPT:
            _TRANSFERS.clear()
        # Several decks have more moves than the cache holds, so skip the constructor's checks.
        move = _new(Transfer)
        _set(move, "card", CARDS[card])
        _set(move, "column", column)
        _set(move, "source", _place(origin - origin % PER_INDEX))
        _set(move, "depth", origin % PER_INDEX or None)
        _TRANSFERS[key] = move
    return move


@functools.lru_cache(maxsize=1 << 14)
def other_move(kind: type[CardMove], card: int, origin: int, cell: int) -> CardMove:
    """Return a ToCell or a Collect."""
    source = _place(origin - origin % PER_INDEX)
    if kind is ToCell:
        return ToCell(CARDS[card], cell, source=source)
    return Collect(CARDS[card], source=source)


@functools.cache
def _place(origin: int) -> Place | None:
    index = origin % IN_COLUMN
    return Place(_ZONES[origin - index], index // PER_INDEX) if origin else None
