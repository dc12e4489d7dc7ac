"""From a deal number to the order of the deck, as PySolFC shuffles."""

from __future__ import annotations

import functools
import operator
import struct
from collections.abc import Iterable

from scorpion._values.cards import DECK

_FIRST_LONG_DEAL = 32000
_BY_RANK = [card._code for card in sorted(DECK, key=lambda card: card.rank)]
_BY_SUIT = [card._code for suit in "CSHD" for card in DECK if card.suit == suit]
_SIZES = tuple(range(52, 1, -1))


def shuffled(number: int) -> list[int]:
    """Give the deck in the order of dealing."""
    if number < _FIRST_LONG_DEAL:
        deck, draws = _BY_RANK.copy(), _short_draws(number)
    else:
        import random

        fraction = random.Random(number).random
        deck, draws = _BY_SUIT.copy(), [int(fraction() * size) for size in _SIZES]
    last = 52
    for drawn in draws:
        last -= 1
        deck[last], deck[drawn] = deck[drawn], deck[last]
    deck.reverse()
    return deck


def _short_draws(number: int) -> Iterable[int]:
    multipliers, increments, mask = _generator_lanes()
    lanes = (number * multipliers + increments) >> 16 & mask
    return map(operator.mod, struct.unpack("<51Q", lanes.to_bytes(51 * 8, "little")), _SIZES)


@functools.cache
def _generator_lanes() -> tuple[int, int, int]:
    """Unroll ``state = (state * 214013 + 2531011) mod 2**32`` for all 51 draws.

    Each state is ``a * number + c``. With every draw's ``a`` and ``c`` in a 64-bit lane
    of one integer, one multiplication runs the whole generator.
    """
    multipliers = increments = mask = 0
    a, c = 1, 0
    for shift in range(0, 51 * 64, 64):
        a, c = a * 214013 % 2**32, (c * 214013 + 2531011) % 2**32
        multipliers |= a << shift
        increments |= c << shift
        mask |= 0x7FFF << shift
    return multipliers, increments, mask
