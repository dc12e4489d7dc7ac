"""What a move on a view's table can show, and how likely each sight is."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from scorpion._engine.encoding import DOWN, FACES, UNSEEN, Table
from scorpion._engine.kernel import Kernel, Log
from scorpion._values.moves import Move


def outcomes(
    kernel: Kernel, table: Table, move: Move, unseen: bytes, ways: int = 1, of: int = 1
) -> Iterator[tuple[Fraction, Table]]:
    """Name the first unknown card that the move shows, in each way, until it shows no more.

    One card can bring another to light, as a dealt Ace does when it finishes a run.
    """
    log = Log()
    after = kernel.after(table, move, log)
    index = next((spot[0] for _, cards, spot, _ in log if cards == _NO_FACE), None)
    if index is None:
        yield Fraction(ways, of), after
        return
    pile = table[index]
    row = pile.index(UNSEEN) if index == kernel.reserve else pile.rindex(UNSEEN)
    for card in dict.fromkeys(unseen):
        named = pile[:row] + bytes([card | DOWN]) + pile[row + 1 :]
        guess = (*table[:index], named, *table[index + 1 :])
        others = unseen.replace(bytes([card]), b"", 1)
        yield from outcomes(
            kernel, guess, move, others, ways * unseen.count(card), of * len(unseen)
        )


_NO_FACE = bytes([UNSEEN]).translate(FACES)
