"""What both searches share: the budget, which positions count as one, and which moves to try."""

from __future__ import annotations

import time

from scorpion._kernel import DOWN, RESERVE, Kernel, Table
from scorpion._moves import Collect, Move, Transfer
from scorpion._rules import Build, Empty

# No search remembers more positions than this, whatever its budget.
MOST_REMEMBERED = 400_000


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, nodes: int, seconds: float | None = None) -> None:
        self.used = 0
        self._nodes = nodes
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def spend(self) -> None:
        """Count one new position."""
        if self.used == self._nodes or (self._deadline and time.monotonic() > self._deadline):
            raise OutOfBudget
        self.used += 1


def to_be_covered(table: Table) -> int:
    """Count the columns that the reserve has yet to be dealt onto."""
    reserve = table[RESERVE]
    return len(reserve) if reserve and reserve[0] & DOWN else 0


def key_of(table: Table) -> bytes:
    """Give one key for positions that differ in no way that a rule can tell.

    Only the deal tells columns apart, and only those that it covers. The cards that have left
    are those that are missing.
    """
    covered = to_be_covered(table)
    return b"\0".join((*table[:covered], *sorted(table[covered:RESERVE]), table[RESERVE]))


def moves_to_try(kernel: Kernel, table: Table) -> list[Move]:
    """List enough of the legal moves to keep a win if there is one, those to a space last."""
    covered = to_be_covered(table)
    in_suit = kernel.rules.build is Build.SUIT
    onto_cards: list[Move] = []
    to_spaces: list[Move] = []
    for move in kernel.moves(table):
        if type(move) is Transfer and not table[move.column]:
            # Empty columns that will not be covered are all alike, so the first stands for all.
            if move.column < covered or move.column == table.index(b"", covered):
                to_spaces.append(move)
        elif type(move) is Collect and in_suit and not covered:
            # A suit's run is a target for no other card, so taking it off only uncovers.
            return [move]
        else:
            onto_cards.append(move)
    if to_spaces and not covered:
        # After the deal, an idle move only swaps two columns that are alike.
        to_spaces = [move for move in to_spaces if not kernel.is_idle(table, move)]
        if in_suit and kernel.rules.empty is Empty.ANY:
            to_spaces = [move for move in to_spaces if not _can_wait(kernel, table, move)]
    return onto_cards + to_spaces


def _can_wait(kernel: Kernel, table: Table, move: Move) -> bool:
    """Tell whether a sideways move under ``build=suit`` frees nothing yet.

    It exposes a card that takes only the moved card back. So the one move that it can make
    legal is that of a card left behind onto the end of the part taken away. Any other move
    can be played before it, and in a winning line it can be put off until then, or dropped.
    """
    assert type(move) is Transfer
    if not kernel.is_sideways(table, move):
        return False
    card = move.card._code
    column = next(column for column in table if card in column)
    return column[-1] - 1 not in column[: column.index(card)]
