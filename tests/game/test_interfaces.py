"""What an interface asks for: data both ways, events for undo, slots, and cards in refusals."""

import json
import random
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import WIN_OF_DEAL_5, position, refusal, texts

import scorpion
from scorpion import DECK, Card, Cursor, Game, Place, ScorpionError, State, View, solver, testing

FAMILY = testing.rules()
FEW = settings(max_examples=settings().max_examples // 3)
OPENING = Game.new(5).extend(WIN_OF_DEAL_5[:2]).annotate(variation=["JC>5"])


def through_json(value):
    return type(value).from_dict(json.loads(json.dumps(value.to_dict())))


@FEW
@given(testing.games(FAMILY))
def test_every_value_comes_back_from_json(game):
    cursor = Cursor(game).undo() if game.moves else Cursor(game)
    for value in (game, game.final, game.final.view(), cursor.view(), *cursor.events):
        assert through_json(value) == value


def test_a_deal_number_that_javascript_would_round_is_text():
    assert [Game.new(n).to_dict()["deal"] for n in (5, 2**53)] == [5, str(2**53)]


@pytest.mark.parametrize(
    ("value", "changes", "message"),
    [
        (OPENING.start, {"columns": [{"up": ["5H", "1X"]}]}, "at columns[0].up[1]: '1X' is not"),
        (OPENING.start, {"reserve": "AD"}, "at reserve: a list is needed"),
        (OPENING.start, {"reserve": [None] * 3}, "is a View"),
        (OPENING.start, {"rules": None}, "at rules: "),
        (OPENING, {"deal": None}, "needs the key 'deal' or 'start'"),
        (OPENING, {"deal": 5.0}, "at deal: "),
        (OPENING, {"result": "won"}, "do not leave the game won"),
        (OPENING, {"moves": ["5H>3", "7H>2"]}, "7H cannot go on 6D"),
        (OPENING, {"moves": ["5H>3", "xx"]}, "at moves[1]: 'xx' is not a move"),
        (OPENING, {"annotations": [{"coments": []}]}, "at annotations[0]: unknown key 'coments'"),
        (Cursor(OPENING).undo().events[0], {"kind": "flew"}, "at kind: 'flew' is not moved,"),
        (Cursor(OPENING).undo().events[0], {"source": {}}, "at source: the key 'zone' is missing"),
    ],
)
def test_bad_data_names_the_key(value, changes, message):
    with pytest.raises(ScorpionError, match=re.escape(message)):
        type(value).from_dict({**value.to_dict(), **changes})


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "5H", "5H>3", "wasp"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["up", "variations"]), inner),
    max_leaves=5,
)


@given(st.sampled_from([OPENING, OPENING.start, Cursor(OPENING).undo().events[0]]), st.data())
def test_any_data_gives_a_value_or_a_scorpion_error(value, data):
    changed = {**value.to_dict(), data.draw(st.sampled_from([*value.to_dict()])): data.draw(JUNK)}
    try:
        read = type(value).from_dict(changed)
    except ScorpionError:
        return
    assert through_json(read) == read


def test_serialisers_refuse_a_position_rather_than_write_nothing():
    with pytest.raises(attrs.exceptions.NotAnAttrsClassError):
        attrs.asdict(OPENING.start.view())
    assert not [name for name in attrs.asdict(OPENING) if name.startswith("_")]
    with pytest.raises(TypeError, match="unsupported"):
        pytest.importorskip("msgspec").json.encode(OPENING.start.view())


def test_undo_gives_the_events_backwards_and_redo_forwards():
    played = Cursor(Game(position("<5S> KH..2H", "AH", "KS..6S", "4S..AS"))).play("AH>1")
    back = played.undo()
    assert [(e.kind, str(e.cards[0]), e.source, e.target, e.slot) for e in back.events] == [
        ("turned-down", "5S", Place("column", 0), Place("column", 0), None),
        ("moved", "KH", Place("completed", 2), Place("column", 0), 2),
        ("moved", "AH", Place("column", 0), Place("column", 1), None),
    ]
    assert back.redo().events == played.events == back.state.step("AH>1")[1]
    assert Cursor(played.game).events == ()


def test_a_cursors_view_remembers_what_an_undo_hid_and_samples_keep_it():
    cursor = Cursor(Game.new(5)).play("5H>3").play("deal").undo().undo().play("JC>5")
    view = cursor.view()
    assert str(view).splitlines()[1:3] == ["Reserve: AD 7C TS", ": ?? ?? <3C> 5H 8H 9D TH"]
    assert (View.parse(str(view)), len(view.unseen)) == (view, 11)
    assert "3C" not in str(cursor.state.view())
    typed = View.parse(str(view).replace("?? ?? <3C>", "?? <3C> ??"))
    for seed in range(5):
        assert str(view.sample(random.Random(seed)).columns[0].down[2]) == "3C"
        sample = typed.sample(random.Random(seed))
        assert str(State.parse(str(sample)).columns[0].down[1]) == "3C"


@pytest.mark.parametrize(("rules", "number"), [("scorpion", 5), ("one-suit", 1), ("two-suit", 2)])
def test_each_run_keeps_a_slot_of_its_own(rules, number):
    cursor, kings = Cursor(Game.new(number, rules)), [None] * 4
    for move in solver.solve(cursor.state).moves:
        cursor = cursor.play(move)
        for event in cursor.events:
            if event.slot is not None:
                assert kings[event.slot] is None
                kings[event.slot] = event.cards
        assert list(cursor.state.slots) == kings
    assert None not in kings


def test_a_refusal_carries_the_cards_that_it_names():
    assert texts(refusal(OPENING.start, "7H>2").cards) == "7H 6D 8H"
    assert texts(refusal(scorpion.deal(5, "scorpion-tail"), "7H>2").cards) == "7H 6D 8C 8S"


def test_where_a_card_is_and_what_a_move_carries():
    state = scorpion.deal(1, "one-suit")
    assert state.locate("5S") == tuple((Place("column", 4), depth) for depth in (7, 6, 4))
    assert texts(state.carried_by("5S@5:4>3")) == "5S 3S 7S 8S"
    assert (OPENING.start.locate("3C"), OPENING.start.carried_by("deal")) == ((), ())
    assert position("KH..2H", "AH").locate("QS") == ((Place("completed", 2), 12),)


def test_cards_sort_and_have_names():
    assert sorted(DECK[20:] + DECK[:20]) == list(DECK)
    assert Card.parse("7H").name == "seven of hearts"


def test_a_notebook_shows_a_game_without_its_hidden_cards():
    page = OPENING._repr_html_()
    assert (page.startswith("<iframe"), "3C" in page, "AH" in page) == (True, True, False)
