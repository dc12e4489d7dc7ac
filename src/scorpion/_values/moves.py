"""The kinds of move."""

from __future__ import annotations

from typing import Any, Self, final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.errors import NotationError
from scorpion._values.cards import Card, to_card

_LAST_COLUMN = 998


class Move:
    """A :class:`Transfer`, a :class:`DealReserve` or a :class:`Collect`.

    Later variants may add kinds of move, so give a ``match`` a last ``case _``.

    :raises TypeError: If called itself: make one of the three, or use :meth:`parse`.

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

        :param text: A move in full, with columns counted from 1.
        :raises NotationError: If the text is no such move, or not one of this class.
        """
        from scorpion._values.move_text import parse_move  # It builds on this module.

        move = parse_move(text)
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
    """Take a face-up card, with every card over it, to the end of a column.

    :param card: The card that leads, or its text.
    :param column: Where it goes, counted from 0.
    :raises ScorpionError: If either is not a card or a column's index.
    """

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
    """Take a finished run off the table, under ``runs=manual``.

    :param king: The card that heads the run, or its text.
    :raises NotationError: If the text is no card.
    """

    king: Card = attrs.field(converter=to_card)

    def __str__(self) -> str:
        return f"{self.king}>F"


DEAL = DealReserve()
