"""Each legal move of a view, with its chances."""

from __future__ import annotations

from collections import Counter
from typing import final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.defaults import HINT_EFFORT
from scorpion._base.statistics import wilson
from scorpion._base.wording import count, percent
from scorpion._engine import Table
from scorpion._position.state import View
from scorpion._search.choices import likeness, require_view, urgencies
from scorpion._search.hopeless import is_hopeless
from scorpion._search.worlds import Oracle, Sampler
from scorpion._values.moves import Move
from scorpion.bots._habits import generator

# With no more layouts than this, they share the effort.
_FEW_LAYOUTS = 6


@final
@attrs.frozen(kw_only=True)
class Hint:
    """A move and its prospects. ``str`` words them for a player."""

    move: Move
    """The move that is rated."""
    chance: float
    """An estimate: the share of sampled layouts in which the solver wins after this move.

    The solver sees the cards of each layout, which a player does not.
    """
    samples: int
    """How many layouts that rests on."""
    unknown: int
    """In how many of them the solver gave up. They count as not won."""
    lost: bool
    """True if the move is proved to lose whatever is hidden."""
    exact: bool = False
    """True if every layout was tried, so that there is no sampling error."""

    @property
    def low(self) -> float:
        """The low end of a 95% Wilson interval for ``chance``."""
        if self.exact or self.lost:
            return self.chance
        return wilson(round(self.chance * self.samples), self.samples)[0]

    @property
    def high(self) -> float:
        """Its high end, which counts the ``unknown`` layouts as won."""
        if self.lost:
            return self.chance
        most = round(self.chance * self.samples) + self.unknown
        return most / self.samples if self.exact else wilson(most, self.samples)[1]

    def __str__(self) -> str:
        if self.lost:
            return f"{self.move:6} lost whatever is hidden"
        span = percent(self.low)
        if (most := percent(self.high)) != span:
            span += f" to {most}"
        return f"{self.move:6} estimated {span} winnable ({count(self.samples, 'sample')})"


def hints(view: View, *, seed: int | None = 0, effort: int = HINT_EFFORT) -> tuple[Hint, ...]:
    """Rate every legal move, best first.

    :param view: What the player sees.
    :param seed: Fixes the sampled layouts; with None they differ each time.
    :param effort: About the most positions to look at, divided by the number of decks.
    :raises ~scorpion.ScorpionError: If ``view`` is not a view, the seed is of the wrong kind,
        or ``effort`` is below 1.

    >>> from scorpion import bots
    >>> print(bots.hints(scorpion.deal(13).view(), effort=100)[-1])
    deal   lost whatever is hidden
    """
    require_view(view)
    # A larger pack's positions take longer, and a player is waiting.
    effort = max(1, whole_number(effort, "effort", 1) // view.rules.decks)
    sampler = Sampler(view, generator(seed))
    # Moves that differ only in which empty column they fill share one rating.
    kinds = {move: likeness(view, move) for move in view.legal_moves()}
    distinct = {kind: move for move, kind in reversed(kinds.items())}
    urgency = urgencies(view, list(kinds))
    by_urgency = sorted(distinct.values(), key=urgency.__getitem__, reverse=True)
    wins, unknown, samples = _wins(Oracle(view), sampler, by_urgency, effort)
    hopeless = [move for move in distinct.values() if not wins[move]]
    share = effort // max(1, len(hopeless)) + 1
    lost = {move for move in hopeless if is_hopeless(view, move, share)}
    rated = []
    for move, kind in kinds.items():
        like = distinct[kind]
        rated.append(
            Hint(
                move=move,
                chance=wins[like] / samples,
                samples=samples,
                unknown=unknown[like],
                lost=like in lost,
                exact=samples == sampler.layouts,
            )
        )
    rated.sort(key=lambda h: (h.chance, not h.lost, urgency[h.move]), reverse=True)
    return tuple(rated)


def _wins(
    oracle: Oracle, sampler: Sampler, moves: list[Move], effort: int
) -> tuple[Counter[Move], Counter[Move], int]:
    """Count each move's wins and the searches that gave up, and the layouts tried."""
    nodes = effort // sampler.layouts if sampler.layouts <= _FEW_LAYOUTS else oracle.nodes
    nodes = max(1, min(nodes, effort))
    wins: Counter[Move] = Counter()
    unknown: Counter[Move] = Counter()
    tried: set[Table] = set()
    while (
        moves and oracle.spent < effort and len(tried) < min(sampler.layouts, max(1, effort // 10))
    ):
        table = sampler.draw()
        if table in tried:
            continue
        tried.add(table)
        world = oracle.world(table, nodes)
        for move in moves:
            # Once the effort is spent, the moves that are left only try the layout's own line.
            after = world and oracle.after(world, move, nodes if oracle.spent < effort else 0)
            wins[move] += bool(after)
            unknown[move] += not after and oracle.gave_up
    return wins, unknown, len(tried)
