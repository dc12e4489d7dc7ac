"""What the built-in bots share: never going round in circles, and checks of their arguments."""

from __future__ import annotations

import random

from scorpion._advice.moves import likeness
from scorpion._base.arguments import whole_number
from scorpion._position.state import View
from scorpion._values.moves import Move

# How many moves may pass without a gain before only progress moves are allowed.
_PATIENCE = 30


class Memory:
    """Stops a bot from repeating a position, and from wandering on without a gain.

    Gains are bounded, and so is any line of progress moves, so every game ends.
    """

    def __init__(self) -> None:
        self._visited: set[bytes] = set()
        self._best = (-1, 0)
        self._since_gain = 0

    def fresh(self, view: View, moves: list[Move]) -> list[Move]:
        """Note the position, and keep those of its moves that lead somewhere new."""
        self._visited.add(likeness(view))
        standing = (-len(view.reserve), view.score)
        self._since_gain += 1
        if standing > self._best or len(self._visited) == 1:
            self._best, self._since_gain = standing, 0
        if self._since_gain > _PATIENCE:
            moves = [move for move in moves if view.is_progress(move)]
        return [move for move in moves if likeness(view, move) not in self._visited]


def generator(seed: int | None) -> random.Random:
    return random.Random(None if seed is None else whole_number(seed, "a seed"))
