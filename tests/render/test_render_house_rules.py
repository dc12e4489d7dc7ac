import pytest
from hypothesis import given, settings

from scorpion import DealReserve, Game, IllegalMoveError, Rules, render, testing

RULES = Rules(allowed=lambda state, move: move != DealReserve())


def test_an_arrow_cannot_show_a_forbidden_move():
    with pytest.raises(IllegalMoveError):
        render.svg(Game.new(5, RULES).start, arrow="deal")


def test_a_page_shows_the_rules_label_as_text():
    assert "allowed=&lt;unnamed" in render.html(Game.new(5, RULES))


@settings(max_examples=15)
@given(testing.games(RULES) | testing.games_of_views(RULES))
def test_generated_games_obey_the_rule_and_can_be_drawn(game):
    assert game.rules == RULES
    assert "deal" not in [str(move).partition("+")[0] for move in game.moves]
    assert render.html(game)
