"""Removes the needless moves from a winning line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from scorpion._engine.encoding import RESERVE, Spot, Table
from scorpion._engine.kernel import Kernel
from scorpion._values.moves import DEAL, CardMove, Collect, Move, ToCell, Transfer, lead_of

# A move, the table that it is played on, and the table after it.
Step = tuple[Move, Table, Table]


def tidied(kernel: Kernel, table: Table, line: Sequence[Move]) -> list[Move]:
    """Remove every loop, and each idle or sideways move that the line does not need to win."""
    steps = steps_of(kernel, table, line)
    length = None
    while length != len(steps):
        length, index = len(steps), 0
        while index < len(steps):
            move, table, _ = steps[index]
            rest = None
            if not kernel.is_progress(table, move):
                rest = replayed(kernel, table, steps[index + 1 :])
                # A target may now be in another column, so also try the original columns.
                if rest is None:
                    rest = as_written(kernel, table, (step[0] for step in steps[index + 1 :]))
            if rest is None:
                index += 1
            else:
                steps[index:] = rest
        steps = _without_loops(steps)
    return [move for move, _, _ in steps]


def steps_of(kernel: Kernel, table: Table, line: Sequence[Move]) -> list[Step]:
    steps = []
    for move in line:
        after = kernel.after(table, move)
        steps.append((move, table, after))
        table = after
    return steps


def replayed(kernel: Kernel, table: Table, steps: list[Step]) -> list[Step] | None:
    """Replay steps from another table, each card to the same target. None if it does not win."""
    redone: list[Step] = []
    for index, (move, before, goal) in enumerate(steps):
        if table == before:
            return redone + steps[index:]
        if table == goal or (move is DEAL and not table[RESERVE]):
            continue
        if isinstance(move, Transfer | ToCell | Collect):
            spot = _same_copy(kernel, table, move, before)
            if spot is None:
                return None
            if _is_done(kernel, table, spot, move, before):
                continue
            target = _same_target(kernel, table, spot, move, before)
            if target is None:
                return None
            move = kernel.move(type(move), table, spot, target)
        after = kernel.play(table, move)
        if not isinstance(after, tuple):
            return None
        redone.append((move, table, after))
        table = after
        if kernel.is_won(table):
            return redone
    return redone if kernel.is_won(table) else None


def as_written(kernel: Kernel, table: Table, line: Iterable[Move]) -> list[Step] | None:
    """Play a line from a table, each card to the same column. None if it does not win."""
    redone: list[Step] = []
    for move in line:
        after = kernel.play(table, move)
        if not isinstance(after, tuple):
            return None
        redone.append((move, table, after))
        table = after
    return redone if kernel.is_won(table) else None


def _same_copy(kernel: Kernel, table: Table, move: CardMove, before: Table) -> Spot | None:
    """Find in ``table`` the card that a move picked up in ``before``.

    Among twins, choose the copy whose neighbours match best.
    """
    card = lead_of(move)._code
    if move.source is None:
        spot = kernel.find(table, card, move)
        return spot if isinstance(spot, tuple) else None
    source, row = kernel.spot_of(before, move)
    if table[source][: row + 1] == before[source][: row + 1]:
        return source, row

    def resemblance(spot: Spot) -> tuple[bool, ...]:
        index, at = spot
        is_another = table[index][: at + 1] == before[index][: at + 1]
        same_under = table[index][at - 1 : at] == before[source][row - 1 : row]
        return not is_another, same_under, table[index][at:] == before[source][row:]

    copies = [
        (index, at)
        for index, pile in enumerate(table)
        if card in pile
        for at, other in enumerate(pile)
        if other == card
    ]
    return max(copies, key=resemblance, default=None)


def _is_done(kernel: Kernel, table: Table, spot: Spot, move: CardMove, before: Table) -> bool:
    """Return whether the card at a spot already lies where the move would take it."""
    source, row = spot
    if not isinstance(move, Transfer):
        return isinstance(move, ToCell) and kernel.width <= source < kernel.reserve
    if source >= kernel.width or table[source][row - 1 : row] != before[move.column][-1:]:
        return False
    # A move from one target to its twin is not done while the card is still at its old spot.
    return move.source is None or spot != kernel.spot_of(before, move)


def _same_target(
    kernel: Kernel, table: Table, spot: Spot, move: CardMove, before: Table
) -> int | None:
    """Return a free cell, or a column that ends in the card that the move originally went on."""
    if not isinstance(move, Transfer):
        cells = table[kernel.width : kernel.reserve]
        return 0 if isinstance(move, Collect) else cells.index(b"") if b"" in cells else None
    end = before[move.column][-1:]
    for column in (move.column, *range(kernel.width)):
        if table[column][-1:] == end and column != spot[0]:
            return column
    return None


def _without_loops(steps: list[Step]) -> list[Step]:
    last_visit = {before: index for index, (_, before, _) in enumerate(steps)}
    kept, index = [], 0
    while index < len(steps):
        index = last_visit[steps[index][1]]
        kept.append(steps[index])
        index += 1
    return kept
