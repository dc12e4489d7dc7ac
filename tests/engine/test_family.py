"""A named test for each edge of twins, cells, wrapping and refills, and for each refusal."""

import itertools

import attrs
import pytest
from support import position, refusal, story, texts

import scorpion
from scorpion import Card, Collect, Game, Place, ToCell, Transfer, sgn
from scorpion._engine import move_cache
from scorpion._values.cards import CARDS

COLUMN = [Place("column", index) for index in range(7)]
ONE_CELL, REFILL = "scorpion cells=1", "scorpion reserve=refill"


def test_a_king_goes_on_an_ace_that_it_fits_only_under_wrap():
    columns = "KH..2H", "AH", "KS..2S", "AS"
    state = position(*columns, rules="scorpion wrap=yes")
    assert (state.is_legal("KH>2"), state.is_legal("KH>4")) == (True, False)
    assert not position(*columns).is_legal("KH>2")


@pytest.mark.parametrize("runs", ["auto", "manual"])
def test_a_wrapped_run_does_not_leave(runs):
    after = position("5H..AH", "KH..6H", rules=f"scorpion wrap=yes runs={runs}").play("KH>1")
    assert (len(after.columns[0].up), len(after.completed)) == (13, 3)
    assert (after.is_legal("5H>F"), after.is_legal("KH>F")) == (False, False)


def test_a_wrapped_run_does_not_win():
    state = position("5H..AH", "KH..6H", "KS..AS", "KC..AC", "KD..AD", rules="applegate")
    wrapped = state.play("KH>1")
    assert (wrapped.status, wrapped.is_progress("KH>2")) == ("playing", False)
    assert wrapped.play("KH>2").play("5H>2").status == "won"


def twins_in_one_column():
    return position("KS..9S 7S 7S", "KS..8S", "6S..AS 8S", "6S..AS", rules="one-suit")


def test_twins_in_one_column_each_give_a_move():
    state = twins_in_one_column()
    assert texts(state.moves_for("7S")) == "7S@1:2>2 7S@1:1>2 7S@1:2>3 7S@1:1>3"
    assert texts(state.play("7S@1:2>2").columns[1].up[-3:]) == "8S 7S 7S"
    assert texts(state.play("7S@1:1>2").columns[1].up[-3:]) == "9S 8S 7S"


@pytest.mark.parametrize("move", ["7S>2", "7S@1>2", Transfer("7S", 1)])
def test_a_move_that_could_mean_two_cards_lists_both(move):
    error = refusal(twins_in_one_column(), move)
    assert error.reason == "ambiguous"
    assert "7S@1:2>2 or 7S@1:1>2" in str(error)


def test_a_game_holds_moves_in_full_and_its_file_shortens_them():
    game = Game(twins_in_one_column(), ["7S@1:1>2", "6S@4>2"])
    assert texts(game.moves) == "7S@1:1>2 6S@4:6>2"
    assert "1. 7S@1:1>2 2. 6S@4>2" in sgn.dumps(game)


def test_a_card_goes_on_the_twin_of_the_card_beneath_it_sideways():
    state = position("KS..7S", "KS..8S", "7S..AS", "6S..AS", rules="one-suit")
    assert (state.is_legal("7S@1>2"), state.is_progress("7S@1>2")) == (True, False)
    assert state.is_progress("7S@3>2")


def test_positions_that_look_alike_are_equal():
    state = position("KS..8S", "KS..8S", "7S", "7S", "6S..AS", "6S..AS", rules="one-suit")
    straight, crossed = state.play("7S@3>1").play("7S@4>2"), state.play("7S@4>1").play("7S@3>2")
    assert (straight, hash(straight), straight.key) == (crossed, hash(crossed), crossed.key)


def test_twin_kings_head_two_finished_runs():
    state = position("KH..AH", "KH..AH", rules="double-scorpion runs=manual")
    assert state.legal_moves()[-2:] == tuple(Collect("KH", source=place) for place in COLUMN[:2])
    assert "KH@1>F or KH@2>F" in str(refusal(state, "KH>F"))
    after = state.play("KH@2>F")
    assert [len(column.up) for column in after.columns[:2]] == [13, 0]
    assert after.play("KH>F").status == "won"


def test_of_two_runs_in_one_column_the_last_is_collected_first():
    state = position("KH..AH KH..AH", rules="double-scorpion runs=manual")
    assert len(state.play("KH>F").columns[0].up) == 13


