import pytest

import scorpion
from scorpion._cli import positions


@pytest.mark.parametrize("separator", [" ", ","])
def test_a_deck_may_be_the_argument(separator):
    (game,) = positions.read(separator.join(map(str, scorpion.DECK)), "wasp")
    assert game.start == scorpion.deal_from_deck(scorpion.DECK, "wasp")


def test_a_file_goes_before_a_pysolfc_number_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert next(positions.read("ms5", None)).start == scorpion.deal(5)
    (tmp_path / "ms5").write_text(str(scorpion.deal(6)))
    assert next(positions.read("ms5", None)).start == scorpion.deal(6)
