"""What cards, moves and rules have in common."""

import pytest

import scorpion
from scorpion import (
    DECK,
    Card,
    Move,
    Place,
    Rules,
    ScorpionError,
    Transfer,
)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules(hidden=4), "for each column, not 4"),
        (lambda: Rules(columns=[7.0] * 7), "whole number"),
        (lambda: Rules(build=None), "alternate, color or rank"),
        (lambda: Rules(wrap=1), "wrap must be yes or no"),
        (lambda: Rules(suits=True), "suits must be"),
        (lambda: scorpion.ToCell("7H", -1), "a cell must be"),
        (lambda: Transfer("7H", 2, source=1), "source is the Place of a column"),
        (lambda: Transfer("7H", 2, source=Place("completed")), "source is the Place of a column"),
        (lambda: Transfer("7H", 2, depth=4), "only where its source is a column"),
        (lambda: Transfer("7H", 2, source=Place("column"), depth=0), "depth must be"),
        (lambda: Card(14, "H"), "from 1 to 13"),
        (lambda: Card(1, "X"), "C, D, H or S"),
        (lambda: Transfer("7H", -1), "a column must be"),
        (lambda: Place("waste"), "column, reserve, completed or cell"),
        (lambda: scorpion.Transfer.parse("deal"), "deal is not a Transfer"),
    ],
)
def test_a_bad_argument_gets_a_clear_error(make, message):
    with pytest.raises(ScorpionError, match=message):
        make()


def test_cards_moves_and_rules_line_up_in_format_strings():
    assert f"{DECK[0]:>3}|{Move.parse('deal'):5}|{Rules():9}|" == " AC|deal |scorpion |"


@pytest.mark.parametrize("kind", [Card, Move, Rules])
def test_a_whole_file_is_not_read_as_one_value(kind):
    with pytest.raises(ScorpionError, match="far too long"):
        kind.parse("x" * 2**21)
