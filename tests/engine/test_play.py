"""A named test for each edge of the rules, and for each refusal."""

import pytest
from support import position, refusal, spelt_out, story, texts

import scorpion
from scorpion import Card, IllegalMoveError, Move, NotationError, Place, Reason, ScorpionError


def test_a_run_on_top_of_other_cards_leaves():
    after = position("5S KH..2H", "AH", "KS..6S", "4S..AS").play("AH>1")
    assert texts(after.columns[0].up) == "5S"
    assert texts(after.completed[2]) == spelt_out("KH..AH")


def test_a_run_on_a_face_down_card_leaves_and_turns_it_up():
    state = position("<5S> KH..2H", "AH", "KS..6S", "4S..AS")
    assert story(state, "AH>1") == [
        ("moved", "AH", 1, 0),
        ("completed", "KH", 0, 2),
        ("turned-up", "5S", 0, 0),
    ]


def test_queen_to_ace_on_a_face_down_king_is_not_a_run():
    after = position("<KH> QH..2H", "AH").play("AH>1")
    assert (len(after.columns[0].up), after.status) == (12, "lost")


def test_thirteen_cards_from_a_king_to_an_ace_out_of_order_are_not_a_run():
    assert position("KH JH QH TH..2H", "AH").play("AH>1").status == "lost"


def test_a_run_is_finished_by_uncovering():
    state = position("KH..AH 5S", "KS..6S", "4S..AS")
    assert story(state, "5S>2") == [("moved", "5S", 0, 1), ("completed", "KH", 0, 2)]


def test_a_run_is_finished_by_the_reserve():
    state = position("KS..3S", "KH..2H", reserve="2S AH AS")
    assert story(state, "deal") == [
        ("dealt", "2S", 0, 0),
        ("dealt", "AH", 1, 1),
        ("dealt", "AS", 2, 2),
        ("completed", "KH", 1, 2),
    ]


@pytest.mark.parametrize(
    ("columns", "move", "kings"),
    [
        (("KS..AS AH", "KH..2H"), "AH>2", ["KS", "KH"]),
        (("KH..2H", "KS..AS AH"), "AH>1", ["KH", "KS"]),
    ],
)
def test_one_move_finishes_two_runs_which_leave_from_the_left(columns, move, kings):
    state = position(*columns)
    assert [king for kind, king, *_ in story(state, move) if kind == "completed"] == kings
    assert state.play(move).status == "won"


def test_a_run_that_leaves_uncovers_another():
    assert position("KS..AS KH..2H", "AH").play("AH>1").status == "won"


def test_the_order_in_which_runs_left_has_no_meaning():
    state = position("KS..2S", "KH..2H", "AS", "AH", "KC..2C", "AC")
    assert state.play("AS>1").play("AH>2") == state.play("AH>2").play("AS>1")


def test_the_reserve_is_dealt_onto_empty_columns():
    after = position("", "KH..4H", reserve="AH 3H 2H").play("deal")
    assert [str(column.up[-1]) for column in after.columns[:3]] == ["AH", "3H", "2H"]


def test_idle_moves_do_not_hold_back_the_deal_under_stuck():
    state = position("KH..4H", rules="scorpion reserve=stuck", reserve="AH 3H 2H")
    assert texts(state.legal_moves()) == "KH>2 KH>3 KH>4 KH>5 KH>6 KH>7 deal"
    assert not state.is_progress("KH>2")


def test_sideways_moves_do_not_hold_back_the_deal_under_stuck():
    state = position("KH..4H", rules="wasp reserve=stuck", reserve="AH 3H 2H")
    assert state.is_legal("9H>2")
    assert not state.is_progress("9H>2")
    assert state.is_legal("deal")


def test_progress_holds_back_the_deal_under_stuck():
    state = position("KH..5H", "4H", rules="scorpion reserve=stuck", reserve="AH 3H 2H")
    assert not state.is_legal("deal")
    assert state.play("4H>1").is_legal("deal")


def test_lifting_a_card_off_its_face_down_target_is_progress():
    state = position("<KH> QH..4H", rules="wasp reserve=stuck", reserve="AH 3H 2H")
    assert state.is_progress("QH>2")
    assert not state.is_legal("deal")


def test_a_run_to_collect_does_not_hold_back_the_deal():
    state = position("KS..AS", "KH..4H", rules="strict", reserve="AH 3H 2H")
    assert texts(state.legal_moves()[-2:]) == "KS>F deal"


