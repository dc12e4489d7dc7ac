"""The limits on positions, time and memory."""

import _thread
import signal
import threading
from fractions import Fraction

import pytest

import scorpion
from scorpion import Game, solver
from scorpion._search import backjumping, best_first
from scorpion._search.budget import Budget
from scorpion._search.graph import graph_of
from scorpion._search.single_move import depth_first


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


@pytest.mark.parametrize(
    "seconds", [10**400, float("inf"), Fraction(1000)], ids=["int", "inf", "ratio"]
)
def test_any_kind_of_number_is_a_time_limit(seconds):
    solution = solver.solve(scorpion.deal(5), max_nodes=500, max_seconds=seconds, shortest=True)
    assert solution.verdict == "winnable"


def test_a_numpy_integer_is_a_budget_for_the_shortest_win():
    nodes, state = pytest.importorskip("numpy").int64(300), scorpion.deal(5)
    plain = solver.solve(state, max_nodes=300, shortest=True)
    assert solver.solve(state, max_nodes=nodes, shortest=True) == plain


def test_a_search_lets_other_threads_run_and_hears_ctrl_c():
    state, budget = scorpion.deal(6, "how-they-run"), Budget(100_000)

    def press_ctrl_c():
        while not budget.used:
            pass
        _thread.interrupt_main()

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            best_first.best_first(graph_of(state._kernel), state._table, budget)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert budget.used < 100_000


@pytest.mark.parametrize(
    ("search", "room", "state", "verdict"),
    [
        (depth_first, 100, scorpion.deal(4144), "unwinnable"),
        (depth_first, 10, scorpion.deal(7261), "winnable"),
        (best_first, 250, scorpion.deal(3, "two-suit"), "winnable"),
    ],
    ids=["depth-first loss", "depth-first win", "best-first win"],
)
def test_a_full_memory_changes_no_verdict(monkeypatch, search, room, state, verdict):
    roomy = solver.solve(state)
    monkeypatch.setattr(search, "MOST_REMEMBERED", room)
    cramped = solver.solve(state, max_nodes=5000)
    assert cramped.verdict == roomy.verdict == verdict
    assert (Game(state, cramped.moves).result == "won") == (verdict == "winnable")
    # What was forgotten is searched again, which shows that the memory did fill.
    assert cramped.nodes > roomy.nodes


def test_a_memory_too_small_for_any_win_gives_unknown_and_no_false_proof(monkeypatch):
    state = scorpion.deal(5, "wasp")
    roomy = solver.solve(state)
    monkeypatch.setattr(best_first, "MOST_REMEMBERED", 5)
    monkeypatch.setattr(backjumping, "MOST_REMEMBERED", 5)
    cramped = solver.solve(state, max_nodes=roomy.nodes)
    assert (roomy.verdict, cramped.verdict) == ("winnable", "unknown")
