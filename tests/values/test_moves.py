import pytest

from scorpion import (
    Card,
    Move,
    NotationError,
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
