"""The bot that plans without peeking."""

from __future__ import annotations

from collections import Counter

from scorpion._base.arguments import whole_number
from scorpion._position.state import View
from scorpion._search.choices import Rank, promising_moves, require_view, urgencies
from scorpion._search.worlds import Oracle, Sampler, World
from scorpion._values.moves import Move
from scorpion.bots._habits import Memory, generator

_EFFORT_FOR_A_WORLD = 250
# After searches that all came to nothing, so many choices are made without one.
_PAUSE = 3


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
        self._pause = 0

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
        moves = _candidates(view, moves, worlds)
        if not moves:
            return None
        best, self._worlds = oracle.safest(worlds, moves, self._effort)
        return best

    def _add_worlds(self, worlds: list[World], view: View, oracle: Oracle) -> None:
        if self._pause:
            self._pause -= 1
            return
        sampler = Sampler(view, self._rng)
        wanted = max(1, self._effort // max(oracle.nodes // 2, _EFFORT_FOR_A_WORLD))
        # With nothing left to guess, the one search gets all the effort.
        nodes = self._effort if sampler.layouts == 1 else min(oracle.nodes, self._effort)
        oracle.add_worlds(worlds, sampler, wanted, self._effort / 2, nodes)
        if not worlds and oracle.gave_up:
            self._pause = _PAUSE


def _candidates(view: View, moves: list[Move], worlds: list[World]) -> list[Move]:
    """Put the moves in the order in which to try them."""
    urgency, votes = urgencies(view, moves), Counter(world.next_move for world in worlds)
    if not view.unseen and (planned := [move for move in moves if votes[move]]):
        return planned
    # A move in vain seldom loses a guess, so it would be played just to put off a hard choice.
    useful = [move for move in moves if votes[move] or urgency[move].rank is not Rank.IN_VAIN]
    return sorted(useful or moves, key=lambda move: (urgency[move], votes[move]), reverse=True)
