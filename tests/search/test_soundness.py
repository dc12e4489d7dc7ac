"""Each pruning rule against search without pruning, on late positions under generated rules."""

import random

import attrs
from hypothesis import assume, given, settings
from unpruned import winnable_positions

import scorpion
from scorpion import Game, State, solver, testing
from scorpion._search.deadlock import Reach
from scorpion._search.graph import graph_of

ONE_MOVE_EACH = testing.rules().map(lambda r: attrs.evolve(r, build="suit", empty="king"))
ONE_TARGET = testing.rules().map(lambda r: attrs.evolve(r, build="suit", empty="any"))
OPEN_AND_ALTERNATE = testing.rules().map(
    lambda r: attrs.evolve(r, build="alternate", empty="king", reserve="open")
)
LATE = (
    testing.end_games(OPEN_AND_ALTERNATE, max_breaks=5)
    | testing.end_games(max_breaks=8)
    | testing.end_games(testing.rules(family=True), max_breaks=4)
    | testing.end_games(ONE_MOVE_EACH, max_breaks=25)
    | testing.end_games(ONE_TARGET, max_breaks=25)
)


def truth(state):
    known = winnable_positions(state, 600)
    assume(known)
    return known


def some(known, count=150):
    return random.Random(0).sample(list(known.items()), min(count, len(known)))


@given(LATE)
def test_the_deadlock_test_condemns_no_winnable_position(state):
    for table, winnable in some(truth(state)):
        assert not (winnable and graph_of(state._kernel).deadlock(table))


@given(LATE)
def test_positions_with_one_key_have_one_verdict(state):
    verdicts = {}
    for table, winnable in truth(state).items():
        assert verdicts.setdefault(graph_of(state._kernel).key(table), winnable) == winnable


@given(LATE)
def test_the_moves_tried_keep_a_win(state):
    kernel, winnable = state._kernel, truth(state)[state._table]
    stack, seen, won = [state._table], set(), False
    while stack and not won:
        table = stack.pop()
        won = kernel.is_won(table)
        if graph_of(kernel).key(table) not in seen:
            seen.add(graph_of(kernel).key(table))
            stack += [kernel.play(table, move) for move in graph_of(kernel).moves(table)]
    assert won == winnable


@given(LATE)
def test_the_whole_search_is_exact(state):
    for table, winnable in some(truth(state), 25):
        position = State._of(state._kernel, table)
        solution = solver.solve(position)
        assert solution.verdict == ("winnable" if winnable else "unwinnable")
        assert (Game(position, solution.moves).result == "won") == winnable
        assert bool(solution.explanation) != winnable


@settings(max_examples=60)
@given(testing.rules(), testing.deal_numbers())
def test_no_position_on_a_winning_line_is_condemned(rules, number):
    """This reaches early positions, which are beyond search without pruning."""
    start = scorpion.deal(number, rules)
    for state in Game(start, solver.solve(start, max_nodes=500).moves).states()[1:]:
        assert Reach(state._kernel, state._table).can_win()
