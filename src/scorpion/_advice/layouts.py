"""Samples layouts of the unknown cards, and finds whether moves keep each layout winnable."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorpion._advice.moves import can_take_back
from scorpion._base.arguments import whole_number
from scorpion._engine.encoding import BACKS, COMPLETED, Table, count_down, filled, with_cards_of
from scorpion._position.state import View
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.graph import graph_of
from scorpion._search.tidy import Step, replayed, steps_of
from scorpion._search.verdicts import Verdict, is_deadlocked, search
from scorpion._values.moves import Move


class Guess(NamedTuple):
    """One layout, with its verdict and any winning line that is known."""

    table: Table
    verdict: Verdict
    win: list[Step]

    def until_a_card_shows(self) -> tuple[Move, ...]:
        """Return the winning line, up to the first move that reveals a card."""
        moves, hidden = [], count_down(b"".join(self.table[:COMPLETED]))
        for move, _, after in self.win:
            moves.append(move)
            if count_down(b"".join(after[:COMPLETED])) < hidden:
                break
        return tuple(moves)


class Sampler:
    """Draws the layouts of one view, and solves them, until the ``effort`` budget is spent."""

    def __init__(
        self, view: View, effort: int, rng: random.Random, seconds: float | None = None
    ) -> None:
        self._table, self._kernel, self._graph = view._table, view._kernel, graph_of(view._kernel)
        self._backs, self._rng = bytearray(view._unseen().translate(BACKS)), rng
        self.budget = Budget(effort, seconds, counts_work=True)
        self.layouts = math.factorial(len(self._backs)) // math.prod(
            map(math.factorial, Counter(self._backs).values())
        )
        """How many different layouts the view has."""
        # Best-first search counts every child, so it needs a larger budget to find a win.
        self.usual = 200 if self._graph.moves_once else 2500 * view.rules.decks
        """A budget for one search that is enough to find most wins."""
        self.nodes = max(min(self.usual, effort), effort // self.layouts)
        """The work for one search. With 0, only the deadlock test is run."""

    @classmethod
    def per_deck(
        cls, view: View, effort: int, rng: random.Random, seconds: float | None = None
    ) -> Sampler:
        """Divide a user's effort by the number of decks, as a larger pack takes longer."""
        return cls(view, max(1, effort // view.rules.decks), rng, seconds)

    def fitting(self, earlier: Iterable[Guess]) -> list[Guess]:
        """Keep the guesses that still fit what is known. They are still a fair sample."""
        return [
            guess for guess in earlier if with_cards_of(self._table, guess.table) == guess.table
        ]

    def draw(self, earlier: Iterable[Guess] = ()) -> Iterator[Guess]:
        """Yield distinct layouts, starting with any earlier guesses that fit."""
        tried: set[Table] = set()
        for guess in self.fitting(earlier):
            if guess.table not in tried and not (tried and self.budget.is_late()):
                tried.add(guess.table)
                yield guess
        while len(tried) < self.layouts and not (tried and self.budget.is_spent()):
            self._rng.shuffle(self._backs)
            self.budget.charge(1)
            if (table := filled(self._table, bytes(self._backs))) not in tried:
                tried.add(table)
                yield self._solved(table, self.nodes)

    def after(self, guess: Guess, moves: Sequence[Move], *, searches: bool = True) -> Guess:
        """Play moves in a layout, and return the new position with its verdict.

        Once the budget is spent, or if ``searches`` is False, no new search is made for a win.
        """
        searches = searches and not self.budget.is_spent()
        kernel, (table, verdict, win), is_changed = self._kernel, guess, False
        for move in moves:
            if win and not is_changed and move == win[0][0]:
                win = win[1:]
            elif not is_changed:  # A move that can be taken back changes no verdict.
                is_changed = bool(win) or not can_take_back(kernel, table, move)
            table = kernel.after(table, move)
        self.budget.charge(1 + len(moves) // 4)
        if verdict is Verdict.UNWINNABLE or not is_changed:
            return Guess(table, verdict, win)
        if win:  # Most moves commute, so the old line usually still wins.
            self.budget.charge(len(win) // 4)
            if (again := replayed(kernel, table, win)) is not None:
                return Guess(table, Verdict.WINNABLE, again)
        return self._solved(table, self.nodes if searches and verdict is Verdict.WINNABLE else 0)

    def _solved(self, table: Table, nodes: int) -> Guess:
        if not nodes:
            is_lost = is_deadlocked(self._graph, table, self.budget)
            return Guess(table, Verdict.UNWINNABLE if is_lost else Verdict.UNKNOWN, [])
        budget = self.budget.part(nodes)
        try:
            line = search(self._graph, table, budget, first_tries=16)
        except OutOfBudget:
            return Guess(table, Verdict.UNKNOWN, [])
        finally:
            self.budget.charge(budget.used)
        if line is None:
            return Guess(table, Verdict.UNWINNABLE, [])
        return Guess(table, Verdict.WINNABLE, steps_of(self._kernel, table, line))


def generator(seed: int | None) -> random.Random:
    return random.Random(None if seed is None else whole_number(seed, "a seed"))
