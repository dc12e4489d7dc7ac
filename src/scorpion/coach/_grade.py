"""How hard a deal is, and finding deals of one level."""

from __future__ import annotations

import random
from collections.abc import Iterator
from enum import StrEnum
from typing import final

import attrs

from scorpion._base.defaults import MAX_NODES
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote, unknown_name
from scorpion._position.dealing import deal
from scorpion._position.state import State
from scorpion._search.verdicts import Verdict, decide
from scorpion._values.deal_numbers import LAST_DEAL, check_deal_number
from scorpion._values.rules import Rules, to_rules
from scorpion.coach._casual import CasualPlayer

_GAMES = 100
# The fewest wins for each level. They cut the winnable deals of scorpion into rough thirds.
_EASY, _MEDIUM = 50, 10
# Most lost deals are proved so within this many positions, which spares playing them.
_GLANCE = 1_000
# A search gives up after so many deals in a row, or so many of them that it had to play.
_MOST_DEALT, _MOST_PLAYED = 100_000, 200


class Level(StrEnum):
    """How hard a deal is. A deal of the first three levels is proved winnable."""

    EASY = "easy"
    """At least half of the casual games are won."""
    MEDIUM = "medium"
    """At least a tenth of them are won."""
    HARD = "hard"
    """Fewer are won, perhaps none, yet there is a win."""
    UNWINNABLE = "unwinnable"
    """It is proved that no line wins."""
    UNKNOWN = "unknown"
    """No casual game is won, and the solver could not decide."""


@final
@attrs.frozen(kw_only=True)
class Grade:
    """What :func:`grade` found."""

    level: Level
    """How hard the position is."""
    win_rate: float
    """The share of 100 casual games that were won, from 0 to 1."""


def grade(state: State) -> Grade:
    """Say how hard a position is for a player who does not peek. It always gets the same grade.

    :param state: A deal, or any later position.
    :raises ~scorpion.ScorpionError: If ``state`` is not a state.

    >>> from scorpion import coach
    >>> print(coach.grade(scorpion.deal(1)).level)
    unwinnable
    """
    if not isinstance(state, State):
        raise ScorpionError(f"only a State, as from deal(5), can be graded, not {quote(state)}")
    if _is_plainly_lost(state):
        return Grade(level=Level.UNWINNABLE, win_rate=0.0)
    wins = sum(_casual_games(state))
    return Grade(level=_level(state, wins), win_rate=wins / _GAMES)


def deals(level: Level | str, start: int = 1, rules: Rules | str = "scorpion") -> Iterator[int]:
    """Give the deal numbers from ``start`` on that :func:`grade` puts at a level.

    :param level: Such as ``"easy"``, ``"medium"`` or ``"hard"``.
    :param start: The first number to try.
    :param rules: The rules, or their text.
    :raises ~scorpion.ScorpionError: If an argument is bad, or when the search gives up, as some
        rules have hardly any deals of a level. The message says where to go on from.

    >>> from scorpion import coach
    >>> number = next(coach.deals("hard"))
    >>> print(coach.grade(scorpion.deal(number)).level)
    hard
    """
    if not isinstance(level, str) or level not in list(Level):
        raise ScorpionError(unknown_name("level", str(level), Level))
    return _deals(Level(level), check_deal_number(start), to_rules(rules))


def _deals(level: Level, start: int, rules: Rules) -> Iterator[int]:
    played = 0
    for number in range(start, LAST_DEAL + 1):
        state = deal(number, rules)
        if _is_plainly_lost(state):
            found = level is Level.UNWINNABLE
        else:
            found = _plays_as(state, level)
            played += rules.decks**2  # A larger pack's games are longer, and its moves slower.
        if found:
            yield number
            start, played = number + 1, 0
        elif played >= _MOST_PLAYED or number + 1 - start == _MOST_DEALT:
            raise ScorpionError(
                f"no deal from {start} to {number} is {level} under '{rules}'; "
                f"try another level, or go on from {number + 1}"
            )


def _is_plainly_lost(state: State) -> bool:
    return decide(state, _GLANCE)[0] is Verdict.UNWINNABLE


def _casual_games(state: State) -> Iterator[bool]:
    player = CasualPlayer(random.Random(0))
    return (player.wins(state) for _ in range(_GAMES))


def _level(state: State, wins: int) -> Level:
    if wins:
        return Level.EASY if wins >= _EASY else Level.MEDIUM if wins >= _MEDIUM else Level.HARD
    verdict = decide(state, MAX_NODES)[0]
    return Level.HARD if verdict is Verdict.WINNABLE else Level(verdict.value)


def _plays_as(state: State, level: Level) -> bool:
    """Agree with :func:`grade`, but stop playing once the level is out of reach."""
    fewest, most = {
        Level.EASY: (_EASY, _GAMES),
        Level.MEDIUM: (_MEDIUM, _EASY - 1),
        Level.HARD: (0, _MEDIUM - 1),
    }.get(level, (0, 0))
    wins = 0
    for games, won in enumerate(_casual_games(state), 1):
        wins += won
        if wins > most or wins + _GAMES - games < fewest:
            return False
    return _level(state, wins) is level
