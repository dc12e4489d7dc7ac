"""The kinds of move, and their text. Files, positions and the prompt all read a move here."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import Any, NamedTuple, Self, TypeAlias, final

import attrs

from scorpion._base.arguments import listed, whole_number
from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.typed_text import BLANKS, require_text, trim
from scorpion._base.wording import quote
from scorpion._values.cards import RUN_LENGTH, Card, find_card, to_card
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
        text = require_text(text, "a move")
        move = read_move(text)
        if isinstance(move, ShortMove):
            problem = f"depends on the position; name a column, as in {move.card}>3"
            raise NotationError(f"{quote(trim(text))} {problem}", 1, 1)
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


_GAP = r"[^\S\n]"
_ARROW = "(?:[-\u2013\u2014]>?|[>→])"
_LETTER = rf"[^{BLANKS},.+(){{}};!?$*>→\u2013\u2014-]"
_CELL = rf"(?ai:cell)(?:{_GAP}*+[0-9]{{1,3}}+(?!{_LETTER}))?+(?!{_LETTER})"
_TARGET = rf"(?>{_CELL}|{_LETTER}++)"
# What joins a card to its target: an arrow, a word as in "5H on 6H", or a space as in "5H 3".
# A space alone does not join two cards, which are two moves, or a card and a move number.
_JOINT = (
    rf"(?:{_GAP}*+{_ARROW}{_GAP}*+|{_GAP}++(?:(?ai:to|onto|on|into|in){_GAP}++(?={_LETTER})"
    rf"|(?={_CELL}|(?:[Ff]|[0-9]++(?![.)][{BLANKS}]*+[\w{{]|\.\.))(?!{_LETTER}))))"
)
# One word, which may be a move with the cards that it shows.
WORD = rf"{_LETTER}++(?:{_JOINT}{_TARGET}?+)?+(?:{_GAP}*+\+{_GAP}*+{_LETTER}*+)*+"
MOVE_NUMBER = r"[0-9]++(?:\.++|[)…])"
ENDINGS = ("won", "lost", "resigned")
_NUMBER = "0{0,2}([1-9][0-9]{0,2})"
_SOURCE = rf"(?ai){_NUMBER}(?::{_NUMBER})?|(cell|reserve){_NUMBER}"


class ShortMove(NamedTuple):
    """``7H>8H`` or ``7H``: text that names a move only in a position."""

    card: Card
    onto: Card | None
    source: Place | None = None
    depth: int | None = None
    to_cell: bool = False
    """``7H>cell`` means the first empty one."""


def read_move(text: str) -> Move | ShortMove:
    word = _bare(require_text(text, "a move"))
    move = find_move(word)
    if move is None:
        raise NotationError(not_a_move(word), 1, 1)
    return move


def _bare(text: str) -> str:
    """Take away what a file may have around a move: its number, and a full stop or comma."""
    return trim(re.sub(f"^{MOVE_NUMBER}(?=.)", "", trim(text)).rstrip(".,"))


def starts_with_move(line: str) -> bool:
    """Return whether a line starts with a move. A bare card or ``deal`` may also start prose."""
    numbers = rf"[;#%](?:\s*+[0-9]++:?(?=\s))?|(?<![\w>]){MOVE_NUMBER}|^[0-9]++:?\s|\$[0-9]+"
    words = re.findall(WORD, re.sub(rf"\{{.*?\}}|{numbers}", " ", line[:200]))
    moves = [word.partition("+")[0].strip() for word in words if word.lower() not in ENDINGS]
    if not moves or words[0].lower() in ENDINGS:
        return False
    first = moves[0].partition(">")[0].strip(" -")  # There may be a typo after the arrow.
    is_written_out = re.search(rf"{_ARROW}|\s", moves[0]) and find_move(first)
    return bool(is_written_out) or all(map(find_move, moves[:2]))


def split_shown(text: str) -> tuple[str, tuple[Card, ...]]:
    """Split ``5H>3+3C`` into the text of the move and the cards that it shows."""
    move, *cards = _bare(text).split("+")
    if cards and not (find_move(trim(move)) and all(map(trim, cards))):
        problem = "is not a move with the cards that it shows, as in 5H>3+3C"
        raise NotationError(f"{quote(trim(text))} {problem}", 1, 1)
    return move, tuple(map(Card.parse, cards))


def with_shown(move: Move | str, shows: Iterable[Card | str]) -> Move | str:
    """Write a move and the cards that it shows as one text."""
    cards = () if type(shows) is tuple and not shows else listed(shows, "shows")
    if not cards or not isinstance(move, Move | str):
        return move
    return "+".join(map(str, [move, *map(to_card, cards)]))


def not_a_move(word: str) -> str:
    if "+" in word and find_move(trim(word.partition("+")[0])):
        return f"{quote(word)} names cards after a +, which only a game with unknown cards allows"
    forms = "write a card and a column as in 7H>3, or 7H>cell1, deal or KH>F"
    return f"{quote(word)} is not a move; {forms}"


def find_move(word: str) -> Move | ShortMove | None:
    # Long words stay out of the cache, which would otherwise hold on to them.
    return _find_move(word) if len(word) < 32 else _find_move.__wrapped__(word)


@functools.lru_cache(maxsize=2048)
def _find_move(word: str) -> Move | ShortMove | None:
    if word.lower() == "deal":
        return DEAL
    parts = re.fullmatch(rf"({_LETTER}++)(?:{_JOINT}({_TARGET}))?", word)
    if parts is None:
        return None
    first, target = parts.groups()
    name, at, origin = first.partition("@")
    card, copy = find_card(name), _find_copy(origin) if at else (None, None)
    if card is None or copy is None:
        return None
    source, depth = copy
    if target is None:
        return ShortMove(card, None, source, depth)
    if target in ("F", "f") and depth in (None, RUN_LENGTH):
        return Collect(card, source=source)
    if (cell := re.fullmatch(rf"(?ai)cell\s*+(?:{_NUMBER})?", target)) and depth in (None, 1):
        if cell[1] is None:
            return ShortMove(card, None, source, None, to_cell=True)
        return ToCell(card, int(cell[1]) - 1, source=source)
    if re.fullmatch("[0-9]{1,3}", target) and int(target):
        return Transfer(card, int(target) - 1, source=source, depth=depth)
    onto = find_card(target)
    return ShortMove(card, onto, source, depth) if onto else None


def _find_copy(origin: str) -> tuple[Place, int | None] | None:
    """Read what follows ``@``: a column with any depth, a cell, or a card of the reserve."""
    found = re.fullmatch(_SOURCE, origin)
    if found is None:
        return None
    column, depth, zone, number = found.groups()
    if zone:
        return Place(zone.lower(), int(number) - 1), None
    return Place(Zone.COLUMN, int(column) - 1), int(depth) if depth else None
