import itertools
import json
import random
import re
from collections import Counter

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from support import position, spelt_out
from tight import tight_position
from unpruned import winning_line

import scorpion
from scorpion import (
    Explanation,
    Game,
    Rules,
    ScorpionError,
    State,
    View,
    bots,
    coach,
    solver,
    testing,
)
from scorpion._advice import adviser
from scorpion._advice.layouts import Sampler
from scorpion._advice.moves import purpose
from scorpion._search.budget import Budget
from scorpion._search.graph import graph_of

END_GAMES = testing.end_games("scorpion") | testing.end_games(max_breaks=6)
REMEMBERED = View.parse(str(scorpion.deal(5).view()).replace("?? 5H", "<3C> 5H"))


@pytest.fixture
def little_effort(monkeypatch):
    """A small effort tests the same arguments sooner."""
    monkeypatch.setattr(adviser, "_EFFORT", 40)
    monkeypatch.setattr(adviser, "_QUICK_EFFORT", 40)
    monkeypatch.setattr(adviser, "_WIN_EFFORT", 300)
    adviser._quick_plan.cache_clear()
    yield
    adviser._quick_plan.cache_clear()


def known(state):
    return View.parse(str(state))


def followed(state, look=State.view):
    seen = set()
    while suggestion := coach.suggest(look(state)):
        assert state not in seen
        seen.add(state)
        state = state.play(suggestion.move)
    assert state.status == "won" or coach.dead_end(look(state))
    return state


def check_first_dead_end(state, rng):
    """Play up to six random moves, and check the first dead end. Return what was seen.

    A false proof is most likely at the first dead end. The solver shares the coach's deadlock
    test, so a search without pruning checks the proof too.
    """
    for _ in range(7):
        if reason := coach.dead_end(state.view()):
            layouts = {state, *(state.view().sample(rng) for _ in range(3))}
            for layout in layouts:
                assert not winning_line(layout, 60), str(layout)
                assert solver.solve(layout, max_nodes=300).verdict != "winnable", str(layout)
            is_hidden = reason.kind == "deadlock" and len(layouts) > 1
            return [reason.kind, *(["deadlock with hidden cards"] if is_hidden else [])]
        if state.status == "won":
            break
        state = state.play(rng.choice(state.legal_moves()))
    return []


def test_a_dead_end_is_lost_whatever_is_hidden():
    seen, examples = Counter(), settings().max_examples * 3 // 5

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(END_GAMES, st.integers(0, 2**32))
    def check(end_game, seed):
        rng = random.Random(f"{end_game}{seed}")  # Hypothesis often repeats a seed.
        starts = [end_game, *(tight_position(end_game.rules, rng) for _ in range(5))]
        kinds = [kind for start in starts for kind in check_first_dead_end(start, rng)]
        seen.update(kinds, examples=bool(kinds))

    check()
    assert seen["examples"] >= examples // 2
    assert seen["deadlock"] >= examples // 15


@pytest.mark.slow
def test_every_kind_of_dead_end_is_lost():
    """These rules were chosen because they often give the kinds that are rare elsewhere."""
    rng, seen, examples = random.Random(0), Counter(), 2 * settings().max_examples
    for number in range(examples):
        for start in (
            scorpion.deal(number, "wasp columns=17,17,18 hidden=0,0,1"),
            tight_position(Rules.parse("how-they-run"), rng),
            tight_position(Rules.parse("cells=1 empty=none"), rng),
        ):
            seen.update(check_first_dead_end(start, rng))
    for kind in ("no-moves", "only-sideways", "no-room", "no-win"):
        assert seen[kind] >= examples // 50, kind
    assert seen["deadlock"] >= examples // 4
    assert seen["deadlock with hidden cards"] >= examples // 20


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


def test_many_sideways_moves_through_cells_are_a_dead_end():
    view = position(
        "KC QH JC TC 9S 8C 7H 6C 5H 4D 3H 2D AH",
        "KH QC JD TD 9H 8S 7D 6H 5D 4H 3S 2C AS",
        "",
        "KS QS JS TS 9C 8H 7S 6D 5C 4S 3C 2H AD KD QD JH TH 9D 8D 7C 6S 5S 4C 3D 2S AC",
        rules="how-they-run columns=6,20,14,12 hidden=0,0,0,0 build=rank empty=none runs=stay",
    ).view()
    assert coach.dead_end(view).kind == "only-sideways"


@pytest.mark.slow
@settings(max_examples=25)
@given(END_GAMES)
def test_following_suggestions_never_comes_round_again(state):
    followed(state)


@pytest.mark.slow
@pytest.mark.parametrize("rules", scorpion.PRESETS)
@pytest.mark.usefixtures("little_effort")
def test_following_suggestions_ends_a_game_of_every_preset(rules):
    final = followed(scorpion.deal(5, rules))
    assert final.status == "won" or not final.is_legal("deal")


