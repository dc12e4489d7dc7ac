"""The bot that plans without peeking."""

from __future__ import annotations

from collections import Counter

from scorpion._base.arguments import whole_number
from scorpion._position.state import View
from scorpion._search.choices import promising_moves, urgency
from scorpion._search.worlds import Oracle, Sampler, World
from scorpion._values.moves import Move
from scorpion.bots._habits import Memory, generator, require_view

_EFFORT_FOR_A_WORLD = 250


class SamplingBot:
    """Guesses the hidden cards many times, and plays the move that keeps most guesses winnable.

    Guesses that are lost already say nothing about a move, so they are dropped.

    :param seed: Fixes its choices; with None they differ each time.
    :param effort: About the most positions that it looks at for one move.
    :raises ~scorpion.ScorpionError: If the seed is of the wrong kind, or ``effort`` is below 1.
    """

    def __init__(self, seed: int | None = None, *, effort: int = 10_000) -> None:
        self._effort = whole_number(effort, "effort", 1)
        self._rng = generator(seed)
        self._memory = Memory()
        self._worlds: list[World] = []

    def choose(self, view: View) -> Move | None:
        """Give a legal move, or None to resign.

        :param view: What the player sees.
        :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.
        """
        moves = self._memory.fresh(view, promising_moves(require_view(view)))
        # A guess stays a fair sample for as long as it fits what is seen.
        worlds = [world for world in self._worlds if world.looks_like(view)]
        oracle = Oracle(view)
        if len(moves) > 1:
            self._add_worlds(worlds, view, oracle)
        votes = Counter(world.next_move for world in worlds)

        def preference(move: Move) -> tuple[int, ...]:
            rank, hidden_beneath = urgency(view, move)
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
        wanted = max(1, self._effort // _EFFORT_FOR_A_WORLD)
        # With nothing left to guess, the one search gets all the effort.
        nodes = self._effort if sampler.layouts == 1 else None
        tried = {world.table for world in worlds}
        while (
            len(worlds) < wanted
            and len(tried) < sampler.layouts
            and 2 * oracle.spent < self._effort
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
