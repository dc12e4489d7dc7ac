"""Each legal move of a view, with its chances."""

from __future__ import annotations

import itertools
import math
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

# With more hidden cards than this, there are too many arrangements to prove each one lost.
_FEW_HIDDEN = 6


@final
@attrs.frozen
class Hint:
    """A move and its prospects. ``str`` words them for a player."""

    move: Move
    chance: float
    """An estimate: the share of sampled layouts in which the solver wins after this move.

    The solver sees the cards of each layout, so a player's real chance is lower.
    """
    samples: int
    """How many layouts that rests on."""
    lost: bool
    """True if the move is proved to lose whatever is hidden."""

    def __str__(self) -> str:
        if self.lost:
            return f"{self.move!s:6} lost whatever is hidden"
        percent = f"{self.chance:.1%}" if 0 < self.chance < 0.01 else f"{self.chance:.0%}"
        return f"{self.move!s:6} estimated {percent} winnable ({count(self.samples, 'sample')})"


def hints(view: View, *, seed: int | None = 0, effort: int = 20_000) -> tuple[Hint, ...]:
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
    wins, samples = _wins(kernel, sampler, list(distinct.values()), effort)
    hopeless = [move for move in distinct.values() if not wins[move]]
    lost = {
        move
        for move in hopeless
        if _is_lost(kernel, table, bytes(sampler.backs), move, Budget(effort // len(hopeless) + 1))
    }
    rated = [
        Hint(move, wins[distinct[kind]] / samples, samples, distinct[kind] in lost)
        for move, kind in kinds.items()
    ]
    rated.sort(key=lambda h: (h.chance, not h.lost, urgency(kernel, table, h.move)), reverse=True)
    return tuple(rated)


def _wins(
    kernel: Kernel, sampler: Sampler, moves: list[Move], effort: int
) -> tuple[dict[Move, int], int]:
    oracle, wins = Oracle(kernel), dict.fromkeys(moves, 0)
    arrangements = math.factorial(len(sampler.backs))
    tried: set[Table] = set()
    while moves and oracle.spent < effort and len(tried) < min(arrangements, max(1, effort // 10)):
        table = sampler.draw()
        if table not in tried:
            tried.add(table)
            world = oracle.world(table, effort if arrangements == 1 else None)
            for move in moves if world else ():
                wins[move] += bool(world and oracle.after(world, move))
    return wins, len(tried)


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
