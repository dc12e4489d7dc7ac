"""From a deal number to the order of the deck, as PySolFC shuffles."""

from __future__ import annotations

import functools
import operator
import struct
from collections.abc import Iterable

from scorpion._values.cards import DECK
from scorpion._values.rules import MAX_DECKS

_FIRST_LONG_DEAL = 32000
_BY_RANK = [card._code for card in sorted(DECK, key=lambda card: card.rank)]
_BY_SUIT = [card._code for suit in "CSHD" for card in DECK if card.suit == suit]
_SIZES = tuple(range(len(DECK) * MAX_DECKS, 1, -1))


def shuffled(number: int, decks: int = 1) -> list[int]:
    """Give the cards in the order of dealing."""
    sizes = _SIZES[-len(DECK) * decks + 1 :]
    is_short = number < _FIRST_LONG_DEAL
    deck = _BY_RANK.copy() if is_short and decks == 1 else _BY_SUIT * decks
    if is_short:
        draws = _short_draws(number, sizes)
    else:
        import random

        fraction = random.Random(number).random
        draws = [int(fraction() * size) for size in sizes]
    last = len(deck)
    for drawn in draws:
        last -= 1
        deck[last], deck[drawn] = deck[drawn], deck[last]
    deck.reverse()
    return deck


def _short_draws(number: int, sizes: tuple[int, ...]) -> Iterable[int]:
    multipliers, increments, mask, layout = _generator_lanes(len(sizes))
    lanes = (number * multipliers + increments) >> 16 & mask
    return map(operator.mod, layout.unpack(lanes.to_bytes(layout.size, "little")), sizes)


@functools.cache
def _generator_lanes(draws: int) -> tuple[int, int, int, struct.Struct]:
    """Unroll ``state = (state * 214013 + 2531011) mod 2**32`` for all the draws.

    Each state is ``a * number + c``. With every draw's ``a`` and ``c`` in a 64-bit lane
    of one integer, one multiplication runs the whole generator.
    """
    multipliers = increments = mask = 0
    a, c = 1, 0
    for shift in range(0, draws * 64, 64):
        a, c = a * 214013 % 2**32, (c * 214013 + 2531011) % 2**32
        multipliers |= a << shift
        increments |= c << shift
        mask |= 0x7FFF << shift
    return multipliers, increments, mask, struct.Struct(f"<{draws}Q")
