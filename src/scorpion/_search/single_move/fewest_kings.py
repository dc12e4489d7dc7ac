"""The shortest win with no deal to come, which is the one that moves the fewest Kings.

Each card astray moves exactly once, and each run is collected once. A loose King moves once or
never, since a second move only swaps two columns that are alike. So it is enough to *pin* as
many loose Kings as can be, and look for any win. What ``Graph.moves`` leaves out costs nothing
here: moves to a space that is like another, and putting off a collection that must be made.

A pinned King is stated as placed, as it too can leave only with its run. That fact then also
says that it lies where it started or was dealt, so each set of pins keeps traps of its own.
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
    """Finishes the positions that follow from one start."""

    def __init__(self, kernel: Kernel, facts: Facts, budget: Budget) -> None:
        self._kernel, self._facts, self._budget = kernel, facts, budget
        self._searches: dict[int, AfterDeal] = {}

    def win(self, table: Table, facts: int, spare: int) -> list[Move] | None:
        """Give the shortest win, if it takes at most ``spare`` more than ``moves_needed``."""
        line = self._win_with(0, table, facts)
        # Where runs stay, every loose King has to move, and is counted as astray.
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
    """The game in which some Kings, given as a mask, may not lead a move."""

    def __init__(self, kernel: Kernel, pins: int) -> None:
        super().__init__(kernel)
        self._pins = pins

    def moves(self, table: Table) -> list[Move]:
        return [
            move
            for move in super().moves(table)
            if type(move) is not Transfer or not self._pins >> move.card._code & 1
        ]