def test_a_collected_run_turns_up_the_card_beneath():
    state = position("<AH> KS..AS", "KH..2H", rules="strict")
    assert story(state, "KS>F") == [("completed", "KS", 0, 2), ("turned-up", "AH", 0, 0)]


def test_idle_moves_do_not_save_a_game_from_being_lost():
    state = position("KH..3H AH 2H")
    assert (state.status, state.legal_moves()) == ("lost", ())
    assert refusal(state, "KH>2").reason is Reason.GAME_OVER


def test_sideways_moves_keep_a_game_going():
    assert position("KH..AH", rules="wasp runs=manual").play("5H>2").status == "playing"


def test_runs_that_stay_win_only_in_columns_of_their_own():
    state = position("KH..AH KS..AS", "KC..AC", "KD..AD", rules="wasp runs=stay")
    won = state.play("KS>4")
    assert (state.status, won.status, won.score, won.legal_moves()) == ("playing", "won", 100, ())
    assert refusal(won, "QS>5").reason is Reason.GAME_OVER


def test_a_card_of_an_open_reserve_is_played_alone():
    state = position("KH..3H", rules="three-blind-mice", reserve="2H AH")
    after, (event,) = state.step("2H>1")
    assert (texts(after.reserve), texts(event.cards)) == ("AH", "2H")
    assert event.source == Place("reserve", 0)


def test_playing_from_an_open_reserve_is_progress():
    assert position("KH..3H", rules="three-blind-mice", reserve="2H AH").is_progress("2H>1")


def test_a_run_that_lies_in_an_open_reserve_stays_there():
    rules = "columns=10,10 hidden=0 reserve=open"
    after = position("KH..3H", "AH", rules=rules, reserve="2H KS..AS").play("2H>1")
    assert texts(after.reserve) == spelt_out("KS..AS")


def test_a_base_card_lies_on_nothing_though_its_target_ends_its_column():
    start = scorpion.deal_from_deck(
        [*(spelt_out("7H 8C 8S").split()), *(c for c in scorpion.DECK if str(c) not in "7H 8C 8S")],
        "columns=2,1 hidden=0 build=alternate reserve=open",
    )
    assert (texts(start.columns[0].up), start.is_progress("7H>2"), start.score) == (
        "7H 8S",
        True,
        0,
    )


def test_a_run_must_end_in_its_own_ace():
    assert len(position("KH..2H AS", "KS..2S AH").columns[0].up) == 13


def test_the_score_counts_cards_turned_up_cards_built_and_runs():
    state = position("<AH> KH..5H", "KS..AS", rules="scorpion runs=manual", reserve="2H 3H 4H")
    assert state.score == 3 * 11 + (8 + 12) + 4 + 16 * 2


def test_a_deal_that_holds_a_run_settles_at_once():
    deck = [str(card) for card in reversed(scorpion.DECK)]
    assert scorpion.deal_from_deck(deck, "columns=52 hidden=0").status == "won"


@pytest.mark.parametrize(
    ("rules", "move", "reason", "message"),
    [
        ("scorpion", "7H>2", "does-not-build", "7H cannot go on 6D; it needs the 8H"),
        ("scorpion", "KS>1", "does-not-build", "KS cannot go on TH; a King needs an empty column"),
        ("scorpion-tail", "7H>2", "does-not-build", "7H cannot go on 6D; it needs the 8C or 8S"),
        ("scorpion", "5H>1", "same-column", "5H is in column 1 already"),
        ("scorpion", "5H>8", "no-such-place", "there is no column 8; the last is column 7"),
        ("scorpion", "5C>4", "hidden-card", "5C is not face up on the table"),
        ("scorpion", "TS>6", "hidden-card", "TS is not face up on the table"),
        ("scorpion", "2C>3C", "hidden-card", "3C is not face up on the table"),
        ("scorpion", "7H>8H", "target-covered", "7H cannot go on 8H, which is not at the end"),
        ("scorpion", "5H>8H", "does-not-build", "5H cannot go on 8H; it needs the 6H"),
        ("scorpion", "7H", "nowhere-to-go", "7H has nowhere to go; it needs the 8H at the end"),
        ("scorpion-tail", "5S", "ambiguous", "choose 5S>2 or 5S>3"),
        ("scorpion", "KH>F", "runs-not-collected", "they leave by themselves"),
        ("scorpion runs=stay", "KH>F", "runs-not-collected", "they stay on the table"),
        ("strict", "KH>F", "not-a-run", "KH does not head a finished run"),
        ("strict", "AH>F", "hidden-card", "AH is not face up on the table"),
        ("strict", "deal", "not-stuck", "you can still play 9H>1"),
        ("three-blind-mice", "deal", "nothing-to-deal", "an open reserve is not dealt"),
    ],
)
def test_a_refusal_says_why(rules, move, reason, message):
    with pytest.raises(IllegalMoveError, match=message) as caught:
        scorpion.deal(5, rules).play(move)
    assert caught.value.reason == reason


