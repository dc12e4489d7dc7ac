"""The bot that plans without peeking."""

from __future__ import annotations

import math
from collections import Counter

from scorpion._moves import Move
from scorpion._state import View, as_seen
from scorpion._text import whole_number
from scorpion.bots._habits import Memory, generator, require_view, urgency
from scorpion.bots._worlds import Oracle, Sampler, World
from scorpion.solver._space import moves_to_try

_EFFORT_FOR_A_WORLD = 250


class SamplingBot:
    """Guesses the hidden cards many times, and plays the move that keeps most guesses winnable.

    Guesses that are lost already say nothing about a move, so they are dropped. ``effort``
    is about the most positions that it looks at for one move.
    """

    def __init__(self, seed: int | None = None, *, effort: int = 10_000) -> None:
        self._effort = whole_number(effort, "effort", 1)
        self._rng = generator(seed)
        self._memory = Memory()
        self._worlds: list[World] = []

    def choose(self, view: View) -> Move | None:
        kernel, table = require_view(view)._kernel, view._table
        moves = self._memory.fresh(view, moves_to_try(kernel, table))
        # A guess stays a fair sample for as long as it fits what is seen.
        worlds = [world for world in self._worlds if as_seen(world.table) == table]
        oracle = Oracle(kernel)
        if len(moves) > 1:
            self._add_worlds(worlds, view, oracle)
        votes = Counter(world.line[0][0] for world in worlds if world.line)

        def preference(move: Move) -> tuple[int, ...]:
            rank, hidden_beneath = urgency(kernel, table, move)
            return rank, hidden_beneath, votes[move]

        moves.sort(key=preference, reverse=True)
        # With many moves, the effort may not reach the last; the guesses' own must get a turn.
        moves.sort(key=lambda move: len(moves) > 8 and not votes[move])
        best, self._worlds = next(iter(moves), None), []
        for index, move in enumerate(moves):
            if len(self._worlds) == len(worlds) or (index and oracle.spent > self._effort):
                break
            if kept := _survivors(oracle, worlds, move, more_than=len(self._worlds)):
                best, self._worlds = move, kept
        return best

    def _add_worlds(self, worlds: list[World], view: View, oracle: Oracle) -> None:
        sampler = Sampler(view, self._rng)
        arrangements = math.factorial(len(sampler.backs))
        wanted = max(1, self._effort // _EFFORT_FOR_A_WORLD)
        # With nothing left to guess, the one search gets all the effort.
        nodes = self._effort if arrangements == 1 else None
        tried = {world.table for world in worlds}
        while (
            len(worlds) < wanted and len(tried) < arrangements and 2 * oracle.spent < self._effort
        ):
            table = sampler.draw()
            if table in tried:
                oracle.spent += 1
                continue
            tried.add(table)
            if world := oracle.world(table, nodes):
                worlds.append(world)


def _survivors(oracle: Oracle, worlds: list[World], move: Move, more_than: int) -> list[World]:
    """Give the worlds still won after a move, or none once it cannot beat the best so far."""
    kept, spare = [], len(worlds) - more_than
    for world in worlds:
        if after := oracle.after(world, move):
            kept.append(after)
        elif not (spare := spare - 1):
            return []
    return kept
