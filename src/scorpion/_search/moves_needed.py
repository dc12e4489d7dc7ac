"""A lower bound on the length of every win.

To win, each card except a King must get onto a face-up target. Each King must be in a column, and
under ``runs=stay`` at the base of that column. A card that does not meet its condition yet is
*astray*. A move changes what only one card lies on: the card that is picked up. And a card turns up
only when nothing lies on it. So each card that is astray needs a move of its own. Cards that a deal
or a refill will bring may land in the right place, so they are not counted. The deal and each
collection are further moves.
"""

from __future__ import annotations

import functools

from scorpion._engine.encoding import COMPLETED, DOWN, RESERVE, Table
from scorpion._engine.kernel import Kernel
from scorpion._values.cards import KING, RANK_BITS, RUN_LENGTH
from scorpion._values.rules import Runs


def moves_needed(kernel: Kernel, table: Table) -> int:
    needed = sum(_astray(kernel, column) for column in table[: kernel.width])
    needed += sum(map(len, table[kernel.width : RESERVE]))
    if kernel.deals:
        needed += bool(table[RESERVE])
    elif not kernel.refills:
        needed += len(table[RESERVE])
    if kernel.rules.runs is Runs.MANUAL:
        needed += (len(kernel.pack) - len(table[COMPLETED])) // RUN_LENGTH
    return needed


@functools.lru_cache(maxsize=1 << 12)
def _astray(kernel: Kernel, column: bytes) -> int:
    astray, runs_stay = 0, kernel.rules.runs is Runs.STAY
    for row, card in enumerate(column):
        if card & RANK_BITS == KING:
            astray += runs_stay and row > 0
        else:
            astray += not row or card % DOWN not in kernel.accepts[column[row - 1]]
    return astray
