"""From a number or a deck to an opening position, as PySolFC deals."""

from __future__ import annotations

import functools
import operator
import re
import struct
from collections.abc import Iterable

from scorpion._cards import DECK, RUN_LENGTH, Card, to_card
from scorpion._errors import ScorpionError
from scorpion._kernel import DOWN, kernel_for
from scorpion._rules import Reserve, Rules, to_rules
from scorpion._state import State
from scorpion._tables import check_each_card_once
from scorpion._text import quote, trim, whole_number

LAST_DEAL = 2**256 - 1
_FIRST_LONG_DEAL = 32000
_BY_RANK = [card._code for card in sorted(DECK, key=lambda card: card.rank)]
_BY_SUIT = [card._code for suit in "CSHD" for card in DECK if card.suit == suit]
_SIZES = tuple(range(52, 1, -1))


def deal(number: int, rules: Rules | str = "scorpion") -> State:
    """Deal game ``number``, from 0 to 2**256 - 1. A number's deal never changes.

    The face-up cards give a small number away, so where something is at stake draw it
    with ``secrets.randbits(256)``.

    >>> print(*scorpion.deal(1, "wasp").columns[0].up)
    AS 4H TH 8D
    """
    return _layout(rules).lay_out(_shuffled(check_deal_number(number)))


def deal_from_deck(deck: Iterable[Card | str], rules: Rules | str = "scorpion") -> State:
    """Deal 52 cards in the order given: row by row from the left, then the reserve.

    >>> print(*scorpion.deal_from_deck(scorpion.DECK).reserve)
    JS QS KS
    """
    if isinstance(deck, str) or not isinstance(deck, Iterable):
        raise ScorpionError(f"a deck must be a list of 52 cards, not {quote(deck)}")
    codes = [to_card(card)._code for card in deck]
    check_each_card_once(bytes(codes))
    return _layout(rules).lay_out(codes)


def check_deal_number(number: int) -> int:
    if type(number) is int and 0 <= number <= LAST_DEAL:
        return number
    number = whole_number(number, "a deal number")
    if number > LAST_DEAL:
        raise ScorpionError("a deal number must be below 2**256")
    return number


def read_deal_number(text: str) -> int:
    digits = trim(text)
    if not re.fullmatch("[0-9]{1,100}", digits):
        raise ScorpionError(
            f"{quote(digits)} is not a deal number; write digits alone, from 0 to 2**256 - 1"
        )
    return check_deal_number(int(digits))


def _shuffled(number: int) -> list[int]:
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


class _Layout:
    """Where each card of the deck goes under one set of rules, worked out once."""

    def __init__(self, rules: Rules) -> None:
        self._kernel = kernel_for(rules)
        piles: list[list[int]] = [[] for _ in rules.columns]
        turns = iter(range(52))
        for row in range(max(rules.columns)):
            for pile, size in zip(piles, rules.columns, strict=True):
                if row < size:
                    pile.append(next(turns))
        piles += [list(turns), []]
        hidden = (*rules.hidden, 0 if rules.reserve is Reserve.OPEN else 52, 0)
        flags = bytes(
            DOWN if row < down else 0
            for pile, down in zip(piles, hidden, strict=True)
            for row in range(len(pile))
        )
        self._in_table_order = operator.itemgetter(*(turn for pile in piles for turn in pile))
        self._flags = int.from_bytes(flags)
        self._split = struct.Struct("".join(f"{len(pile)}s" for pile in piles)).unpack
        self._may_hold_run = max(rules.columns) >= RUN_LENGTH

    def lay_out(self, deck: list[int]) -> State:
        cards = int.from_bytes(self._in_table_order(deck)) | self._flags
        table = self._split(cards.to_bytes(52))
        return State._of(self._kernel, self._kernel.settled(table) if self._may_hold_run else table)


_layout_of = functools.lru_cache(maxsize=256)(lambda rules: _Layout(to_rules(rules)))


def _layout(rules: Rules | str) -> _Layout:
    return _layout_of(rules if isinstance(rules, str) else to_rules(rules))
