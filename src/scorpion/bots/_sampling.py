"""The bot that plans without peeking."""

from __future__ import annotations

from scorpion._advice.adviser import whole_plan
from scorpion._advice.moves import require_view
from scorpion._base.arguments import whole_number
from scorpion._engine import Table
from scorpion._position.state import View, in_sight
from scorpion._values.moves import Move
from scorpion.bots._habits import generator


class SamplingBot:
    """Plans up to the next revealed card, and picks the plan that does best in sampled layouts.

    It is :func:`scorpion.coach.suggest` with more effort, and it plays each plan to its end.

    :param seed: Makes its choices repeatable. With None they differ each time.
    :param effort: A rough limit on the positions examined for one plan.
    :raises ~scorpion.ScorpionError: If the seed is of the wrong type, or ``effort`` is below 1.
    """

    def __init__(self, seed: int | None = None, *, effort: int = 10_000) -> None:
        self._effort = whole_number(effort, "effort", 1)
        self._rng = generator(seed)
        self._plan: list[Move] = []
        self._expected: Table = ()

    def choose(self, view: View) -> Move | None:
        """Return a legal move, or None to resign.

        :param view: What the player sees.
        :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.
        """
        if in_sight(require_view(view))._table != self._expected or not self._plan:
            self._plan = whole_plan(view, self._effort, self._rng)
        if not self._plan:
            return None
        move = self._plan.pop(0)
        known = view.deduce() or view  # A winning line runs on past the cards that it turns up.
        self._expected = in_sight(
            View._of(view._kernel, view._kernel.after(known._table, move))
        )._table
        return move
