"""Reading a move, in full or in a short form."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from scorpion._base.errors import NotationError
from scorpion._base.typed_text import BLANKS, require_text, trim
from scorpion._base.wording import quote
from scorpion._values.cards import Card, find_card
from scorpion._values.moves import DEAL, Collect, Move, Transfer

ARROW = "(?:[-\u2013\u2014]>?|[>→])"
_LETTER = rf"[^{BLANKS},(){{}};!?$*>→\u2013\u2014-]"
# What may be a move, with any spaces around its arrow.
WORD = rf"{_LETTER}++(?:[^\S\n]*+{ARROW}[^\S\n]*+{_LETTER}*+)*+"
MOVE_NUMBER = r"[0-9]++(?:\.++|[)…])"


class ShortMove(NamedTuple):
    """``7H>8H`` or ``7H``: text that names a move only in a position."""

    card: Card
    onto: Card | None


def parse_move(text: str) -> Move:
    move = read_move(text)
    if isinstance(move, ShortMove):
        problem = f"depends on the position; name a column, as in {move.card}>3"
        raise NotationError(f"{quote(trim(text))} {problem}", 1, 1)
    return move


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
