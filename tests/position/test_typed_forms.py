"""Positions, moves and data as people type them: read rightly, or refused."""

import json
import textwrap

import pytest
from support import DATA, DEAL_5, texts

import scorpion
from scorpion import (
    Cursor,
    Game,
    Move,
    NotationError,
    Rules,
    ScorpionError,
    State,
    coach,
    sgn,
)


def typed(name):
    return (DATA / "typed" / name).read_text()


@pytest.mark.parametrize(
    "name", ["no-face-down-marks.txt", "small-letters-for-face-down.txt", "rows-without-marks.txt"]
)
def test_an_opening_without_marks_is_refused_unless_it_says_so(name):
    one_line = " / ".join(typed(name).splitlines())
    for read in (State.parse, lambda text: sgn.loads(f'[Position "{text}"] *')[0].start):
        with pytest.raises(NotationError, match=r"no card is marked face down.*'Face-down: none'"):
            read(one_line)
        state = read(f"{one_line} / Face-down: none")
        assert not any(column.down for column in state.columns)
        assert State.parse(str(state)) == state == sgn.loads(sgn.dumps(Game(state)))[0].start


def test_rules_that_hide_nothing_need_no_marks():
    state = scorpion.deal(5, "chelicera")
    assert "Face-down" not in str(state)
    assert State.parse(str(state)) == state


@pytest.mark.parametrize(
    "name",
    [
        "xx-for-hidden.txt",
        "tilde-for-face-down.txt",
        "marks-on-every-card.txt",
        "reserve-without-key.txt",
        "piles-as-json.json",
    ],
)
def test_another_dialect_is_refused_with_a_sample(name):
    with pytest.raises(NotationError, match="as in: Reserve: AD 7C TS / : <AH>"):
        State.parse(typed(name))


@pytest.mark.parametrize("width", [2, 30, 39, 80])
def test_a_wrapped_deck_is_dealt(width):
    assert State.parse(textwrap.fill(typed("deck-on-four-lines.txt"), width)) == scorpion.deal(5)


def test_columns_and_a_bare_reserve_are_not_taken_for_a_deck():
    with pytest.raises(NotationError, match="A position has a line for each column"):
        State.parse(typed("reserve-without-key.txt").replace("<", "").replace(">", ""))


@pytest.mark.parametrize(
    ("words", "moves"),
    [
        ("5H on 6H\n9H to TH", "5H>3 9H>3"),
        ("1. 5h to 3 2. 9♥ onto 10♥!", "5H>3 9H>3"),
        ("5H to 3+3C 9H to 3 (JC to 5)", "5H>3 9H>3"),
        ("1) 5H 2) 9H 3. 2C", "5H>3 9H>3 2C>1"),
        ("TH cell 6D into cell 3", "TH>cell1 6D>cell3"),
    ],
)
def test_a_game_file_takes_moves_in_words(words, moves):
    (game,) = sgn.loads(
        f'[Rules "cells=3"][Deal "5"]\n{words}' if "cell" in words else f'[Deal "5"] {words}'
    )
    assert texts(game.moves) == moves


@pytest.mark.parametrize(
    ("words", "move"),
    [
        *[
            (words, "AD>cell2")
            for words in ("AD to cell 2.", "ad cell 2", "AD>cell 2", "1. AD>cell2,")
        ],
        *[(words, "AD>cell1") for words in ("AD cell", "AD in cell.")],
        *[(words, "JC>5") for words in ("jc 5", "JC 5.", "J♣ on Q♣.", "JC -> 5", "1) JC to 5")],
    ],
)
def test_games_positions_and_the_prompt_read_a_move_alike(command, tmp_path, words, move):
    start, path = Game.new(5, "scorpion-head"), tmp_path / "saved.sgn"
    command("play", 5, "--rules", "scorpion-head", "--save", path, stdin=words)
    in_file = sgn.loads(f'[Rules "scorpion-head"][Deal "5"]\n{words}\n')
    assert in_file == list(sgn.read(path)) == [start.play(words)] == [start.play(Move.parse(move))]


def test_two_cards_side_by_side_are_never_one_move():
    assert texts(sgn.loads('[Deal "5"] 5H 9H')[0].moves) == "5H>3 9H>3"
    with pytest.raises(NotationError, match="'5H 6H' is not a move"):
        scorpion.deal(5).play("5H 6H")


def test_a_number_that_could_be_a_cell_or_the_next_move_is_refused():
    head = '[Rules "scorpion-head"][Deal "5"] '
    with pytest.raises(NotationError, match="could number the cell or the next move"):
        sgn.loads(head + "1. {a} AD to cell 2. {b} 7C to cell")
    for moves in ("1. AD to cell 2. 2. 7C cell 1.", "AD to cell 2. 7C to cell 1."):
        assert texts(sgn.loads(head + moves)[0].moves) == "AD>cell2 7C>cell1"


def test_a_preset_may_be_followed_by_solitaire():
    assert Rules.parse("Scorpion Solitaire") == Rules()
    assert Rules.parse("Wasp solitaire runs=stay") == Rules(empty="any", runs="stay")
    with pytest.raises(NotationError, match="four suits is called 'scorpion'"):
        Rules.parse("four-suit")


@pytest.mark.parametrize("name", ["replay", "solve"])
def test_json_has_a_large_deal_number_as_text(command, name):
    data = json.loads(command(name, "-", "--json", stdin=f'[Deal "{2**53 + 1}"] *').out)
    assert (data["deal"], data["deal_text"]) == (2**53 + 1, "9007199254740993")


def with_each_value_replaced(data, bad):
    yield bad
    items = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data[:1])
        if isinstance(data, list)
        else ()
    )
    for key, value in items:
        for changed in with_each_value_replaced(value, bad):
            yield {**data, key: changed} if isinstance(data, dict) else [changed, *data[1:]]


def test_no_monstrous_value_gets_another_error_out_of_from_dict():
    deep = []
    for _ in range(100_000):
        deep = [deep]
    game = Game(State.parse(DEAL_5)).play("5H").annotate(comment="a", mark="!", variation=["JC"])
    cursor = Cursor(game.with_comment("b").with_tags({"Event": "c"})).undo()
    refused = 0
    for value in (cursor, cursor.events[0], coach.dead_end(scorpion.deal(13).view())):
        for bad in (deep, [10**5000], {10**5000: 1}):
            for data in with_each_value_replaced(value.to_dict(), bad):
                try:
                    type(value).from_dict(data)
                except ScorpionError:
                    refused += 1
    assert refused > 100


def test_comments_must_be_a_list():
    with pytest.raises(ScorpionError, match="at comments: a list is needed"):
        Game.from_dict({"deal": 5, "moves": [], "comments": {"text": "hi"}})


def test_pydantic_takes_the_dict_types():
    pydantic = pytest.importorskip("pydantic")
    cursor = Cursor(Game(scorpion.deal(5)).play("5H").annotate(variation=["JC"])).undo()
    for kind, value in [
        (scorpion.CursorDict, cursor),
        (scorpion.EventDict, cursor.events[0]),
        (scorpion.ExplanationDict, coach.dead_end(scorpion.deal(13).view())),
    ]:
        assert pydantic.TypeAdapter(kind).validate_python(value.to_dict()) == value.to_dict()


def test_bare_lines_that_could_be_columns_or_a_deck_are_refused():
    text = textwrap.fill(typed("deck-on-four-lines.txt"), 24)
    with pytest.raises(NotationError, match="could be columns or a deck"):
        State.parse(text)
    assert texts(State.parse(textwrap.indent(text, ": ")).columns[6].up) == "9S AD 7C TS"
