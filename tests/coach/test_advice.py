import itertools
import json
import random
import re

import pytest
from hypothesis import given, settings
from support import position

import scorpion
from scorpion import Explanation, ScorpionError, View, bots, coach, solver, testing
from scorpion._search.worlds import Sampler, World

END_GAMES = testing.end_games("scorpion") | testing.end_games(
    testing.rules(family=True), max_breaks=6
)
REMEMBERED = View.parse(str(scorpion.deal(5).view()).replace("?? 5H", "<3C> 5H"))


def followed(state):
    seen = set()
    while suggestion := coach.suggest(state.view()):
        assert state not in seen
        seen.add(state)
        state = state.play(suggestion.move)
    return state


@settings(max_examples=60)
@given(END_GAMES)
def test_a_dead_end_is_lost_whatever_is_hidden(state):
    view = state.view()
    if coach.dead_end(view):
        for layout in (state, *(view.sample(random.Random(seed)) for seed in range(3))):
            assert solver.solve(layout, max_nodes=300).verdict != "winnable"


# Three decks take seconds to solve, and have no rule that two lack.
@pytest.mark.parametrize("rules", [name for name in scorpion.PRESETS if name != "triple-scorpion"])
def test_no_position_of_a_winning_line_is_a_dead_end(rules):
    deals = (scorpion.deal(number, rules) for number in range(1, 99))
    state, line = next((s, m) for s in deals if (m := solver.solve(s, max_nodes=2000).moves))
    for move in line:
        state = state.play(move)
        assert coach.dead_end(state.view()) is None


@pytest.mark.parametrize("rules", ["scorpion", "four-down", "three-blind-mice", "applegate"])
def test_a_dead_end_names_only_cards_that_show(rules):
    views = [scorpion.deal(number, rules).view() for number in range(1, 100)]
    dead = [(view, reason) for view in views if (reason := coach.dead_end(view))]
    assert dead
    for view, reason in dead:
        assert not [
            card for card in view.unseen if card in reason.cards or str(card) in str(reason)
        ]


def test_a_deadlock_is_given_as_data():
    state = scorpion.deal(13)
    reason = coach.dead_end(state.view())
    assert (reason.kind, reason.to_dict()["cards"]) == ("deadlock", ["9C", "TC", "8S", "9S"])
    assert Explanation.from_dict(json.loads(json.dumps(reason.to_dict()))) == reason
    solution = solver.solve(state)
    assert (solution.reason.kind, str(solution.reason)) == ("deadlock", solution.explanation)
    with pytest.raises(ScorpionError, match="at kind"):
        Explanation.from_dict({**reason.to_dict(), "kind": "bad luck"})


def test_moves_that_only_go_back_and_forth_are_a_dead_end():
    rules = "one-suit columns=26,26 hidden=9,9"
    view = position(
        "KS..6S", "<AS> <AS> <2S> <2S> <3S> <3S> <4S> <4S> <5S> KS..5S", rules=rules
    ).view()
    assert view.legal_moves()
    assert coach.dead_end(view).kind == "only-sideways"
    assert coach.suggest(view) is None


@settings(max_examples=25)
@given(END_GAMES)
def test_following_suggestions_never_comes_round_again(state):
    followed(state)


@pytest.mark.parametrize("rules", scorpion.PRESETS)
def test_following_suggestions_ends_a_game_of_every_preset(rules, monkeypatch):
    # The effort only chooses among gains, so a small one tests the same argument sooner.
    monkeypatch.setattr("scorpion.coach._advice._EFFORT", 12)
    final = followed(scorpion.deal(5, rules))
    assert final.status == "won" or not final.is_legal("deal")


def test_a_suggestion_is_repeatable_and_says_what_it_does():
    views = [scorpion.deal(5).view(), scorpion.deal(6).view()]
    first, _, again = map(coach.suggest, itertools.islice(itertools.cycle(views), 3))
    assert first == again
    assert first.reason.to_dict() == {
        "kind": "turns-up",
        "cards": ["5H", "6H"],
        "text": "turns up a card",
    }
    assert coach.suggest(position("KH..3H", "2H AH").view()).reason.kind == "completes-run"


def test_a_remembered_card_stays_in_place():
    world = World(Sampler(REMEMBERED, random.Random(1)).draw(), [])
    assert world.looks_like(REMEMBERED)
    assert not world.looks_like(View.parse(str(REMEMBERED).replace("<3C>", "<3D>")))
    assert coach.suggest(REMEMBERED).reason.kind == "turns-up"
    assert coach.dead_end(REMEMBERED) is None
    assert not bots.hints(REMEMBERED, effort=300)[0].lost


def test_a_remembered_card_can_prove_a_dead_end():
    state = scorpion.deal(2)
    assert coach.dead_end(state.view()) is None
    text = re.sub("Reserve: .*", "Reserve: ?? ?? ??", re.sub("<(?![JT]D)..>", "??", str(state)))
    reason = coach.dead_end(View.parse(text))
    assert str(reason) == "the TD can never be played: the JD lies face down beneath it"


@pytest.mark.parametrize("advise", [coach.dead_end, coach.suggest])
def test_the_coach_may_not_be_shown_a_state(advise):
    with pytest.raises(ScorpionError, match="a View is needed"):
        advise(scorpion.deal(5))
