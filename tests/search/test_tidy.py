import contextlib
import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import PLAIN_RULES, position, texts
from tight import tight_position

import scorpion
from scorpion import Game, ScorpionError, solver, testing
from scorpion._search.tidy import replayed, steps_of, tidied


def test_tidying_drops_loops_and_needless_sideways_moves():
    state = position("KH..3H", "2H", "AH", rules="wasp")
    untidy = Game(state, ["9H>4", "KH>5", "2H>4", "5H>6", "5H>4", "9H>5", "AH>5"])
    assert untidy.result == "won"
    assert texts(tidied(state._kernel, state._table, untidy.moves)) == "2H>1 AH>1"


def check_line(state):
    """Return how many moves of the solver's line make no progress."""
    line = solver.solve(state, max_nodes=2000).moves
    states = Game(state, line).states()
    assert len(set(states)) == len(states)
    sideways = [index for index, move in enumerate(line) if not states[index].is_progress(move)]
    for index in sideways:
        with contextlib.suppress(ScorpionError):
            assert Game(states[index], line[index + 1 :]).result != "won", str(state)
    return len(sideways)


@pytest.mark.slow
def test_a_line_repeats_no_position_and_needs_each_of_its_moves():
    seen, examples = Counter(), settings().max_examples * 3 // 5

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(testing.end_games(PLAIN_RULES), testing.rules(), st.integers(0, 2**32))
    def check(end_game, rules, seed):
        rng = random.Random(f"{end_game}{seed}")  # Hypothesis often repeats a seed.
        for state in (end_game, *(tight_position(rules, rng) for _ in range(6))):
            seen["sideways moves"] += check_line(state)

    check()
    assert seen["sideways moves"] >= examples // 3


def test_a_sideways_move_goes_if_the_rest_wins_only_in_the_same_columns():
    state = scorpion.State.parse(
        "Rules: wasp reserve=stuck\nReserve: 4S TS AS\nCompleted: C D H\n"
        ":\n: <3S> 2S\n:\n:\n:\n:\n: KS QS JS 9S 8S 7S 6S 5S"
    )
    assert check_line(state) > 0


def test_tidying_drops_a_needless_visit_to_a_cell():
    state = position("KH..3H", "2H AH", rules="cells=2")
    untidy = Game(state, ["3H>cell1", "AH>cell2", "3H>1", "2H>1", "AH>1"])
    assert untidy.result == "won"
    assert texts(tidied(state._kernel, state._table, untidy.moves)) == "2H>1"


@pytest.mark.parametrize("preset", ["one-suit", "two-suit", "double-scorpion", "how-they-run"])
def test_a_line_is_carried_over_when_one_of_its_later_moves_is_played_first(preset):
    state = scorpion.deal(3, preset)
    kernel = state._kernel
    steps = steps_of(kernel, state._table, solver.solve(state).moves)
    swaps = 0
    for index, (first, table, _) in enumerate(steps[:-2]):
        second, _, after_both = steps[index + 1]
        if second not in kernel.moves(table) or first == second:
            continue
        early = kernel.after(table, second)
        if any(kernel.after(early, move) == after_both for move in kernel.moves(early)):
            swaps += 1
            line = replayed(kernel, early, steps[index:])
            assert line is not None, (first, second)
            assert all(move in kernel.moves(before) for move, before, _ in line)
            assert kernel.is_won(line[-1][2])
    assert swaps > 3
