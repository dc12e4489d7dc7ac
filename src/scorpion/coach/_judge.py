"""Whether a move was clearly worse than another, by what its player could see."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from scorpion._engine import Table
from scorpion._engine.kernel import Log
from scorpion._position.state import View
from scorpion._search.worlds import Oracle, Sampler, World
from scorpion._values.events import EventKind
from scorpion._values.moves import Move

# How many winnable layouts to compare moves in, and how many clear a move that loses in none.
_LAYOUTS, _FIRST_LOOK = 200, 16
# How many other lines, or moves within a line, to try.
_RIVALS = 3
# A better line must lead by this share of the layouts, and by so many standard errors.
_MARGIN, _ERRORS = 0.15, 2.5


class Mistake(NamedTuple):
    better: tuple[Move, ...]
    """What to play instead, up to the next card that comes to light."""
    layouts: int
    kept: int
    """In how many of those winnable layouts the move that was played may keep the win."""
    kept_by_better: int


class Judge:
    """Judges the moves of one game, in their order. It is shown nothing but views."""

    def __init__(self, effort: int) -> None:
        self.was_unsure = False
        """Whether it settled too few layouts to judge the last move."""
        self._effort = effort
        self._rng = random.Random(0)
        self._worlds: list[World] = []

    def mistake(self, view: View, move: Move) -> Mistake | None:
        self.was_unsure = False
        if len(view.legal_moves()) == 1:
            return None
        oracle, sampler = Oracle(view), Sampler(view, self._rng)
        nodes = max(min(oracle.nodes, self._effort), self._effort // sampler.layouts)
        # A guess stays a fair sample for as long as it fits what is seen.
        known = [world for world in self._worlds if world.looks_like(view)]
        self._worlds = []
        kept: list[World] = []
        lost: list[World] = []
        tried: set[Table] = set()
        doubts = 0
        while _wants_more(len(kept) + len(lost), len(lost)):
            if len(tried) == sampler.layouts or oracle.spent > self._effort:
                break
            world = known.pop(0) if known else None
            table = world.table if world else sampler.draw()
            oracle.spent += 1
            if table in tried:
                continue
            tried.add(table)
            if not (world := world or oracle.world(table, nodes)):
                doubts += oracle.gave_up
            elif after := oracle.after(world, move, nodes):
                kept.append(world)
                self._worlds.append(after)
            elif oracle.gave_up:  # The player gets the benefit of the doubt.
                kept.append(world)
                doubts += 1
            else:
                lost.append(world)
        is_exact = len(tried) == sampler.layouts and not doubts
        mistake = _better_line(view, kept, lost, nodes, is_exact)
        # Many layouts and none winnable: then no move could have been better.
        is_hopeless = not (kept or lost or doubts) and len(tried) >= _LAYOUTS
        if not (mistake or is_exact or is_hopeless):
            # It takes more layouts to clear a move that often loses.
            needed = _LAYOUTS // 4 if len(lost) > _MARGIN * len(kept) else _FIRST_LOOK // 2
            self.was_unsure = len(self._worlds) + len(lost) < needed
        return mistake


def _wants_more(layouts: int, lost: int) -> bool:
    """Sample on only while the move loses often enough that it may prove a mistake."""
    return layouts < _FIRST_LOOK or (layouts < _LAYOUTS and lost > layouts * _MARGIN / 3)


def _better_line(
    view: View, kept: list[World], lost: list[World], nodes: int, is_exact: bool
) -> Mistake | None:
    """Compare the move with rival lines in the same layouts, by a sign test."""
    layouts, oracle = len(kept) + len(lost), Oracle(view)

    def is_clear(gains: int, losses: int) -> bool:
        error = 0 if is_exact else math.sqrt(gains + losses)
        return gains - losses >= max(_MARGIN * layouts, _ERRORS * error)

    if not is_clear(len(lost), 0):
        return None
    for line in _rivals(view, oracle, kept, lost, nodes):
        gains = _wins(oracle, lost, line, nodes)
        if is_clear(gains, 0):
            losses = len(kept) - _wins(oracle, kept, line, nodes)
            if is_clear(gains, losses):
                return Mistake(line, layouts, len(kept), len(kept) - losses + gains)
    return None


def _rivals(
    view: View, oracle: Oracle, kept: list[World], lost: list[World], nodes: int
) -> Iterator[tuple[Move, ...]]:
    """Give lines that might be better, each up to the first card that it brings to light.

    A single move would be no fair rival: one that only puts a guess off loses no layout, as the
    solver then guesses right in each.
    """
    # Made from a third of the layouts, so that it is not fitted to all that will judge it.
    worlds, line = kept[::3] + lost[::3], list[Move]()
    for _ in view._kernel.pack:
        votes = Counter(world.next_move for world in worlds).most_common(_RIVALS)
        if not (after := {m: _survivors(oracle, worlds, m, nodes) for m, _ in votes if m}):
            break
        line.append(max(after, key=lambda move: len(after[move])))
        if _shows_a_card(view, worlds[0].table, line[-1]):
            yield tuple(line)
            break
        worlds = after[line[-1]]
    for own, _ in Counter(_blind_part(view, world) for world in lost).most_common(_RIVALS):
        yield own


def _blind_part(view: View, world: World) -> tuple[Move, ...]:
    table, moves = world.table, []
    for move, *_ in world.line:
        moves.append(move)
        if _shows_a_card(view, table, move):
            break
        table = view._kernel.after(table, move)
    return tuple(moves)


def _shows_a_card(view: View, table: Table, move: Move) -> bool:
    log: Log = []
    view._kernel.after(table, move, log)
    return any(kind in (EventKind.TURNED_UP, EventKind.DEALT) for kind, *_ in log)


def _survivors(oracle: Oracle, worlds: list[World], move: Move, nodes: int) -> list[World]:
    return [after for world in worlds if (after := oracle.after(world, move, nodes))]


def _wins(oracle: Oracle, worlds: list[World], line: tuple[Move, ...], nodes: int) -> int:
    for move in line:
        worlds = _survivors(oracle, worlds, move, nodes)
    return len(worlds)
