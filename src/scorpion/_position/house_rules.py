"""Playing under a house rule: a user's function that forbids some of the legal moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._engine.encoding import BACKS, BLANK, UNSEEN, Table, filled
from scorpion._engine.kernel_choice import HouseKernel
from scorpion._engine.pack import unseen_cards
from scorpion._position.state import State
from scorpion._values.moves import Move

HouseRule: TypeAlias = Callable[[State, Move], bool]


def under_house_rule(state: State, rule: HouseRule | None) -> State:
    """Return the same position, in which only the moves that the rule allows are legal.

    The positions and views that follow from it keep the rule.
    """
    if rule is None:
        return state
    if not callable(rule):
        raise ScorpionError(
            f"a house rule is a function of a state and a move, not {quote(rule)}; "
            "it returns True if the move is allowed"
        )
    kernel = state._kernel

    def allows(position: State, move: Move) -> bool:
        answer = rule(position, move)
        if answer is None:  # A forgotten ``return True`` would silently forbid every move.
            raise ScorpionError(f"the house rule returned None for {move}; return True or False")
        return answer

    def allowed(table: Table, moves: list[Move]) -> list[Move]:
        position = State._of(kernel, _with_every_card(kernel.pack, table))
        if BLANK in b"".join(table):
            # The card guessed for a blank can make a move illegal, and the rule must not see that.
            return [move for move in moves if not position.is_legal(move) or allows(position, move)]
        return [move for move in moves if allows(position, move)]

    return State._of(HouseKernel(kernel, allowed), state._table)


def _with_every_card(pack: bytes, table: Table) -> Table:
    """Fill in a view's unknown cards in any order, because a rule expects a State."""
    cards = b"".join(table)
    if UNSEEN not in cards and BLANK not in cards:
        return table
    unseen, blanks = unseen_cards(pack, table), cards.count(BLANK)
    return filled(filled(table, unseen[:blanks], BLANK), unseen[blanks:].translate(BACKS))
