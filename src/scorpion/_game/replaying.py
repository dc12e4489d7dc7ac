"""Checking a game's moves and variations by playing them, and weighing what they hold."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from scorpion._base.arguments import each_of
from scorpion._base.errors import IllegalMoveError, ScorpionError
from scorpion._game.annotations import BLANK, Annotation, Variation
from scorpion._game.limits import MAX_MOVES, TOO_MANY_MOVES, size_in_bytes
from scorpion._position.state import State, View
from scorpion._values.moves import Move


class Weight(NamedTuple):
    """How much annotations count towards a game's limits."""

    moves: int
    size: int
    """In bytes, and a little less than when written."""

    def plus(self, other: Weight) -> Weight:
        return Weight(self.moves + other.moves, self.size + other.size)

    def minus(self, other: Weight) -> Weight:
        return Weight(self.moves - other.moves, self.size - other.size)


def size_of(texts: Iterable[str]) -> int:
    return sum(size_in_bytes(text) + 2 for text in texts)


def weigh(notes: Iterable[Annotation]) -> Weight:
    moves = size = 0
    waiting = [note for note in notes if note is not BLANK]
    # Variations can share their parts, and so hold more moves than could ever be counted.
    while waiting and moves <= MAX_MOVES:
        note = waiting.pop()
        size += size_of([*note.comments, *map(str, note.glyphs)])
        for line in note.variations:
            moves, size = moves + len(line.moves), size + size_of(line.comments)
            waiting += line.annotations
    return Weight(moves, size)


def replay(
    start: State | View, moves: Iterable[Move | str], room: int = MAX_MOVES
) -> tuple[tuple[Move, ...], list[Any]]:
    """Return the moves in full, and the start with the position after each.

    Every view returned names every card that the moves have named.
    """
    played: list[Move] = []
    states, known = [start], start
    for typed in each_of(moves, "moves"):
        if len(played) == room:
            raise ScorpionError(TOO_MANY_MOVES)
        try:
            move, before, after = states[-1]._advance(typed)
        except ScorpionError as error:
            if played:
                error.add_note(f"This is move {len(played) + 1} of those given.")
            raise
        if before is not states[-1]:
            known = known._knowing(before)
        played.append(move)
        states.append(after)
    return tuple(played), states if known is start else [view._knowing(known) for view in states]


def checked_notes(
    states: list[State | View], moves: tuple[Move, ...], notes: tuple[Annotation, ...]
) -> tuple[Annotation, ...]:
    """Replay the variations of a line, and return its annotations with their moves in full."""
    if weigh(notes).moves > MAX_MOVES:
        raise ScorpionError(TOO_MANY_MOVES)
    return tuple(
        attrs.evolve(note, variations=[checked(state, move, line) for line in note.variations])
        if note.variations
        else note
        for state, move, note in zip(states, moves, notes, strict=False)
    )


def checked(state: State | View, replaced: Move, line: Variation) -> Variation:
    try:
        moves, states = replay(state, line.moves)
        notes = checked_notes(states, moves, line.annotations)
    except IllegalMoveError as error:
        error.add_note(f"This is in the variation that plays {line.moves[0]} for {replaced}.")
        raise
    return Variation(moves, annotations=notes, comments=line.comments)
