"""Two baselines."""

from __future__ import annotations

from scorpion._advice.moves import promising_moves, require_view, urgencies
from scorpion._position.state import View
from scorpion._values.moves import Move
from scorpion.bots._habits import Memory, generator


class RandomBot:
    """Plays any legal move that leads somewhere new, and resigns when there is none.

    :param seed: Makes its choices repeatable. With None they differ each time.
    :raises ~scorpion.ScorpionError: If the seed is of the wrong type.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = generator(seed)
        self._memory = Memory()

    def choose(self, view: View) -> Move | None:
        """Return a legal move, or None to resign.

        :param view: What the player sees.
        :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.
        """
        moves = self._memory.fresh(view, list(require_view(view).legal_moves()))
        return self._rng.choice(moves) if moves else None


class GreedyBot:
    """Turns cards up first, uses an empty column or a cell only for a gain, and deals last.

    :param seed: Ignored, as this bot is not random. It lets every bot be created the same way.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._memory = Memory()

    def choose(self, view: View) -> Move | None:
        """Return a legal move, or None to resign.

        :param view: What the player sees.
        :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.
        """
        moves = self._memory.fresh(view, promising_moves(require_view(view)))
        if len(moves) == 1:
            return moves[0]
        return max(moves, key=urgencies(view, moves).__getitem__, default=None)
