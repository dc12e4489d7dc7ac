"""Depth-first search with backjumping, for ``build=suit empty=king``.

After the deal, each card but a King has one move, which a win needs. Such a move can harm in
just one way: by helping to close a *loop*, in which a card's target lies above it. So each
failure comes with its *blame*, the cards on the loops that stood in the way.

Soundness of backjumping. A failure with some blame is also a failure in the kinder game that
allows every loop but those made wholly of blamed cards: the deadlock test and the list of
moves were stopped by no other loop. If the card just moved is not blamed, then in that game
its move takes nothing away, as its target serves no other card. A win from the position before
could start with that move, so there is none, and its other moves need not be tried.
"""

from __future__ import annotations

from collections.abc import Generator

from scorpion._engine.encoding import RESERVE, Table
from scorpion._search.budget import MOST_REMEMBERED, Budget
from scorpion._search.graph import Graph, to_be_covered
from scorpion._search.single_move.reach import Reach
from scorpion._values.moves import DEAL, Move, Transfer

# The ordered test costs about as much as this many positions, so it waits until they are spent.
_WORTH_ORDERING = 40
_Visit = Generator[Move, bytes, bytes]


def depth_first(graph: Graph, table: Table, budget: Budget, tries: int) -> list[Move] | None:
    """Find a winning line, or prove there is none. ``tries`` bounds the first test's parkings."""
    if not Reach(graph.kernel, table, tries=tries).can_win():
        return None
    kernel, key = graph.kernel, graph.key(table)
    # A position on the current path counts as failed: only idle moves can lead back to it.
    failed = {key: b""}
    path = [(table, key, _visit(graph, table, budget, False))]
    line: list[Move] = []
    blame: bytes | None = None
    while path:
        table, key, visit = path[-1]
        try:
            move = next(visit) if blame is None else visit.send(blame)
        except StopIteration as stop:
            blame = failed[key] = stop.value
            path.pop()
            del line[len(path) - 1 :]
            continue
        after = kernel.after(table, move)
        key = graph.key(after)
        blame = failed.get(key)
        if blame is None:
            budget.spend()
            line.append(move)
            if kernel.is_won(after):
                return line
            if len(failed) >= MOST_REMEMBERED:
                failed = {on_path: b"" for _, on_path, _ in path}
            failed[key] = b""
            path.append((after, key, _visit(graph, after, budget, move is DEAL)))
    return None


def _visit(graph: Graph, table: Table, budget: Budget, test_first: bool) -> _Visit:
    """Yield the moves to try, hear the blame for each failure, and return this position's.

    Most first tries win, so a position is tested for deadlock only once one has failed.
    """
    kernel = graph.kernel
    if test_first and not (reach := Reach(kernel, table)).can_win():
        return reach.blame
    tested, ordered, used_before = test_first, False, budget.used
    dealt = not to_be_covered(table)
    blame = b""
    for index, move in enumerate(graph.moves(table)):
        if index and not tested:
            tested = True
            if not (reach := Reach(kernel, table)).can_win():
                return reach.blame
        if not ordered and budget.used - used_before > _WORTH_ORDERING:
            ordered = True
            if not (reach := Reach(kernel, table, ordered=True)).can_win():
                return reach.blame
        cards = yield move
        if dealt and (
            type(move) is not Transfer or (table[move.column] and move.card._code not in cards)
        ):
            return cards
        blame += cards
    for column in table[:RESERVE]:
        if column and column[-1] - 1 in column:
            blame += column[column.index(column[-1] - 1) :]
    return bytes(set(blame))
