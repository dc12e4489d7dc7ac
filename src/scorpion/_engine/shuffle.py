"""Shuffles the deck for a deal number, in the same way as PySolFC."""

from __future__ import annotations

from typing import Final

from scorpion._values.cards import DECK
from scorpion._values.deal_numbers import MICROSOFT_DEALS

_BY_RANK: Final = [card._code for card in sorted(DECK, key=lambda card: card.rank)]
_BY_SUIT: Final = [card._code for suit in "CSHD" for card in DECK if card.suit == suit]


def shuffled(number: int, decks: int = 1) -> list[int]:
    """Return the cards in the order in which they are dealt."""
    if number < MICROSOFT_DEALS:
        deck = _BY_RANK.copy() if decks == 1 else _BY_SUIT * decks
        _microsoft_shuffle(deck, number)
    else:
        deck = _BY_SUIT * decks
        _mersenne_shuffle(deck, number)
    deck.reverse()
    return deck


def _microsoft_shuffle(deck: list[int], state: int) -> None:
    for last in range(len(deck) - 1, 0, -1):
        state = (state * 214013 + 2531011) & 0x7FFFFFFF
        drawn = (state >> 16) % (last + 1)
        deck[last], deck[drawn] = deck[drawn], deck[last]


def _mersenne_shuffle(deck: list[int], seed: int) -> None:
    import random

    fraction = random.Random(seed).random
    for last in range(len(deck) - 1, 0, -1):
        drawn = int(fraction() * (last + 1))
        deck[last], deck[drawn] = deck[drawn], deck[last]