@pytest.mark.parametrize(
    ("rules", "number"), [("scorpion", 1), ("scorpion", 330), ("wasp", 15), ("two-suit", 6)]
)
def test_the_advice_goes_on_when_every_move_loses(rules, number):
    assert coach.dead_end(followed(scorpion.deal(number, rules)).view())


def test_a_suggestion_is_repeatable_and_says_what_it_does():
    views = [scorpion.deal(5).view(), scorpion.deal(6).view()]
    first, _, again = map(coach.suggest, itertools.islice(itertools.cycle(views), 3))
    assert first == again
    assert (
        first.reason.to_dict().items()
        >= {
            "kind": "builds",
            "cards": ["JC", "QC"],
            "text": "puts the JC on the QC",
        }.items()
    )
    assert coach.suggest(position("KH..3H", "2H AH").view()).reason.kind == "completes-run"


def test_a_remembered_card_stays_in_place():
    guess = next(Sampler(REMEMBERED, 100, random.Random(1)).draw())
    other = View.parse(str(REMEMBERED).replace("<3C>", "<3D>"))
    assert [Sampler(view, 1, None).fitting([guess]) for view in (REMEMBERED, other)] == [
        [guess],
        [],
    ]
    assert purpose(REMEMBERED, REMEMBERED.check_move("5H")).kind == "turns-up"
    assert coach.dead_end(REMEMBERED) is None
    assert not bots.hints(REMEMBERED, effort=300)[0].lost


def test_a_remembered_card_can_prove_a_dead_end():
    state = scorpion.deal(2)
    assert coach.dead_end(state.view()) is None
    text = re.sub("Reserve: .*", "Reserve: ?? ?? ??", re.sub("<(?![JT]D)..>", "??", str(state)))
    reason = coach.dead_end(View.parse(text))
    assert str(reason) == "the TD can never go on the JD, which lies face down beneath it"


@pytest.mark.parametrize("advise", [coach.dead_end, coach.suggest])
def test_the_coach_may_not_be_shown_a_state(advise):
    with pytest.raises(ScorpionError, match="a View is needed"):
        advise(scorpion.deal(5))


@pytest.mark.parametrize("rules", ["scorpion", "two-suit", "scorpion-head", "chelicera"])
def test_a_suggestion_carries_a_line_that_ends_where_a_card_shows(rules):
    state, lengths = scorpion.deal(5, rules), []
    while len(lengths) < 4 and len(set(state.view().unseen)) > 1:
        suggestion = coach.suggest(state.view())
        *before, last, after = Game(state, suggestion.line).states()
        assert suggestion.line[0] == suggestion.move
        assert {each.view().unseen for each in (*before, last)} == {state.view().unseen}
        assert after.view().unseen != state.view().unseen
        state, lengths = after, [*lengths, len(suggestion.line)]
    assert max(lengths) > 1


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["scorpion", "wasp", "one-suit", "scorpion-head"])
def test_with_every_card_known_a_suggestion_finishes_the_game(rules):
    state = scorpion.deal(5, rules)
    assert Game(state, coach.suggest(known(state)).line).result == "won"
    assert followed(state, known).status == "won"


@pytest.mark.slow
@settings(max_examples=15)
@given(END_GAMES)
def test_a_win_that_was_found_once_is_never_lost(state):
    suggestion = coach.suggest(known(state))
    assume(suggestion and Game(state, suggestion.line).result == "won")
    assert followed(state, known).status == "won"


def test_a_move_that_is_proved_lost_is_not_suggested():
    view = View.parse(
        spelt_out(
            "Rules: scorpion-head / Cells: QS 9S KS JS / : QD..7D / : KH..7H 5S..AS"
            " / : KC..9C 5D..AD / : 3C..AC TS 5H..AH / : ?? <6H> 8C..5C / : / : <KD> <6D> 8S..6S"
        )
    )
    lost = {str(hint.move) for hint in bots.hints(view) if hint.lost}
    suggestion = coach.suggest(view)
    assert "5S>7" in lost
    assert str(suggestion.move) not in lost
    assert Game(view.deduce(), suggestion.line).result == "won"


def test_a_budget_counts_the_moves_of_a_position():
    """Near a win under loose rules, each position has thousands of moves."""
    rules = "double-scorpion suits=1 empty=any runs=stay cells=4"
    view = position("KS..7S", "6S..AS", *["KS..AS"] * 7, rules=rules).view()
    budget = Budget(100, counts_work=True)
    moves = graph_of(view._kernel).counted_moves(view._table, budget)
    assert budget.used >= len(moves) // 8 > 10
