"""What to tell a player now: that the game is lost, or which move to make."""

from __future__ import annotations

import random
from collections import Counter
from typing import final

import attrs

from scorpion._position.state import View
from scorpion._search.choices import promising_moves, require_view, urgencies
from scorpion._search.gains import gains, purpose, shift_towards_gain, tidying_shift
from scorpion._search.hopeless import is_deadlocked, why_hopeless
from scorpion._search.worlds import Oracle, Sampler, World
from scorpion._values.explanations import Explanation
from scorpion._values.moves import DEAL, Move

# About the most positions that one suggestion looks at, with one deck.
_EFFORT = 1200
_WORLDS = 6


@final
@attrs.frozen(kw_only=True)
class Suggestion:
    """A move to make, and why. ``str`` words both for a player."""

    move: Move
    """A legal move."""
    reason: Explanation
    """What the move does."""

    def __str__(self) -> str:
        return f"{self.move} {self.reason}"


def dead_end(view: View) -> Explanation | None:
    """Say why a game is lost whatever is hidden, naming only cards that the view shows.

    An explanation is a proof. None is not: the game may still be lost.

    :param view: What the player sees.
    :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.

    >>> from scorpion import coach
    >>> print(coach.dead_end(scorpion.deal(13).view()).kind)
    deadlock
    """
    return why_hopeless(require_view(view))


def suggest(view: View) -> Suggestion | None:
    """Give a good move without peeking, or None if no move is seen to lead anywhere.

    The same view always gives the same move, and following the suggestions ends every game.

    :param view: What the player sees.
    :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.

    >>> from scorpion import coach
    >>> print(coach.suggest(scorpion.deal(5).view()))
    5H>3 turns up a card
    """
    move = _choice(require_view(view))
    return None if move is None else Suggestion(move=move, reason=purpose(view, move))


def _choice(view: View) -> Move | None:
    """Choose so that no position can come round again, though none is remembered.

    Gains run out. Between two of them come first tidying shifts, each of which frees a cell or a
    column, and then shifts towards a gain, each of which leaves a shorter way to it.
    """
    moves = promising_moves(view)
    gaining = gains(view, moves)
    if any(move is not DEAL for move in gaining):
        return _safest(view, gaining)
    return shift_towards_gain(view) or tidying_shift(view, moves) or next(iter(gaining), None)


def _safest(view: View, moves: list[Move]) -> Move:
    """Give the most urgent of the moves that keep the most guesses winnable."""
    urgency = urgencies(view, moves)
    if len(moves) == 1 or is_deadlocked(view):
        return max(moves, key=urgency.__getitem__)
    oracle, effort = Oracle(view), _EFFORT // view.rules.decks
    worlds = _winnable_guesses(view, oracle, effort)
    votes = Counter(world.next_move for world in worlds)
    moves = sorted(moves, key=lambda move: (urgency[move], votes[move]), reverse=True)
    return oracle.safest(worlds, moves, effort, min(oracle.nodes, effort // 2))[0]


def _winnable_guesses(view: View, oracle: Oracle, effort: int) -> list[World]:
    # With one seed, the guesses stay the same until a card is shown, and so does the plan.
    sampler = Sampler(view, random.Random(0))
    nodes = effort if sampler.layouts == 1 else min(oracle.nodes, effort // 2)
    worlds: list[World] = []
    oracle.add_worlds(worlds, sampler, _WORLDS, effort // 2, nodes)
    return worlds
