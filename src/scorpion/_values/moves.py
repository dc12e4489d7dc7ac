"""The kinds of move."""

from __future__ import annotations

from typing import Any, Self, TypeAlias, final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.wording import quote
from scorpion._values.cards import Card, to_card
from scorpion._values.events import Place, Zone

_LAST_INDEX = 998


class Move:
    """A :class:`Transfer`, a :class:`ToCell`, a :class:`DealReserve` or a :class:`Collect`.

    Later variants may add kinds of move, so end a ``match`` with ``case _``.

    If the pack has several copies of a card (twins), a legal move's ``source`` and ``depth`` say
    which copy it takes. Otherwise they are None. A position also accepts a move without them, if
    only one copy can make it.

    :raises TypeError: If ``Move`` itself is called. Create one of the four subclasses, or use
        :meth:`parse`.

    >>> match Move.parse("7H>3"):
    ...     case Transfer(card, column):
    ...         print(card, column)
    7H 2
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("make a Transfer, ToCell, DealReserve or Collect, or call Move.parse")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read ``7H>3``, ``7H@2:4>3``, ``7H>cell1``, ``deal`` or ``KH>F``.

        The short forms ``7H>8H`` and ``7H`` need a position: see :meth:`State.check_move`.

        :param text: A move in full, with columns counted from 1.
        :raises NotationError: If the text is not such a move, or the move is not of this class.
        """
        from scorpion._values.move_text import parse_move  # Avoids a circular import.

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
    return whole_number(value, "a column", 0, _LAST_INDEX)


def _to_cell(value: int) -> int:
    return whole_number(value, "a cell", 0, _LAST_INDEX)


def _to_source(value: Place | None) -> Place | None:
    if value is not None:
        if not isinstance(value, Place) or value.zone is Zone.COMPLETED:
            problem = "a move's source is the Place of a column, a cell or a card of the reserve"
            raise ScorpionError(f"{problem}, not {quote(value)}")
        whole_number(value.index, "a source's index", 0, _LAST_INDEX)
    return value


def _to_depth(value: int | None) -> int | None:
    return None if value is None else whole_number(value, "a move's depth", 1, _LAST_INDEX + 1)


def _copy_text(card: Card, source: Place | None, depth: int | None = None) -> str:
    if source is None:
        return str(card)
    zone = "" if source.zone is Zone.COLUMN else source.zone
    return f"{card}@{zone}{source.index + 1}{f':{depth}' if depth else ''}"


@final
@attrs.frozen(repr=False)
class Transfer(Move):
    """Take a face-up card, with every card over it, to the end of a column.

    :param card: The card that is picked up, or its text.
    :param column: Where it goes, counted from 0.
    :param source: Where the card lies, to distinguish it from other copies of the card.
    :param depth: How many cards are lifted from that column, to tell twins in one column apart.
    :raises ScorpionError: If an argument is of the wrong type, or ``depth`` is given and ``source``
        is not a column.

    >>> move = Move.parse("7H@2:4>3")
    >>> print(move.card, move.source, move.depth, move.column)
    7H Place('column', 1) 4 2
    """

    card: Card = attrs.field(converter=to_card)
    column: int = attrs.field(converter=_to_column)
    """Where it goes, counted from 0. In a move's text, columns count from 1."""
    source: Place | None = attrs.field(default=None, converter=_to_source, kw_only=True)
    depth: int | None = attrs.field(default=None, converter=_to_depth, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.depth and not (self.source and self.source.zone is Zone.COLUMN):
            raise ScorpionError("a move has a depth only where its source is a column")

    def __str__(self) -> str:
        return f"{_copy_text(self.card, self.source, self.depth)}>{self.column + 1}"


@final
@attrs.frozen(repr=False)
class ToCell(Move):
    """Put one card into an empty cell. A move out of a cell is a :class:`Transfer`.

    :param card: A column's last card, or one in an open reserve or a cell; or its text.
    :param cell: Where it goes, counted from 0.
    :param source: Where the card lies, to distinguish it from other copies of the card.
    :raises ScorpionError: If an argument is of the wrong type.
    """

    card: Card = attrs.field(converter=to_card)
    cell: int = attrs.field(converter=_to_cell)
    source: Place | None = attrs.field(default=None, converter=_to_source, kw_only=True)

    def __str__(self) -> str:
        return f"{_copy_text(self.card, self.source)}>cell{self.cell + 1}"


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

    :param king: The run's King, or its text.
    :param source: The run's column, to distinguish its King from other copies of the card.
    :raises ScorpionError: If an argument is of the wrong type.
    """

    king: Card = attrs.field(converter=to_card)
    source: Place | None = attrs.field(default=None, converter=_to_source, kw_only=True)

    def __str__(self) -> str:
        return f"{_copy_text(self.king, self.source)}>F"


CardMove: TypeAlias = Transfer | ToCell | Collect
DEAL = DealReserve()


def lead_of(move: CardMove) -> Card:
    """Return the card that a move picks up."""
    return move.king if isinstance(move, Collect) else move.card
