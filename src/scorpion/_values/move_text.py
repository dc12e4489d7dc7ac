"""Reading a move, in full or in a short form. Files, positions and the prompt all use this."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from scorpion._base.arguments import listed
from scorpion._base.errors import NotationError
from scorpion._base.typed_text import BLANKS, require_text, trim
from scorpion._base.wording import quote
from scorpion._values.cards import RUN_LENGTH, Card, find_card, to_card
from scorpion._values.events import Place, Zone
from scorpion._values.moves import DEAL, Collect, Move, ToCell, Transfer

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


def parse_move(text: str) -> Move:
    text = require_text(text, "a move")
    move = read_move(text)
    if isinstance(move, ShortMove):
        problem = f"depends on the position; name a column, as in {move.card}>3"
        raise NotationError(f"{quote(trim(text))} {problem}", 1, 1)
    return move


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
