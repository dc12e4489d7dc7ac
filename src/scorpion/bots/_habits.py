"""What the built-in bots share: never going round in circles, and a sense of what comes first."""

from __future__ import annotations

import random

from scorpion._errors import ScorpionError
from scorpion._kernel import RESERVE, UNKNOWN, Kernel, Table, count_down
from scorpion._moves import Collect, Move, Transfer
from scorpion._state import View
from scorpion._text import quote, whole_number
from scorpion.solver._space import key_of

# How many moves may pass without a gain before only progress moves are allowed.
_PATIENCE = 30


class Memory:
    """Keeps a bot from positions that it has been in, and from wandering among new ones.

    Gains are bounded, and so is any line of progress moves, so every game ends.
    """

    def __init__(self) -> None:
        self._visited: set[bytes] = set()
        self._best = (-1, 0)
        self._since_gain = 0

    def fresh(self, view: View, moves: list[Move]) -> list[Move]:
        """Note the position, and keep those of its moves that lead somewhere new."""
        kernel, table = view._kernel, view._table
        self._visited.add(key_of(table))
        standing = (-len(table[RESERVE]), view.score)
        self._since_gain += 1
        if standing > self._best or len(self._visited) == 1:
            self._best, self._since_gain = standing, 0
        if self._since_gain > _PATIENCE:
            moves = [move for move in moves if kernel.is_progress(table, move)]
        return [move for move in moves if key_of(played(kernel, table, move)) not in self._visited]


def played(kernel: Kernel, table: Table, move: Move) -> Table:
    after = kernel.play(table, move)
    assert isinstance(after, tuple)
    return after


def urgency(kernel: Kernel, table: Table, move: Move) -> tuple[int, int]:
    """Rank a move on a view's table: turn cards up first, keep spaces, and deal last."""
    if not isinstance(move, Transfer):
        return (6, 0) if isinstance(move, Collect) else (1, 0)
    if not kernel.is_progress(table, move):
        return 0, 0
    card = move.card._code
    source = next(pile for pile in table if card in pile)
    row = source.index(card)
    turns_up = row > 0 and source[row - 1] == UNKNOWN
    if table[move.column]:
        return (5 if turns_up else 4), count_down(source)
    return (3 if turns_up else 2), count_down(source)


def require_view(view: View) -> View:
    if not isinstance(view, View):
        raise ScorpionError(f"a View is needed, as from state.view(), not {quote(view)}")
    return view


def generator(seed: int | None) -> random.Random:
    return random.Random(None if seed is None else whole_number(seed, "a seed"))
