"""An upper bound on the score, from the easier game of deadlock.py.

A score is 3 for each card turned up, 1 for each card that lies on a target or has left on one, and
4 for each finished run. For any real line, some choice of cards to park lets the easier game do
everything that the line does. So no real position scores more than the best of those choices, where
each choice gets points for:

- every face-down card that it exposes;
- every card, except a King, that has been on a target. This count is limited to the number of
  targets that the choice exposes or that already had a card built on them;
- each King: 4 points if its run can be finished, and otherwise 1 point under ``wrap``.
"""

from __future__ import annotations

from typing import Final

from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._search.deadlock import DeadlockTest, Stage
from scorpion._search.flat_table import BARE, GONE, HIDDEN, UNPLACED
from scorpion._values.cards import RUN_LENGTH

_PARKINGS: Final = 24


def winning_score(kernel: Kernel) -> int:
    return 3 * sum(kernel.rules.hidden) + 16 * len(kernel.pack) // RUN_LENGTH


def score_bound(kernel: Kernel, table: Table) -> int:
    """Return an upper bound on the score of every position that can be reached from this one."""
    game = _Scoring(kernel, table)
    # can_win is True if the easier game scores as much as a win, or has too many parkings to try.
    return winning_score(kernel) - (0 if game.can_win() else game.fewest_missed)


class _Scoring(DeadlockTest):
    def __init__(self, kernel: Kernel, table: Table) -> None:
        super().__init__(kernel, table, _PARKINGS, skips_outdone=False)
        self.fewest_missed = 1 << 20
        self._per_run = 3 if kernel.rules.wrap else 4

    def _is_won(self, stage: Stage) -> bool:
        face_down = unplaced = bare = 0
        for mark in stage.marks:
            if mark & (HIDDEN | UNPLACED | BARE):
                face_down += mark & HIDDEN != 0
                unplaced += mark & UNPLACED != 0
                bare += mark & BARE != 0
        unfinished = len([spot for spot in self.flat.kings if not stage.marks[spot] & GONE])
        if self._stay:
            unfinished -= len(self._finished_runs(stage))
        missed = 3 * face_down + max(unplaced, bare) + self._per_run * unfinished
        self.fewest_missed = min(self.fewest_missed, missed)
        return not missed
