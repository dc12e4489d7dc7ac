"""A deadlock in words: the smallest set of cards that hold each other fast."""

from __future__ import annotations

import itertools
import re
from typing import NamedTuple

from scorpion._base.wording import either
from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._search.deadlock import Reach
from scorpion._search.graph import graph_of
from scorpion._search.layout import CELL, FLOOR, HAND, Layout, spots_of
from scorpion._search.scarcity import Shortage
from scorpion._search.verdicts import FIRST_TRIES
from scorpion._values.cards import CARDS, KING, RANK_BITS, to_card
from scorpion._values.explanations import Explanation, ExplanationKind
from scorpion._values.rules import Empty, Runs

_SHORT_OF_ROOM = "too few columns can ever be emptied for the cards that need one"
_SHORT_OF_CELLS = "there is never room for all the cards that must be set aside"
# With twins a story can take in the whole table, and run to pages.
_MOST_LETTERS = 1000
_CARD_NAME = re.compile(r"\b[2-9TJQKA][CDHS]\b")

NO_MOVES = Explanation(ExplanationKind.NO_MOVES, (), "no move is left")
NO_WIN = Explanation(ExplanationKind.NO_WIN, (), "no line of play wins")


class _Cause(NamedTuple):
    words: str
    rests_on: tuple[int, ...] = ()
    """The spots of the other cards that it takes to be stuck."""


def why_lost(kernel: Kernel, table: Table) -> Explanation:
    """Say why a position that is known to be unwinnable is so."""
    if reach := graph_of(kernel).deadlock(table, FIRST_TRIES):
        return about_deadlock(kernel, reach, table)
    if not kernel.moves(table):
        return NO_MOVES
    shortage = graph_of(kernel).shortage(table)
    return (
        _naming_cards(ExplanationKind.NO_TARGETS, _about_shortage(shortage)) if shortage else NO_WIN
    )


def about_deadlock(kernel: Kernel, reach: Reach, shown: Table) -> Explanation:
    """Word a failed test in the cards of ``shown``: its table, or the view that it stood for."""
    causes, layout = _Causes(kernel, reach, Layout(kernel, shown)), reach.layout
    best: list[str] = []
    for spot in spots_of(layout.loose & ~reach.lifted):
        best = causes.story(spot, shorter_than=len(best) or len(layout.row)) or best
    # With twins, every card can find a target while one target stays out of reach.
    for spot in spots_of(layout.bare & ~reach.exposed):
        best = best or causes.story_of_target(spot)
    rules = kernel.rules
    if rules.runs is Runs.STAY:
        for spot in spots_of(layout.kings & ~(layout.bases | reach.lifted)):
            best = best or causes.story(spot, shorter_than=len(layout.row)) or []
    if not best:
        words = _SHORT_OF_CELLS if rules.cells else _SHORT_OF_ROOM
        return Explanation(ExplanationKind.NO_ROOM, (), words)
    best = _shortened(best)
    if rules.empty is Empty.ANY:
        best.append("no column will be empty for any of them")
    if rules.cells:
        best.append("none of them can get from a column to a cell")
    return _naming_cards(ExplanationKind.DEADLOCK, "; ".join(best))


def _naming_cards(kind: ExplanationKind, words: str) -> Explanation:
    return Explanation(kind, tuple(map(to_card, dict.fromkeys(_CARD_NAME.findall(words)))), words)


def _about_shortage(shortage: Shortage) -> str:
    cards, targets = (
        " and ".join(map(shortage.layout.name, spots))
        for spots in (shortage.cards, shortage.targets)
    )
    return f"{cards} each need a target, but {targets} cannot all be uncovered until each has one"


def _shortened(sentences: list[str]) -> list[str]:
    lengths = itertools.accumulate(map(len, sentences))
    kept = max(1, sum(length <= _MOST_LETTERS for length in lengths))
    left_out = len(sentences) - kept
    if left_out < 2:
        return sentences
    return [*sentences[:kept], f"{left_out} more cards can never be played either"]


def _card_spots(layout: Layout) -> list[int]:
    return [spot for spot, face in enumerate(layout.faces) if face not in (FLOOR, HAND, CELL)]


