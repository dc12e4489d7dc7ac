import pytest

from scorpion import (
    Card,
)


@pytest.mark.parametrize("text", ["TH", "th", "10H", " 10♥ ", "T♡", "10♥\ufe0f", "t❤\ufe0f"])
def test_spellings_of_a_card(text):
    assert Card.parse(text) == Card(10, "H")
