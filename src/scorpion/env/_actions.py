"""The numbering of actions. It goes by card, or by place where the rules have twins."""

from __future__ import annotations

import functools
from typing import NamedTuple, TypeAlias

from scorpion._values.cards import DECK, RUN_LENGTH
from scorpion._values.events import Place, Zone
from scorpion._values.moves import DEAL, Collect, Move, ToCell, Transfer
from scorpion._values.rules import Reserve, Rules, has_twins


class Drag(NamedTuple):
    """A move of whatever lies at a place."""

    source: Place
    depth: int
    target: Place


Action: TypeAlias = Move | Drag


@functools.lru_cache(maxsize=16)
def actions_for(rules: Rules) -> tuple[Action, ...]:
    """List transfers, the deal, collections and moves to cells. Trained agents rely on this."""
    return _by_place(rules) if has_twins(rules) else _by_card(rules)


def number_of(rules: Rules, move: Move) -> int | None:
    """Give the action's number for a move in full, or None if it has none."""
    return _numbers(rules).get(_drag_of(move) if has_twins(rules) else move)


@functools.lru_cache(maxsize=16)
def _numbers(rules: Rules) -> dict[Action, int]:
    return {action: number for number, action in enumerate(actions_for(rules))}


def _by_card(rules: Rules) -> tuple[Action, ...]:
    return (
        *(Transfer(card, column) for card in DECK for column in range(len(rules.columns))),
        DEAL,
        *(Collect(card) for card in DECK if card.rank == RUN_LENGTH),
        *(ToCell(card, cell) for card in DECK for cell in range(rules.cells)),
    )


def _by_place(rules: Rules) -> tuple[Action, ...]:
    columns = [Place(Zone.COLUMN, index) for index in range(len(rules.columns))]
    cells = [Place(Zone.CELL, index) for index in range(rules.cells)]
    playable = rules.reserve_size if rules.reserve is Reserve.OPEN else 0
    singles = cells + [Place(Zone.RESERVE, index) for index in range(playable)]
    depths = range(1, len(DECK) * rules.decks + 1)
    return (
        *(Drag(source, n, target) for source in columns for n in depths for target in columns),
        *(Drag(source, 1, target) for source in singles for target in columns),
        DEAL,
        *(Drag(source, RUN_LENGTH, Place(Zone.COMPLETED)) for source in columns),
        *(Drag(source, 1, target) for source in columns + singles for target in cells),
    )


def _drag_of(move: Move) -> Action:
    match move:
        case Transfer(source=Place() as source):
            return Drag(source, move.depth or 1, Place(Zone.COLUMN, move.column))
        case ToCell(source=Place() as source):
            return Drag(source, 1, Place(Zone.CELL, move.cell))
        case Collect(source=Place() as source):
            return Drag(source, RUN_LENGTH, Place(Zone.COMPLETED))
    return move
