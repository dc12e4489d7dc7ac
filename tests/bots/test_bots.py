import functools
import itertools
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import position, records, texts

import scorpion
from scorpion import Game, IllegalMoveError, Move, ScorpionError, State, View, bots, solver, testing
from scorpion._engine.encoding import DOWN, filled

LIGHT_SAMPLER = functools.partial(bots.SamplingBot, effort=300)
MAKERS = [bots.RandomBot, bots.GreedyBot, LIGHT_SAMPLER]
each_bot = pytest.mark.parametrize("make", MAKERS, ids=["random", "greedy", "sampling"])


class Scripted:
    def __init__(self, *choices):
        self.choices, self.shown = iter(choices), []

    def choose(self, view):
        self.shown.append(view)
        return next(self.choices)


@each_bot
@settings(max_examples=25)
@given(testing.states(), st.integers(0, 99))
def test_a_choice_is_the_same_whichever_cards_lie_face_down(make, state, seed):
    """Two bots play on in two layouts, for as long as those look alike."""
    twin = state.view().sample(random.Random(seed))
    ours, theirs = (bots.play(make(seed), start, max_moves=4) for start in (state, twin))
    for ply, (one, other) in enumerate(zip(ours.states(), theirs.states(), strict=False)):
        if one.view() != other.view():
            break
        assert ours.moves[ply : ply + 1] == theirs.moves[ply : ply + 1]


@pytest.mark.parametrize("make", [*MAKERS[:2], functools.partial(bots.SamplingBot, effort=1)])
@settings(max_examples=20)
@given(testing.states(), st.integers(0, 99))
def test_no_bot_loops_under_any_rules(make, state, seed):
    game = bots.play(make(seed), state, max_moves=5000)
    assert game.tags["Termination"] != "move limit"
    assert len(set(game.states())) == len(game.states())


@each_bot
def test_a_seed_repeats_a_game(make):
    assert bots.play(make(3), Game.new(5)) == bots.play(make(3), Game.new(5))


def test_the_bots_rank_as_they_should():
    numbers = records("verdicts.jsonl")[0]["winnable"][-30:]
    makers = [*MAKERS[:2], functools.partial(bots.SamplingBot, effort=1000)]
    wins = [
        sum(bots.play(make(n), Game.new(n)).result == "won" for n in numbers) for make in makers
    ]
    assert wins[0] < wins[1] < wins[2]


def test_greedy_turns_cards_up_first_and_deals_last():
    assert str(bots.GreedyBot().choose(scorpion.deal(5).view())) == "5H>3"
    state = position("KH..5H", "4H", reserve="AH 3H 2H")
    assert str(bots.GreedyBot().choose(state.view())) == "4H>1"


@settings(max_examples=30)
@given(testing.end_games(max_breaks=8))
def test_with_nothing_hidden_the_sampling_bot_wins_what_can_be_won(state):
    assume(not state.view().unseen and solver.solve(state, max_nodes=150).moves)
    assert bots.play(bots.SamplingBot(1), state).result == "won"


def test_the_runner_shows_views_and_records_why_it_stopped():
    bot = Scripted(Move.parse("5H>3"), None)
    game = bots.play(bot, Game.new(5))
    assert bot.shown == [state.view() for state in game.states()]
    assert (game.deal_number, game.result, game.tags) == (
        5,
        "resigned",
        {"Termination": "resigned"},
    )
    won = bots.play(Scripted("AH>1"), position("KH..2H", "AH"), max_moves=1)
    assert won.tags == {"Termination": "won"}


def test_a_bad_choice_is_reported_with_the_bot_and_the_move():
    with pytest.raises(
        IllegalMoveError, match="Scripted chose 7H>2 for move 2: 7H cannot go on 6D"
    ):
        bots.play(Scripted("5H", Move.parse("7H>2")), scorpion.deal(5))
    with pytest.raises(ScorpionError, match="Scripted chose 3 for move 1, which is not a move"):
        bots.play(Scripted(3), scorpion.deal(5))
    with pytest.raises(ScorpionError, match="an object with a choose"):
        bots.play(bots.GreedyBot, scorpion.deal(5))


@each_bot
def test_a_bot_will_not_look_at_a_state(make):
    with pytest.raises(ScorpionError, match="a View is needed"):
        make(1).choose(scorpion.deal(5))


def every_layout(view):
    for order in itertools.permutations(card._code | DOWN for card in view.unseen):
        yield State._of(view._kernel, filled(view._table, bytes(order)))


@settings(max_examples=60)
@given(testing.end_games("scorpion") | testing.end_games(max_breaks=6))
def test_a_move_called_lost_is_lost_in_every_layout(state):
    view = state.view()
    hints = bots.hints(view, effort=300)
    assert sorted(map(str, (hint.move for hint in hints))) == sorted(map(str, view.legal_moves()))
    for hint in [hint for hint in hints if hint.lost][:4]:
        for layout in (state, *itertools.islice(every_layout(view), 24)):
            assert solver.solve(layout.play(hint.move), max_nodes=300).verdict != "winnable"


def test_with_few_hidden_cards_a_chance_is_exact():
    view = position("<AH> KH..5H", reserve="2H 3H 4H").view()
    for hint in bots.hints(view):
        wins = [solver.solve(s.play(hint.move)).verdict == "winnable" for s in every_layout(view)]
        assert (hint.chance, hint.samples, hint.lost) == (sum(wins) / 24, 24, not any(wins))


def test_a_search_that_gave_up_is_shown_as_a_range_and_not_as_a_loss():
    view = scorpion.deal(6, "wasp hidden=0 columns=8,8,8,7,7,7,7").view()
    hint = bots.hints(view, effort=20)[0]
    assert (hint.unknown, hint.lost) == (1, False)
    assert str(hint).endswith("estimated 0% to 100% winnable (1 sample)")


def test_a_deadlock_in_plain_sight_is_proved_with_all_else_hidden():
    assert all(hint.lost for hint in bots.hints(scorpion.deal(13).view(), effort=100))


def test_hints_come_best_first_and_say_that_they_are_estimates():
    hints = bots.hints(scorpion.deal(5).view(), effort=5000)
    assert [hint.chance for hint in hints] == sorted((h.chance for h in hints), reverse=True)
    assert hints[0].chance > 0
    assert all("estimated" in str(hint) for hint in hints)


def test_hint_takes_a_position_typed_with_unknowns(command):
    view = position("<AH> KH..5H", reserve="2H 3H 4H").view()
    assert View.parse(str(view)) == view
    expected = texts(bots.hints(view)[:1])
    assert expected in command("hint", "-", stdin=str(view).lower()).out
    assert "The game is lost." in command("hint", "-", stdin=str(position("KH..3H AH 2H"))).out


def test_hint_works_at_the_prompt(command):
    assert "deal   lost whatever is hidden" in command("play", 13, stdin="hint\n").out
