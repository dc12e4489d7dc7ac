"""Traps, and the search that rests on them, against search without pruning."""

import itertools
import random

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import position
from unpruned import winnable_positions

import scorpion
from scorpion import Game, State, solver, testing
from scorpion._engine.symmetry import to_be_covered
from scorpion._search.budget import Budget
from scorpion._search.graph import graph_of
from scorpion._search.single_move.after_deal import AfterDeal, first_that_fits
from scorpion._search.single_move.facts import Facts
from scorpion._search.single_move.reach import Reach

RULES = testing.rules().map(lambda r: attrs.evolve(r, build="suit", empty="king"))
LATE = testing.end_games(RULES, max_breaks=30)


def facts_everywhere(kernel, start, ledger):
    """Give the facts of each position that can be reached."""
    key = graph_of(kernel).key
    found, stack = {(key(start), ledger.at_start): start}, [(start, ledger.at_start)]
    while stack:
        table, facts = stack.pop()
        for move in kernel.moves(table):
            after = kernel.after(table, move)
            facts_after = ledger.after(facts, table, move, after)
            if (key(after), facts_after) not in found:
                found[key(after), facts_after] = after
                stack.append((after, facts_after))
    return [(table, facts) for (_, facts), table in found.items()]


def check_against_full_search(state, known):
    kernel, graph, ledger = state._kernel, graph_of(state._kernel), Facts(state._table)
    winnable = {graph.key(table): answer for table, answer in known.items()}
    positions = facts_everywhere(kernel, state._table, ledger)
    traps = set()
    for table, facts in random.Random(0).sample(positions, min(25, len(positions))):
        position, expected = State._of(kernel, table), winnable[graph.key(table)]
        solution = solver.solve(position)
        assert solution.verdict == ("winnable" if expected else "unwinnable")
        assert (Game(position, solution.moves).result == "won") == expected
        assert Reach(kernel, table).can_win() or not expected
        if not to_be_covered(kernel, table):
            trap = AfterDeal(graph, ledger, Budget(100_000)).search(table, facts)
            assert bool(trap) != expected
            traps.add(trap)
    traps.discard(0)
    for table, facts in positions:
        assert not (winnable[graph.key(table)] and first_that_fits(traps, facts))


@settings(max_examples=settings().max_examples // 4)
@given(LATE)
def test_verdicts_are_exact_and_no_trap_fits_a_winnable_position(state):
    known = winnable_positions(state, 600)
    assume(known)
    check_against_full_search(state, known)


@pytest.mark.parametrize(
    "rules",
    [
        "scorpion",
        "scorpion hidden=0",
        "scorpion hidden=0 runs=stay",
        "scorpion hidden=0 runs=manual",
        "scorpion hidden=0 reserve=stuck",
        "scorpion hidden=0 reserve=open",
    ],
)
def test_the_same_holds_back_along_a_winning_line_and_off_it(rules):
    numbers = solver.winnable_deals(1, rules)
    for _ in range(2):
        start = scorpion.deal(next(numbers), rules)
        earliest = None
        for state in Game(start, solver.solve(start).moves).states()[::-3]:
            if not (known := winnable_positions(state, 400)):
                break
            earliest = state, known
        check_against_full_search(*earliest)


@settings(max_examples=settings().max_examples // 5)
@given(RULES, testing.deal_numbers(), st.randoms())
def test_a_verdict_agrees_with_those_one_move_later(rules, number, rng):
    """This reaches early positions, which are beyond search without pruning."""
    start = scorpion.deal(number, rules)
    for state in Game(start, solver.solve(start, max_nodes=500).moves).states()[:-1]:
        assert solver.solve(state, max_nodes=500).verdict != "unwinnable"
        aside = state.play(rng.choice(state.legal_moves()))
        if solver.solve(aside, max_nodes=500).verdict == "unwinnable":
            for move in aside.legal_moves():
                assert solver.solve(aside.play(move), max_nodes=500).verdict != "winnable"


def crowded_position(rng):
    """Scatter pieces of two suits over three columns, where spaces seldom come."""
    pieces = []
    for suit in "SH":
        run = [rank + suit for rank in "KQJT98765432A"]
        cuts = [0, *sorted(rng.sample(range(1, 13), 4)), 13]
        pieces += [" ".join(run[start:end]) for start, end in itertools.pairwise(cuts)]
    rng.shuffle(pieces)
    columns = " / ".join(": " + " ".join(pieces[index::3]) for index in range(3))
    return State.parse(f"Rules: scorpion columns=17,17,18 hidden=0 / Completed: C D / {columns}")


def test_the_same_holds_where_a_king_may_have_to_leave_with_its_run():
    rng = random.Random(1)
    for _ in range(settings().max_examples):
        state = crowded_position(rng)
        check_against_full_search(state, winnable_positions(state, 5000))


def test_a_trap_that_holds_a_king_names_the_card_on_its_ace():
    """8H>1 pins the 5H on the AS. A trap that left the 5H out would condemn 5H>2 as well."""
    rules = "columns=26,26 hidden=0"
    state = position("KH..TH KS..AS 5H 9H", "4H..AH 8H..6H", rules=rules)
    assert solver.solve(state.play("8H>1")).verdict == "unwinnable"
    assert solver.solve(state).verdict == "winnable"
