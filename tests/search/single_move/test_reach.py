"""The lean deadlock test: what it must prove, and what it must leave open."""

import pytest
from support import records

import scorpion
from scorpion import State, solver
from scorpion._search.graph import graph_of
from scorpion._search.single_move.reach import Reach

WINNABLE = {record["rules"]: record["winnable"] for record in records("verdicts.jsonl")}
# How many of deals 1 to 200 the test proves lost. More is welcome; fewer is a slower solver.
SHARPNESS = {"scorpion": 178, "scorpion runs=stay": 178, "three-blind-mice": 156}


def can_win(state, **how):
    return Reach(state._kernel, state._table, **how).can_win()


@pytest.mark.parametrize("rules", SHARPNESS)
def test_it_condemns_as_many_deals_as_it_did_and_none_that_can_be_won(rules):
    lost = {n for n in range(1, 201) if not can_win(scorpion.deal(n, rules))}
    assert lost.isdisjoint(WINNABLE[rules])
    assert len(lost) == SHARPNESS[rules]


def test_each_recorded_position_gets_its_answer():
    """Those marked ``ordered`` may take a search to prove lost."""
    for case in records("deadlocks.jsonl"):
        state = State.parse(case["position"])
        if not graph_of(state._kernel).moves_once:
            continue
        if not case["options"].pop("ordered", False):
            assert can_win(state, **case["options"]) is case["can_win"], case
        if not case["can_win"]:
            assert solver.solve(state).verdict == "unwinnable", case
