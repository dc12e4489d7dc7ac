"""An upper bound on the score, from the kinder game of deadlock.py.

A score is 3 for each card turned up, 1 for each card that lies on a target or has left on one, and
4 for each finished run. Whatever a real line does, the kinder game does too under some choice of
parkings. So no real position scores more than the best of those choices, if each counts:

- every face-down card that it exposes;
- every card but a King that has been on a target, though no more of them than there are targets
  that it exposes or that were built on already;
- 4 for each King whose run can be finished, and under ``wrap`` 1 for each other King.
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
    """Return a score that no position which follows from this one can beat."""
    game = _Scoring(kernel, table)
    # The game stops early if it can score as much as a win, or has too many parkings to try.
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
