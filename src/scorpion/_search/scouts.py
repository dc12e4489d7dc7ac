"""Several searches that take turns, for the rules that single_move/ does not cover.

A search tends to find a win either quickly or not at all. So short, randomly varied searches,
called *scouts*, take turns with one main search. Each scout starts afresh, while the main search
continues from where it stopped. A search skips only positions that are proved lost or were seen
before. So any search that runs out of positions has proved a loss.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator
from typing import Final, TypeAlias

from scorpion._engine.encoding import Table
from scorpion._search.backjumping import Backjumping
from scorpion._search.best_first import BestFirst
from scorpion._search.budget import Budget
from scorpion._search.estimate import weights_for
from scorpion._search.exhaustive import Exhaustive
from scorpion._search.graph import Graph
from scorpion._values.moves import Move
from scorpion._values.rules import has_one_target

_Searcher: TypeAlias = Backjumping | BestFirst | Exhaustive
# After this many positions, Exhaustive becomes the main search. It is faster and uses less memory.
_MOST_FOR_BEST_FIRST: Final = 100_000


def search_with_scouts(graph: Graph, table: Table, budget: Budget) -> list[Move] | None:
    """Return a winning line, or None if there is none. Raises OutOfBudget."""
    unit = 2 * len(graph.kernel.pack)
    for turn, (search, steps) in enumerate(_turns(graph, table, budget, unit)):
        if turn == 3:  # This test is slow, and most wins are found before now.
            budget.charge(2 * unit)
            if graph.shortage(table):
                return None
        if search.ends_within(steps):
            break
    return search.line


def _turns(
    graph: Graph, table: Table, budget: Budget, unit: int
) -> Iterator[tuple[_Searcher, int]]:
    """Yield each search in its turn, with the number of steps that it may take."""
    rules, rng = graph.kernel.rules, random.Random(0)
    weights = weights_for(rules)
    main: _Searcher = (Backjumping if graph.backjumps else BestFirst)(graph, table, weights, budget)
    yield main, unit
    for turn in itertools.count(1):
        # Scout lengths go 1, 2, 1, 4, 1, 2, 1, 8, so that no length takes all the time. Backjumping
        # is slow to undo an early mistake, so it is paired with longer scouts.
        steps = (4 if graph.backjumps else 1) * unit * min(turn & -turn, 16)
        yield BestFirst(graph, table, weights.shaken(rng), budget), steps
        if not has_one_target(rules):  # Then there are too many positions to visit them all.
            yield main, steps // 4
            continue
        if not graph.backjumps and turn % 2 == 0:
            yield Exhaustive(graph, table, budget, rng if turn > 2 else None), 20 * unit
        if isinstance(main, BestFirst) and budget.used > _MOST_FOR_BEST_FIRST:
            main = Exhaustive(graph, table, budget)
        # A position that stays undecided is probably lost. Proving that takes the main search, so
        # its share of the time grows.
        yield main, steps * (1 + turn // 4) * (4 if isinstance(main, Exhaustive) else 1)
