"""Positions made by breaking finished runs, for the test strategies."""

from __future__ import annotations

import random

from scorpion._engine.encoding import AS_GONE, BACKS
from scorpion._engine.kernel import Kernel, kernel_for
from scorpion._position.state import State
from scorpion._values.cards import DECK
from scorpion._values.rules import Reserve, Rules, Runs


def end_game(rules: Rules, breaks: int, seed: int) -> State:
    rng, kernel = random.Random(seed), kernel_for(rules)
    runs = _four_runs(kernel, rng)
    gone = 0 if rules.runs is Runs.STAY else rng.choice((0, 0, 1, 2, 3))
    columns = [b""] * kernel.width
    for run in runs[gone:]:
        columns[min(rng.choices(range(kernel.width), k=3), key=lambda i: len(columns[i]))] += run
    for _ in range(breaks):
        source = rng.choice([index for index, column in enumerate(columns) if column])
        at = rng.randrange(len(columns[source]))
        # Moving all over the break undoes a move. Moving less often makes a deadlock.
        end = len(columns[source]) if rng.random() < 0.85 else at + rng.randint(1, 5)
        piece = columns[source][at:end]
        columns[source] = columns[source].replace(piece, b"")
        columns[rng.randrange(kernel.width)] += piece
    reserve = _take_reserve(rules, columns, rng)
    for index, column in enumerate(columns):
        down = rng.randint(0, min(rules.hidden[index], len(column)))
        columns[index] = column[:down].translate(BACKS) + column[down:]
    completed = b"".join(sorted(runs[:gone])).translate(AS_GONE)
    return State._of(kernel, kernel.settled((*columns, reserve, completed)))


def _four_runs(kernel: Kernel, rng: random.Random) -> list[bytes]:
    runs = [bytes([card._code]) for card in DECK if card.rank == 13]
    for _ in range(12):
        rng.shuffle(runs)
        for index, run in enumerate(runs):
            free = [code for code in kernel.accepts[run[-1]] if code not in b"".join(runs)]
            runs[index] += bytes([rng.choice(free)])
    return runs


def _take_reserve(rules: Rules, columns: list[bytes], rng: random.Random) -> bytes:
    is_open = rules.reserve is Reserve.OPEN
    size = rng.randint(0, min(rules.reserve_size, 4)) if is_open else rules.reserve_size
    if size >= len(b"".join(columns)) or rng.random() < 0.4:
        return b""
    reserve = b""
    for _ in range(size):
        index = rng.choice([index for index, column in enumerate(columns) if column])
        card = columns[index][-1] if rng.random() < 0.6 else rng.choice(columns[index])
        columns[index] = columns[index].replace(bytes([card]), b"")
        reserve += bytes([card])
    return reserve if is_open else reserve.translate(BACKS)
