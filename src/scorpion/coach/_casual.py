"""The casual player whose wins grade a deal: it never plans, peeks or takes a move back."""

from __future__ import annotations

import functools
import random
from collections import defaultdict

from scorpion._advice.moves import Kind, kind_of, urgencies
from scorpion._base.progress import Deadline
from scorpion._position.position import Status
from scorpion._position.state import State
from scorpion._values.moves import Move

# For each deck, how many times in a game the player looks for something other than a build.
_PATIENCE = 40


class CasualPlayer:
    """Makes any build at random. With none left, it takes a space or a cell, or deals."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        # Games of one deal pass through the same positions again and again.
        self._builds = functools.cache(_builds)
        self._others = functools.cache(_others)

    def wins(self, state: State, deadline: Deadline | None = None) -> bool:
        """Play one game. It ends, since builds run out and other moves are limited in number."""
        stuck_at: list[State] = []
        while len(stuck_at) < _PATIENCE * state.rules.decks:
            if deadline and deadline.has_passed:
                break
            if not (moves := self._builds(state)):
                # Back in the same position, it settles for the next best kind of move.
                kinds, visits = self._others(state), stuck_at.count(state)
                if visits >= len(kinds):
                    break
                moves = kinds[visits]
                stuck_at.append(state)
            # Unlike choice(), random() gives the same numbers in every version of Python.
            state = state.play(moves[int(self._rng.random() * len(moves))])
        return state.status is Status.WON


def _builds(state: State) -> list[Move]:
    """List the builds. With more decks, only the best: a game of random ones is hardly ever won."""
    kernel, table = state._kernel, state._table
    builds = [move for move in state.legal_moves() if kind_of(kernel, table, move) >= Kind.BUILD]
    if state.rules.decks == 1 or len(builds) < 2:
        return builds
    urgency = urgencies(state.view(), builds)
    best = max(each[:2] for each in urgency.values())
    return [move for move in builds if urgency[move][:2] == best]


def _others(state: State) -> list[list[Move]]:
    """Group the moves that are of some use, the most promising kind first."""
    kinds = defaultdict(list)
    for move, urgency in urgencies(state.view(), list(state.legal_moves())).items():
        if urgency.kind is not Kind.IN_VAIN:
            kinds[urgency.kind, urgency.sequel].append(move)
    return [kinds[kind] for kind in sorted(kinds, reverse=True)]
