import itertools

import pytest
from hypothesis import given

import scorpion
from scorpion import Collect, DealReserve, Place, ScorpionError, Zone, deal, testing


def taps(state):
    for index, column in enumerate(state.columns):
        for depth in range(1, len(column.down) + len(column.up) + 2):
            yield Place(Zone.COLUMN, index), depth
    for zone, pile in (Zone.CELL, state.cells), (Zone.RESERVE, state.reserve):
        yield from ((Place(zone, index), 1) for index in range(len(pile)))


@pytest.mark.slow
@given(testing.states())
def test_each_legal_move_belongs_to_the_tap_on_its_card(state):
    found = []
    for source, depth in taps(state):
        moves = state.moves_from(source, depth)
        assert moves == state.view().moves_from(source, depth)
        worth = [(isinstance(move, Collect), state.is_progress(move)) for move in moves]
        assert worth == sorted(worth, reverse=True)
        for move in moves:
            if move != DealReserve():
                cards = state.carried_by(move)
                assert len(cards) == depth
                assert (source, depth) in state.locate(cards[0])
                found.append(move)
            else:
                assert source.zone is Zone.RESERVE
    assert sorted(found, key=str) == sorted(set(state.legal_moves()) - {DealReserve()}, key=str)


def test_building_comes_before_an_empty_column_and_that_before_a_cell():
    state = deal(1, "columns=0,13,13,13,13 hidden=0 suits=1 empty=any cells=1")
    state = next(
        dealt
        for dealt in (deal(number, state.rules) for number in range(50))
        if len(dealt.moves_from(Place(Zone.COLUMN, 1))) == 3
    )
    targets = [str(move).split(">")[1] for move in state.moves_from(Place(Zone.COLUMN, 1))]
    assert targets[1:] == ["1", "cell1"]


def test_a_tap_on_nothing_has_no_moves():
    for zone in Zone:
        assert deal(5).moves_from(Place(zone, 30)) == ()


@pytest.mark.parametrize("tap", [("5H",), (Place(Zone.COLUMN, 0), 0), (Place(Zone.COLUMN, 0), "4")])
def test_a_tap_of_the_wrong_kind_is_refused(tap):
    with pytest.raises(ScorpionError, match="a tap"):
        deal(5).moves_from(*tap)


@given(testing.states() | testing.end_games())
def test_a_tap_has_either_moves_or_a_reason_that_names_no_hidden_card(state):
    places = [Place("column", 0), Place("column", 30), Place("cell"), Place("reserve")]
    for place, depth in itertools.product([*places, Place("completed")], (1, 2, 7)):
        why = state.why_no_move(place, depth)
        assert (why is None) == bool(state.moves_from(place, depth))
        assert why == state.view().why_no_move(place, depth)


@pytest.mark.parametrize(
    ("rules", "place", "depth", "words"),
    [
        ("scorpion", Place("column", 0), 1, "TH has nowhere to go"),
        ("scorpion", Place("column", 0), 5, "a face-down card"),
        ("reserve=stuck", Place("reserve"), 1, "only when you are stuck"),
        (
            scorpion.Rules(allowed=lambda _, move: str(move) == "deal"),
            Place("column", 0),
            4,
            "forbids 5H>3",
        ),
    ],
)
def test_the_reason_why_a_tapped_card_cannot_move(rules, place, depth, words):
    assert words in scorpion.deal(5, rules).why_no_move(place, depth).text


@given(testing.states())
def test_a_short_form_means_its_move(state):
    for move in state.legal_moves()[:5]:
        assert state.check_move(state.short_form(move)) == move
