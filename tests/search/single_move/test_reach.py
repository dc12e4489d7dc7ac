"""The deadlock test on set positions: what it must prove, and what it must leave open."""

import pytest
from support import records

import scorpion
from scorpion import Game, State, solver
from scorpion._search.graph import graph_of
from scorpion._search.single_move.reach import Reach
from scorpion._values.cards import CARDS, names

WINNABLE = {record["rules"]: record["winnable"] for record in records("verdicts.jsonl")}
# How many of deals 1 to 200 the test proves lost. More is welcome; fewer is a weaker solver.
SHARPNESS = {
    ("scorpion", False): 178,
    ("scorpion runs=stay", False): 178,
    ("three-blind-mice", False): 156,
    ("scorpion", True): 178,
    ("scorpion-ii", True): 169,
    ("three-blind-mice", True): 156,
}


def can_win(state, **how):
    return Reach(state._kernel, state._table, **how).can_win()


@pytest.mark.parametrize(("rules", "ordered"), SHARPNESS)
def test_it_condemns_as_many_deals_as_it_did_and_none_that_can_be_won(rules, ordered):
    lost = {n for n in range(1, 201) if not can_win(scorpion.deal(n, rules), ordered=ordered)}
    assert lost.isdisjoint(WINNABLE[rules])
    assert len(lost) == SHARPNESS[rules, ordered]


@pytest.mark.parametrize(
    ("rules", "number"),
    [
        ("scorpion", 1333),
        ("scorpion", 7261),
        ("scorpion", 978),
        ("scorpion", 6756),
        ("strict", 5),
        ("three-blind-mice", 3),
    ],
)
def test_it_condemns_no_position_of_a_won_game(rules, number):
    start = scorpion.deal(number, rules)
    game = Game(start, solver.solve(start, max_nodes=3000).moves)
    assert game.result == "won"
    assert all(can_win(state) for state in game.states())
    assert all(can_win(state, ordered=True) for state in game.states())


@pytest.mark.parametrize("number", [515, 2898, 3292, 4045, 4144, 4929, 5435])
def test_only_the_ordered_test_sees_a_loop_that_is_yet_to_close(number):
    state = scorpion.deal(number)
    assert (can_win(state), can_win(state, ordered=True)) == (True, False)


def cards_at(reach, spots):
    codes = (code for spot, code in enumerate(reach.faces) if spots >> spot & 1 and code in CARDS)
    return names(bytes(sorted(codes)))


def test_each_recorded_position_gets_its_answer_and_its_blame():
    """Each of these tells the test from a mutant of it."""
    for case in records("deadlocks.jsonl"):
        state = State.parse(case["position"])
        if not graph_of(state._kernel).moves_once:
            continue
        reach = Reach(state._kernel, state._table, **case["options"])
        assert reach.can_win() is case["can_win"], case
        if not case["can_win"]:
            assert names(bytes(sorted(set(reach.blame)))) == case["blame"], case
            assert cards_at(reach, reach.lifted) == case["lifted"], case
            assert cards_at(reach, reach.exposed) == case["exposed"], case
