"""Which columns and cells are interchangeable under the rules."""

from __future__ import annotations

from scorpion._engine.encoding import COMPLETED, RESERVE, Table
from scorpion._engine.kernel import Kernel


def to_be_covered(kernel: Kernel, table: Table) -> int:
    """Return how many columns will still get a card when the reserve is dealt."""
    return len(table[RESERVE]) if kernel.deals else 0


def in_order(kernel: Kernel, table: Table) -> list[bytes]:
    """Sort the piles whose order has no meaning, and leave the others where they are.

    A column's position matters only if the deal will put a card on it. It does not matter for a
    refill, which goes to whichever column is empty. The order of the cells never matters.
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
