"""What a search of one's own needs: progress moves, exact chance and a symmetric key."""

import collections
import itertools
from fractions import Fraction

import pytest
from hypothesis import given
from support import position

import scorpion
from scorpion import IllegalMoveError, State, testing
from scorpion._engine.encoding import DOWN, filled

FAMILY = testing.rules(family=True)


@given(testing.states(FAMILY))
def test_progress_moves_are_the_legal_ones_that_are_progress(state):
    expected = tuple(filter(state.is_progress, state.legal_moves()))
    assert state.progress_moves() == state.view().progress_moves() == expected


def check_against_every_layout(view):
    orders = list(itertools.permutations(card._code | DOWN for card in view.unseen))
    layouts = [State._of(view._kernel, filled(view._table, bytes(order))) for order in orders]
    for move in view.legal_moves()[-6:]:
        counts = collections.Counter(layout.play(move).view() for layout in layouts)
        outcomes = list(view.outcomes(move))
        assert len(outcomes) == len(counts)
        assert all(chance == Fraction(counts[after], len(orders)) for chance, after in outcomes)


@given(testing.end_games(FAMILY, max_breaks=5).filter(lambda state: len(state.view().unseen) <= 4))
def test_outcomes_agree_with_playing_every_layout(state):
    check_against_every_layout(state.view())


def test_a_dealt_ace_that_finishes_a_run_shows_one_more_card():
    check_against_every_layout(position("<2S> KH..2H", "KS..4S", reserve="AH 3S AS").view())


def test_the_outcomes_of_a_deal_come_lazily_and_a_bad_move_is_refused_at_once():
    view = scorpion.deal(1, "double-scorpion").view()
    assert 0 < next(view.outcomes("deal"))[0] < Fraction(1, 10_000)
    with pytest.raises(IllegalMoveError):
        view.outcomes("KH>F")


def test_the_symmetric_key_ignores_just_the_order_that_no_rule_tells():
    def key(*columns, **how):
        return position(*columns, **how).symmetric_key

    assert key("KH..3H", "AH", "2H") == key("", "2H", "KH..3H", "", "AH") != key("KH..3H", "AH 2H")
    assert key("KH..3H", "AH", "2H") != key("KH..3H", "AH", "2H", rules="wasp")
    waiting = {"reserve": "AH 2H 3H"}
    assert key("", "", "", "KH..4H", **waiting) == key("", "", "", "", "KH..4H", **waiting)
    assert key("KH..4H", **waiting) != key("", "KH..4H", **waiting)
    state = scorpion.deal(1, "scorpion-head")
    card = state.columns[0].up[-1]
    assert state.play(f"{card}>cell1").symmetric_key == state.play(f"{card}>cell3").symmetric_key


def test_a_symmetric_key_never_changes():
    assert scorpion.deal(5).symmetric_key == "d136b10871757669518e5236856e3ea1"
