"""From a tap on a screen to the moves that it may ask for."""

from __future__ import annotations

from scorpion._base.arguments import whole_number
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._engine.encoding import RESERVE, Table
from scorpion._engine.kernel import Kernel
from scorpion._values.events import Place, Zone
from scorpion._values.moves import CardMove, Collect, Move, ToCell, Transfer


def moves_from(kernel: Kernel, table: Table, source: Place, depth: int) -> list[Move]:
    depth = whole_number(depth, "a tap's depth", 1)
    if not isinstance(source, Place):
        raise ScorpionError(f"a tap is on a Place, not {quote(source)}")

    def is_tapped(move: Move) -> bool:
        if not isinstance(move, CardMove):
            return source.zone is Zone.RESERVE and source.index < len(table[RESERVE])
        index, row = kernel.spot_of(table, move)
        held = 1 if index == kernel.reserve else len(table[index]) - row
        return (kernel.place_of(index, row), held) == (source, depth)

    def order(move: Move) -> tuple[bool, ...]:
        worth = not kernel.is_progress(table, move), kernel.is_idle(table, move)
        to_space = isinstance(move, Transfer) and not table[move.column]
        return not isinstance(move, Collect), *worth, isinstance(move, ToCell), to_space

    return sorted(filter(is_tapped, kernel.moves(table)), key=order)
