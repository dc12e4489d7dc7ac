"""Guesses at the hidden cards, and what a move does to the win in each."""

from __future__ import annotations

import math
import random
from collections import Counter
from typing import NamedTuple

from scorpion._engine.encoding import DOWN, UNSEEN, Table, filled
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
        """Tell whether the cards lie as a view shows them, and as it remembers them."""
        mine, shown = b"\0".join(self.table), b"\0".join(view._table)
        return len(mine) == len(shown) and all(
            card == seen or (seen == UNSEEN and card & DOWN)
            for card, seen in zip(mine, shown, strict=True)
        )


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

    def add_worlds(
        self, worlds: list[World], sampler: Sampler, wanted: int, effort: float, nodes: int
    ) -> None:
        """Guess until there are so many winnable worlds, or the effort is spent."""
        tried = {world.table for world in worlds}
        while len(worlds) < wanted and len(tried) < sampler.layouts and self.spent < effort:
            table = sampler.draw()
            if table in tried:
                self.spent += 1
                continue
            tried.add(table)
            if world := self.world(table, nodes):
                worlds.append(world)

    def safest(
        self, worlds: list[World], moves: list[Move], effort: int, nodes: int | None = None
    ) -> tuple[Move, list[World]]:
        """Give the first of the moves that keep the most worlds won, and those worlds after it."""
        best, most = moves[0], list[World]()
        planned = {world.next_move for world in worlds}
        for index, move in enumerate(moves):
            if len(most) == len(worlds):
                break
            # Once the effort is spent, only the guesses' own moves get a turn, with no search.
            is_spent = index > 0 and self.spent > effort
            if is_spent and move not in planned:
                continue
            if kept := self._survivors(worlds, move, len(most), 0 if is_spent else nodes):
                best, most = move, kept
        return best, most

    def _survivors(
        self, worlds: list[World], move: Move, more_than: int, nodes: int | None
    ) -> list[World]:
        """Give the worlds still won after a move, or none once it cannot beat the best so far."""
        kept, spare = [], len(worlds) - more_than
        for world in worlds:
            if after := self.after(world, move, nodes):
                kept.append(after)
            elif not (spare := spare - 1):
                return []
        return kept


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
