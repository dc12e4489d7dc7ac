"""The limits on positions, time and memory."""

import _thread
import gc
import itertools
import signal
import threading
from fractions import Fraction

import pytest

import scorpion
from scorpion import solver
from scorpion._search.budget import Budget
from scorpion._search.graph import graph_of
from scorpion._search.scouts import Exhaustive, KeySet, _turns, search_with_scouts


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
    state, budget = scorpion.deal(1005, "how-they-run"), Budget(100_000)

    def press_ctrl_c():
        while not budget.used:
            pass
        _thread.interrupt_main()

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.disable()  # Python would ignore a Ctrl-C that arrived in Hypothesis's gc callback.
    threading.Thread(target=press_ctrl_c, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            search_with_scouts(graph_of(state._kernel), state._table, budget)
    finally:
        gc.enable()
        signal.signal(signal.SIGINT, handler)
    assert budget.used < 100_000


def test_plain_depth_first_search_proves_a_loss_with_cells():
    state = scorpion.deal(1090, "how-they-run")
    plain = Exhaustive(graph_of(state._kernel), state._table, budget := Budget(100_000))
    assert plain.ends_within(100_000)
    assert plain.line is None
    assert budget.used > 5000


def test_the_compact_set_tells_a_key_from_a_part_of_another():
    keys, compact = [bytes([n % 251, n // 251]) * (1 + n % 3) for n in range(60_000)], KeySet()
    keys += [key[1:] for key in keys] + [key[:-1] for key in keys]
    seen = set()
    for key in keys:
        assert compact.add(key) == (key not in seen)
        seen.add(key)


def test_a_long_search_gives_up_its_best_first_search_and_still_proves_the_loss():
    state, budget = scorpion.deal(1090, "how-they-run"), Budget(200_000)
    graph, budget.used = graph_of(state._kernel), 100_001
    searches = [
        search for search, _ in itertools.islice(_turns(graph, state._table, budget, 1), 20)
    ]
    (main,) = {search for search in searches if searches.count(search) > 1}
    assert isinstance(main, Exhaustive)
    assert search_with_scouts(graph, state._table, budget) is None
