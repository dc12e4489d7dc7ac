"""Two baselines."""

from __future__ import annotations

from scorpion._moves import Move
from scorpion._state import View
from scorpion.bots._habits import Memory, generator, require_view, urgency
from scorpion.solver._space import moves_to_try


class RandomBot:
    """Plays any legal move that leads somewhere new, and resigns when there is none."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = generator(seed)
        self._memory = Memory()

    def choose(self, view: View) -> Move | None:
        moves = self._memory.fresh(view, list(require_view(view).legal_moves()))
        return self._rng.choice(moves) if moves else None


class GreedyBot:
    """Turns cards up first and deals last.

    It uses no chance, and takes a ``seed`` only so that all the bots are made alike.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._memory = Memory()

    def choose(self, view: View) -> Move | None:
        kernel, table = require_view(view)._kernel, view._table
        moves = self._memory.fresh(view, moves_to_try(kernel, table))
        return max(moves, key=lambda move: urgency(kernel, table, move), default=None)
