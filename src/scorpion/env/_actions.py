"""The numbering of actions. It goes by card, or by place where the rules have twins."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import NamedTuple, SupportsIndex, TypeAlias

from scorpion._base.arguments import whole_number
from scorpion._base.errors import ScorpionError
from scorpion._position.state import View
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
_MOST_KEPT = 1 << 16


@functools.lru_cache(maxsize=16)
def actions_for(rules: Rules) -> tuple[Action, ...]:
    """List transfers, the deal, collections and moves to cells. Agents rely on this order."""
    return _by_place(rules) if has_twins(rules) else _by_card(rules)


class Numbers(dict[Move, int]):
    """A cache of each full move's action number. A move with no action raises KeyError."""

    def __init__(self, rules: Rules) -> None:
        self._by_place = has_twins(rules)
        self._numbers = {action: number for number, action in enumerate(actions_for(rules))}

    def __missing__(self, move: Move) -> int:
        if len(self) >= _MOST_KEPT:
            self.clear()
        number = self[move] = self._numbers[_drag_of(move) if self._by_place else move]
        return number


numbers_for = functools.lru_cache(maxsize=16)(Numbers)


def move_for(rules: Rules, action: SupportsIndex, view: Callable[[], View]) -> Move:
    """Return an action's move. The view is asked for only where the rules have twins."""
    actions = actions_for(rules)
    meant = actions[whole_number(action, "an action", 0, len(actions) - 1)]
    return view().move_from_drag(*meant) if isinstance(meant, Drag) else meant


def action_for(rules: Rules, move: Move | str, view: Callable[[], View]) -> int:
    """Return a move's action. The view is asked for only where the rules have twins."""
    if has_twins(rules):
        move = view().check_move(move)
    move = move if isinstance(move, Move) else Move.parse(move)
    try:
        return numbers_for(rules)[move]
    except KeyError:
        raise ScorpionError(f"{move} has no action, as it is never legal under '{rules}'") from None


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