def test_four_runs_do_not_win_with_two_decks():
    state = position("KH..2H", "AH", "KS..2S", "AS", rules="double-scorpion").play("AH>1")
    assert (len(state.completed), state.status) == (7, "playing")
    assert state.play("AS>3").status == "won"


def test_a_deal_onto_a_space_with_two_decks():
    state = position("", "KH..2H", "KH..4H", rules="double-scorpion", reserve="2H AH 3H AH")
    assert story(state, "deal") == [
        ("dealt", "2H", 0, 0),
        ("dealt", "AH", 1, 1),
        ("dealt", "3H", 2, 2),
        ("dealt", "AH", 3, 3),
        ("completed", "KH", 1, 4),
    ]


def test_a_refill_after_a_run_leaves():
    rules = "columns=16,16,14 hidden=0 reserve=refill"
    state = position("KH..2H", "KS..5S AH", "4S", rules=rules, reserve="AS 3S 2S")
    assert story(state, "AH>1") == [
        ("moved", "AH", 1, 0),
        ("completed", "KH", 0, 2),
        ("dealt", "AS", 0, 0),
        ("dealt", "3S", 1, 0),
        ("dealt", "2S", 2, 0),
    ]


def test_two_spaces_are_refilled_from_the_left_with_all_that_is_left():
    rules = "columns=16,16,16 hidden=0 reserve=refill"
    after = position("AH", "KH..2H", "KS..5S", rules=rules, reserve="AS 3S 2S 4S").play("AH>2")
    assert [texts(column.up) for column in after.columns[:2]] == ["AS 3S 2S", "4S"]


def test_a_column_that_starts_empty_is_refilled_at_once():
    state = scorpion.deal(1, "columns=0,20,20 hidden=0 reserve=refill")
    assert (len(state.columns[0].up), len(state.reserve)) == (3, 9)


def test_a_cell_takes_a_last_card_and_gives_it_back():
    state = position("KH..3H AH 2H", rules=ONE_CELL, cells="--")
    parked, (event,) = state.step(ToCell("2H", 0))
    assert (parked.cells, event.target) == ((Card.parse("2H"),), Place("cell", 0))
    assert parked.status == "lost"
    assert position("KH..2H", rules=ONE_CELL, cells="AH").play("AH>1").cells == (None,)


@pytest.mark.parametrize(
    ("columns", "progress"),
    [
        (["KH..3H AH", "2H"], True),
        (["<2H> AH", "KH..3H"], True),
        (["AH", "KH..2H"], False),
        (["2H AH", "KH..3H"], False),
    ],
)
def test_going_to_a_cell_is_sideways_for_a_card_alone_or_built(columns, progress):
    state = position(*columns, rules=ONE_CELL, cells="--")
    assert (state.is_legal("AH>cell1"), state.is_progress("AH>cell1")) == (True, progress)


def test_a_game_is_lost_when_its_cells_are_full_and_nothing_fits():
    assert position("KH..3H AH", rules=ONE_CELL, cells="2H").status == "lost"


def test_cell_to_cell_is_legal_but_no_progress():
    state = position("KH..3H AH", rules="scorpion cells=2", cells="2H --")
    assert (state.is_legal("2H>cell2"), state.is_progress("2H>cell2")) == (True, False)


def test_a_move_to_a_cell_holds_back_the_deal_only_if_it_is_progress():
    rules, reserve = f"{ONE_CELL} reserve=stuck", "AH 2H 3H"
    assert position("KH..4H", rules=rules, reserve=reserve).is_legal("deal")
    assert not position("KH..6H 4H 5H", rules=rules, reserve=reserve).is_legal("deal")


def test_runs_that_stay_win_only_once_the_cells_are_empty():
    state = position(
        "KH..2H", "KS..AS", "KC..AC", "KD..AD", rules=f"{ONE_CELL} runs=stay", cells="AH"
    )
    assert (state.status, state.play("AH>1").status) == ("playing", "won")


