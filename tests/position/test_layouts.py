"""Layouts as other programs and people write them."""

import re

import pytest
from support import DEAL_5, position

import scorpion
from scorpion import NotationError, State, View, render, sgn

FIVE = scorpion.deal(5)
BARE = DEAL_5.removeprefix("Rules: scorpion\n")
RESERVE, *COLUMNS = (line.removeprefix(": ") for line in BARE.splitlines())
HIDDEN = [re.sub("<..>", "##", column) for column in COLUMNS]
ROWS = list(zip(*(re.sub("[<>]", "", column).split() for column in COLUMNS), strict=True))
DECK = " ".join(card for row in ROWS for card in row) + " AD 7C TS"
ENDING = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H\nAH" + "\n:" * 5


def suit_first(text):
    return re.sub(r"\b([2-9ATJQK])([CDHS])\b", r"\2\1", text)


def numbered(columns, form="{}: {}"):
    return "\n".join(form.format(*pair) for pair in enumerate(columns, 1))


@pytest.mark.parametrize("deck", [DECK, DECK.replace(" ", ","), suit_first(DECK).lower()])
def test_a_deck_on_one_line_is_dealt(deck):
    assert State.parse(deck) == scorpion.deal_from_deck(deck) == FIVE
    assert State.parse(f"Rules: wasp\n{deck}") == scorpion.deal(5, "wasp")


@pytest.mark.parametrize("form", ["{}: {}", "{}. {}", "{}) {}", "{}\t{}", "Column {}: {}"])
def test_columns_may_be_numbered(form):
    assert State.parse(f"{RESERVE}\n{numbered(COLUMNS, form)}") == FIVE
    assert View.parse(f"{numbered(HIDDEN, form)}\nReserve: ## ## ##") == FIVE.view()


def test_a_suit_may_come_before_its_rank():
    assert State.parse(suit_first(BARE).replace("HT", "♥10")) == FIVE
    assert State.parse(suit_first(f"Completed: C D S\n{ENDING}")) == position("KH..2H", "AH")
    assert State.parse(suit_first(f"{ENDING}\nCompleted: C D S")) == position("KH..2H", "AH")


@pytest.mark.parametrize("line_end", ["\n", " / "])
def test_hashes_stand_for_hidden_cards(line_end):
    assert View.parse("## heading\n" + line_end.join([*HIDDEN, "Talon: ## ## ##"])) == FIVE.view()


@pytest.mark.parametrize(
    "line",
    ["Founds: C-K D-K S-K", "Foundations: H-0 C-A D-A S-A", "Talon:\nFounds: C D S"],
)
def test_foundations_are_the_completed_runs(line):
    assert State.parse(f"{line}\n{ENDING}") == position("KH..2H", "AH")


def test_pysolfc_writes_an_empty_column_as_a_blank_line():
    columns = ["", "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H", "", "AH", "", "", ""]
    state = State.parse("Founds: C-A S-A D-A\n" + "".join(f"{line}\n" for line in columns))
    assert [len(column.up) for column in state.columns] == [0, 12, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    "line", ["5", "1: first try", "Stock photo", "Found: in a book", "## heading"]
)
def test_a_harmless_title_changes_nothing(line):
    assert State.parse(f"{line}\n{BARE}") == FIVE


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (DECK.removesuffix(" TS"), 1, "in a deck, each card must be there once; missing: TS"),
        (DECK.replace("AH", "<AH>"), 1, "a deck names every card"),
        (numbered(COLUMNS).replace("3:", "4:"), 3, "this is column 3, but it is numbered 4"),
        (f"Founds: C-K D-K S-9\n{ENDING}", 1, "'S-9' is part of a run"),
        (f"Founds: C-K D-K S-K\n{ENDING.replace(':', '')}", 3, "write : for an empty column"),
        (render.text(FIVE), 3, "a drawing of the board"),
    ],
)
def test_a_layout_that_cannot_be_read_gets_its_real_cause(text, line, message):
    with pytest.raises(NotationError, match=message) as caught:
        State.parse(text)
    assert caught.value.line == line


def test_rows_are_told_from_columns():
    rows = map(" ".join, zip(*map(str.split, HIDDEN), strict=True))
    with pytest.raises(NotationError, match="a line is a column, not a row"):
        View.parse("\n".join(["Reserve: ?? ?? ??", *rows]))


@pytest.mark.parametrize(
    ("text", "place"), [(f"Wasp, deal 5\n{BARE}", (1, 1)), (f"{RESERVE}\n  # wasp\n", (2, 3))]
)
def test_ignored_text_that_names_rules_is_refused(text, place):
    text += "" if BARE in text else "\n".join(COLUMNS)
    with pytest.raises(NotationError, match="Rules: wasp") as caught:
        State.parse(text)
    assert (caught.value.line, caught.value.column) == place
    assert State.parse(f"{text}\nRules: scorpion") == FIVE


@pytest.mark.parametrize(
    ("typed", "number"), [("#ms5", 5), ("ms31999", 31999), ("#00000000000000054321", 54321)]
)
def test_pysolfc_numbers_name_deals(typed, number):
    assert sgn.loads(f'[Deal "{typed}"] *')[0].start == scorpion.deal(number)


def test_a_microsoft_number_that_is_another_shuffle_is_refused():
    with pytest.raises(NotationError, match="shuffled differently"):
        sgn.loads('[Deal "#ms32000"] *')


def test_only_a_near_name_is_suggested():
    with pytest.raises(NotationError, match="'jokers'; choose from columns, "):
        scorpion.Rules.parse("scorpion jokers=1")
    with pytest.raises(NotationError, match="'unfinished'; choose from "):
        sgn.loads('[Deal "5"] [Result "unfinished"] *')
