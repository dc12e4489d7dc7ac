"""What every picture shows: which cards are face up, and which have just moved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from scorpion._base.arguments import tuple_of
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._position.state import State, View
from scorpion._values.cards import RUN_LENGTH, Card
from scorpion._values.events import Event, EventKind, Place, Zone
from scorpion._values.moves import Collect, DealReserve, Move, ToCell, Transfer
from scorpion._values.rules import Reserve, Rules, Runs

LastMove: TypeAlias = Sequence[Event] | Move | str | None


class Shown(NamedTuple):
    card: Card | None
    face_down: bool
    moved: bool


class Scene(NamedTuple):
    columns: list[list[Shown]]
    reserve: list[Shown]
    slots: list[Shown | None]
    """The King of the finished run in each slot."""
    cells: list[Shown | None]
    rules: Rules
    reserve_is_named: bool
    """Whether the reserve's cards can be read, for as long as it has any."""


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

    unplaced = list(enumerate(position.completed))

    def king_of(run: tuple[Card, ...]) -> Shown:
        index = next(index for index, other in unplaced if other == run)
        unplaced.remove((index, run))
        return shown(run, Place(Zone.COMPLETED, index))[0]

    closed = position.rules.reserve is not Reserve.OPEN
    return Scene(
        [
            shown(column.down + column.up, Place(Zone.COLUMN, index), len(column.down))
            for index, column in enumerate(position.columns)
        ],
        [Shown(card, closed, False) for card in position.reserve],
        [king_of(run) if run else None for run in position.slots],
        [
            shown([card], Place(Zone.CELL, index))[0] if card else None
            for index, card in enumerate(position.cells)
        ],
        position.rules,
        not closed or isinstance(position, State) or any(position.reserve),
    )


def _arrivals(events: Iterable[Event]) -> Counter[Place]:
    """Count the cards that have just come to the end of each place."""
    moved: Counter[Place] = Counter()
    for event in events:
        if event.kind not in (EventKind.TURNED_UP, EventKind.TURNED_DOWN):
            moved[event.source] = max(0, moved[event.source] - len(event.cards))
            moved[event.target] += len(event.cards)
    return moved


def _evident_arrivals(position: State | View, move: Any) -> Counter[Place]:
    """Without the events, count only what the position after the move leaves in no doubt."""
    moved: Counter[Place] = Counter()
    match move if move is None or isinstance(move, Move) else Move.parse(move):
        case Transfer() as transfer:
            moved.update(_where_it_landed(position, transfer))
        case ToCell(card, cell) if position.cells[cell : cell + 1] == (card,):
            moved[Place(Zone.CELL, cell)] = 1
        case Collect(king):
            moved.update(_only_one(_runs_with(position, king)))
        # A dealt card may have left with its run, so that its column ends in another.
        case DealReserve() if not position.completed:
            moved.update(Place(Zone.COLUMN, i) for i in range(position.rules.reserve_size))
    return moved


_Arrival: TypeAlias = tuple[Place, int]


def _where_it_landed(position: State | View, move: Transfer) -> dict[Place, int]:
    """Look for the leading card in its new column, and in the runs that it may have left with."""
    up = position.columns[move.column].up if move.column < len(position.columns) else ()
    depths = [len(up) - row for row, card in enumerate(up) if card == move.card]
    runs = _runs_with(position, move.card) if position.rules.runs is Runs.AUTO else []
    lifted = 1 if move.source and move.source.zone is not Zone.COLUMN else move.depth
    if lifted:
        # The group is as it was lifted, less any whole runs that have left from its end.
        left = len(position.completed) if position.rules.runs is Runs.AUTO else 0
        depths = [n for n in depths if lifted - n in range(0, left * RUN_LENGTH + 1, RUN_LENGTH)]
        runs = runs if (lifted - move.card.rank) % RUN_LENGTH == 0 else []
    return _only_one([(Place(Zone.COLUMN, move.column), depth) for depth in depths] + runs)


def _runs_with(position: State | View, card: Card) -> list[_Arrival]:
    """Find the completed runs that hold a card. Of identical runs, return the latest."""
    last = {run: index for index, run in enumerate(position.completed) if card in run}
    return [(Place(Zone.COMPLETED, index), RUN_LENGTH) for index in last.values()]


def _only_one(arrivals: list[_Arrival]) -> dict[Place, int]:
    return dict(arrivals) if len(arrivals) == 1 else {}
