"""A lower bound on the length of every win.

In a win each card but a King comes to lie on a face-up card that it builds on, and each King is
in a column: under ``runs=stay``, at its base. A card that is not so yet is *astray*. A move
changes what just one card lies on, the one that leads it, and a card turns up only when nothing
lies on it. So each card astray must lead a move of its own. Cards that a deal or a refill will
bring may land in place, and are not counted. The deal and each collection are further moves.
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
