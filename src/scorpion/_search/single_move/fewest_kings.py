"""Finds the shortest win when no deal is to come. That is the win that moves the fewest Kings.

In every win, each loose card that is not a King moves exactly once. Under ``runs=manual`` each run
is collected once. So wins differ in length only by the moves of Kings. A loose King needs at most
one move, since a second would only swap two columns. The search therefore *pins* as many loose
Kings as it can, which forbids them to move, and looks for any win. ``Graph.moves`` cannot hide a
shorter win. It only picks one of several equivalent spaces, and immediately collects a run that
every win must collect.

The facts (see facts.py) count a pinned King as placed. Like a placed King, it can *go*, as traps.py
defines that, only by leaving with its run. For a pinned King, that fact means that it lies where it
started or was dealt. The meaning of a trap thus depends on the pins, so each set of pins keeps its
own traps.
"""

from __future__ import annotations

import itertools

from scorpion._engine.encoding import RESERVE, Table
from scorpion._engine.kernel import Kernel
from scorpion._search.budget import Budget
from scorpion._search.graph import Graph
from scorpion._search.single_move.after_deal import AfterDeal, first_that_fits
from scorpion._search.single_move.facts import KINGS, PLACED, Facts
from scorpion._values.moves import DEAL, Move, Transfer
from scorpion._values.rules import Runs


class FewestKings:
    """Finds shortest wins for the positions that follow from one start."""

    def __init__(self, kernel: Kernel, facts: Facts, budget: Budget) -> None:
        self._kernel, self._facts, self._budget = kernel, facts, budget
        self._searches: dict[int, AfterDeal] = {}

    def win(self, table: Table, facts: int, spare: int) -> list[Move] | None:
        """Return the shortest win, or None if it takes more than ``moves_needed`` + ``spare``."""
        line = self._win_with(0, table, facts)
        # If runs stay, every loose King has to move, and moves_needed has counted that.
        if line is None or self._kernel.rules.runs is Runs.STAY:
            return line
        # The same goes for a King in an open reserve.
        loose = facts & KINGS & ~sum(1 << card for card in table[RESERVE])
        kings = [1 << code for code in range(PLACED) if loose >> code & 1]
        for moved in range(min(spare, len(kings)) + 1):
            for pins in itertools.combinations(kings, len(kings) - moved):
                if (line := self._win_with(sum(pins), table, facts)) is not None:
                    return line
        return None

    def _win_with(self, pins: int, table: Table, facts: int) -> list[Move] | None:
        if pins not in self._searches:
            self._searches[pins] = AfterDeal(_Pinned(self._kernel, pins), self._facts, self._budget)
        search, facts = self._searches[pins], facts ^ (pins | pins << PLACED)
        known = search.sprung_by(DEAL)
        if first_that_fits(known, facts):
            return None
        search.line = []
        if trap := search.search(table, facts):
            known.appendleft(trap)
            return None
        return search.line


class _Pinned(Graph):
    """The game in which pinned Kings cannot be picked up. A card beneath can still carry them."""

    def __init__(self, kernel: Kernel, pins: int) -> None:
        super().__init__(kernel)
        self._pins = pins

    def moves(self, table: Table) -> list[Move]:
        return [
            move
            for move in super().moves(table)
            if type(move) is not Transfer or not self._pins >> move.card._code & 1
        ]
