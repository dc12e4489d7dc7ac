"""Each pruning rule against search without pruning, on late positions under generated rules."""

import random

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from unpruned import winnable_positions

import scorpion
from scorpion import Game, State, solver, testing
from scorpion._search.single_move import depth_first
from scorpion._search.single_move.reach import Reach

ONE_MOVE_EACH = testing.rules().map(lambda r: attrs.evolve(r, build="suit", empty="king"))
LATE = testing.end_games(ONE_MOVE_EACH, max_breaks=30)


def truth(state):
    known = winnable_positions(state, 600)
    assume(known)
    return known


def some(known, count=150):
    return random.Random(0).sample(list(known.items()), min(count, len(known)))


@given(LATE)
def test_the_ordered_test_condemns_no_winnable_position(state):
    for table, winnable in some(truth(state)):
        assert Reach(state._kernel, table, ordered=True).can_win() or not winnable


@given(LATE, st.sampled_from([0, 40]))
def test_the_whole_search_with_its_backjumping_is_exact(state, worth_ordering):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(depth_first, "_WORTH_ORDERING", worth_ordering)
        for table, winnable in some(truth(state), 25):
            position = State._of(state._kernel, table)
            solution = solver.solve(position)
            assert solution.verdict == ("winnable" if winnable else "unwinnable")
            assert (Game(position, solution.moves).result == "won") == winnable
            assert bool(solution.explanation) != winnable


@settings(max_examples=60)
@given(ONE_MOVE_EACH, testing.deal_numbers())
def test_no_position_on_a_winning_line_is_condemned(rules, number):
    """This reaches early positions, which are beyond search without pruning."""
    start = scorpion.deal(number, rules)
    for state in Game(start, solver.solve(start, max_nodes=500).moves).states()[1:]:
        assert Reach(state._kernel, state._table, ordered=True).can_win()
