import collections
import itertools
import json
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ANY_RULES, position

import scorpion
from scorpion import DECK, IllegalMoveError, render, testing


def answer(state, move):
    try:
        return state.check_move(move)
    except IllegalMoveError as error:
        return str(error), error.reason, error.move


@given(testing.states(ANY_RULES), st.integers())
def test_states_that_look_alike_leave_the_same_traces(state, seed):
    view = state.view()
    twin = view.sample(random.Random(seed))
    for trace in (lambda v: v, str, repr, hash, pickle.dumps, lambda v: (v.key, v.to_dict())):
        assert trace(twin.view()) == trace(view)
    assert twin.legal_moves() == view.legal_moves() == state.legal_moves()
    assert (view.status, view.score) == (state.status, state.score)
    assert render.svg(twin) == render.svg(state) == state._repr_svg_() == view._repr_svg_()
    assert render.text(twin) == render.text(state)


@given(testing.states(ANY_RULES), st.integers(), testing.cards())
def test_states_that_look_alike_refuse_alike(state, seed, other):
    twin = state.view().sample(random.Random(seed))
    forms = ["{}", "{}>1", "{}>F", "{}>30", f"{{}}>{other}", "{}>cell1"]
    forms += [f"{{}}@{place}>2" for place in (1, f"1:{len(state.columns[0].up) + 1}", "reserve1")]
    cards = [other, *random.Random(seed).sample(DECK, 8), *state.view().unseen[:16]]
    for card, form in itertools.product(cards, forms):
        assert answer(state, form.format(card)) == answer(twin, form.format(card))


def test_a_view_has_none_for_each_hidden_card():
    view = scorpion.deal(5).view()
    assert view.columns[0].down == view.reserve == (None, None, None)
    assert str(view).splitlines()[1:3] == ["Reserve: ?? ?? ??", ": ?? ?? ?? 5H 8H 9D TH"]
    assert len(view.unseen) == 15
    data = json.loads(json.dumps(view.to_dict()))
    assert data["columns"][0] == {"down": [None] * 3, "up": ["5H", "8H", "9D", "TH"]}
    assert data["legal_moves"] == ["9H>1", "5H>3", "JC>5", "deal"]


def test_a_view_is_never_equal_to_a_state():
    state = position("KH..2H", "AH")
    assert str(state.view()) == str(state)
    assert state.view() != state


def test_samples_are_uniform():
    view, rng = position("<AH> KH..5H", reserve="2H 3H 4H").view(), random.Random(1)
    counts = collections.Counter(view.sample(rng) for _ in range(12_000))
    assert len(counts) == 24
    # One run in a thousand of a fair sampler passes 49.7, with 23 degrees of freedom.
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 49.7


def test_samples_with_twins_are_uniform():
    state = position("<AS> KS..3S", "KS..3S", rules="one-suit", reserve="AS 2S 2S")
    view, rng = state.view(), random.Random(1)
    counts = collections.Counter(view.sample(rng) for _ in range(3000))
    assert (sorted(map(str, view.unseen)), len(counts)) == (["2S", "2S", "AS", "AS"], 6)
    # One run in a thousand of a fair sampler passes 20.5, with 5 degrees of freedom.
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5


def test_sampling_needs_a_generator():
    with pytest.raises(scorpion.ScorpionError, match=r"random\.Random"):
        scorpion.deal(5).view().sample(1)