def test_refusals_late_in_a_game():
    state = position("KH..3H", "AH", "2H")
    assert refusal(state, "AH>5").reason is Reason.NEEDS_KING
    assert refusal(state, "AH>5").move == Move.parse("AH>5")
    assert refusal(state, "KS>5").reason is Reason.CARD_GONE
    assert str(refusal(state, "deal")) == "there is no reserve left to deal"


def test_only_a_runs_own_king_collects_it():
    assert refusal(position("KS KH..AH", "QS..AS", rules="strict"), "KS>F").reason == "not-a-run"


def test_short_forms_name_the_same_move():
    state = scorpion.deal(5)
    assert state.play("5H") == state.play("5h>6h") == state.play("5♥ → 3") == state.play("5H>3")


def test_bad_syntax_is_not_an_illegal_move():
    with pytest.raises(NotationError, match="'hello' is not a move"):
        scorpion.deal(5).is_legal("hello")
    with pytest.raises(ScorpionError, match="must be a str, not None"):
        scorpion.deal(5).play(None)


def test_where_a_card_can_go():
    state = scorpion.deal(5, "scorpion-tail")
    assert texts(state.moves_for(Card.parse("5S"))) == "5S>2 5S>3"
    assert state.moves_for("AH") == ()


COLUMN = [Place("column", index) for index in range(8)]
RESERVE, COMPLETED = Place("reserve"), Place("completed")


def test_a_drag_names_its_move():
    state = scorpion.deal(5)
    assert str(state.move_from_drag(COLUMN[0], 4, COLUMN[2])) == "5H>3"
    assert str(state.view().move_from_drag(RESERVE, 1, COLUMN[4])) == "deal"
    mice = position("KH..3H", "KS..AS", rules="three-blind-mice runs=manual", reserve="AH 2H")
    assert str(mice.move_from_drag(Place("reserve", 1), 1, COLUMN[0])) == "2H>1"
    assert str(mice.move_from_drag(COLUMN[1], 13, COMPLETED)) == "KS>F"


@pytest.mark.parametrize(
    ("source", "depth", "target", "reason"),
    [
        (COLUMN[0], 1, COLUMN[2], "does-not-build"),
        (COLUMN[0], 5, COLUMN[2], "hidden-card"),
        (COLUMN[0], 8, COLUMN[2], "no-card"),
        (COLUMN[7], 1, COLUMN[2], "no-such-place"),
        (COLUMN[0], 1, RESERVE, "no-such-place"),
        (RESERVE, 1, COMPLETED, "hidden-card"),
        (COMPLETED, 1, COLUMN[0], "card-gone"),
    ],
)
def test_a_bad_drag_is_refused_and_names_no_hidden_card(source, depth, target, reason):
    with pytest.raises(IllegalMoveError) as caught:
        scorpion.deal(5).move_from_drag(source, depth, target)
    assert caught.value.reason == reason
    assert reason == "does-not-build" or caught.value.move is None


def test_a_card_on_its_target_is_told_so():
    assert str(refusal(scorpion.deal(5).play("5H"), "5H")).endswith("it lies on the 6H already")


def test_an_event_is_plain_data_for_json():
    assert scorpion.deal(5).step("5H>3")[1][0].to_dict() == {
        "kind": "moved",
        "cards": ["5H", "8H", "9D", "TH"],
        "source": {"zone": "column", "index": 0},
        "target": {"zone": "column", "index": 2},
        "slot": None,
    }


def test_a_kind_of_move_of_ones_own_is_refused_by_name():
    class Shuffle(Move):
        def __init__(self):
            pass

    with pytest.raises(ScorpionError, match="no such kind of move as Shuffle"):
        scorpion.deal(5).play(Shuffle())
