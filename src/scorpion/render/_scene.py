"""What every picture shows: which cards are face up, and which have just moved."""

from __future__ import annotations

from typing import NamedTuple

from scorpion._cards import Card
from scorpion._errors import ScorpionError
from scorpion._moves import Collect, DealReserve, Move, Transfer
from scorpion._rules import Reserve
from scorpion._state import State, View
from scorpion._text import quote


class Shown(NamedTuple):
    card: Card | None
    face_down: bool
    moved: bool


class Scene(NamedTuple):
    columns: list[list[Shown]]
    reserve: list[Shown]
    completed: list[Shown]


def scene_of(position: State | View, last_move: Move | str | None, reveal: bool) -> Scene:
    if not isinstance(position, State | View):
        raise ScorpionError(f"a picture needs a State or a View, not {quote(position)}")
    if isinstance(position, State) and not reveal:
        position = position.view()
    if last_move is not None and not isinstance(last_move, Move):
        last_move = Move.parse(last_move)
    moved = _moved_cards(position, last_move)
    closed = position.rules.reserve is not Reserve.OPEN
    return Scene(
        [
            [Shown(card, True, False) for card in column.down]
            + [Shown(card, False, card in moved) for card in column.up]
            for column in position.columns
        ],
        [Shown(card, closed, False) for card in position.reserve],
        [Shown(run[0], False, not moved.isdisjoint(run)) for run in position.completed],
    )


def _moved_cards(position: State | View, move: Move | None) -> set[Card]:
    match move:
        case Transfer(card):
            holders = [column.up for column in position.columns if card in column.up]
            return set(holders[0][holders[0].index(card) :]) if holders else {card}
        case Collect(king):
            return {king}
        case DealReserve():
            covered = position.columns[: position.rules.reserve_size]
            return {column.up[-1] for column in covered if column.up}
    return set()
