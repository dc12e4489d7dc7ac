"""Cards, their spellings, and the one-byte codes that stand for them inside the library."""

from __future__ import annotations

import functools
from enum import IntEnum, StrEnum
from typing import Any, Final, final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.typed_text import require_text, trim
from scorpion._base.wording import quote

_RANK_LETTERS = "A23456789TJQK"
# The first sign of each suit is the one that is written.
_SIGNS = {"C": "♣♧", "D": "♦♢", "H": "♥♡❤", "S": "♠♤"}
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
_PLAIN: dict[int, str | None] = {
    **{ord(sign): letter for letter, signs in _SIGNS.items() for sign in signs},
    **dict.fromkeys(map(ord, _EMOJI_SELECTORS)),
}


class Suit(StrEnum):
    """A suit. Its value is its letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's sign, such as ``♥``."""
        return _SIGNS[self][0]

    @property
    def is_red(self) -> bool:
        """Whether this is diamonds or hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Rank(IntEnum):
    """A rank, as a number from 1 for the Ace to 13 for the King."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def symbol(self) -> str:
        """The rank as a card shows it: ``A``, ``2`` to ``10``, ``J``, ``Q`` or ``K``."""
        return "10" if self is Rank.TEN else _RANK_LETTERS[self - 1]


# A card's code is 16 * suit + rank, so the next higher card of a suit is code + 1.
RANK_BITS: Final = 15
ACE: Final = 1
KING: Final = 13
RUN_LENGTH: Final = 13


def _to_rank(value: int) -> Rank:
    return Rank(whole_number(value, "a rank", ACE, KING))


def _to_suit(value: str) -> Suit:
    suit = find_suit(value) if isinstance(value, str) else None
    if suit is None:
        raise ScorpionError(f"a suit is C, D, H or S, not {quote(value)}")
    return suit


@final
@functools.total_ordering
@attrs.frozen(repr=False, eq=False)
class Card:
    """One of the 52 cards. They sort as in :data:`DECK`: by suit, and then by rank.

    :param rank: From 1 for the Ace to 13 for the King.
    :param suit: A suit, or its letter.
    :raises ScorpionError: If there is no such rank or suit.

    >>> card = Card.parse("10♥")
    >>> print(card, card.rank + 1, card.suit.is_red)
    TH 11 True
    >>> card == Card(Rank.TEN, Suit.HEARTS)
    True
    """

    rank: Rank = attrs.field(converter=_to_rank)
    suit: Suit = attrs.field(converter=_to_suit)
    _code: int = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_code", 16 * "CDHS".index(self.suit) + self.rank)

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card such as ``7H``, ``10h`` or ``Q♠``.

        :param text: A rank, then a suit, in either case.
        :raises NotationError: If the text is not a card.
        """
        word = trim(require_text(text, "a card"))
        card = find_card(word)
        if card is None:
            raise NotationError(not_a_card(word), 1, 1)
        return card

    @property
    def name(self) -> str:
        """The card in English words, for a screen reader: ``seven of hearts``."""
        return f"{self.rank.name} of {self.suit.name}".lower()

    @property
    def symbol(self) -> str:
        """The card as it is drawn, for use in messages to a player: ``10♦``."""
        return self.rank.symbol + self.suit.symbol

    def __lt__(self, other: Card) -> bool:
        return self._code < other._code if isinstance(other, Card) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._code

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank - 1] + self.suit

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card.parse, (str(self),)


def _plain_spelling(word: str) -> str:
    """Turn ``10♥`` into ``TH``."""
    return word.translate(_PLAIN).upper().replace("10", "T")


def not_a_card(word: str) -> str:
    return f"{quote(word)} is not a card; write a rank (A 2-9 T J Q K) and a suit (C D H S)"


def find_suit(word: str) -> Suit | None:
    return _SUIT_BY_LETTER.get(_plain_spelling(word))


def find_card(word: str) -> Card | None:
    return _CARD_BY_TEXT.get(word) or _CARD_BY_TEXT.get(_plain_spelling(word))


def find_card_either_way(word: str) -> Card | None:
    """Also read a suit before its rank, as in ``H7``. Only positions are written this way."""
    return find_card(word) or _CARD_BY_TEXT.get(_plain_spelling(word)[::-1])


def to_card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(card)


def names(codes: bytes) -> str:
    return " ".join(str(CARDS[code]) for code in codes)


_SUIT_BY_LETTER = {suit.value: suit for suit in Suit}
DECK: tuple[Card, ...] = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
CARDS = {card._code: card for card in DECK}
_CARD_BY_TEXT = {str(card): card for card in DECK}