@pytest.mark.parametrize(
    ("rules", "move", "reason", "message"),
    [
        ("scorpion", "TH>cell1", "no-such-place", "there is no cell 1; the table has none"),
        (ONE_CELL, "TH>cell2", "no-such-place", "there is no cell 2; the last is cell 1"),
        (ONE_CELL, "5H>cell1", "card-covered", "a cell takes one card, and 5H has others over it"),
        (ONE_CELL, "AH>cell1", "hidden-card", "AH is not face up on the table"),
        ("cells=3 reserve=cells", "TH>cell1", "cell-taken", "cell 1 holds the AD"),
        ("cells=3 reserve=cells", "deal", "nothing-to-deal", "no reserve left to deal"),
        (REFILL, "deal", "nothing-to-deal", "it refills a column that is emptied"),
        ("wrap=yes", "KS>1", "does-not-build", "KS cannot go on TH; it needs the AS"),
        ("build=color", "7H>2", "does-not-build", "it needs the 8D or 8H"),
        ("build=rank", "7H>2", "does-not-build", "it needs the 8C, 8D, 8H or 8S"),
        ("one-suit", "7H>2", "no-card", "there is no 7H in this game"),
        ("one-suit", "7S>2", "does-not-build", "7S cannot go on 6S; it needs the 8S"),
        ("one-suit", "5S>2", "ambiguous", "more than one 5S; choose 5S@1>2 or 5S@5>2"),
        ("one-suit", "5S", "ambiguous", "that could mean more than one 5S"),
        ("one-suit", "5S@1", "ambiguous", "one place to go; choose 5S@1>2, 5S@1>3 or 5S@1>4"),
        ("one-suit", "5S@2>3", "no-card", "column 2 has no face-up 5S"),
        ("one-suit", "5S@1:2>3", "no-card", "column 1 has no face-up 5S at a depth of 2"),
        ("one-suit", "AS@1:7>3", "no-card", "column 1 has no face-up AS"),
        ("one-suit", "AS@reserve1>3", "no-card", "the reserve's place 1 has no face-up AS"),
        ("one-suit", "5S@9>3", "no-such-place", "there is no column 9; the last is column 7"),
        ("one-suit", "5S@cell1>3", "no-such-place", "there is no cell 1"),
        ("one-suit", "5S>cell1", "no-such-place", "there is no cell 1"),
        ("one-suit cells=1", "5S>cell1", "card-covered", "5S has others over it"),
        ("one-suit", "KS>F", "runs-not-collected", "they leave by themselves"),
        ("one-suit runs=manual", "KS>F", "not-a-run", "KS does not head a finished run"),
        ("scorpion", "5H@2>3", "no-card", "column 2 has no face-up 5H"),
    ],
)
def test_a_refusal_says_why(rules, move, reason, message):
    error = refusal(scorpion.deal(5, rules), move)
    assert error.reason == reason
    assert message in str(error)


def test_no_card_goes_to_a_space_under_empty_none():
    error = refusal(position("AH KH..3H", "2H", rules="scorpion empty=none"), "KH>3")
    assert error.reason == "stays-empty"
    assert "no card can go to an empty column" in str(error)


@pytest.mark.parametrize(
    ("depth", "target", "reason"),
    [(14, Place("cell", 0), "card-covered"), (26, Place("completed"), "not-a-run")],
)
def test_a_drag_is_not_taken_for_that_of_a_twin_above(depth, target, reason):
    state = position("KH..AH KH..AH", rules="double-scorpion runs=manual cells=1")
    with pytest.raises(scorpion.IllegalMoveError) as caught:
        state.move_from_drag(COLUMN[0], depth, target)
    assert caught.value.reason == reason


def test_a_source_is_taken_and_dropped_where_there_are_no_twins():
    assert scorpion.deal(5).check_move("5H@1:4>3") == Transfer("5H", 2)


def test_listed_moves_are_those_that_the_constructors_make_after_the_cache_overflows():
    first = move_cache.transfer(1, move_cache.IN_COLUMN + 1, 2)
    for card, source, depth, column in itertools.product(CARDS, range(20), range(1, 8), range(20)):
        origin = move_cache.IN_COLUMN + source * move_cache.PER_INDEX + depth
        move = move_cache.transfer(card, origin, column)
        assert (move.card, move.source.index) == (CARDS[card], source)
        assert (move.depth, move.column) == (depth, column)
    again = move_cache.transfer(1, move_cache.IN_COLUMN + 1, 2)
    assert again is not first
    assert again == first == attrs.evolve(again) == scorpion.Move.parse("AC@1:1>3")


def test_a_move_to_a_column_that_does_not_exist_changes_no_later_list_of_moves():
    state = scorpion.deal(5, "one-suit")
    before = state.legal_moves()
    move_cache._TRANSFERS.clear()
    for card, column in itertools.product(("5S", "8S", "9S", "TS", "JS"), range(8, 100)):
        assert not state.is_legal(f"{card}>{column}")
    assert scorpion.deal(5, "one-suit").legal_moves() == before
