"""Reading the cards on one line of a position: a pile, a deck or the completed runs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.typed_text import BLANKS, error_at
from scorpion._base.wording import quote
from scorpion._engine.encoding import DOWN, UNSEEN, count_down, runs_of
from scorpion._position.opening import Opening
from scorpion._values.card_text import not_a_card
from scorpion._values.cards import DECK, Suit, find_card, find_card_either_way, find_suit

_WORD = rf"[<>]|\?\?|[^{BLANKS},<>]++"
_HIDDEN = ("??", "##")
_EMPTY_CELL = "[-\u2013\u2014]{1,2}"  # Editors turn -- into a dash.
# PySolFC and fc-solve give a foundation as its suit and one rank, or 0 if it is empty.
FOUNDATION = r"(?i)([CDHS])-(10|[02-9ATJQK])"


class Span(NamedTuple):
    """A piece of a text that knows its place, so that an error can point to it."""

    source: str
    start: int
    text: str

    def after(self, length: int) -> Span:
        return Span(self.source, self.start + length, self.text[length:])

    def words(self) -> Iterator[Span]:
        for found in re.finditer(_WORD, self.text):
            yield Span(self.source, self.start + found.start(), found[0])

    def error(self, problem: str) -> NotationError:
        return error_at(self.source, self.start, problem)


def read_pile(line: Span) -> bytes:
    codes = bytearray()
    opened = None
    for word in line.words():
        if word.text == "<" and opened is None:
            opened = word
        elif word.text == ">" and opened is not None:
            opened = None
        elif word.text in _HIDDEN:
            codes.append(UNSEEN)
        else:
            codes.append(_read_card(word) | (0 if opened is None else DOWN))
    if opened is not None:
        raise opened.error("this < is never closed")
    return bytes(codes)


def read_deck(line: Span, opening: Opening) -> bytes:
    return checked_deck(read_pile(line), line, opening)


def checked_deck(deck: bytes, line: Span, opening: Opening) -> bytes:
    if count_down(deck):
        raise line.error("a deck names every card, without < >; a layout has one line per column")
    try:
        opening.check(deck)
    except ScorpionError as error:
        raise line.error(f"in a deck, {error}") from None
    return deck


def read_cells(line: Span) -> list[bytes]:
    return [b"" if re.fullmatch(_EMPTY_CELL, w.text) else _read_cell(w) for w in line.words()]


def _read_cell(word: Span) -> bytes:
    if word.text in ("<", *_HIDDEN):
        raise word.error("a card in a cell must be face up; write -- for an empty cell")
    return bytes([_read_card(word)])


def read_runs(line: Span) -> list[bytes]:
    codes = bytearray()
    for word in line.words():
        if suit := find_suit(word.text):
            codes += _run_of(suit)
        elif foundation := re.fullmatch(FOUNDATION, word.text):
            # Programs name a whole run by either of its ends.
            if foundation[2] in "KkAa":
                codes += _run_of(Suit(foundation[1].upper()))
            elif foundation[2] != "0":
                raise word.error(f"{quote(word.text)} is part of a run, but only whole runs leave")
        else:
            codes.append(_read_card(word))
    return runs_of(bytes(codes))


def _run_of(suit: Suit) -> bytes:
    return bytes(card._code for card in reversed(DECK) if card.suit is suit)


def _read_card(word: Span) -> int:
    card = find_card_either_way(word.text)
    if card is None:
        hint = ", or ?? for one that is hidden" if re.fullmatch(r"[\WXx]+", word.text) else ""
        raise word.error(not_a_card(word.text) + hint)
    return card._code


def is_mostly_cards(line: str) -> bool:
    """Return whether a line is cards, in any spelling, and not prose."""
    words = [word for word in re.findall(_WORD, line) if word not in "<>"]
    return _enough([word in _HIDDEN or bool(find_card_either_way(word)) for word in words])


def is_plainly_cards(line: str) -> bool:
    """Return whether a line is cards spelt rank first. Such a line is never a title."""
    return _enough([word == "??" or bool(find_card(word)) for word in re.findall(_WORD, line)])


def _enough(are_cards: list[bool]) -> bool:
    cards, words = sum(are_cards), len(are_cards)
    # A column with a typo must not be mistaken for a title.
    return 0 < cards == words or (cards > 2 and 2 * cards > words)
