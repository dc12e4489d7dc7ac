"""Lays out a deck as the opening table: row by row from the left, then the reserve."""

from __future__ import annotations

import functools
import itertools
import operator
import struct
from collections.abc import Sequence

from scorpion._engine.encoding import DOWN, Table
from scorpion._engine.kernel_choice import kernel_for
from scorpion._engine.pack import renaming
from scorpion._engine.validation import check_pack
from scorpion._values.cards import RUN_LENGTH
from scorpion._values.rules import Reserve, Rules, to_rules


class Opening:
    """Where each card of the deck goes under one set of rules, worked out once."""

    def __init__(self, rules: Rules) -> None:
        self.kernel = kernel_for(rules)
        piles: list[list[int]] = [[] for _ in rules.columns]
        self._size = len(self.kernel.pack)
        self._renaming = renaming(rules.suits)
        turns = iter(range(self._size))
        for row in range(max(rules.columns)):
            for pile, size in zip(piles, rules.columns, strict=True):
                if row < size:
                    pile.append(next(turns))
        for _ in range(rules.cells):
            piles.append(list(itertools.islice(turns, rules.reserve is Reserve.CELLS)))
        piles += [list(turns), []]
        in_reserve = 0 if rules.reserve is Reserve.OPEN else self._size
        hidden = (*rules.hidden, *[0] * rules.cells, in_reserve, 0)
        flags = bytes(
            DOWN if row < down else 0
            for pile, down in zip(piles, hidden, strict=True)
            for row in range(len(pile))
        )
        self._in_table_order = operator.itemgetter(*(turn for pile in piles for turn in pile))
        self._flags = int.from_bytes(flags)
        self._split = struct.Struct("".join(f"{len(pile)}s" for pile in piles)).unpack
        self._may_settle = max(rules.columns) >= RUN_LENGTH or 0 in rules.columns

    def check(self, deck: bytes) -> None:
        """Raise unless ``deck`` is the rules' pack, before or after its suits are renamed."""
        check_pack(self.kernel.pack, deck.translate(self._renaming))

    def lay_out(self, deck: Sequence[int]) -> Table:
        cards = bytearray(self._in_table_order(deck)).translate(self._renaming)
        table = self._split((int.from_bytes(cards) | self._flags).to_bytes(self._size))
        return self.kernel.settled(table) if self._may_settle else table


_opening_of = functools.lru_cache(maxsize=256)(lambda rules: Opening(to_rules(rules)))


def opening_for(rules: Rules | str) -> Opening:
    return _opening_of(rules if isinstance(rules, str) else to_rules(rules))
