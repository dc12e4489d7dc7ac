"""Which places no rule tells apart."""

from __future__ import annotations

from scorpion._engine.encoding import COMPLETED, RESERVE, Table
from scorpion._engine.kernel import Kernel


def to_be_covered(kernel: Kernel, table: Table) -> int:
    """Count the columns that the reserve has yet to be dealt onto."""
    return len(table[RESERVE]) if kernel.deals else 0


def in_order(kernel: Kernel, table: Table) -> list[bytes]:
    """Sort the piles whose order has no meaning, and leave the others where they are.

    Only the deal tells columns apart, and only those that it covers: a refill goes to whichever
    is empty. Nothing tells cells apart.
    """
    covered, width = to_be_covered(kernel, table), kernel.width
    piles = [table[index] for index in range(covered, width)]
    piles.sort()
    for index in range(covered):
        piles.insert(index, table[index])
    if width < kernel.reserve:
        piles += sorted(table[width:RESERVE])
    piles.append(table[RESERVE])
    piles.append(table[COMPLETED])
    return piles
