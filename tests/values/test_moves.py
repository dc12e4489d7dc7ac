import pytest

from scorpion import (
    Card,
    Collect,
    Move,
    NotationError,
    Place,
    ToCell,
    Transfer,
)


@pytest.mark.parametrize("text", ["10h>3", "TH-3", "TH -> 3", "T♥→3", "TH\xa0>\t3", "TH–3"])
def test_spellings_of_a_move(text):
    assert Move.parse(text) == Transfer(Card.parse("TH"), 2)


@pytest.mark.parametrize(
    "text", ["", "1H>3", "7H>0", "7H>", "7H@>3", "7H>cell0", "7H>3>4", "7H", b"7H"]
)
def test_text_that_names_no_move_by_itself(text):
    with pytest.raises(NotationError):
        Move.parse(text)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("7H@2>3", Transfer("7H", 2, source=Place("column", 1))),
        ("7H@2:4>3", Transfer("7H", 2, source=Place("column", 1), depth=4)),
        ("7H@cell1>3", Transfer("7H", 2, source=Place("cell", 0))),
        ("7H@reserve2>3", Transfer("7H", 2, source=Place("reserve", 1))),
        ("7H>cell1", ToCell("7H", 0)),
        ("7H@2>cell1", ToCell("7H", 0, source=Place("column", 1))),
        ("KH@2>F", Collect("KH", source=Place("column", 1))),
    ],
)
def test_moves_with_twins_and_cells_are_written_as_documented(text, move):
    assert (Move.parse(text), str(move)) == (move, text)


@pytest.mark.parametrize(
    "text", ["7H@>3", "7H@0>3", "7H@2:0>3", "7H@cell1:1>3", "7H>cell0", "7H@2:2>cell1", "KH@2:4>F"]
)
def test_a_source_or_cell_that_cannot_be(text):
    with pytest.raises(NotationError, match="is not a move"):
        Move.parse(text)


def test_a_transfer_still_matches_by_card_and_column():
    assert Transfer.__match_args__ == ("card", "column")
