"""The best score and its bound, against search that prunes nothing."""

import json
import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import DATA
from tight import tight_position
from unpruned import reachable

import scorpion
from scorpion import Game, solver, testing
from scorpion._search.best_score import score_bound

BEST = json.loads((DATA / "best-scores.json").read_text())["best"]


@pytest.mark.slow
def test_the_reference_scores_lie_between_the_line_and_the_bound():
    proved = 0
    for number, best in list(BEST.items())[:40]:
        solution = solver.solve(scorpion.deal(int(number)), best_score=True, max_nodes=600)
        assert solution.verdict == "unwinnable"
        assert Game(solution.state, solution.moves).final.score == solution.score
        assert solution.score <= best <= solution.upper_bound
        assert solution.nodes <= 600
        proved += solution.score == solution.upper_bound
    assert proved >= 20


@pytest.mark.slow
def test_it_is_exact_under_any_rules():
    lost = []

    @settings(phases=[Phase.generate])
    @given(testing.rules(), st.integers(0, 2**32))
    def check(rules, seed):
        rng = random.Random(seed)
        for _ in range(8):
            start = tight_position(rules, rng)
            if states := reachable(start, 100):
                best = max(state.score for state in states)
                assert score_bound(start._kernel, start._table) >= best, str(start)
                solution = solver.solve(start, best_score=True)
                assert solution.score == solution.upper_bound == best, str(start)
                short = solver.solve(start, best_score=True, max_nodes=rng.randint(1, 6))
                assert short.score <= best <= short.upper_bound, str(start)
                assert short.verdict in ("unknown", solution.verdict)
                lost.append(solution.verdict == "unwinnable" and best > start.score)

    check()
    assert sum(lost) >= 20


@pytest.mark.parametrize("rules", scorpion.PRESETS)
def test_a_small_budget_still_gives_a_line_and_a_bound(rules):
    solution = solver.solve(scorpion.deal(2, rules), best_score=True, max_nodes=60)
    assert solution.state.score <= solution.score <= solution.upper_bound
    assert solution.nodes <= 60


def test_a_win_is_the_best_score():
    solution = solver.solve(scorpion.deal(33), best_score=True, shortest=True)
    assert (solution.score, solution.upper_bound, solution.lower_bound) == (100, 100, 50)
    assert solver.solve(scorpion.deal(2)).upper_bound is None


def test_the_command(command):
    data = json.loads(command("solve", 2, "--best-score", "--json").out)
    assert (data["verdict"], data["score"], data["upper_bound"]) == ("unwinnable", 83, 83)
    (game,) = scorpion.sgn.loads(command("solve", 2, "--best-score").out)
    assert game.final.score == 83
    assert game.tags["Explanation"].endswith("this line scores 83, and none scores more")


@pytest.mark.parametrize("rules", ["scorpion runs=manual", "wasp runs=manual"])
def test_a_line_that_finishes_every_run_collects_them(rules):
    won = Game.new(33, rules).extend(solver.solve(scorpion.deal(33, rules)).moves)
    states = won.states()[-8:-1]
    found = [solver.solve(s, best_score=True, max_nodes=n) for s in states for n in range(1, 12)]
    full = [solution for solution in found if solution.score == 100]
    assert len(full) > 20
    for solution in full:
        assert (solution.verdict, Game(solution.state, solution.moves).result) == (
            "winnable",
            "won",
        )
