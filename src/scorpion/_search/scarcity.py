"""A sharper deadlock test where cards share their targets: a target takes only one of them.

Say that both red 8s are loose. Then both black 9s have yet to be built on, since a finished run
takes away one card of each sort. Until the second of these 9s is exposed, only one of the 8s can
have been played, for here nothing but a King is ever parked, and a card that is on a target
stays on one. So the kinder game must be able to expose both 9s with one of the 8s held still.
The same goes for any number of loose cards that share their targets.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Final, NamedTuple

from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._search.deadlock import DeadlockTest, Stage
from scorpion._search.flat_table import BARE, CLOSED, EXPOSED, UNPLACED, FlatTable

_PARKINGS: Final = 500


class Shortage(NamedTuple):
    """Loose cards that must all be played before the last of their targets is exposed."""

    cards: list[int]
    targets: list[int]
    flat: FlatTable


def find_shortage(kernel: Kernel, table: Table) -> Shortage | None:
    """Anything but None is a proof that the position is lost."""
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
    """The kinder game, played only until some targets are exposed."""

    def __init__(self, kernel: Kernel, table: Table, targets: list[int]) -> None:
        super().__init__(kernel, table, _PARKINGS, skips_outdone=False)
        self._targets = targets

    def succeeds_without(self, spot: int) -> bool:
        stage = self._start()
        stage.marks[spot] |= CLOSED
        return self._play_on(stage)

    def _is_won(self, stage: Stage) -> bool:
        return all(stage.marks[spot] & EXPOSED for spot in self._targets)
