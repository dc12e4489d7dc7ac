"""What a search of one's own needs: progress moves, exact chance and a symmetric key."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import position
from tight import tight_position

import scorpion
from scorpion import IllegalMoveError, State, testing
from scorpion._engine.encoding import DOWN, filled

FAMILY = testing.rules()


@given(testing.states(FAMILY))
def test_progress_moves_are_the_legal_ones_that_are_progress(state):
    expected = tuple(filter(state.is_progress, state.legal_moves()))
    assert state.progress_moves() == state.view().progress_moves() == expected


def check_against_every_layout(view):
    """Return how many of the moves that were checked have more than one outcome."""
    uncertain = 0
    orders = list(itertools.permutations(card._code | DOWN for card in view.unseen))
    layouts = [State._of(view._kernel, filled(view._table, bytes(order))) for order in orders]
    for move in view.legal_moves()[-6:]:
        counts = Counter(layout.play(move).view() for layout in layouts)
        outcomes = list(view.outcomes(move))
        assert len(outcomes) == len(counts)
        assert all(chance == Fraction(counts[after], len(orders)) for chance, after in outcomes)
        uncertain += len(outcomes) > 1
    return uncertain


def test_outcomes_agree_with_playing_every_layout():
    seen, examples = Counter(), settings().max_examples

    @settings(phases=[Phase.generate])
    @given(testing.end_games(FAMILY, max_breaks=5), st.integers(0, 2**32))
    def check(end_game, seed):
        rng = random.Random(f"{end_game}{seed}")  # Hypothesis often repeats a seed.
        for state in (end_game, *(tight_position(end_game.rules, rng) for _ in range(5))):
            if len(state.view().unseen) <= 4:
                seen["moves with several outcomes"] += check_against_every_layout(state.view())

    check()
    assert seen["moves with several outcomes"] >= examples // 3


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
