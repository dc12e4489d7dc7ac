"""A deadlock in words: the smallest set of cards that hold each other fast."""

from __future__ import annotations

from typing import NamedTuple

from scorpion._base.wording import either
from scorpion._engine.encoding import DOWN, Table
from scorpion._engine.kernel import Kernel
from scorpion._search.deadlock import FLOOR, HAND, Reach
from scorpion._search.graph import graph_of
from scorpion._search.verdicts import FIRST_TRIES
from scorpion._values.cards import CARDS, KING, RANK_BITS
from scorpion._values.rules import Empty, Runs

_SHORT_OF_SPACE = "too few columns can ever be emptied for the cards that need one"


class _Cause(NamedTuple):
    words: str
    rests_on: tuple[int, ...] = ()
    """The spots of the other cards that it takes to be stuck."""


def why_lost(kernel: Kernel, table: Table) -> str:
    """Say why a position that is known to be unwinnable is so."""
    reach = Reach(kernel, table, tries=FIRST_TRIES) if graph_of(kernel).tests_deadlock else None
    if reach is None or reach.can_win():
        return "no line of play wins" if kernel.moves(table) else "no move is left"
    causes = _Causes(kernel, reach)
    stuck = [
        spot
        for spot, card in enumerate(reach.faces)
        if reach.loose >> card & 1 and not reach.lifted >> spot & 1
    ]
    best: list[str] = []
    for spot in stuck:
        best = causes.story(spot, shorter_than=len(best) or len(CARDS) + 1) or best
    if not best:
        return _SHORT_OF_SPACE
    if kernel.rules.empty is Empty.ANY:
        best.append("no column will be empty for any of them")
    return "; ".join(best)


class _Causes:
    def __init__(self, kernel: Kernel, reach: Reach) -> None:
        self._accepts = kernel.accepts
        stay = kernel.rules.runs is Runs.STAY
        self._run_fate = "runs never leave" if stay else "its run cannot be finished"
        self._reach = reach
        self._faces = reach.faces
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

    def _name(self, spot: int) -> str:
        return f"the {CARDS[self._faces[spot]]}"

    def _is_exposed(self, spot: int) -> bool:
        return bool(self._reach.exposed >> spot & 1)

    def _cause(self, spot: int) -> _Cause | None:
        """Give None where it comes down to a choice among the empty columns."""
        card = self._faces[spot]
        if self._reach.lifted >> spot & 1:
            return None
        if self._reach.row[spot] & DOWN and not self._is_exposed(spot):
            return _Cause(f"it lies face down under {self._name(spot + 1)}", (spot + 1,))
        if card & RANK_BITS == KING:
            return _Cause(f"no column will be empty for it, and {self._run_fate}")
        targets = [self._faces.find(code) for code in CARDS if card in self._accepts[code]]
        causes = [self._barred(spot, target) for target in targets if target >= 0]
        found = [cause for cause in causes if cause]
        if len(found) < len(causes):
            return None
        words = ", and ".join(cause.words for cause in found)
        return _Cause(words, tuple(other for cause in found for other in cause.rests_on))

    def _barred(self, spot: int, target: int) -> _Cause | None:
        name, faces = self._name(target), self._faces
        if target == spot - 1:
            face_down = self._reach.row[target] & DOWN
            return _Cause(f"{name} lies face down beneath it" if face_down else f"it is on {name}")
        between = range(spot + 1, target + 1)
        if between and not any(self._reach.lifted >> other & 1 for other in between):
            others = either(self._name(other) for other in between)
            unless = f", and stays there unless {others} is played" if len(between) > 1 else ""
            return _Cause(f"{name} lies above it{unless}", (*between,))
        if self._is_exposed(target):
            return None
        if faces[target - 1] == HAND:
            return _Cause(f"{name} is in the reserve", (target,))
        assert faces[target + 1] not in (FLOOR, HAND)
        return _Cause(f"{name} lies under {self._name(target + 1)}", (target + 1,))
