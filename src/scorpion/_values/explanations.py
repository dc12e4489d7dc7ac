"""Reasons as data: why a game is lost, or why a move is suggested."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, final

import attrs

from scorpion._base.plain_data import Record, each, member_of
from scorpion._base.typed_dict import TypedDict
from scorpion._base.typed_text import require_text
from scorpion._values.cards import Card, to_card


class ExplanationKind(StrEnum):
    """What an :class:`Explanation` says. The first six are losses, the rest are about a move."""

    NO_MOVES = "no-moves"
    """No move is legal."""
    ONLY_SIDEWAYS = "only-sideways"
    """Cards can only go back and forth."""
    DEADLOCK = "deadlock"
    """The cards hold each other fast."""
    NO_TARGETS = "no-targets"
    """The cards need more targets than can be uncovered."""
    NO_ROOM = "no-room"
    """There will never be enough empty columns or cells."""
    NO_WIN = "no-win"
    """Every line of play was tried."""
    COMPLETES_RUN = "completes-run"
    """The move takes a run off the table."""
    TURNS_UP = "turns-up"
    """It turns up a face-down card."""
    EMPTIES_COLUMN = "empties-column"
    """It takes the last cards out of a column."""
    BUILDS = "builds"
    """It puts the first card on the second."""
    MAKES_ROOM = "makes-room"
    """It takes the card out of the way, to an empty column or a cell."""
    PREPARES = "prepares"
    """It gains nothing itself, but leads to a move that does."""
    DEALS = "deals"
    """It deals the reserve."""


class ExplanationDict(TypedDict):
    """An :class:`Explanation` as plain data."""

    kind: str
    cards: list[str]
    text: str


@final
@attrs.frozen
class Explanation:
    """A reason, as data to highlight or translate. ``str`` gives it in English."""

    kind: ExplanationKind
    """What it says."""
    cards: tuple[Card, ...]
    """The cards that it is about. For a move, the one that leads it and then its target."""
    text: str
    """The words, which may change between releases."""

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> ExplanationDict:
        """Give the explanation as plain data for JSON."""
        return {"kind": self.kind.value, "cards": list(map(str, self.cards)), "text": self.text}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Explanation:
        """Read what :meth:`to_dict` gave.

        :param data: The kind, the cards and the text.
        :raises ScorpionError: If one is missing or bad.
        """
        record = Record(data, ExplanationDict.__annotations__)
        return cls(
            record.read("kind", member_of(ExplanationKind)),
            tuple(record.read("cards", each(to_card))),
            record.read("text", lambda text: require_text(text, "an explanation")),
        )
