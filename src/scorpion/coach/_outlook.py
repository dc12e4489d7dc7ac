"""How many of the layouts that fit a view can be won."""

from __future__ import annotations

import itertools
import math
import random
from collections import Counter
from typing import final

import attrs

from scorpion._advice.layouts import WIDEST, Sampler, interval
from scorpion._advice.moves import require_view
from scorpion._advice.proofs import why_hopeless
from scorpion._base.arguments import HINT_EFFORT, seconds_or_none, whole_number
from scorpion._position.state import View
from scorpion._search.verdicts import Verdict
from scorpion._values import templates as t
from scorpion._values.explanations import Explanation, say


@final
@attrs.frozen(kw_only=True)
class Outlook:
    """The share of a view's layouts that can be won. ``str`` describes it for a player.

    A layout is one way that the unknown cards could lie. The solver sees all the cards of each,
    so a real player wins less often.
    """

    chance: float
    """The share of the layouts tried in which the solver found a win."""
    low: float
    """The low end of a 95% interval for the share of all layouts."""
    high: float
    """The high end of that interval, which counts the undecided layouts as won."""
    exact: bool
    """True if ``chance`` is not an estimate: every layout was decided, or all are proved lost."""
    samples: int
    """How many layouts were tried."""

    @property
    def certain(self) -> bool:
        """True if it is proved that every layout can be won, or that none can."""
        return self.exact and self.chance in (0, 1)

    def __str__(self) -> str:
        return str(self.explanation)

    @property
    def explanation(self) -> Explanation:
        """The text of ``str``, as data to translate."""
        return _worded(self)


def _worded(found: Outlook) -> Explanation:
    if found.certain:
        return say(t.ALWAYS_WINNABLE if found.chance else t.ALWAYS_LOST)
    if found.exact:
        return say(t.EXACT_SHARE, wins=round(found.chance * found.samples), layouts=found.samples)
    if found.high - found.low > WIDEST:
        return say(t.UNRATED)
    shares = {
        "chance": round(100 * found.chance),
        "low": math.floor(100 * found.low),
        "high": math.ceil(100 * found.high),
    }
    return say(t.ESTIMATED_SHARE, **shares, samples=found.samples)


def outlook(view: View, *, effort: int = HINT_EFFORT, max_seconds: float | None = None) -> Outlook:
    """Estimate what share of the layouts that fit a view can be won.

    Without ``max_seconds``, the same view and effort always return the same answer.

    :param view: What the player knows.
    :param effort: A rough limit on the positions examined. More gives a narrower interval.
    :param max_seconds: A limit on time as well.
    :raises ~scorpion.ScorpionError: If ``view`` is not a view, or ``effort`` is below 1.

    >>> from scorpion import coach
    >>> print(coach.outlook(scorpion.deal(13).view()))
    lost whatever is hidden
    """
    effort = whole_number(effort, "effort", 1)
    if why_hopeless(require_view(view)):
        return Outlook(chance=0.0, low=0.0, high=0.0, exact=True, samples=0)
    effort = max(1, effort // view.rules.decks)
    sampler = Sampler(view, effort, random.Random(0), seconds_or_none(max_seconds))
    sampler.nodes = max(sampler.nodes, effort // 20)  # An undecided layout counts as not won.
    tally = Counter(g.verdict for g in itertools.islice(sampler.draw(), max(1, effort // 10)))
    wins, unknown, samples = tally[Verdict.WINNABLE], tally[Verdict.UNKNOWN], tally.total()
    low, high = interval(wins, unknown, samples, samples == sampler.layouts)
    return Outlook(chance=wins / samples, low=low, high=high, exact=low == high, samples=samples)
