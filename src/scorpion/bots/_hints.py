"""Each legal move of a view, with its chances."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from typing import final

import attrs

from scorpion._kernel import COMPLETED, FACES, UNKNOWN, Kernel, Table
from scorpion._moves import DEAL, Move
from scorpion._state import View, filled
from scorpion._text import count, whole_number
from scorpion.bots._habits import generator, played, require_view, urgency
from scorpion.bots._worlds import Oracle, Sampler
from scorpion.solver._deadlock import Reach
from scorpion.solver._search import search
from scorpion.solver._space import Budget, OutOfBudget, key_of, moves_to_try

HINT_EFFORT = 20_000
# With more hidden cards than this, there are too many arrangements to prove each one lost.
_FEW_HIDDEN = 6
# With no more layouts than this, they share the effort.
_FEW_LAYOUTS = 6


@final
@attrs.frozen(kw_only=True)
class Hint:
    """A move and its prospects. ``str`` words them for a player."""

    move: Move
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

    def __str__(self) -> str:
        if self.lost:
            return f"{self.move:6} lost whatever is hidden"
        span = _percent(self.chance)
        if (most := _percent(self.chance + self.unknown / self.samples)) != span:
            span += f" to {most}"
        return f"{self.move:6} estimated {span} winnable ({count(self.samples, 'sample')})"


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def hints(view: View, *, seed: int | None = 0, effort: int = HINT_EFFORT) -> tuple[Hint, ...]:
    """Rate every legal move, best first. ``effort`` is about the most positions to look at.

    >>> from scorpion import bots
    >>> print(bots.hints(scorpion.deal(13).view(), effort=100)[-1])
    deal   lost whatever is hidden
    """
    kernel, table = require_view(view)._kernel, view._table
    effort = whole_number(effort, "effort", 1)
    sampler = Sampler(view, generator(seed))
    # Moves that differ only in which empty column they fill share one rating.
    kinds = {move: key_of(played(kernel, table, move)) for move in kernel.moves(table)}
    distinct = {kind: move for move, kind in reversed(kinds.items())}
    wins, unknown, samples = _wins(kernel, sampler, list(distinct.values()), effort)
    hopeless = [move for move in distinct.values() if not wins[move]]
    lost = {
        move
        for move in hopeless
        if _is_lost(kernel, table, bytes(sampler.backs), move, Budget(effort // len(hopeless) + 1))
    }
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
            )
        )
    rated.sort(key=lambda h: (h.chance, not h.lost, urgency(kernel, table, h.move)), reverse=True)
    return tuple(rated)


def _wins(
    kernel: Kernel, sampler: Sampler, moves: list[Move], effort: int
) -> tuple[Counter[Move], Counter[Move], int]:
    """Count each move's wins and the searches that gave up, and the layouts tried."""
    oracle, arrangements = Oracle(kernel), math.factorial(len(sampler.backs))
    nodes = effort // arrangements if arrangements <= _FEW_LAYOUTS else None
    wins: Counter[Move] = Counter()
    unknown: Counter[Move] = Counter()
    tried: set[Table] = set()
    while moves and oracle.spent < effort and len(tried) < min(arrangements, max(1, effort // 10)):
        table = sampler.draw()
        if table in tried:
            continue
        tried.add(table)
        world = oracle.world(table, nodes)
        for move in moves:
            after = world and oracle.after(world, move, nodes)
            wins[move] += bool(after)
            unknown[move] += not after and oracle.gave_up
    return wins, unknown, len(tried)


def _is_lost(kernel: Kernel, table: Table, backs: bytes, move: Move, budget: Budget) -> bool:
    """Try three proofs that a move on a view's table loses, whatever the hidden cards are."""
    # The deal only covers, so a deadlock from before it still stands.
    after = table if move is DEAL else played(kernel, filled(table, backs), move)
    if not Reach(kernel, _at_best(after, backs)).can_win():
        return True
    try:
        if backs and _turns_nothing_up(kernel, table, move, budget):
            return True
        return len(backs) <= _FEW_HIDDEN and all(
            search(kernel, played(kernel, filled(table, bytes(order)), move), budget) is None
            for order in itertools.permutations(backs)
        )
    except OutOfBudget:
        return False


def _at_best(table: Table, backs: bytes) -> Table:
    """Move the hidden cards to the reserve, where the deadlock test takes them as free."""
    hidden = backs + backs.translate(FACES) + bytes([UNKNOWN])
    *columns, reserve = (pile.translate(None, hidden) for pile in table[:COMPLETED])
    return (*columns, reserve + backs, table[COMPLETED])


def _turns_nothing_up(kernel: Kernel, table: Table, first: Move, budget: Budget) -> bool:
    """Tell whether no line that starts with a move ever shows another card."""
    unknowns = b"".join(table).count(UNKNOWN)
    stack, seen = [played(kernel, table, first)], set()
    while stack:
        table = stack.pop()
        if b"".join(table).count(UNKNOWN) < unknowns:
            return False
        if (key := key_of(table)) not in seen:
            budget.spend()
            seen.add(key)
            stack += [played(kernel, table, move) for move in moves_to_try(kernel, table)]
    return True
