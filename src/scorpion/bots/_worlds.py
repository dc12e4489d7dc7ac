"""Guesses at the hidden cards, and what a move does to the win in each."""

from __future__ import annotations

import random
from typing import NamedTuple

from scorpion._kernel import DOWN, Kernel, Table
from scorpion._moves import Move
from scorpion._state import View, filled
from scorpion.bots._habits import played
from scorpion.solver._search import moves_once, search
from scorpion.solver._space import Budget, OutOfBudget
from scorpion.solver._tidy import Step, replayed, steps_of


class World(NamedTuple):
    """One way that the cards could lie, with a line that wins there."""

    table: Table
    line: list[Step]


class Oracle:
    """Solves small questions under one set of rules, and counts the positions that they take."""

    def __init__(self, kernel: Kernel) -> None:
        self.spent = 0
        self.gave_up = False
        """Whether the last search ran out of positions."""
        self._kernel = kernel
        # Best-first search counts every child, so it needs more to find a win.
        self._nodes = 200 if moves_once(kernel) else 1500

    def world(self, table: Table, nodes: int | None = None) -> World | None:
        """Give the table with its win, or None if none was found."""
        budget, self.gave_up = Budget(nodes or self._nodes), False
        try:
            line = search(self._kernel, table, budget, first_tries=16)
        except OutOfBudget:
            line, self.gave_up = None, True
        self.spent += budget.used
        return None if line is None else World(table, steps_of(self._kernel, table, line))

    def after(self, world: World, move: Move, nodes: int | None = None) -> World | None:
        """Give the world after a move, if it is still won."""
        table = played(self._kernel, world.table, move)
        # Most moves commute, so the old line usually still wins, and that is cheap to try.
        self.spent += 1
        if move == world.line[0][0]:
            return World(table, world.line[1:])
        line = replayed(self._kernel, table, world.line)
        self.spent += len(world.line) // 4
        return self.world(table, nodes) if line is None else World(table, line)


class Sampler:
    def __init__(self, view: View, rng: random.Random) -> None:
        self.backs = bytearray(card._code | DOWN for card in view.unseen)
        self._table = view._table
        self._rng = rng

    def draw(self) -> Table:
        self._rng.shuffle(self.backs)
        return filled(self._table, bytes(self.backs))
