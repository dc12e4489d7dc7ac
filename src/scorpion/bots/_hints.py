"""Each legal move of a view, with its chances."""

from __future__ import annotations

import itertools
from collections import Counter
from typing import final

import attrs

from scorpion._advice.adviser import advise
from scorpion._advice.layouts import WIDEST, Sampler, interval
from scorpion._advice.moves import is_gain, likeness, require_view, urgencies
from scorpion._advice.proofs import is_hopeless, why_hopeless
from scorpion._base.arguments import HINT_EFFORT, whole_number
from scorpion._base.wording import count, percent
from scorpion._position.state import View
from scorpion._search.verdicts import Verdict
from scorpion._values.moves import Move
from scorpion.bots._habits import generator


@final
@attrs.frozen(kw_only=True)
class Hint:
    """A move and its prospects. ``str`` describes them for a player."""

    move: Move
    """The move that is rated."""
    chance: float
    """An estimate: the share of sampled layouts in which the solver wins after this move.

    The solver sees the cards of each layout, which a player does not.
    """
    samples: int
    """How many layouts were sampled."""
    unknown: int
    """The number of those layouts in which the solver gave up. They count as not won."""
    lost: bool
    """True if the move is proved to lose whatever is hidden."""
    exact: bool = False
    """True if every layout was tried, so that there is no sampling error.

    If some layouts are ``unknown``, the true share may still be anywhere from ``low`` to ``high``.
    """

    @property
    def low(self) -> float:
        """The low end of a 95% Wilson interval for ``chance``."""
        return self._interval()[0]

    @property
    def high(self) -> float:
        """The high end of that interval, which counts the ``unknown`` layouts as won."""
        return self._interval()[1]

    def _interval(self) -> tuple[float, float]:
        if self.lost:
            return self.chance, self.chance
        return interval(round(self.chance * self.samples), self.unknown, self.samples, self.exact)

    def __str__(self) -> str:
        low, high = self._interval()
        if self.lost:
            words = "lost whatever is hidden"
        elif high - low > WIDEST:
            words = "could not be rated"
        elif self.exact and self.samples == 1:
            words = "winnable"
        else:
            span = " to ".join(dict.fromkeys(map(percent, (low, high))))
            words = f"estimated {span} winnable ({count(self.samples, 'sample')})"
            if self.exact:
                words = f"{span} winnable (all {self.samples:,} layouts)"
        return f"{self.move:6} {words}"


def hints(view: View, *, seed: int | None = 0, effort: int = HINT_EFFORT) -> tuple[Hint, ...]:
    """Rate every legal move, best first.

    Among moves with the same rating, the coach's suggestion comes first.

    :param view: What the player sees.
    :param seed: Makes the sampled layouts repeatable. With None they differ each time.
    :param effort: A rough limit on the positions examined. It is divided by the number of
        decks. The search for the suggestion is not counted in it.
    :raises ~scorpion.ScorpionError: If ``view`` is not a view, the seed is of the wrong type,
        or ``effort`` is below 1.

    >>> from scorpion import bots
    >>> print(bots.hints(scorpion.deal(13).view(), effort=100)[-1])
    deal   lost whatever is hidden
    """
    kernel, table = require_view(view)._kernel, view._table
    # A larger pack's positions take longer, and a player is waiting.
    effort = max(1, whole_number(effort, "effort", 1) // view.rules.decks)
    sampler, legal = Sampler(view, effort, generator(seed)), list(view.legal_moves())
    if not legal:
        return ()
    urgency, advised = urgencies(view, legal), advise(view)[:1]
    legal.sort(key=lambda move: (move in advised, urgency[move]), reverse=True)
    # Moves share a rating if they differ only in which equivalent place they fill. Shifts all
    # share one too: they can be taken back, so they have the outlook of the position itself.
    kinds = {m: likeness(view, m) if is_gain(kernel, table, m) else None for m in legal}
    lines: dict[bytes | None, list[Move]] = {None: []}
    for move, kind in kinds.items():
        lines.setdefault(kind, [move])
    tallies: dict[bytes | None, Counter[Verdict]] = {kind: Counter() for kind in lines}
    for guess in itertools.islice(sampler.draw(), max(1, effort // 10)):
        for kind, line in lines.items():
            after = sampler.after(guess, line, searches=not sampler.budget.is_spent())
            tallies[kind][after.verdict] += 1
    samples, is_lost = tallies[None].total(), why_hopeless(view) is not None
    lost = {
        kind
        for kind, tally in tallies.items()
        if is_lost
        or tally[Verdict.UNWINNABLE] == sampler.layouts
        or (kind and not tally[Verdict.WINNABLE] and is_hopeless(view, lines[kind][0]))
    }
    rated = [
        Hint(
            move=move,
            chance=tallies[kind][Verdict.WINNABLE] / samples,
            samples=samples,
            unknown=tallies[kind][Verdict.UNKNOWN],
            lost=kind in lost,
            exact=samples == sampler.layouts,
        )
        for move, kind in kinds.items()
    ]
    return tuple(sorted(rated, key=lambda hint: (hint.chance, not hint.lost), reverse=True))
