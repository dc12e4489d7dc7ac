"""Depth-first search for games where each card has one target, and any card may fill a space.

Its aim is to prove a loss without trying every order of the moves that do no harm. Both of its
shortcuts apply once no deal is to come, and rest on this: a card that is built on takes no other.

*Steps.* A move *aside*, to a space, can be put off until just before the first move that
needs it. So some shortest win is made of steps: moves aside, then what they were needed for, which
is to put a card onto its target, turn one up, let a run leave, or win. That card could not go
before, or it might have gone first; and it was not built before, or it might have stayed.

*Blame.* Take a win, put some card onto its target first, and copy the rest of the win without that
card's moves. All that lay under the card is free sooner, so the copy fails only where the card is
*in the way*: it lies between a column's end and the card that would go there.
Each lost position has a *blame*, a set of cards such that it is lost even
if no other built card is ever in the way. The cards in the way during its steps, with the blames
of where these lead, are such a set. And if a move onto a target leads to a blame without the moved
card, the position before it is lost with the same blame, and its other steps need no trying.

The deadlock test fails just the same where no card is in the way but those between
a card and its target above it. So these are the blame for a deadlock.
"""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterator
from typing import Final, TypeAlias

from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE, Table, count_down
from scorpion._engine.symmetry import to_be_covered
from scorpion._search.budget import Budget
from scorpion._search.estimate import Estimate, Weights
from scorpion._search.graph import Graph
from scorpion._values.cards import ACE, KING, RANK_BITS, RUN_LENGTH
from scorpion._values.moves import Move, Transfer
from scorpion._values.rules import Runs

# The blame before the deal, and on coming round to a position again: it lets nothing be skipped.
_EVERY_CARD: Final = -1
_PARKINGS: Final = 200

# Yields each step and where it leads, is sent the blame there, and returns its own.
_Visit: TypeAlias = Generator[tuple[list[Move], Table], int, int]


class Backjumping:
    """One search, which can be run in turns. Sets of cards are bit masks."""

    def __init__(self, graph: Graph, start: Table, weights: Weights, budget: Budget) -> None:
        self.line: list[Move] | None = None
        self._graph, self._kernel, self._budget = graph, graph.kernel, budget
        self._estimate = Estimate(graph.kernel, weights)
        self._blames = {graph.key(start): _EVERY_CARD}
        self._visits = self._search(start)

    def is_full(self) -> bool:
        return False

    def ends_within(self, steps: int) -> bool:
        """Go on for about as long as so many steps of a scout, and tell whether that settled it."""
        until = self._budget.used + 8 * steps
        return not any(self._budget.used >= until for _ in self._visits)

    def _search(self, start: Table) -> Iterator[None]:
        graph, blames = self._graph, self._blames
        path: list[tuple[bytes, list[Move], _Visit]] = [(graph.key(start), [], self._visit(start))]
        blame = None
        while path:
            visit = path[-1][2]
            try:
                step, table = next(visit) if blame is None else visit.send(blame)
            except StopIteration as stop:
                blame = blames[path.pop()[0]] = stop.value
                continue
            key = graph.key(table)
            if (blame := blames.get(key)) is None:
                self._budget.spend()
                blames[key] = _EVERY_CARD
                path.append((key, step, self._visit(table)))
                if self._kernel.is_won(table):
                    self.line = [move for _, step, _ in path for move in step]
                    return
                yield

    def _visit(self, table: Table) -> _Visit:
        kernel, moves = self._kernel, self._graph.counted_moves(table, self._budget)
        if to_be_covered(kernel, table):
            for move in () if self._graph.deadlock(table, _PARKINGS, self._budget) else moves:
                yield [move], kernel.after(table, move)
            return _EVERY_CARD
        direct = [
            (move, kernel.after(table, move))
            for move in moves
            if type(move) is Transfer and table[move.column]
        ]
        blame = tried = 0
        for move, after in sorted(direct, key=lambda pair: self._estimate.cost(pair[1])):
            found = yield [move], after
            if not found >> move.card._code & 1:
                return found
            # The test is slow, so it waits until the search would branch.
            if not tried and self._graph.deadlock(table, _PARKINGS, self._budget):
                return _in_loops(table)
            blame |= found
            tried |= 1 << move.card._code
        return blame | (yield from self._set_aside(table, moves, tried))

    def _set_aside(self, start: Table, moves: list[Move], tried: int) -> _Visit:
        """Try the steps that begin with a move aside."""
        graph, kernel, blame = self._graph, self._kernel, 0
        for column in start[: kernel.width]:
            for under, card in itertools.pairwise(column):
                tried |= (under == card + 1) << card
        queue: list[tuple[list[Move], Table]] = [([], start)]
        seen = {graph.key(start)}
        for line, table in queue:
            blame |= _in_the_way(table)
            for move in graph.counted_moves(table, self._budget) if line else moves:
                if type(move) is Transfer and table[move.column]:
                    if not tried >> move.card._code & 1:
                        blame |= yield [*line, move], kernel.after(table, move)
                elif not self._can_wait(table, move):
                    after = kernel.after(table, move)
                    if _hidden_and_left(after) != _hidden_and_left(table) or kernel.is_won(after):
                        blame |= yield [*line, move], after
                    elif (key := graph.key(after)) not in seen:
                        self._budget.spend()
                        seen.add(key)
                        queue.append(([*line, move], after))
        return blame

    def _can_wait(self, table: Table, move: Move) -> bool:
        """Tell whether a move to a space makes nothing possible yet."""
        if type(move) is not Transfer:
            return False
        source, row = self._kernel.spot_of(table, move)
        if source >= self._kernel.width or not row:
            return False
        column = table[source]
        card, under = column[row], column[row - 1]
        goes_home = self._kernel.rules.runs is Runs.STAY and card & RANK_BITS == KING
        if goes_home or under & DOWN or column[-1] - 1 in column[:row]:
            return False
        if under & RANK_BITS == ACE:
            return row < RUN_LENGTH or column[row - RUN_LENGTH] != under - ACE + KING
        return card == under - 1 or not any(under - 1 in pile for pile in table[:COMPLETED])


def _in_the_way(table: Table) -> int:
    """Give the cards that lie between a column's end and the card that would go there."""
    cards = 0
    for column in filter(None, table[:RESERVE]):
        if (row := column.find(column[-1] - 1)) >= 0:
            cards |= sum(1 << card for card in column[row + 1 :])
    return cards


def _in_loops(table: Table) -> int:
    """Give the cards from just above a card to its target, wherever that lies above it."""
    cards = 0
    for column in table[:RESERVE]:
        faces = column.translate(FACES)
        for row, card in enumerate(faces):
            for between in faces[row + 1 : faces.find(card + 1) + 1]:
                cards |= 1 << between
    return cards


def _hidden_and_left(table: Table) -> tuple[int, bytes]:
    return count_down(b"".join(table[:RESERVE])), table[COMPLETED]