def _spots_as_shown(tested: Layout, shown: Layout) -> dict[int, int]:
    """Match the cards of a test with those shown. It has the unseen ones at its reserve's end."""
    spots, shown_spots = _card_spots(tested), _card_spots(shown)
    unseen = list(spots_of(tested.to_be_dealt))[::-1][: len(spots) - len(shown_spots)]
    return dict(zip((spot for spot in spots if spot not in unseen), shown_spots, strict=True))


class _Causes:
    def __init__(self, kernel: Kernel, reach: Reach, shown: Layout) -> None:
        self._kernel = kernel
        self._reach = reach
        self._faces = reach.layout.faces
        self._shown, self._as_shown = shown, _spots_as_shown(reach.layout, shown)
        self._known: dict[int, _Cause | None] = {}

    def story(self, first: int, shorter_than: int) -> list[str] | None:
        """Follow the causes from one card until they close, if they do so soon enough."""
        spots, sentences = [first], []
        for spot in spots:
            if spot not in self._known:
                self._known[spot] = self._cause(spot)
            cause = self._known[spot]
            if cause is None:
                return None
            spots += [other for other in dict.fromkeys(cause.rests_on) if other not in spots]
            if len(spots) >= shorter_than:
                return None
            sentences.append(f"{self._name(spot)} can never be played: {cause.words}")
        return sentences

    def story_of_target(self, spot: int) -> list[str]:
        cause = self._covered(spot)
        story = self.story(cause.rests_on[0], len(self._faces))
        return (
            [f"nothing can ever go on {self._name(spot)}: {cause.words}", *story] if story else []
        )

    def _name(self, spot: int) -> str:
        return self._shown.name(self._as_shown[spot])

    def _is_exposed(self, spot: int) -> bool:
        return bool(self._reach.exposed >> spot & 1)

    def _cause(self, spot: int) -> _Cause | None:
        """Give None where it comes down to a choice among the empty columns or cells."""
        card, accepts = self._faces[spot], self._kernel.accepts
        if self._reach.lifted >> spot & 1 or spot not in self._as_shown:
            return None
        if self._reach.closed >> spot & 1:
            return _Cause("no column will be emptied for its refill")
        if self._reach.layout.down >> spot & 1 and not self._is_exposed(spot):
            return _Cause(f"it lies face down under {self._name(spot + 1)}", (spot + 1,))
        targets = [at for at, onto in enumerate(self._faces) if onto and card in accepts[onto]]
        causes = [self._barred(spot, target) for target in targets]
        if card & RANK_BITS == KING:
            causes.append(self._king_stays(spot))
        found = [cause for cause in causes if cause]
        if len(found) < len(causes):
            return None
        words = ", and ".join(cause.words for cause in found)
        return _Cause(words, tuple(other for cause in found for other in cause.rests_on))

    def _king_stays(self, spot: int) -> _Cause:
        rules = self._kernel.rules
        fate = "runs never leave" if rules.runs is Runs.STAY else "its run cannot be finished"
        if rules.empty is Empty.NONE:
            return _Cause(f"no card may go to an empty column, and {fate}")
        return _Cause(f"no column will be empty for it, and {fate}")

    def _barred(self, spot: int, target: int) -> _Cause | None:
        if target not in self._as_shown:
            return None
        name = self._name(target)
        if target == spot - 1:
            face_down = self._reach.layout.down >> target & 1
            return _Cause(f"{name} lies face down beneath it" if face_down else f"it is on {name}")
        between = range(spot + 1, target + 1)
        if between and not any(self._reach.lifted >> other & 1 for other in between):
            others = either(self._name(other) for other in between)
            unless = f", and stays there unless {others} is played" if len(between) > 1 else ""
            return _Cause(f"{name} lies above it{unless}", (*between,))
        return None if self._is_exposed(target) else self._covered(target)

    def _covered(self, spot: int) -> _Cause:
        faces = self._faces
        if faces[spot - 1] in (HAND, CELL) or self._reach.closed >> spot & 1:
            where = self._shown.where(self._as_shown[spot])
            return _Cause(f"the {CARDS[faces[spot]]} is {where}", (spot,))
        return _Cause(f"{self._name(spot)} lies under {self._name(spot + 1)}", (spot + 1,))
