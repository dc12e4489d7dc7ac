"""Guesses at the hidden cards, and what a move does to the win in each."""

from __future__ import annotations

import math
import random
from collections import Counter
from typing import NamedTuple

from scorpion._engine.encoding import DOWN, Table, as_seen, filled
from scorpion._position.state import View
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import graph_of
from scorpion._search.tidy import Step, replayed, steps_of
from scorpion._search.verdicts import search
from scorpion._values.moves import Move


class World(NamedTuple):
    """One way that the cards could lie, with a line that wins there."""

    table: Table
    line: list[Step]

    @property
    def next_move(self) -> Move | None:
        return self.line[0][0] if self.line else None

    def looks_like(self, view: View) -> bool:
        return as_seen(self.table) == view._table


class Oracle:
    """Solves small questions under one set of rules, and counts the positions that they take."""

    def __init__(self, view: View) -> None:
        self.spent = 0
        self.gave_up = False
        """Whether the last search ran out of positions."""
        self._kernel = view._kernel
        self._graph = graph_of(view._kernel)
        # Best-first search counts every child, so it needs more to find a win.
        self.nodes = 200 if self._graph.moves_once else 1500 * view.rules.decks
        """Enough for most of the wins that there are."""

    def world(self, table: Table, nodes: int | None = None) -> World | None:
        """Give the table with its win, or None if none was found."""
        budget, self.gave_up = Budget(nodes or self.nodes), False
        try:
            line = search(self._graph, table, budget, first_tries=16)
        except OutOfBudget:
            line, self.gave_up = None, True
        self.spent += budget.used
        return None if line is None else World(table, steps_of(self._kernel, table, line))

    def after(self, world: World, move: Move, nodes: int | None = None) -> World | None:
        """Give the world after a move, if it is still won. With 0 nodes, only try its own line."""
        table = self._kernel.after(world.table, move)
        # Most moves commute, so the old line usually still wins, and that is cheap to try.
        self.spent += 1
        if move == world.next_move:
            return World(table, world.line[1:])
        line = replayed(self._kernel, table, world.line)
        self.spent += len(world.line) // 4
        if line is not None:
            return World(table, line)
        if nodes == 0:
            self.gave_up = True
            return None
        return self.world(table, nodes)


class Sampler:
    """Draws the layouts that look like a view."""

    def __init__(self, view: View, rng: random.Random) -> None:
        self._backs = bytearray(card._code | DOWN for card in view.unseen)
        self._table = view._table
        self._rng = rng
        self.layouts = math.factorial(len(self._backs)) // math.prod(
            map(math.factorial, Counter(self._backs).values())
        )
        """How many there are."""

    def draw(self) -> Table:
        self._rng.shuffle(self._backs)
        return filled(self._table, bytes(self._backs))
