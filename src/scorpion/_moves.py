"""Moves and their text."""

from __future__ import annotations

import functools
import re
from typing import Any, NamedTuple, Self, final

import attrs

from scorpion._cards import Card, find_card, to_card
from scorpion._errors import NotationError
from scorpion._text import SPACE, quote, require_text, trim, whole_number

ARROW = "(?:[-\u2013\u2014]>?|[>→])"
_LETTER = rf"[^{SPACE},(){{}};!?$*>→\u2013\u2014-]"
# What may be a move, with any spaces around its arrow.
WORD = rf"{_LETTER}++(?:[^\S\n]*+{ARROW}[^\S\n]*+{_LETTER}*+)*+"
MOVE_NUMBER = r"[0-9]++(?:\.++|[)…])"
_LAST_COLUMN = 998


class Move:
    """A :class:`Transfer`, a :class:`DealReserve` or a :class:`Collect`.

    Later variants may add kinds of move, so give a ``match`` a last ``case _``.

    >>> match Move.parse("7H>3"):
    ...     case Transfer(card, column):
    ...         print(card, column)
    7H 2
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("make a Transfer, DealReserve or Collect, or call Move.parse")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read ``7H>3``, ``deal`` or ``KH>F``.

        The short forms ``7H>8H`` and ``7H`` need a position: see :meth:`State.check_move`.
        """
        move = read_move(text)
        if isinstance(move, ShortMove):
            raise NotationError(
                f"{quote(trim(text))} depends on the position; name a column, as in {move.card}>3",
                1,
                1,
            )
        if not isinstance(move, cls):
            raise NotationError(f"{move} is not a {cls.__name__}; Move.parse takes any move", 1, 1)
        return move

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move.parse, (str(self),)


def _to_column(value: int) -> int:
    return whole_number(value, "a column", 0, _LAST_COLUMN)


@final
@attrs.frozen(repr=False)
class Transfer(Move):
    """Take a face-up card, with every card over it, to the end of a column."""

    card: Card = attrs.field(converter=to_card)
    column: int = attrs.field(converter=_to_column)
    """Where it goes, counted from 0. Text counts from 1."""

    def __str__(self) -> str:
        return f"{self.card}>{self.column + 1}"


@final
@attrs.frozen(repr=False)
class DealReserve(Move):
    """Deal the reserve onto the first columns."""

    def __str__(self) -> str:
        return "deal"


@final
@attrs.frozen(repr=False)
class Collect(Move):
    """Take a finished run off the table, under ``runs=manual``."""

    king: Card = attrs.field(converter=to_card)

    def __str__(self) -> str:
        return f"{self.king}>F"


class ShortMove(NamedTuple):
    """``7H>8H`` or ``7H``: text that names a move only in a position."""

    card: Card
    onto: Card | None


DEAL = DealReserve()


def read_move(text: str) -> Move | ShortMove:
    word = trim(require_text(text, "a move"))
    move = find_move(word)
    if move is None:
        raise NotationError(not_a_move(word), 1, 1)
    return move


def not_a_move(word: str) -> str:
    return f"{quote(word)} is not a move; write a card and a column as in 7H>3, or deal, or KH>F"


def find_move(word: str) -> Move | ShortMove | None:
    # Long words stay out of the cache, which would otherwise hold on to them.
    return _find_move(word) if len(word) < 32 else _find_move.__wrapped__(word)


@functools.lru_cache(maxsize=2048)
def _find_move(word: str) -> Move | ShortMove | None:
    if word.lower() == "deal":
        return DEAL
    first, *rest = map(trim, re.split(ARROW, word, maxsplit=1))
    card = find_card(first)
    if card is None:
        return None
    if not rest:
        return ShortMove(card, None)
    (target,) = rest
    if target in ("F", "f"):
        return Collect(card)
    if re.fullmatch("[0-9]{1,3}", target) and int(target):
        return Transfer(card, int(target) - 1)
    onto = find_card(target)
    return ShortMove(card, onto) if onto else None
