"""What has happened to each card since the search began, as a bit mask of facts.

A card is *placed* if it lies on its face-up target or, for a King, at the base of a column. Any
other card in play is *loose*. A card that moves becomes placed, so a loose card still lies on the
same thing as at the start. A placed card stays placed: it covers its only target, and a King can
move only to the base of another column. When a run leaves, its King loses its facts, and its other
cards stay placed.

A card in the reserve is loose too. The deal places it if it lands on its target or, for a King, in
a space. Otherwise it stays loose, and gets a second fact that says what it landed on.
"""

from __future__ import annotations

from typing import Final

from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE, SPACE, Table, count_down
from scorpion._values.cards import CARDS, KING, RANK_BITS, RUN_LENGTH
from scorpion._values.moves import DEAL, Move, Transfer

# Bit ``code`` says that a card is loose, and bit ``PLACED + code`` says that it is placed.
# Above those, each card to be dealt has a block of bits, one for each thing that it may land on.
PLACED: Final = 64
LOOSE: Final = (1 << PLACED) - 1
KINGS: Final = sum(1 << code for code in CARDS if code & RANK_BITS == KING)
_ABOUT: Final = [1 << code | 1 << PLACED + code for code in range(PLACED)]


class Facts:
    """The facts of the positions that follow from one start."""

    def __init__(self, start: Table) -> None:
        self.about = _ABOUT.copy()
        """For each card's code, a mask of all the facts that the card can have."""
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
        """Return the facts after ``move``, which leads from ``table`` to ``after``."""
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
