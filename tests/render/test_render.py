import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import position

import scorpion
from scorpion import Game, ScorpionError, render, testing

SVG = "{http://www.w3.org/2000/svg}"


def titles(picture):
    return sorted(title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title"))


def highlighted(picture):
    return re.findall(r'class="s-moved".*?<title>(..)', picture)


def lit_by(state, move):
    after, events = state.step(move)
    return highlighted(render.svg(after, last_move=events))


@given(testing.states())
def test_a_picture_names_the_face_up_cards_alone_unless_asked(state):
    drawn = Counter(card for column in state.columns for card in column.down + column.up)
    drawn.update([*state.reserve, *filter(None, state.cells), *(r[0] for r in state.completed)])
    assert titles(render.svg(state, reveal=True)) == sorted(map(str, drawn.elements()))
    visible = sorted(map(str, (drawn - Counter(state.view().unseen)).elements()))
    assert titles(render.svg(state)) == visible
    assert sorted(re.findall(r"\b\w[CDHS]\b", render.text(state, symbols=False))) == visible


@given(testing.states(), st.booleans())
def test_every_card_lies_on_the_felt_in_a_place_of_its_own(state, reveal):
    root = ElementTree.fromstring(render.svg(state, reveal=reveal))
    cards = [g for g in root.findall(f"{SVG}g") if g.find(f"{SVG}rect[@stroke]") is not None]
    places = [tuple(map(int, re.findall(r"-?\d+", g.get("transform")))) for g in cards]
    assert len(set(places)) == len(places)
    width, height = int(root.get("width")), int(root.get("height"))
    assert all(0 < x < width - 64 and 0 < y < height - 88 for x, y in places)
    assert width < 74 * max(9, len(state.columns)) + 32


@pytest.mark.parametrize("draw", [render.svg, render.text])
@pytest.mark.parametrize("move", ["JC>5", scorpion.Move.parse("JC>5")])
def test_a_move_in_place_of_its_events_is_refused(draw, move):
    with pytest.raises(ScorpionError, match=r"the events from state\.step"):
        draw(scorpion.deal(5).play(move), last_move=move)


def test_of_twins_only_the_one_that_moved_is_marked():
    state = scorpion.deal(1, "one-suit cells=1")
    for move in state.legal_moves()[:-1]:
        assert lit_by(state, move) == list(map(str, state.carried_by(move)))


def test_the_text_board_shows_cells_and_counts_a_refill():
    lines = render.text(scorpion.deal(1, "how-they-run cells=3"), symbols=False).splitlines()
    assert lines[0] == "Cells:  2H   6H   --"
    assert render.text(scorpion.deal(1, "chelicera")).startswith("Reserve:  ## (15 cards)\n")
    spread = render.text(scorpion.deal(1, "decks=4 reserve=open"))
    assert max(map(len, spread.splitlines())) < 80


def test_a_page_holds_no_card_that_the_game_never_shows():
    game = Game.new(5).play("5H>3")
    assert ["title>3C" in render.html(game), "title>AH" in render.html(game)] == [True, False]
    assert "title>AH" in render.html(game, reveal=True)


def test_the_last_move_is_highlighted():
    state = scorpion.deal(5)
    assert highlighted(render.svg(state)) == []
    assert lit_by(state, "JC>5") == ["JC", "QD", "6H"]
    assert lit_by(state, "deal") == ["AD", "7C", "TS"]
    assert lit_by(position("KH..2H", "AH"), "AH>1") == ["KH"]


def test_colour_changes_nothing_but_colour():
    state = scorpion.deal(5, "three-blind-mice")
    coloured = render.text(state, color=True, reveal=True)
    assert "\x1b[31m5♥\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render.text(state, reveal=True)


def test_themes_differ_and_a_wrong_one_is_refused():
    state = scorpion.deal(5)
    assert "prefers-color-scheme" in render.svg(state)
    assert ['fill="#ffffff"' in render.svg(state, theme=t) for t in ("light", "dark")] == [1, 0]
    with pytest.raises(ScorpionError, match="auto, light or dark"):
        render.svg(state, theme="pink")


def test_a_deal_that_completes_a_run_marks_what_it_moved_and_no_other_card():
    state = position("KS..4S", "3S KH..2H", reserve="2S AH AS")
    assert lit_by(state, "deal") == ["KH", "2S", "AS"]


def test_a_page_holds_the_deal_number_only_if_revealed():
    game = Game.new(987654).play("deal")
    assert render.html(game) == render.html(Game(game.start, game.moves))
    assert "987654" not in render.html(game)
    assert "Deal 987654" in render.html(game, reveal=True)
