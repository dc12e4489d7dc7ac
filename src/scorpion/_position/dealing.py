"""Deals an opening position from a number or a deck, in the same way as PySolFC."""

from __future__ import annotations

from collections.abc import Iterable

from scorpion._base.errors import ScorpionError
from scorpion._base.typed_text import require_text
from scorpion._base.wording import quote
from scorpion._engine.shuffle import shuffled
from scorpion._position.opening import opening_for
from scorpion._position.state import State
from scorpion._position.text import read_deck
from scorpion._values.cards import Card, to_card
from scorpion._values.deal_numbers import check_deal_number
from scorpion._values.rules import Rules


def deal(number: int, rules: Rules | str = "scorpion") -> State:
    """Deal game ``number``. The same number always produces the same deal.

    A player can work out a small number from the face-up cards. If cheating matters, choose the
    number with ``secrets.randbits(256)``.

    :param number: The deal's number, from 0 to 2**256 - 1.
    :param rules: The rules, or their text.
    :raises ScorpionError: If the number is out of range, or the rules cannot be read.

    >>> print(*scorpion.deal(1, "wasp").columns[0].up)
    AS 4H TH 8D
    """
    opening = opening_for(rules)
    deck = shuffled(check_deal_number(number), opening.kernel.rules.decks)
    return State._of(opening.kernel, opening.lay_out(deck))


def deal_from_deck(deck: Iterable[Card | str], rules: Rules | str = "scorpion") -> State:
    """Deal the cards in the order given: row by row from the left, then the reserve.

    Under ``suits=1`` or ``suits=2``, the other suits are renamed as in a numbered deal.

    :param deck: The cards, as objects or strings, or as one string such as ``"AH 8S 2D ..."``.
    :param rules: The rules, or their text.
    :raises ScorpionError: If the deck lacks or repeats a card, or a text cannot be read.

    >>> print(*scorpion.deal_from_deck(scorpion.DECK).reserve)
    JS QS KS
    """
    opening = opening_for(rules)
    if isinstance(deck, str):
        codes = read_deck(require_text(deck, "a deck"), opening)
    elif isinstance(deck, Iterable):
        codes = bytes(to_card(card)._code for card in deck)
        opening.check(codes)
    else:
        size = len(opening.kernel.pack)
        raise ScorpionError(f"a deck must be a list of {size} cards, not {quote(deck)}")
    return State._of(opening.kernel, opening.lay_out(codes))
