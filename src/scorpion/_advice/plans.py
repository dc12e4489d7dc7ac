"""Best-first searches that use only what a player knows: one for plans, and one for a win.

A player may ask for advice after every move, so a win must be found again from each position on its
line, and the advice must not loop. The search for a win ensures both by ordering its positions by
their cost and key alone, never by the path that reached them. Take the positions that a line goes
through, and call one a *peak* if it is worse than all those before it. The first is always a peak.
Before the search tries a peak, it tries every better position that it can reach. So after the
line's first move it tries only positions that it tried before, and stays within the same budget.
Now list the peaks, worst first. In the new line's list, that first position is gone, and only
better ones can take its place. So the list decreases in lexicographic order with every move, and
no position is repeated.
"""

from __future__ import annotations

import contextlib
import heapq
import random
from typing import Final, NamedTuple

from scorpion._advice.moves import is_gain
from scorpion._advice.worth import PlanWeights, Worth, shaken
from scorpion._engine.encoding import Table, count_unseen
from scorpion._engine.kernel import Kernel
from scorpion._engine.pack import unseen_cards
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.estimate import Estimate, weights_for
from scorpion._search.graph import Graph
from scorpion._search.tidy import steps_of
from scorpion._search.verdicts import is_deadlocked
from scorpion._values.moves import DEAL, Collect, Move, ToCell, Transfer

_MOST_PLANS: Final = 24
# The budget of each attempt to find a win, per card in the pack. Each attempt uses new weights.
_TRIES: Final = (30, 15, 15, 30, 15, 15, 60, 15, 15, 30, 15, 15, 30, 120)


class Plan(NamedTuple):
    cost: int
    moves: list[Move]


class _PlanNode:
    def __init__(self, table: Table, before: _PlanNode | None, move: Move) -> None:
        self.table, self.before, self.move = table, before, move
        self.toll: int = before.toll if before else 0
        """What the moves of the plan cost."""
        self.plan_end: _PlanNode | None = before.plan_end if before else None

    def line(self) -> list[Move]:
        moves, node = [], self
        while node.before:
            moves.append(node.move)
            node = node.before
        return moves[::-1]


class _Explorer:
    def __init__(self, graph: Graph, start: Table, weights: PlanWeights, budget: Budget) -> None:
        kernel = graph.kernel
        self.worth = Worth(kernel, weights, unseen_cards(kernel.pack, start))
        self.frontier = [(0, graph.key(start), _PlanNode(start, None, DEAL))]
        self._graph, self._budget, self._seen = graph, budget, {graph.key(start)}
        self._estimate = Estimate(kernel, weights_for(kernel.rules))

    def children(self, node: _PlanNode, is_picky: bool = False) -> list[tuple[bytes, _PlanNode]]:
        """Return the new positions one move away. The work charged depends only on the position."""
        graph, table = self._graph, node.table
        moves = graph.counted_moves(table, self._budget)
        if is_picky:
            moves = self._estimate.split(table, moves)[0]
        elif not graph.moves_once and b"" in table[: graph.kernel.width]:
            # Nearly any card may fit a space, so leave out those that make nothing possible.
            moves, later = self._estimate.split(table, moves)
            moves += [move for move in later if type(move) is not Transfer or table[move.column]]
        self._budget.charge(len(moves) * 2 // 3)
        children = []
        for move in moves:
            after = graph.kernel.after(table, move)
            if (key := graph.key(after)) not in self._seen:
                self._seen.add(key)
                children.append((key, _PlanNode(after, node, move)))
        return children


def best_plans(graph: Graph, start: Table, weights: PlanWeights, budget: Budget) -> list[Plan]:
    """Return plans, best first. Each ends by revealing a card or, if all are known, at a gain.

    To see what a plan leads to, the search continues past its end, with BLANK for the new card.
    """
    kernel, explorer = graph.kernel, _Explorer(graph, start, weights, budget)
    unseen, frontier = count_unseen(start), explorer.frontier
    costs: dict[_PlanNode, int] = {}
    with contextlib.suppress(OutOfBudget):
        while frontier:
            parent = heapq.heappop(frontier)[2]
            for key, node in explorer.children(parent):
                if node.plan_end is None:
                    node.toll += weights.deal if node.move is DEAL else weights.move
                    if _ends_plan(kernel, unseen, parent.table, node.move, node.table):
                        node.plan_end = node
                cost = explorer.worth.cost(node.table) + node.toll
                heapq.heappush(frontier, (cost, key, node))
                if node.plan_end:
                    costs[node.plan_end] = min(cost, costs.get(node.plan_end, cost))
            budget.spend()
    plans: dict[bytes, Plan] = {}
    for end in sorted(costs, key=costs.__getitem__)[:_MOST_PLANS]:
        steps = steps_of(kernel, start, _trimmed(kernel, start, end.line(), unseen))
        gains = sum(is_gain(kernel, table, move) for move, table, _ in steps)
        plan = Plan(costs[end] + weights.commitment * gains, [move for move, _, _ in steps])
        plans.setdefault(graph.key(steps[-1][2]), plan)
    return sorted(plans.values(), key=lambda plan: plan.cost)


def _ends_plan(kernel: Kernel, unseen: int, table: Table, move: Move, after: Table) -> bool:
    return count_unseen(after) < unseen if unseen else is_gain(kernel, table, move)


def _trimmed(kernel: Kernel, start: Table, line: list[Move], unseen: int) -> list[Move]:
    """Drop the moves not needed to reveal the card. They are better chosen once it is known."""
    if len(line) == 1 or not unseen or DEAL in line:
        return line
    steps = steps_of(kernel, start, line)
    for index in range(len(steps) - 2, -1, -1):
        table, rest = steps[index][1], []
        for move, before, _ in steps[index + 1 :]:
            assert isinstance(move, Transfer | ToCell | Collect)
            source, row = kernel.spot_of(before, move)
            if table[source][row : row + 1] != before[source][row : row + 1]:
                break
            target = move.column if type(move) is Transfer else getattr(move, "cell", 0)
            same = kernel.move(type(move), table, (source, row), target)
            if not isinstance(after := kernel.play(table, same), tuple):
                break
            rest.append((same, table, after))
            table = after
            if count_unseen(after) < unseen:
                steps[index:] = rest
                break
    return [move for move, _, _ in steps]


def winning_line(graph: Graph, start: Table, weights: PlanWeights, work: int) -> list[Move] | None:
    """Look for a win with every card known. Wins tend to come early, so restart several times."""
    kernel, rng, trial = graph.kernel, random.Random(0), weights
    for turn, size in enumerate(_TRIES):
        budget = Budget(min(work, size * len(kernel.pack)), counts_work=True)
        explorer = _Explorer(graph, start, trial, budget)
        # Most attempts skip the moves that make nothing possible immediately.
        is_picky = turn % 3 != (0 if kernel.rules.cells else 2)
        with contextlib.suppress(OutOfBudget):
            while explorer.frontier:
                parent = heapq.heappop(explorer.frontier)[2]
                if not (graph.tests_each_position and is_deadlocked(graph, parent.table, budget)):
                    for key, node in explorer.children(parent, is_picky):
                        if kernel.is_won(node.table):
                            return node.line()
                        cost = explorer.worth.cost(node.table)
                        heapq.heappush(explorer.frontier, (cost, key, node))
                budget.spend()
            if not is_picky:
                return None
        work -= size * len(kernel.pack)
        if work <= 0:
            break
        trial = shaken(weights, rng)
    return None
