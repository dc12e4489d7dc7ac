"""Where cards are, and what happens to them in a move."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.errors import ScorpionError
from scorpion._base.plain_data import Record, TypedDict, each, member_of, optional
from scorpion._base.wording import either, quote
from scorpion._values.cards import Card, to_card


class Zone(StrEnum):
    """A part of the table. Later variants may add zones."""

    COLUMN = "column"
    RESERVE = "reserve"
    COMPLETED = "completed"
    CELL = "cell"


_ZONES = {zone.value: zone for zone in Zone}


def _to_zone(value: str) -> Zone:
    if not isinstance(value, str) or value not in _ZONES:
        raise ScorpionError(f"a zone is {either(Zone)}, not {quote(value)}")
    return _ZONES[value]


def _to_index(value: int) -> int:
    return whole_number(value, "a place's index")


@final
@attrs.frozen(repr=False)
class Place:
    """A column, a cell, a card of the reserve or a completed run.

    :param zone: The part of the table.
    :param index: Which place in it, from 0.
    :raises ScorpionError: If the zone is unknown, or the index is not a whole number from 0.

    >>> Place("column", 2) == Place(Zone.COLUMN, 2)
    True
    """

    zone: Zone = attrs.field(converter=_to_zone)
    index: int = attrs.field(default=0, converter=_to_index)
    """An index into ``columns``, ``cells``, ``reserve`` or ``completed``."""

    def __repr__(self) -> str:
        return f"Place('{self.zone}', {self.index})"


class EventKind(StrEnum):
    """What an :class:`Event` does."""

    MOVED = "moved"
    """The player moves cards to a column or a cell. In an undo, it is any cards going back."""
    DEALT = "dealt"
    """One card of the reserve lands face up on a column, in the deal or a refill."""
    TURNED_UP = "turned-up"
    """A column's last card turns face up where it lies."""
    COMPLETED = "completed"
    """A finished run leaves the table."""
    TURNED_DOWN = "turned-down"
    """In an undo, a column's last card turns face down again."""


class _PlaceDict(TypedDict):
    zone: str
    index: int


class EventDict(TypedDict):
    """What :meth:`Event.to_dict` returns. A place is a dict of ``zone`` and ``index``."""

    kind: str
    cards: list[str]
    source: _PlaceDict
    target: _PlaceDict
    slot: int | None


@final
@attrs.frozen(kw_only=True)
class Event:
    """One thing that happens in a move, for an interface to animate."""

    kind: EventKind
    """What happens."""
    cards: tuple[Card, ...]
    """The cards, base first. The player can see all of them once the event is over."""
    source: Place
    """Where they were. A reserve index refers to the reserve before the move."""
    target: Place
    """Where they went. A completed run's index refers to ``completed`` after the move."""
    slot: int | None = None
    """If a run leaves the table or comes back in an undo, its index in ``slots``; else None."""

    def to_dict(self) -> EventDict:
        """Return the event as plain data for JSON."""
        return {
            "kind": self.kind.value,
            "cards": [str(card) for card in self.cards],
            "source": {"zone": self.source.zone.value, "index": self.source.index},
            "target": {"zone": self.target.zone.value, "index": self.target.index},
            "slot": self.slot,
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Event:
        """Read what :meth:`to_dict` returns.

        :param data: The event as plain data.
        :raises ScorpionError: If a key is missing, or its value is of the wrong type.
        """
        record = Record(data, EventDict.__annotations__)
        return Event(
            kind=record.read("kind", member_of(EventKind)),
            cards=tuple(record.read("cards", each(to_card))),
            source=record.read("source", _read_place),
            target=record.read("target", _read_place),
            slot=record.read("slot", optional(_to_index), None),
        )


def _read_place(data: object) -> Place:
    record = Record(data, _PlaceDict.__annotations__)
    return Place(record.read("zone", _to_zone), record.read("index", _to_index))


def undone(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Return the events that take a move back."""
    return tuple(
        attrs.evolve(
            event,
            kind=EventKind.TURNED_DOWN if event.kind is EventKind.TURNED_UP else EventKind.MOVED,
            source=event.target,
            target=event.source,
        )
        for event in reversed(events)
    )
