"""A stronger deadlock test for cards that share targets, since a target takes only one card.

Suppose that under ``build=alternate`` both red 8s are *loose*, or not on a target. Then neither
black 9 has been built on, because a run that takes away a black 9 takes a red 8 with it. Until the
second of these 9s is exposed, only one of the 8s can have been played. That is because, under the
rules that this test covers, only Kings are ever parked, and a card that is on a target can move
only to another target. So the easier game of deadlock.py must be able to expose both 9s while one
of the 8s stays where it is. If it cannot, the position is lost. The same goes for any number of
loose cards that share their targets.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Final, NamedTuple

from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._search.deadlock import (
    BARE,
    CLOSED,
    EXPOSED,
    UNPLACED,
    DeadlockTest,
    FlatTable,
    Stage,
)

_PARKINGS: Final = 500


class Shortage(NamedTuple):
    """Loose cards that must all be played before the last of their targets is exposed."""

    cards: list[int]
    targets: list[int]
    flat: FlatTable


def find_shortage(kernel: Kernel, table: Table) -> Shortage | None:
    """Return a shortage, which proves that the position is lost, or None if none is found."""
    flat = FlatTable(kernel, table)
    targets_of: defaultdict[bytes, list[int]] = defaultdict(list)
    for spot in flat.having(BARE):
        targets_of[kernel.accepts[flat.faces[spot]]].append(spot)
    loose = flat.having(UNPLACED)
    for faces, targets in targets_of.items():
        cards = [spot for spot in loose if flat.faces[spot] in faces]
        if not any(_Exposing(kernel, table, targets).succeeds_without(spot) for spot in cards):
            return Shortage(cards, targets, flat)
    return None


class _Exposing(DeadlockTest):
    """The easier game, played only until the given targets are exposed."""

    def __init__(self, kernel: Kernel, table: Table, targets: list[int]) -> None:
        super().__init__(kernel, table, _PARKINGS, skips_outdone=False)
        self._targets = targets

    def succeeds_without(self, spot: int) -> bool:
        stage = self._start()
        stage.marks[spot] |= CLOSED
        return self._play_on(stage)

    def _is_won(self, stage: Stage) -> bool:
        return all(stage.marks[spot] & EXPOSED for spot in self._targets)
