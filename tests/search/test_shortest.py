"""Shortest wins and their bounds, against breadth-first search that prunes nothing."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from tight import tight_position

import scorpion
from scorpion import Game, bots, solver, testing

MOVES_ONCE = st.sampled_from(
    [
        f"scorpion runs={runs} reserve={reserve}"
        for runs in ("auto", "manual", "stay")
        for reserve in ("anytime", "stuck", "open")
    ]
).map(scorpion.Rules.parse)


def fewest_moves(state, most_positions):
    """Give the length of the shortest win, or None if none is found."""
    kernel, level, seen, length = state._kernel, {state._table}, set(), 0
    while level and len(seen) + len(level) < most_positions:
        if any(map(kernel.is_won, level)):
            return length
        seen |= level
        level = {kernel.after(table, move) for table in level for move in kernel.moves(table)}
        level, length = level - seen, length + 1
    return None


def check(state, max_nodes, most_positions=1000):
    """Return the length of the shortest win, if search without pruning finds it."""
    solution = solver.solve(state, shortest=True, max_nodes=max_nodes)
    assert solution.nodes <= max_nodes
    if solution.verdict != "winnable":
        assert solution.lower_bound is None
        return None
    assert Game(state, solution.moves).result == "won"
    assert solution.lower_bound <= len(solution.moves)
    if (fewest := fewest_moves(state, most_positions)) is not None:
        assert solution.lower_bound <= fewest
        if solution.nodes < max_nodes:
            assert solution.lower_bound == fewest == len(solution.moves)
    return fewest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "max_breaks"),
    [(testing.rules(), 4), (MOVES_ONCE, 9)],
    ids=["any rules", "each card moves once"],
)
def test_the_bound_holds(rules, max_breaks):
    seen, examples = Counter(), settings().max_examples * 3 // 10

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(testing.end_games(rules, max_breaks=max_breaks), st.integers(0, 2**32))
    def check_several(end_game, seed):
        rng = random.Random(f"{end_game}{seed}")  # Hypothesis often repeats a seed.
        for state in (end_game, *(tight_position(end_game.rules, rng) for _ in range(8))):
            fewest = check(state, rng.choice([15, 500]))
            seen["wins of three moves or more"] += (fewest or 0) >= 3

    check_several()
    assert seen["wins of three moves or more"] >= examples // 4


def test_a_king_in_an_open_reserve_is_counted_once():
    column = "9S 8S 7S 6S 5S 4S 3S 2S AS KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC TS"
    head = "Rules: scorpion runs=manual reserve=open\nReserve: KS JS QS\nCompleted: D H\n"
    state = scorpion.State.parse(f"{head}:\n:\n: {column}\n:\n:\n:\n:")
    solution = solver.solve(state, shortest=True)
    assert solution.lower_bound == len(solution.moves) == 7


@pytest.mark.parametrize("number", [33, 57, 87])
def test_a_whole_deal_is_proved(number):
    state = scorpion.deal(number)
    best, plain = solver.solve(state, shortest=True), solver.solve(state)
    assert best.lower_bound == len(best.moves) <= len(plain.moves)
    assert plain.lower_bound is None


def test_the_greedy_bot_is_matched_with_no_budget_to_spare():
    wins = 0
    for number in range(1, 6):
        game, bot = Game.new(number, "wasp"), bots.GreedyBot()
        while move := bot.choose(game.final.view()):
            game = game.extend([move])
        if game.result == "won":
            wins += 1
            nodes = solver.solve(game.start).nodes
            best = solver.solve(game.start, shortest=True, max_nodes=nodes)
            assert len(best.moves) <= len(game.moves)
    assert wins
