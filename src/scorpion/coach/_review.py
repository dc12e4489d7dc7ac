"""Telling a game's mistakes from its bad luck."""

from __future__ import annotations

from typing import final

import attrs

from scorpion import solver
from scorpion._base.arguments import whole_number
from scorpion._base.defaults import HINT_EFFORT
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import count, quote
from scorpion._game.annotations import Variation
from scorpion._game.game import Game
from scorpion.coach._judge import Judge, Mistake

_BAD_LUCK = "lost the win, but nothing in sight was clearly better"


@final
@attrs.frozen(kw_only=True)
class Review:
    """What :func:`review` found."""

    game: Game
    """The game, with the summary as a comment, and a mark and a better line at each mistake."""
    mistakes: tuple[int, ...]
    """The indexes in ``game.moves`` of the moves that the player could have known to be worse."""
    unlucky: int | None
    """The index of the move that lost the win, if that was judged and is no mistake."""
    summary: str
    """The findings, in words."""


def review(game: Game, *, effort: int = HINT_EFFORT) -> Review:
    """Find the mistakes in a game, judging each move by what its player could see.

    A move is a mistake if another line keeps the win in clearly more of the ways that the hidden
    cards could lie, beyond sampling error. The same game always gets the same review.

    :param game: The game to judge.
    :param effort: About the most positions to look at in sampling layouts for one move.
    :raises ~scorpion.ScorpionError: If ``game`` is not a game, or ``effort`` is below 1.

    >>> from scorpion import coach
    >>> coach.review(Game.new(33).play("deal")).mistakes
    (0,)
    """
    if not isinstance(game, Game):
        raise ScorpionError(f"only a Game can be reviewed, not {quote(game)}")
    judge = Judge(whole_number(effort, "effort", 1))
    mistakes, unsure = [], []
    for index, (state, move) in enumerate(zip(game.states(), game.moves, strict=False)):
        if mistake := judge.mistake(state.view(), move):
            mistakes.append(index)
            game = _marked(game, index, mistake)
        elif judge.was_unsure:
            unsure.append(index)
    findings = [count(len(mistakes), "mistake") if mistakes else "no mistake found"]
    if mistakes:
        findings[0] += ": " + ", ".join(_named(game, index) for index in mistakes)
    if unsure:
        findings.append(f"{count(len(unsure), 'move')} too hard to judge")
    # Only luck is judged with the hidden cards in sight.
    hindsight = solver.analyse(game)
    unlucky = None if hindsight.blunder in mistakes + unsure else hindsight.blunder
    if unlucky is not None:
        findings.append(f"{_named(game, unlucky)} {_BAD_LUCK}")
        game = _commented(game, unlucky, f"this {_BAD_LUCK}")
    elif hindsight.blunder is not None:
        findings.append(f"the win went at {_named(game, hindsight.blunder)}")
    elif hindsight.verdict is solver.Verdict.UNWINNABLE:
        findings.append("this game could never be won")
    summary = "; ".join(findings)
    game = game if summary in game.comments else game.with_comment(summary)
    return Review(game=game, mistakes=tuple(mistakes), unlucky=unlucky, summary=summary)


def _named(game: Game, index: int) -> str:
    return f"move {index + 1} ({game.moves[index]})"


def _marked(game: Game, index: int, mistake: Mistake) -> Game:
    note, better = game.annotations[index], Variation(mistake.better)
    if note.mark is None:
        game = game.annotate(index, mark="?" if mistake.kept else "??")
    if better not in note.variations:
        game = game.annotate(index, variation=better)
    comment = (
        f"of {count(mistake.layouts, 'winnable layout')} of the hidden cards, this keeps "
        f"{mistake.kept}, and the line from {mistake.better[0]} keeps {mistake.kept_by_better}"
    )
    if mistake.layouts == 1:
        comment = f"this throws the win away, and {mistake.better[0]} keeps it"
    return _commented(game, index, comment)


def _commented(game: Game, index: int, comment: str) -> Game:
    is_there = comment in game.annotations[index].comments
    return game if is_there else game.annotate(index, comment=comment)
