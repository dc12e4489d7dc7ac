"""From a number or a deck to an opening position, as PySolFC deals."""

from __future__ import annotations

import functools
import operator
import struct
from collections.abc import Iterable

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._engine.encoding import DOWN
from scorpion._engine.kernel import kernel_for
from scorpion._engine.shuffle import shuffled
from scorpion._engine.validation import check_each_card_once
from scorpion._position.state import State
from scorpion._values.cards import RUN_LENGTH, Card, to_card
from scorpion._values.deal_numbers import check_deal_number
from scorpion._values.rules import Reserve, Rules, to_rules


def deal(number: int, rules: Rules | str = "scorpion") -> State:
    """Deal game ``number``. A number's deal never changes.

    The face-up cards give a small number away, so where something is at stake draw it
    with ``secrets.randbits(256)``.

    :param number: The deal's number, from 0 to 2**256 - 1.
    :param rules: The rules, or their text.
    :raises ScorpionError: If the number is out of range, or the rules cannot be read.

    >>> print(*scorpion.deal(1, "wasp").columns[0].up)
    AS 4H TH 8D
    """
    return _layout(rules).lay_out(shuffled(check_deal_number(number)))


def deal_from_deck(deck: Iterable[Card | str], rules: Rules | str = "scorpion") -> State:
    """Deal 52 cards in the order given: row by row from the left, then the reserve.

    :param deck: The cards, or their texts.
    :param rules: The rules, or their text.
    :raises ScorpionError: If the deck lacks or repeats a card, or a text cannot be read.

    >>> print(*scorpion.deal_from_deck(scorpion.DECK).reserve)
    JS QS KS
    """
    if isinstance(deck, str) or not isinstance(deck, Iterable):
        raise ScorpionError(f"a deck must be a list of 52 cards, not {quote(deck)}")
    codes = [to_card(card)._code for card in deck]
    check_each_card_once(bytes(codes))
    return _layout(rules).lay_out(codes)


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
