"""Taking the needless moves out of a winning line."""

from __future__ import annotations

from collections.abc import Sequence

from scorpion._engine.encoding import SPACE, Table
from scorpion._engine.kernel import Kernel
from scorpion._values.moves import Move, Transfer

# A move, the table that it is played on, and the table after it.
Step = tuple[Move, Table, Table]


def tidied(kernel: Kernel, table: Table, line: Sequence[Move]) -> list[Move]:
    """Drop every loop, and each idle or sideways move that the rest of the line wins without."""
    steps = steps_of(kernel, table, line)
    length = None
    while length != len(steps):
        length, index = len(steps), 0
        while index < len(steps):
            move, table, _ = steps[index]
            rest = (
                None
                if kernel.is_progress(table, move)
                else replayed(kernel, table, steps[index + 1 :])
            )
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
    """Play steps from another table, each card to the same target, if that still wins."""
    redone: list[Step] = []
    for index, (move, before, _) in enumerate(steps):
        if table == before:
            return redone + steps[index:]
        if isinstance(move, Transfer) and move.source is None:
            card, target = move.card._code, before[move.column][-1:]
            if _lies_on(kernel, table, card, target):
                continue
            if table[move.column][-1:] != target:
                ends = [column[-1:] for column in table[: kernel.width]]
                if target not in ends:
                    return None
                move = Transfer(move.card, ends.index(target))
        after = kernel.play(table, move)
        if not isinstance(after, tuple):
            return None
        redone.append((move, table, after))
        table = after
        if kernel.is_won(table):
            return redone
    return redone if kernel.is_won(table) else None


def _lies_on(kernel: Kernel, table: Table, card: int, target: bytes) -> bool:
    floor = bytes([SPACE])
    return (target or floor) + bytes([card]) in floor + floor.join(table[: kernel.width])


def _without_loops(steps: list[Step]) -> list[Step]:
    last_visit = {before: index for index, (_, before, _) in enumerate(steps)}
    kept, index = [], 0
    while index < len(steps):
        index = last_visit[steps[index][1]]
        kept.append(steps[index])
        index += 1
    return kept
