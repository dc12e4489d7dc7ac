"""The cards that a move on a view's table can reveal, and how likely each outcome is."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._engine.reveals import reveals
from scorpion._values.moves import Move


def outcomes(
    kernel: Kernel, table: Table, move: Move, unseen: bytes, ways: int = 1, of: int = 1
) -> Iterator[tuple[Fraction, Table]]:
    """Yield each possible table after a move with its chance, naming one card at a time."""
    unknown = next((shown for shown in reveals(kernel, table, move) if shown.card is None), None)
    if unknown is None:
        yield Fraction(ways, of), kernel.after(table, move)
        return
    for card in dict.fromkeys(unseen):
        guess, others = unknown.named(table, card), unseen.replace(bytes([card]), b"", 1)
        yield from outcomes(
            kernel, guess, move, others, ways * unseen.count(card), of * len(unseen)
        )
