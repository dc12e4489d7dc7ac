"""What has become of each card since the search began, as a bit mask of facts.

A card is *loose* while it lies where it started, and *placed* once it is on its target or, for a
King, at the base of a column. Only its own move ends a card's being loose, and only its run's
leaving ends a King's being placed. Any other card stays placed, even when it has left.

A card of a closed reserve is loose too, and stays so unless the deal happens to place it. As
that does not say where it is, the deal adds a second fact, for what it lies on.
"""

from __future__ import annotations

from typing import Final

from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE, SPACE, Table, count_down
from scorpion._values.cards import CARDS, KING, RANK_BITS, RUN_LENGTH
from scorpion._values.moves import DEAL, Move, Transfer

# A card's code is the bit for its being loose, and PLACED more is the bit for its being placed.
# Above those, each card to be dealt has a block of bits, one for each card that it may cover.
PLACED: Final = 64
LOOSE: Final = (1 << PLACED) - 1
KINGS: Final = sum(1 << code for code in CARDS if code & RANK_BITS == KING)
_ABOUT: Final = [1 << code | 1 << PLACED + code for code in range(PLACED)]


class Facts:
    """The facts of the positions that follow from one start."""

    def __init__(self, start: Table) -> None:
        self.about = _ABOUT.copy()
        """By card, every fact that could be stated of it."""
        self._to_deal = start[RESERVE].translate(FACES) if count_down(start[RESERVE]) else b""
        for block, card in enumerate(self._to_deal, 2):
            self.about[card] |= LOOSE << block * PLACED

        self.at_start = sum(1 << card % DOWN for card in start[RESERVE])
        for column in start[:RESERVE]:
            under = SPACE
            for card in column:
                self.at_start |= 1 << card % DOWN + PLACED * _is_placed(card, under)
                under = card

    def after(self, facts: int, table: Table, move: Move, after: Table) -> int:
        """Bring a position's facts up to date with a move, and the table that it leads to."""
        if type(move) is Transfer:
            card = move.card._code
            facts = facts & ~self.about[card] | 1 << PLACED + card
        elif move is DEAL:
            for index, card in enumerate(self._to_deal):
                under = table[index][-1] if table[index] else SPACE
                if _is_placed(card, under):
                    facts ^= _ABOUT[card]
                else:
                    facts |= 1 << (index + 2) * PLACED + under
        if after[COMPLETED] != table[COMPLETED]:
            for king in after[COMPLETED][::RUN_LENGTH]:
                facts &= ~self.about[king % DOWN]
        return facts


def _is_placed(card: int, under: int) -> bool:
    return under == card + 1 < DOWN if under else card & RANK_BITS == KING
