import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from support import position

import scorpion
from scorpion import DECK, Game, ScorpionError, render, testing

SVG = "{http://www.w3.org/2000/svg}"


def titles(picture):
    return sorted(title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title"))


def highlighted(picture):
    return re.findall(r'class="s-moved".*?<title>(..)', picture)


@given(testing.states())
def test_a_picture_names_the_face_up_cards_alone_unless_asked(state):
    inside_runs = {card for run in state.completed for card in run[1:]}
    drawn = set(DECK) - inside_runs
    assert titles(render.svg(state, reveal=True)) == sorted(map(str, drawn))
    visible = sorted(map(str, drawn - set(state.view().unseen)))
    assert titles(render.svg(state)) == visible
    assert sorted(re.findall(r"\b\w[CDHS]\b", render.text(state, symbols=False))) == visible


def test_a_page_holds_no_card_that_the_game_never_shows():
    game = Game.new(5).play("5H>3")
    assert ["title>3C" in render.html(game), "title>AH" in render.html(game)] == [True, False]
    assert "title>AH" in render.html(game, reveal=True)


def test_the_last_move_is_highlighted():
    state = scorpion.deal(5)
    assert highlighted(render.svg(state)) == []
    assert highlighted(render.svg(state.play("JC>5"), last_move="JC>5")) == ["JC", "QD", "6H"]
    assert highlighted(render.svg(state.play("deal"), last_move="deal")) == ["AD", "7C", "TS"]
    won = position("KH..2H", "AH").play("AH>1")
    assert highlighted(render.svg(won, last_move="AH>1")) == ["KH"]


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
    after, events = position("KS..4S", "3S KH..2H", reserve="2S AH AS").step("deal")
    assert highlighted(render.svg(after, last_move=events)) == ["KH", "2S", "AS"]
    assert highlighted(render.svg(after, last_move="deal")) == []
