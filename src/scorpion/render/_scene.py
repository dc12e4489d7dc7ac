"""What every picture shows: which cards are face up, and which have just moved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from scorpion._base.arguments import tuple_of
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._position.state import State, View
from scorpion._values.cards import Card
from scorpion._values.events import Event, EventKind, Place, Zone
from scorpion._values.moves import Collect, DealReserve, Move, Transfer
from scorpion._values.rules import Reserve

LastMove: TypeAlias = Sequence[Event] | Move | str | None


class Shown(NamedTuple):
    card: Card | None
    face_down: bool
    moved: bool


class Scene(NamedTuple):
    columns: list[list[Shown]]
    reserve: list[Shown]
    completed: list[Shown]


def scene_of(position: State | View, last_move: LastMove, reveal: bool) -> Scene:
    if not isinstance(position, State | View):
        raise ScorpionError(f"a picture needs a State or a View, not {quote(position)}")
    if isinstance(position, State) and not reveal:
        position = position.view()
    if isinstance(last_move, list | tuple):
        moved = _arrivals(tuple_of(Event, last_move, "the events of last_move"))
    else:
        moved = _evident_arrivals(position, last_move)

    def shown(cards: Sequence[Card | None], place: Place, down: int = 0) -> list[Shown]:
        unmoved = len(cards) - moved[place]
        return [Shown(card, row < down, row >= unmoved) for row, card in enumerate(cards)]

    closed = position.rules.reserve is not Reserve.OPEN
    return Scene(
        [
            shown(column.down + column.up, Place(Zone.COLUMN, index), len(column.down))
            for index, column in enumerate(position.columns)
        ],
        [Shown(card, closed, False) for card in position.reserve],
        [shown(run, Place(Zone.COMPLETED, i))[0] for i, run in enumerate(position.completed)],
    )


def _arrivals(events: Iterable[Event]) -> Counter[Place]:
    """Count the cards that have just come to the end of each place."""
    moved: Counter[Place] = Counter()
    for event in events:
        if event.kind is not EventKind.TURNED_UP:
            moved[event.source] = max(0, moved[event.source] - len(event.cards))
            moved[event.target] += len(event.cards)
    return moved


def _evident_arrivals(position: State | View, move: Any) -> Counter[Place]:
    """Without the events, count only what the position after the move leaves in no doubt."""
    moved: Counter[Place] = Counter()
    match move if move is None or isinstance(move, Move) else Move.parse(move):
        case Transfer(card) | Collect(card):
            for index, column in enumerate(position.columns):
                if card in column.up:
                    moved[Place(Zone.COLUMN, index)] = len(column.up) - column.up.index(card)
            for index, run in enumerate(position.completed):
                if card in run:
                    moved[Place(Zone.COMPLETED, index)] = len(run)
        # A dealt card may have left with its run, so that its column ends in another.
        case DealReserve() if not position.completed:
            moved.update(Place(Zone.COLUMN, i) for i in range(position.rules.reserve_size))
    return moved
