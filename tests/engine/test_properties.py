"""Invariants over generated rules, and the kernel against a naive reading of them."""

import copy
import pickle

import naive
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import scorpion
from scorpion import (
    DECK,
    Collect,
    DealReserve,
    Game,
    IllegalMoveError,
    State,
    Transfer,
    sgn,
    testing,
)


class PlayAGame(RuleBasedStateMachine):
    @initialize(start=testing.states() | testing.end_games(max_breaks=4))
    def begin(self, start):
        self.game, self.seen = Game(start), [start]

    @rule(choice=st.integers(0, 999), eager=st.booleans())
    def play(self, choice, eager):
        state = self.game.final
        moves = state.legal_moves()
        if not moves:
            return
        move = (
            max(moves, key=lambda m: state.play(m).score) if eager else moves[choice % len(moves)]
        )
        text = str(state)
        after, events = state.step(move)
        assert str(state) == text
        assert after == state.play(move) == naive.Table(state).after(move).state()

        for old, new in zip(state.columns, after.columns, strict=True):
            assert new.down == old.down[: len(new.down)]

        rebuilt = naive.Table(state)
        for event in events:
            rebuilt.apply(event)
            if event.source.zone == "reserve":
                assert (state.reserve[event.source.index],) == event.cards
            if event.target.zone == "completed":
                assert after.completed[event.target.index] == event.cards
        assert rebuilt.state() == after
        self.game = self.game.play(move)
        self.seen.append(after)

    @invariant()
    def each_card_is_there_once(self):
        state = self.game.final
        piles = [*(c.down + c.up for c in state.columns), state.reserve, *state.completed]
        assert sorted(str(card) for pile in piles for card in pile) == sorted(map(str, DECK))

    @invariant()
    def no_column_ends_face_down(self):
        assert all(column.up or not column.down for column in self.game.final.columns)

    @invariant()
    def the_kernel_agrees_with_the_naive_rules(self):
        state, table = self.game.final, naive.Table(self.game.final)
        moves = table.moves()
        assert list(state.legal_moves()) == moves
        assert state.status == ("playing" if moves else "won" if table.won() else "lost")
        assert state.score == table.score()
        for move, kind in table.transfers() if moves else ():
            assert state.is_progress(move) == (kind == "progress")

    def teardown(self):
        if hasattr(self, "game"):
            (read,) = sgn.loads(sgn.dumps(self.game))
            assert list(read.states()) == self.seen
            assert read.final == self.seen[-1]


TestPlayAGame = PlayAGame.TestCase
TestPlayAGame.settings = settings(stateful_step_count=15)


def test_end_games_reach_wins_losses_and_two_runs_in_one_move():
    def some_move(condition):
        return lambda s: any(condition(s, s.play(move)) for move in s.legal_moves())

    hunt = settings(max_examples=3000, phases=[Phase.generate])
    for condition in (
        lambda _, after: after.status == "won",
        lambda _, after: after.status == "lost",
        lambda before, after: len(after.completed) - len(before.completed) == 2,
    ):
        assert find(testing.end_games(), some_move(condition), settings=hunt).status == "playing"


@given(testing.states())
def test_asking_listing_and_playing_agree_on_every_conceivable_move(state):
    columns = range(len(state.columns) + 2)
    moves = [DealReserve(), *map(Collect, DECK), *(Transfer(c, i) for c in DECK for i in columns)]
    played = set()
    for move in moves:
        try:
            state.play(move)
        except IllegalMoveError:
            continue
        played.add(move)
    assert played == set(filter(state.is_legal, moves)) == set(state.legal_moves())


@given(testing.deal_numbers(), testing.rules())
def test_a_number_deals_the_documented_shuffle(number, rules):
    assert scorpion.deal(number, rules) == scorpion.deal_from_deck(naive.shuffled(number), rules)


@given(testing.cards() | testing.moves() | testing.rules() | testing.states() | testing.views())
def test_every_text_form_round_trips(value):
    assert type(value).parse(str(value)) == value
    assert type(value).parse(str(value).lower().replace("\n", " / ")) == value


@given(
    testing.cards()
    | testing.moves()
    | testing.rules()
    | testing.states()
    | testing.views()
    | testing.games()
)
def test_values_compare_hash_pickle_copy_and_rebuild_from_repr(value):
    rebuilt = eval(repr(value), dict(vars(scorpion)))
    for twin in (
        pickle.loads(pickle.dumps(value)),
        copy.copy(value),
        copy.deepcopy(value),
        rebuilt,
    ):
        assert twin == value
        assert hash(twin) == hash(value)


@given(testing.states())
def test_a_state_is_rebuilt_from_its_parts(state):
    assert State(state.rules, state.columns, state.reserve, state.completed[::-1]) == state


@given(st.lists(testing.games(), min_size=1, max_size=3))
def test_games_round_trip(games):
    text = sgn.dumps(games)
    assert sgn.loads(text) == sgn.loads(text.encode()) == games
    assert sgn.dumps(sgn.loads(text)) == text
