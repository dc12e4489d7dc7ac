"""Creates and caches the move objects that the kernel lists, because creating one is slow."""

from __future__ import annotations

import functools
from typing import Final

from scorpion._values.cards import CARDS
from scorpion._values.events import Place, Zone
from scorpion._values.moves import CardMove, Collect, ToCell, Transfer

# An *origin* is one number that says which copy of a card a move picks up. It is zone + index *
# PER_INDEX + depth. The zone is one of the IN_ constants, and the index is the place in that zone.
# The depth is the number of cards picked up from a column, and 0 in the other zones.
NO_ORIGIN: Final = 0
PER_INDEX: Final = 1 << 8  # More than the 208 cards of four decks.
IN_COLUMN: Final = 1 << 16
IN_CELL: Final = 2 << 16
IN_RESERVE: Final = 3 << 16
_ZONES: Final = {IN_COLUMN: Zone.COLUMN, IN_CELL: Zone.CELL, IN_RESERVE: Zone.RESERVE}

_MOST_KEPT: Final = 1 << 17
_TRANSFERS: Final[dict[int, Transfer]] = {}
_new: Final = object.__new__
_set: Final = object.__setattr__


def transfer(card: int, origin: int, column: int) -> Transfer:
    # Each factor exceeds all that is added to it, so no two moves share a key, even if a user
    # names a column that does not exist. They are primes, to spread the keys over the hash table.
    key = (column * 262_147 + origin) * 257 + card
    move = _TRANSFERS.get(key)
    if move is None:
        if len(_TRANSFERS) >= _MOST_KEPT:
            _TRANSFERS.clear()
        # With several decks the cache overflows, so this runs often. Skip the constructor's checks.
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
