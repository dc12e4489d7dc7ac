"""What a page builds on: the SVG's tags, marks, arrows, size and colours."""

import math
import pickle
from xml.etree import ElementTree

import pytest
from support import WIN_OF_DEAL_5, position

import scorpion
from scorpion import IllegalMoveError, Place, ScorpionError, View, render

STATE = scorpion.deal(5)
FAMILY = ["scorpion", "one-suit cells=1", "applegate suits=2", "chelicera"]


def groups(position, **options):
    return ElementTree.fromstring(render.svg(position, **options)).findall("*[@data-zone]")


def place(group):
    return Place(group.get("data-zone"), int(group.get("data-index")))


def corner(element):
    return tuple(map(int, element.get("transform")[10:].partition(")")[0].split()))


def outlined(*marked):
    found = [g for g in groups(STATE, marked=marked) if g.find("*[@class='s-marked']") is not None]
    return [g.get("aria-label") for g in found]


@pytest.mark.parametrize("rules", FAMILY)
def test_the_tags_give_every_legal_move_and_its_arrow_starts_on_the_card_held(rules):
    state = scorpion.deal(5, rules)
    pieces, held = groups(state), {}
    for card in (g for g in pieces if g.get("data-depth")):
        for target in {place(g) for g in pieces}:
            try:
                held[state.move_from_drag(place(card), int(card.get("data-depth")), target)] = card
            except IllegalMoveError:
                continue
    assert set(held) == set(state.legal_moves())
    for move, card in held.items():
        arrows = ElementTree.fromstring(render.svg(state, arrow=move)).findall(
            "*[@class='s-arrow']"
        )
        if str(move) == "deal":
            assert len(arrows) == len(state.reserve)
        else:
            x, y = corner(card)
            assert [corner(arrow) for arrow in arrows] == [(x + 54, y + 13)]


def test_no_tag_or_mark_tells_where_a_hidden_card_is():
    view = STATE.view()
    assert render.svg(STATE, marked=view.unseen) == render.svg(view)
    backs = [g for g in groups(STATE) if g.get("data-down") is not None]
    assert [(g.get("data-card"), g.get("aria-label")) for g in backs] == [
        (None, "face-down card")
    ] * 15


def test_cards_and_places_are_marked():
    assert outlined("7H") == outlined(*STATE.locate("7H")) == ["seven of hearts"]
    assert outlined(Place("column"), Place("completed", 1)) == ["run slot 2", "ten of hearts"]


def test_a_remembered_card_is_named_and_stays_face_down():
    view = View.parse(str(STATE.view()).replace("?? 5H", "<3C> 5H"))
    (card,) = (g for g in groups(view) if g.get("data-card") == "3C")
    assert (card.get("aria-label"), card[0].get("class")) == ("three of clubs, face down", "s-peek")
    assert "<3C>" in render.text(view, symbols=False)


def test_a_finished_run_stays_in_its_slot_and_is_highlighted_on_arrival():
    state, kings = STATE, set()
    for move in WIN_OF_DEAL_5:
        state, events = state.step(move)
        runs = [g for g in groups(state, last_move=events) if place(g).zone == "completed"]
        now = {(g.get("data-card"), corner(g)) for g in runs if g.get("data-card")}
        lit = {(g.get("data-card"), corner(g)) for g in runs if g[0].get("class") == "s-moved"}
        assert (kings <= now, now - kings) == (True, lit)
        kings = now
    assert len(kings) == 4


def test_the_arrow_of_a_collection_points_to_the_slot_that_the_run_will_take():
    state = position("KH..AH", rules="scorpion runs=manual")
    (arrow,) = ElementTree.fromstring(render.svg(state, arrow="KH>F")).findall(
        "*[@class='s-arrow']"
    )
    (king,) = (g for g in groups(state.play("KH>F")) if g.get("data-card") == "KH")
    across, down = corner(king)[0] + 32 - corner(arrow)[0], corner(king)[1] + 44 - corner(arrow)[1]
    assert f"rotate({math.degrees(math.atan2(down, across)):.1f})" in arrow.get("transform")


def test_a_width_scales_the_whole_picture():
    whole = ElementTree.fromstring(render.svg(STATE))
    double = ElementTree.fromstring(render.svg(STATE, width=2 * int(whole.get("width"))))
    assert double.get("viewBox") == whole.get("viewBox")
    assert int(double.get("height")) == 2 * int(whole.get("height"))


@pytest.mark.parametrize(("four_colors", "inks"), [(False, 2), (True, 4)])
def test_four_colours(four_colors, inks):
    faces = [g for g in groups(STATE, four_colors=four_colors) if g.get("data-card")]
    assert len({g[1].get("fill") for g in faces}) == inks


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"width": 0}, "width must be"),
        ({"marked": "7H"}, "marked must be a list"),
        ({"marked": ["7X"]}, "7X"),
        ({"arrow": "7H>2"}, "7H cannot go on 6D"),
    ],
)
def test_bad_arguments_are_named(options, words):
    with pytest.raises(ScorpionError, match=words):
        render.svg(STATE, **options)


def test_the_picture_is_text_that_jupyter_draws():
    picture = render.svg(STATE)
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture
    assert type(pickle.loads(pickle.dumps(picture))) is str


@pytest.mark.parametrize("rules", FAMILY)
def test_a_focusable_board_has_a_button_for_the_start_of_every_move(rules):
    state = scorpion.deal(5, rules)
    buttons = [g for g in groups(state, focusable=True) if g.get("tabindex") == "0"]
    assert {g.get("role") for g in buttons} == {"button"}
    for move in state.legal_moves():
        name = "reserve" if str(move) == "deal" else move.card.name
        assert any(g.get("aria-label").startswith(name) for g in buttons)
    assert "tabindex" not in render.svg(state)


def test_a_focusable_board_says_where_each_card_lies():
    names = [g.get("aria-label") for g in groups(STATE, focusable=True) if g.get("role")]
    assert names[:2] == ["reserve, face down", "run slot 1, empty"]
    assert names[5:7] == [
        "column 1, 7 cards, 3 face down",
        "five of hearts, column 1, under 3 cards",
    ]
