"""A game's moves and annotations, held so that a change costs the same in a game of any length.

The line is cut into stretches, each with the position at its start. A change replays and
copies one stretch, and shares the others with the line that it came from.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from scorpion._game.annotations import Annotation
from scorpion._game.replaying import Weight, weigh
from scorpion._position.state import State, View
from scorpion._values.moves import Move

STRETCH = 64
# A line's positions are all states, or all views. The game's own type says which.
_Position: TypeAlias = Any


class _Stretch(NamedTuple):
    start: _Position
    moves: tuple[Move, ...]
    notes: tuple[Annotation, ...]


def _stretches(
    moves: tuple[Move, ...], notes: tuple[Annotation, ...], state_after: Callable[[int], _Position]
) -> tuple[_Stretch, ...]:
    return tuple(
        _Stretch(state_after(at), moves[at : at + STRETCH], notes[at : at + STRETCH])
        for at in range(0, len(moves) + 1, STRETCH)
    )


class MainLine(NamedTuple):
    stretches: tuple[_Stretch, ...]
    """Every stretch is full, except that the last one never is."""
    final: _Position
    weight: Weight
    """The weight of the annotations."""

    @staticmethod
    def of(
        moves: tuple[Move, ...],
        notes: tuple[Annotation, ...],
        state_after: Callable[[int], _Position],
    ) -> MainLine:
        """Wrap moves already replayed. ``state_after(n)`` is the position after n moves."""
        stretches = _stretches(moves, notes, state_after)
        return MainLine(stretches, state_after(len(moves)), weigh(notes))

    @property
    def length(self) -> int:
        return STRETCH * (len(self.stretches) - 1) + len(self.stretches[-1].moves)

    def moves(self) -> tuple[Move, ...]:
        return tuple(itertools.chain.from_iterable(part.moves for part in self.stretches))

    def annotations(self) -> tuple[Annotation, ...]:
        return tuple(itertools.chain.from_iterable(part.notes for part in self.stretches))

    def ply(self, index: int) -> tuple[Move, Annotation]:
        part = self.stretches[index // STRETCH]
        return part.moves[index % STRETCH], part.notes[index % STRETCH]

    def state_before(self, index: int) -> _Position:
        state, moves, _ = self.stretches[index // STRETCH]
        for move in moves[: index % STRETCH]:
            state = state.play(move)
        return state

    def extended(
        self, moves: tuple[Move, ...], notes: tuple[Annotation, ...], states: list[_Position]
    ) -> MainLine:
        """Add moves that the caller has replayed, given the position after each."""
        start, old_moves, old_notes = self.stretches[-1]
        # Of the old moves' positions, only the first and the last can be asked for.
        known = [start, *[self.final] * len(old_moves), *states]
        end = _stretches(old_moves + moves, old_notes + notes, known.__getitem__)
        return MainLine(self.stretches[:-1] + end, known[-1], self.weight.plus(weigh(notes)))

    def knowing(self, other: State | View) -> MainLine:
        """Write the face-down cards that a view of this game names into all of its views."""
        if isinstance(other, State):
            return self
        stretches = (part._replace(start=part.start._knowing(other)) for part in self.stretches)
        return MainLine(tuple(stretches), self.final._knowing(other), self.weight)

    def cut(self, length: int) -> MainLine:
        whole, rest = divmod(length, STRETCH)
        start, moves, notes = self.stretches[whole]
        later = (part.notes for part in self.stretches[whole + 1 :])
        weight = self.weight.minus(weigh(itertools.chain(notes[rest:], *later)))
        stretches = (*self.stretches[:whole], _Stretch(start, moves[:rest], notes[:rest]))
        return MainLine(stretches, self.state_before(length), weight)

    def with_note(self, index: int, note: Annotation) -> MainLine:
        stretches, (which, at) = list(self.stretches), divmod(index, STRETCH)
        start, moves, notes = stretches[which]
        stretches[which] = _Stretch(start, moves, (*notes[:at], note, *notes[at + 1 :]))
        weight = self.weight.minus(weigh([notes[at]])).plus(weigh([note]))
        return MainLine(tuple(stretches), self.final, weight)
