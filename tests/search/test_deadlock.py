"""The deadlock test on set positions: what it must prove, and what it must leave open."""

import pytest
from support import position, records

import scorpion
from scorpion import Game, State, solver
from scorpion._search.deadlock import Reach
from scorpion._values.cards import CARDS, names

WINNABLE = {record["rules"]: record["winnable"] for record in records("verdicts.jsonl")}
# How many of deals 1 to 200 the test proves lost. More is welcome; fewer is a weaker solver.
SHARPNESS = {
    "scorpion": 178,
    "scorpion runs=stay": 178,
    "wasp": 25,
    "three-blind-mice": 156,
    "scorpion-tail": 9,
    "farmers-wife": 7,
}


def can_win(state, **how):
    return Reach(state._kernel, state._table, **how).can_win()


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


def cards_at(reach, spots):
    codes = (code for spot, code in enumerate(reach.faces) if spots >> spot & 1 and code in CARDS)
    return names(bytes(sorted(codes)))


def test_each_recorded_position_gets_its_answer():
    """Each of these tells the test from a mutant of it."""
    for case in records("deadlocks.jsonl"):
        if case["options"].pop("ordered", False):
            continue
        state = State.parse(case["position"])
        reach = Reach(state._kernel, state._table, **case["options"])
        assert reach.can_win() is case["can_win"], case
        if not case["can_win"]:
            assert cards_at(reach, reach.lifted) == case["lifted"], case
            assert cards_at(reach, reach.exposed) == case["exposed"], case


def test_a_card_under_its_own_target_needs_a_card_between_to_move():
    assert not can_win(position("KH..3H AH 2H"))
    assert can_win(position("KH..4H AH 2H", "3H"))


def test_a_space_frees_a_card_under_its_own_target_only_where_any_card_may_go_there():
    assert can_win(position("KH..3H AH 2H", rules="wasp"))
