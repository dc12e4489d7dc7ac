"""How a table is stored as bytes. pyproject.toml lists the modules that may import this.

A table is a tuple of ``bytes``: each column from its base, each cell, the reserve, and the
completed runs. Twins have the same code. A face-up card is its plain code. Other cards carry a
flag, so searching the table for a plain code finds just the cards that can be picked up.

Users store ``symmetric_key``, which is a hash of these bytes. So the codes, the flags and the order
of the piles must never change, unless ``symmetric_key`` first converts a table back to this form.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

from scorpion._values.cards import CARDS, RUN_LENGTH

Table: TypeAlias = tuple[bytes, ...]
# Where a card lies: the index of its pile, and its row in that pile.
Spot: TypeAlias = tuple[int, int]

RESERVE: Final = -2
COMPLETED: Final = -1
DOWN: Final = 64
GONE: Final = 128
UNSEEN: Final = DOWN  # An unknown face-down card in a view.
BLANK: Final = 63  # An unknown card that a move has turned up. It takes no card, and has no target.
SPACE: Final = 0  # Stands in for the last card of an empty column.

# Tables for bytes.translate.
AS_SHOWN: Final = bytes(BLANK if code == UNSEEN else code % DOWN for code in range(256))
FACES: Final = bytes(code % DOWN for code in range(256))
BACKS: Final = bytes(code | DOWN for code in range(256))
AS_GONE: Final = bytes(code | GONE for code in range(256))
_AS_SEEN: Final = bytes(UNSEEN if code & DOWN else code for code in range(256))
_FLAGGED: Final = bytes(range(DOWN, 256))
_CARD_OF: Final = [CARDS.get(face) for face in FACES]
_WORD_OF: Final = [
    "??" if card is None else f"<{card}>" if code & DOWN else str(card)
    for code, card in enumerate(_CARD_OF)
]


def count_down(pile: bytes) -> int:
    return len(pile) - len(pile.translate(None, _FLAGGED))


def runs_of(cards: bytes) -> list[bytes]:
    return [cards[start : start + RUN_LENGTH] for start in range(0, len(cards), RUN_LENGTH)]


def cards_of(pile: bytes) -> tuple[Any, ...]:
    return tuple([_CARD_OF[code] for code in pile])


def pile_text(label: str, pile: bytes) -> str:
    """Write a line of position text. It is here to be compiled, since ``key`` needs it."""
    return " ".join([label] + [_WORD_OF[code] for code in pile])


def as_seen(table: Table) -> Table:
    return tuple([pile.translate(_AS_SEEN) for pile in table])


def filled(table: Table, cards: bytes, unknown: int = UNSEEN) -> Table:
    """Put cards into the unknown places of a view's table, from the left."""
    piles, used = list(table), 0
    for index, pile in enumerate(table):
        if unknown in pile:
            known = bytearray(pile)
            for row in range(len(pile)):
                if pile[row] == unknown:
                    known[row] = cards[used]
                    used += 1
            piles[index] = bytes(known)
    return tuple(piles)


def face_down_counts(table: Table) -> tuple[int, ...]:
    return tuple(map(count_down, table[:COMPLETED]))


def erased(table: Table, starts: Sequence[int], stops: Sequence[int]) -> Table:
    """Make a range of each pile's face-down cards unknown. Index 0 is the last to be revealed."""
    piles = [
        pile[:start] + pile[start:stop].translate(_AS_SEEN) + pile[stop:]
        for pile, start, stop in zip(_last_shown_first(table), starts, stops, strict=False)
    ]
    return _last_shown_first((*piles, table[COMPLETED]))


def with_cards_of(table: Table, other: Table) -> Table:
    """Fill in the unknown cards from ``other``, a table from another point of the same game.

    Only cards that are known and still face down in ``other`` are copied.
    """
    piles = [
        bytes(b if a == UNSEEN and b & DOWN else a for a, b in zip(mine, theirs, strict=False))
        + mine[len(theirs) :]
        if UNSEEN in mine
        else mine
        for mine, theirs in zip(_last_shown_first(table), _last_shown_first(other), strict=True)
    ]
    return _last_shown_first(tuple(piles))


def _last_shown_first(table: Table) -> Table:
    """Reverse the reserve, so that every face-down card keeps its index for the whole game."""
    return (*table[:RESERVE], table[RESERVE][::-1], table[COMPLETED])


def count_unseen(table: Table) -> int:
    return b"".join(table).count(UNSEEN)
