import random

import pytest
from support import position

import scorpion
from scorpion import ScorpionError, View, coach, solver


def test_an_estimate_comes_with_its_interval():
    found = coach.outlook(scorpion.deal(5).view(), effort=5000)
    assert found.low < found.chance < found.high
    assert found.low < 0.34 < found.high
    assert not found.exact


def test_with_few_unknown_cards_the_share_is_exact():
    state = position("<2H> <4H> KH..5H", "<AH> 3H", rules="scorpion empty=none")
    layouts = {state.view().sample(random.Random(seed)) for seed in range(99)}
    wins = sum(solver.solve(layout).verdict == "winnable" for layout in layouts)
    found = coach.outlook(state.view())
    assert (found.exact, found.low, found.chance, found.high) == (True, *[wins / 6] * 3)


def test_a_proof_is_certain():
    lost, won = scorpion.deal(13).view(), View.parse(str(scorpion.deal(5)))
    assert [(found.certain, found.chance) for found in map(coach.outlook, (lost, won))] == [
        (True, 0),
        (True, 1),
    ]


def test_an_undecided_layout_is_not_exact():
    found = coach.outlook(View.parse(str(scorpion.deal(5))), effort=2)
    assert (found.exact, found.certain, found.low, found.high) == (False, False, 0, 1)


def test_a_state_is_refused():
    with pytest.raises(ScorpionError, match="a View is needed"):
        coach.outlook(scorpion.deal(5))
