"""Deals that a search without traps cannot settle in 100,000 positions."""

import pytest

import scorpion
from scorpion import Game, State, solver

ALL_FACE_UP = """
Rules: scorpion hidden=0
Reserve: 6D KC 5C
: 9S TC 3S QH 8S 5D 7D
: JH 2H JC 8C 9D AD AC
: AS TS 7H 4H QD JS 3C
: 4C 4D 6C QC JD TD 8H
: QS 4S 7C 2C KS 3H 6H
: 5H 5S KH 9C 2S 3D AH
: KD 7S TH 6S 2D 9H 8D
"""


def is_won_soon(state):
    return Game(state, solver.solve(state, max_nodes=20_000).moves).result == "won"


def test_a_hard_deal_with_no_hidden_cards_is_won():
    assert is_won_soon(State.parse(ALL_FACE_UP))


@pytest.mark.parametrize("number", [97240, 291439, 694747])
def test_a_hard_win_is_found(number):
    assert is_won_soon(scorpion.deal(number))


@pytest.mark.slow
@pytest.mark.parametrize("number", [14829, 153222, 278816, 574272, 607570, 661169, 845315])
def test_a_hard_loss_is_proved(number):
    assert solver.solve(scorpion.deal(number), max_nodes=20_000).verdict == "unwinnable"


@pytest.mark.parametrize("number", [515, 2898, 3292, 4045, 4144, 4929, 5435])
def test_a_loop_that_is_yet_to_close_is_found(number):
    assert solver.solve(scorpion.deal(number), max_nodes=5000).verdict == "unwinnable"
