"""Positions made by breaking finished runs, for the test strategies."""

from __future__ import annotations

import random

from scorpion._engine.encoding import AS_GONE, BACKS
from scorpion._engine.kernel import REFILL, Kernel
from scorpion._engine.kernel_choice import kernel_for
from scorpion._position.state import State
from scorpion._values.cards import KING, RANK_BITS, RUN_LENGTH
from scorpion._values.rules import Reserve, Rules, Runs


def end_game(rules: Rules, breaks: int, seed: int) -> State:
    rng, kernel = random.Random(seed), kernel_for(rules)
    runs = finished_runs(kernel, rng)
    gone = 0
    if rules.runs is not Runs.STAY:
        gone = rng.choice((0, 0, 1, 2, 3)) + 4 * rng.randrange(rules.decks)
    columns = [b""] * kernel.width
    for run in runs[gone:]:
        columns[min(rng.choices(range(kernel.width), k=3), key=lambda i: len(columns[i]))] += run
    for _ in range(breaks):
        source = rng.choice([index for index, column in enumerate(columns) if column])
        at = rng.randrange(len(columns[source]))
        # Taking every card past the break undoes a move. Taking fewer often makes a deadlock.
        end = len(columns[source]) if rng.random() < 0.85 else at + rng.randint(1, 5)
        piece = columns[source][at:end]
        columns[source] = columns[source][:at] + columns[source][end:]
        columns[rng.randrange(kernel.width)] += piece
    reserve = _take_reserve(rules, columns, rng)
    cells = [_take_card(columns, rng) if rng.random() < 0.5 else b"" for _ in range(rules.cells)]
    for index, column in enumerate(columns):
        down = rng.randint(0, min(rules.hidden[index], len(column)))
        columns[index] = column[:down].translate(BACKS) + column[down:]
    completed = b"".join(sorted(runs[:gone])).translate(AS_GONE)
    return State._of(kernel, kernel.settled((*columns, *cells, reserve, completed)))


def finished_runs(kernel: Kernel, rng: random.Random) -> list[bytes]:
    runs = [bytes([card]) for card in kernel.pack if card & RANK_BITS == KING]
    left = bytearray(kernel.pack)
    for _ in range(RUN_LENGTH - 1):
        rng.shuffle(runs)
        for index, run in enumerate(runs):
            card = rng.choice([card for card in kernel.accepts[run[-1]] if card in left])
            left.remove(card)
            runs[index] += bytes([card])
    return runs


def _take_reserve(rules: Rules, columns: list[bytes], rng: random.Random) -> bytes:
    is_open, size = rules.reserve is Reserve.OPEN, rules.reserve_size
    if is_open:
        size = rng.randint(0, min(size, 4))
    elif size and rules.reserve is Reserve.REFILL:
        size = rng.choice(range(size, 0, -REFILL)[-2:])
    if size >= len(b"".join(columns)) or rng.random() < 0.4:
        return b""
    reserve = b"".join(_take_card(columns, rng) for _ in range(size))
    return reserve if is_open else reserve.translate(BACKS)


def _take_card(columns: list[bytes], rng: random.Random) -> bytes:
    if not any(columns):
        return b""
    index = rng.choice([index for index, column in enumerate(columns) if column])
    column = columns[index]
    row = len(column) - 1 if rng.random() < 0.6 else rng.randrange(len(column))
    columns[index] = column[:row] + column[row + 1 :]
    return column[row : row + 1]
