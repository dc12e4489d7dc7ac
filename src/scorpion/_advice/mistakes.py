"""Decides whether a move was clearly worse than another, given what the player could see."""

from __future__ import annotations

import math
import random
from collections import Counter
from typing import NamedTuple

from scorpion._advice.adviser import rival_plans
from scorpion._advice.layouts import Guess, Sampler
from scorpion._advice.moves import is_gain
from scorpion._engine.encoding import COMPLETED, count_down
from scorpion._position.state import View
from scorpion._search.verdicts import Verdict
from scorpion._values.moves import Move

# How many winnable layouts to compare moves in, and how many are enough to accept a move that loses
# in none of them.
_LAYOUTS, _FIRST_LOOK = 200, 16
# How many of the adviser's plans, and how many of the solver's lines, to try as alternatives.
_RIVALS = 3
# A better line must be ahead by this share of the layouts, and by this many standard errors.
_MARGIN, _ERRORS = 0.15, 2.5


class Mistake(NamedTuple):
    better: tuple[Move, ...]
    """What to play instead, up to the move that reveals the next card."""
    layouts: int
    kept: int
    """The number of those winnable layouts in which the move played is not proved to lose."""
    kept_by_better: int


class Judge:
    """Judges the moves of one game, in order. It sees only views, never the hidden cards."""

    def __init__(self, effort: int) -> None:
        self.was_unsure = False
        """Whether too few layouts were solved to judge the last move."""
        self._effort = effort
        self._rng = random.Random(0)
        self._won: list[Guess] = []

    def mistake(self, view: View, move: Move, seconds: float | None = None) -> Mistake | None:
        self.was_unsure = False
        effort = max(1, self._effort // view.rules.decks)
        sampler = Sampler(view, effort, self._rng, seconds)
        if len(view.legal_moves()) == 1 or not is_gain(view._kernel, view._table, move):
            fitting = sampler.fitting(self._won)
            guesses = [sampler.after(guess, [move], searches=False) for guess in fitting]
            self._won = [guess for guess in guesses if guess.win]
            return None
        if sampler.budget.is_late():
            self.was_unsure, self._won = True, []
            return None
        earlier, self._won = self._won, []
        kept, lost = list[Guess](), list[Guess]()
        tried = doubts = 0
        for guess in sampler.draw(earlier):
            tried += 1
            if guess.verdict is Verdict.WINNABLE:
                after = sampler.after(guess, [move], searches=not sampler.budget.is_spent())
                # Where the search gave up, the player gets the benefit of the doubt.
                (lost if after.verdict is Verdict.UNWINNABLE else kept).append(guess)
                self._won += [after] if after.verdict is Verdict.WINNABLE else []
                guess = after
            doubts += guess.verdict is Verdict.UNKNOWN
            # Keep sampling only while the move loses often enough that it may be a mistake.
            layouts = len(kept) + len(lost)
            if layouts >= (_LAYOUTS if len(lost) > layouts * _MARGIN / 3 else _FIRST_LOOK):
                break
        is_exact = tried == sampler.layouts and not doubts
        mistake = _better_line(view, sampler, kept, lost, is_exact)
        # If many layouts were tried and none was winnable, no move could have been better.
        is_hopeless = not (kept or lost or doubts) and tried >= _LAYOUTS
        if not mistake and (sampler.budget.is_late() or sampler.budget.used > 5 * effort):
            self.was_unsure = True
        elif not (mistake or is_exact or is_hopeless):
            # A move that often loses needs more layouts before it is accepted.
            needed = _LAYOUTS // 4 if len(lost) > _MARGIN * len(kept) else _FIRST_LOOK // 2
            self.was_unsure = len(self._won) + len(lost) < needed
        return mistake


def _better_line(
    view: View, sampler: Sampler, kept: list[Guess], lost: list[Guess], is_exact: bool
) -> Mistake | None:
    """Compare the move with alternative lines in the same layouts, using a sign test.

    Each alternative continues until it reveals a card. Comparing with a single move would be
    unfair: a move that only postpones a guess loses in no layout, because the solver sees the
    hidden cards and then always guesses right.
    """
    layouts = len(kept) + len(lost)

    def is_clear(gains: int, losses: int) -> bool:
        error = 0 if is_exact else math.sqrt(gains + losses)
        return gains - losses >= max(_MARGIN * layouts, _ERRORS * error)

    def wins(guesses: list[Guess], line: tuple[Move, ...]) -> int:
        timely = (guess for guess in guesses if not sampler.budget.is_spent())
        return sum(sampler.after(guess, line).verdict is Verdict.WINNABLE for guess in timely)

    if not lost or not is_clear(len(lost), 0):
        return None
    sampler.budget.limit = sampler.budget.used + 4 * sampler.budget.limit
    plans = [] if view.deduce() else rival_plans(view, sampler.usual)[:_RIVALS]
    solved = Counter(map(_until_a_card_shows, lost)).most_common(_RIVALS)
    for line in dict.fromkeys([*(tuple(plan.moves) for plan in plans), *dict(solved)]):
        if is_clear(gains := wins(lost, line), 0):
            losses = len(kept) - wins(kept, line)
            if is_clear(gains, losses):
                return Mistake(line, layouts, len(kept), len(kept) - losses + gains)
    return None


def _until_a_card_shows(guess: Guess) -> tuple[Move, ...]:
    moves, hidden = [], count_down(b"".join(guess.table[:COMPLETED]))
    for move, _, after in guess.win:
        moves.append(move)
        if count_down(b"".join(after[:COMPLETED])) < hidden:
            break
    return tuple(moves)
