"""How many of the layouts that fit a view can be won."""

from __future__ import annotations

import random
from typing import final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.defaults import HINT_EFFORT
from scorpion._base.statistics import wilson
from scorpion._base.wording import count, percent
from scorpion._engine import Table
from scorpion._position.state import View
from scorpion._search.choices import require_view
from scorpion._search.hopeless import why_hopeless
from scorpion._search.worlds import Oracle, Sampler


@final
@attrs.frozen(kw_only=True)
class Outlook:
    """The share of a view's layouts that can be won. ``str`` words it for a player.

    A layout is one way that the unknown cards could lie. The solver sees all the cards of each,
    so a real player wins less often.
    """

    chance: float
    """The share of the layouts tried in which the solver found a win."""
    low: float
    """The low end of a 95% interval for the share of all layouts."""
    high: float
    """Its high end, which counts the layouts that the solver could not decide as won."""
    exact: bool
    """True if ``chance`` is no estimate: every layout was decided, or all are proved lost."""
    samples: int
    """How many layouts were tried."""

    @property
    def certain(self) -> bool:
        """True if it is proved that every layout can be won, or that none can."""
        return self.exact and self.chance in (0, 1)

    def __str__(self) -> str:
        if self.certain:
            return f"{'winnable' if self.chance else 'lost'} whatever is hidden"
        if self.exact:
            return (
                f"winnable in {round(self.chance * self.samples):,} of all {self.samples:,} layouts"
            )
        span = f"{percent(self.low)} to {percent(self.high)}, {count(self.samples, 'sample')}"
        return f"winnable in about {percent(self.chance)} of the layouts ({span})"


def outlook(view: View, *, effort: int = HINT_EFFORT) -> Outlook:
    """Estimate the share of the layouts that fit a view and can be won.

    The same view and effort always return the same answer.

    :param view: What the player knows.
    :param effort: About the most positions to look at. More gives a narrower interval.
    :raises ~scorpion.ScorpionError: If ``view`` is not a view, or ``effort`` is below 1.

    >>> from scorpion import coach
    >>> print(coach.outlook(scorpion.deal(13).view()))
    lost whatever is hidden
    """
    effort = whole_number(effort, "effort", 1)
    if why_hopeless(require_view(view)):
        return Outlook(chance=0.0, low=0.0, high=0.0, exact=True, samples=0)
    oracle, sampler = Oracle(view), Sampler(view, random.Random(0))
    nodes = max(min(oracle.nodes, effort), effort // sampler.layouts)
    tried: set[Table] = set()
    wins = unknown = 0
    while oracle.spent < effort and len(tried) < min(sampler.layouts, max(1, effort // 10)):
        if (table := sampler.draw()) not in tried:
            tried.add(table)
            wins += oracle.world(table, nodes) is not None
            unknown += oracle.gave_up
    samples = len(tried)
    low, high = wilson(wins, samples)[0], wilson(wins + unknown, samples)[1]
    if samples == sampler.layouts:
        low, high = wins / samples, (wins + unknown) / samples
    return Outlook(chance=wins / samples, low=low, high=high, exact=low == high, samples=samples)
