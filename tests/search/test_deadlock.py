"""The deadlock test on set positions: what it must prove, and what it must leave open."""

import pytest
from support import position, records

import scorpion
from scorpion import Game, State, solver
from scorpion._search.graph import graph_of

FAMILY = records("family-verdicts.jsonl")
WINNABLE = {record["rules"]: record["winnable"] for record in [*records("verdicts.jsonl"), *FAMILY]}
# How many of deals 1 to 200 the test proves lost. More is welcome; fewer is a weaker solver.
SHARPNESS = {
    "scorpion": 178,
    "scorpion runs=stay": 178,
    "wasp": 25,
    "three-blind-mice": 156,
    "scorpion-tail": 9,
    "farmers-wife": 7,
}


def can_win(state, tries=64):
    """Run the test, and check that its faster form agrees."""
    graph = graph_of(state._kernel)
    is_lost = graph.deadlock(state._table, tries) is not None
    assert graph.is_lost(state._table, tries) == is_lost, str(state)
    return not is_lost


@pytest.mark.parametrize("rules", SHARPNESS)
def test_it_condemns_as_many_deals_as_it_did_and_none_that_can_be_won(rules):
    lost = {n for n in range(1, 201) if not can_win(scorpion.deal(n, rules))}
    assert lost.isdisjoint(WINNABLE[rules])
    assert len(lost) == SHARPNESS[rules]


@pytest.mark.parametrize(
    ("rules", "number"),
    [
        ("scorpion", 1333),
        ("scorpion", 7261),
        ("scorpion", 978),
        ("scorpion", 6756),
        ("strict", 5),
        ("wasp", 1),
        ("three-blind-mice", 3),
        ("farmers-wife", 2),
    ],
)
def test_it_condemns_no_position_of_a_won_game(rules, number):
    start = scorpion.deal(number, rules)
    game = Game(start, solver.solve(start, max_nodes=3000).moves)
    assert game.result == "won"
    assert all(can_win(state) for state in game.states())


def test_each_recorded_position_gets_its_answer():
    """Those marked ``ordered`` may take a search to prove lost."""
    for case in records("deadlocks.jsonl"):
        state, options = State.parse(case["position"]), case["options"]
        moves_once = graph_of(state._kernel).moves_once
        if not options.get("ordered") and (moves_once or not case["can_win"]):
            assert can_win(state, 5000) is case["can_win"], case
        if moves_once and not case["can_win"]:
            assert solver.solve(state).verdict == "unwinnable", case


def test_a_card_under_its_own_target_needs_a_card_between_to_move():
    assert not can_win(position("KH..3H AH 2H"))
    assert can_win(position("KH..4H AH 2H", "3H"))


def test_a_space_frees_a_card_under_its_own_target_only_where_any_card_may_go_there():
    assert can_win(position("KH..3H AH 2H", rules="wasp"))


@pytest.mark.parametrize(
    ("rules", "proved"), [("applegate", 86), ("chelicera", 65), ("double-scorpion", 4)]
)
def test_it_carries_over_to_wrapping_refills_and_twins(rules, proved):
    lost = {n for n in range(1, 101) if not can_win(scorpion.deal(n, rules), 5000)}
    assert (len(lost), lost & set(WINNABLE[rules])) == (proved, set())
