"""Backjumping by itself, with no scout to find the wins that it might miss."""

import random

import pytest
from unpruned import winnable_positions

import scorpion
from scorpion import Game, State, solver
from scorpion._search.backjumping import Backjumping
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.estimate import weights_for
from scorpion._search.graph import graph_of

RULES = [
    "wasp",
    "wasp runs=stay",
    "wasp runs=manual reserve=open",
    "wasp reserve=stuck",
]


def wins(state, nodes=100_000):
    graph = graph_of(state._kernel)
    assert graph.backjumps
    search = Backjumping(graph, state._table, weights_for(state.rules), Budget(nodes))
    assert search.ends_within(nodes)
    assert search.line is None or Game(state, search.line).result == "won"
    return search.line is not None


def winning_lines(rules, deals):
    for number in deals:
        start = scorpion.deal(number, rules)
        if moves := solver.solve(start, max_nodes=500).moves:
            yield Game(start, moves).states()[:-1]


def is_condemned(state):
    try:
        return not wins(state, 300)
    except OutOfBudget:
        return False


@pytest.mark.parametrize("rules", RULES)
def test_it_condemns_no_position_on_a_winning_line(rules):
    states = [state for line in winning_lines(rules, range(1, 13)) for state in line[::3]]
    assert states
    assert not any(map(is_condemned, states))


@pytest.mark.parametrize("rules", RULES)
def test_it_agrees_with_search_that_prunes_nothing_just_off_a_winning_line(rules):
    rng, verdicts = random.Random(0), set()
    for line in winning_lines(rules, range(1, 13)):
        for state in line[::6]:
            for _ in range(8):
                if moves := state.legal_moves():
                    state = state.play(rng.choice(moves))
            known = list((winnable_positions(state, 400) or {}).items())
            for table, winnable in rng.sample(known, min(10, len(known))):
                if not state._kernel.is_won(table):
                    assert wins(State._of(state._kernel, table)) == winnable
                    verdicts.add(winnable)
    assert False in verdicts


def test_it_proves_a_loss_that_has_too_many_positions_to_list():
    assert solver.solve(scorpion.deal(5332, "wasp"), max_nodes=25_000).verdict == "unwinnable"
