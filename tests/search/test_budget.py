"""The limits on positions, time and memory."""

import pytest

import scorpion
from scorpion import solver
from scorpion._search import best_first, depth_first


@pytest.mark.parametrize("rules", ["scorpion", "wasp"])
def test_a_budget_is_kept_and_gives_the_same_answer(rules):
    state = scorpion.deal(5, rules)
    solution = solver.solve(state)
    assert solver.solve(state, max_nodes=solution.nodes) == solution
    short = solver.solve(state, max_nodes=solution.nodes - 1)
    assert (short.verdict, short.moves, short.nodes) == ("unknown", (), solution.nodes - 1)
    assert short.explanation is None


def test_a_time_limit_stops_the_search():
    assert solver.solve(scorpion.deal(1174), max_seconds=1e-9).verdict == "unknown"


def test_a_full_memory_changes_no_verdict(monkeypatch):
    monkeypatch.setattr(depth_first, "MOST_REMEMBERED", 70)
    assert [solver.solve(scorpion.deal(n)).verdict for n in (515, 33)] == ["unwinnable", "winnable"]
    monkeypatch.setattr(best_first, "MOST_REMEMBERED", 5)
    assert solver.solve(scorpion.deal(5, "wasp"), max_nodes=500).verdict == "unknown"
