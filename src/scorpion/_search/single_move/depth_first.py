"""The entry point: runs the deadlock test, then tries each way to play before the deal."""

from __future__ import annotations

from scorpion._engine.encoding import Table
from scorpion._engine.kernel import to_be_covered
from scorpion._search.budget import Budget
from scorpion._search.graph import Graph
from scorpion._search.single_move.after_deal import AfterDeal, first_that_fits
from scorpion._search.single_move.facts import Facts
from scorpion._search.single_move.reach import Reach
from scorpion._values.moves import DEAL, Move


def depth_first(graph: Graph, table: Table, budget: Budget, tries: int) -> list[Move] | None:
    """Return a winning line, or None if there is none. ``tries`` limits the deadlock test."""
    if not Reach(graph.kernel, table, tries=tries).can_win():
        return None
    kernel, ledger = graph.kernel, Facts(table)
    after_deal = AfterDeal(graph, ledger, budget)
    if not to_be_covered(graph.kernel, table):
        return None if after_deal.search(table, ledger.at_start) else after_deal.line

    # Any move may change which cards the deal covers, so try each one that no trap rules out.
    seen = {graph.key(table)}
    path = [(table, ledger.at_start, iter(graph.moves(table)))]
    line: list[Move] = []
    while path:
        table, facts, moves = path[-1]
        move = next(moves, None)
        if move is None:
            path.pop()
        elif move is DEAL:
            trap = after_deal.attempt(table, facts, move)
            if not trap:
                return line + after_deal.line
            while path and path[-1][1] & trap == trap:
                path.pop()
            if 0 < len(path) <= len(line):
                after_deal.sprung_by(line[len(path) - 1]).appendleft(trap)
        else:
            after = kernel.after(table, move)
            key, facts = graph.key(after), ledger.after(facts, table, move, after)
            if key not in seen and not first_that_fits(after_deal.sprung_by(move), facts):
                budget.spend()
                seen.add(key)
                line.append(move)
                path.append((after, facts, iter(graph.moves(after))))
        del line[len(path) - 1 :]
    return None
