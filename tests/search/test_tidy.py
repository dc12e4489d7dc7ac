from hypothesis import given
from support import position, texts

from scorpion import Game, ScorpionError, solver, testing
from scorpion._search.tidy import tidied


def test_tidying_drops_loops_and_needless_sideways_moves():
    state = position("KH..3H", "2H", "AH", rules="wasp")
    untidy = Game(state, ["9H>4", "KH>5", "2H>4", "5H>6", "5H>4", "9H>5", "AH>5"])
    assert untidy.result == "won"
    assert texts(tidied(state._kernel, state._table, untidy.moves)) == "2H>1 AH>1"


@given(testing.end_games())
def test_a_line_repeats_no_position_and_needs_each_of_its_moves(state):
    line = solver.solve(state, max_nodes=2000).moves
    states = Game(state, line).states()
    assert len(set(states)) == len(states)
    for index, move in enumerate(line):
        if not states[index].is_progress(move):
            try:
                result = Game(states[index], line[index + 1 :]).result
            except ScorpionError:
                continue
            assert result != "won"
