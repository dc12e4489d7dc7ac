import random

import pytest

import scorpion
from scorpion import (
    DECK,
    ScorpionError,
)


def test_the_same_cards_under_other_rules_are_another_state():
    assert scorpion.deal(5) != scorpion.deal(5, "wasp")


def test_dealing_leaves_global_randomness_alone():
    before = random.getstate()
    scorpion.deal(10**20)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: scorpion.deal(-1), "0 or more, not -1"),
        (lambda: scorpion.deal(True), "not True"),
        (lambda: scorpion.deal(5.0), "not 5.0"),
        (lambda: scorpion.deal("5"), "not '5'"),
        (lambda: scorpion.deal(2**256), "below 2"),
        (lambda: scorpion.deal(-(10**5000)), "0 or more"),
        (lambda: scorpion.deal(5, ["wasp"]), "must be a str"),
        (lambda: scorpion.deal_from_deck([*DECK[1:], "KS"]), "missing: AC; doubled: KS"),
        (lambda: scorpion.deal_from_deck(5), "a list of 52 cards"),
    ],
)
def test_a_bad_argument_gets_a_clear_error(make, message):
    with pytest.raises(ScorpionError, match=message):
        make()
