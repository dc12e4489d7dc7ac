"""Cards, moves, rules and deals: what is accepted, and how the rest is refused."""

import pickle
import random
import re
import subprocess
import sys

import attrs
import pytest

import scorpion
from scorpion import (
    DECK,
    PRESETS,
    Card,
    Game,
    Move,
    NotationError,
    Place,
    Rules,
    ScorpionError,
    Transfer,
    sgn,
)
from scorpion._values.presets import FIRST_PRESETS


@pytest.mark.parametrize("text", ["TH", "th", "10H", " 10♥ ", "T♡", "10♥\ufe0f", "t❤\ufe0f"])
def test_spellings_of_a_card(text):
    assert Card.parse(text) == Card(10, "H")


@pytest.mark.parametrize("text", ["10h>3", "TH-3", "TH -> 3", "T♥→3", "TH\xa0>\t3", "TH–3"])
def test_spellings_of_a_move(text):
    assert Move.parse(text) == Transfer(Card.parse("TH"), 2)


@pytest.mark.parametrize("text", ["", "1H>3", "7H>0", "7H>", "7H@2>3", "7H>cell1", "7H>3>4", "7H"])
def test_text_that_names_no_move_by_itself(text):
    with pytest.raises(NotationError):
        Move.parse(text)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Three Blind Mice", "three-blind-mice"),
        ("Farmer's Wife", "farmers-wife"),
        ("FARMER’S\xa0WIFE", "farmers-wife"),
        ("Scorpion II", "scorpion-ii"),
        ("scorpion, HIDDEN = 4, runs = Stay", "four-down runs=stay"),
        ("empty=any", "wasp"),
        ("strict runs=auto", "four-down reserve=stuck"),
        ("scorpion-ii hidden=4", "scorpion hidden=4,4,4,0,0,0,0"),
        ("wasp build=alternate", "wasp build=alternate"),
        ("columns=13, 13, 13, 13 hidden=0", "scorpion columns=13,13,13,13 hidden=0,0,0,0"),
        ("columns=51 hidden=3", "scorpion columns=51 hidden=3"),
    ],
)
def test_rules_are_written_from_the_nearest_preset(typed, written):
    assert str(Rules.parse(typed)) == written


@pytest.mark.parametrize(("name", "rules"), PRESETS.items())
def test_each_preset_is_read_by_its_name_and_by_its_text(name, rules):
    assert Rules.parse(name) == Rules.parse(str(rules)) == rules


def test_the_presets_that_rules_are_written_from_are_written_as_their_names():
    assert [str(rules) for rules in FIRST_PRESETS.values()] == list(FIRST_PRESETS)


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("", 1, "no rules are given"),
        ("wsap", 1, "unknown preset 'wsap'; did you mean 'wasp'?"),
        ("wasp hiden=4", 6, "unknown option 'hiden'; did you mean 'hidden'?"),
        ("wasp runs=stya", 11, "unknown runs value 'stya'; did you mean 'stay'?"),
        ("wasp runs=stay runs=auto", 16, "runs is given twice"),
        ("wasp hidden=x", 13, "hidden takes numbers"),
        ("wasp hidden=3,,3", 13, "hidden takes numbers"),
        ("wasp hidden=7", 6, "a column's last card must be face up"),
        ("wasp hidden=3,3", 6, "each of the 7 columns, but has 2"),
        ("columns=30,30 hidden=0", 1, "deals 60 cards, but the deck has 52"),
        ("columns=20,20 hidden=0", 1, "a reserve of 12 cards, too many to deal onto 2 columns"),
        ("columns=" + "2," * 21 + " hidden=0", 1, "1 to 20 columns, not 21"),
    ],
)
def test_bad_rules_text_names_cause_and_place(text, column, message):
    with pytest.raises(NotationError, match=re.escape(message)) as caught:
        Rules.parse(text)
    assert (caught.value.line, caught.value.column) == (1, column)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules(hidden=4), "a number for each column"),
        (lambda: Rules(columns=[7.0] * 7), "whole number"),
        (lambda: Rules(build=None), "suit or alternate"),
        (lambda: Card(14, "H"), "from 1 to 13"),
        (lambda: Card(1, "X"), "C, D, H or S"),
        (lambda: Transfer("7H", -1), "a column must be"),
        (lambda: Place("cell"), "column, reserve or completed"),
        (lambda: scorpion.Transfer.parse("deal"), "deal is not a Transfer"),
        (lambda: scorpion.deal(-1), "0 or more, not -1"),
        (lambda: scorpion.deal(True), "not True"),
        (lambda: scorpion.deal(5.0), "not 5.0"),
        (lambda: scorpion.deal("5"), "not '5'"),
        (lambda: scorpion.deal(2**256), "below 2"),
        (lambda: scorpion.deal(-(10**5000)), "0 or more"),
        (lambda: scorpion.deal(5, ["wasp"]), "must be a str"),
        (lambda: scorpion.deal_from_deck([*DECK[1:], "KS"]), "missing: AC; doubled: KS"),
        (lambda: scorpion.deal_from_deck(5), "a list of 52 cards"),
    ],
)
def test_a_bad_argument_gets_a_clear_error(make, message):
    with pytest.raises(ScorpionError, match=message):
        make()


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (DECK[0], "rank"),
        (Rules(), "build"),
        (Move.parse("7H>3"), "column"),
        (scorpion.deal(5), "columns"),
        (scorpion.deal(5), "anything"),
        (Game.new(5), "moves"),
    ],
)
def test_values_are_frozen(value, name):
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, name, None)


def test_the_same_cards_under_other_rules_are_another_state():
    assert scorpion.deal(5) != scorpion.deal(5, "wasp")


def test_errors_pickle_with_their_details():
    (bad,) = sgn.loads('[Deal "5"]\n7H>2', strict=False)
    twin = pickle.loads(pickle.dumps(bad.error))
    assert (type(twin), str(twin), vars(twin)) == (type(bad.error), str(bad.error), vars(bad.error))


def test_dealing_leaves_global_randomness_alone():
    before = random.getstate()
    scorpion.deal(10**20)
    assert random.getstate() == before


def test_importing_the_package_needs_attrs_alone():
    code = (
        "import sys; old = set(sys.modules); import scorpion;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - old})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded - set(sys.stdlib_module_names) == {"attr", "attrs", "scorpion"}


def test_cards_moves_and_rules_line_up_in_format_strings():
    assert f"{DECK[0]:>3}|{Move.parse('deal'):5}|{Rules():9}|" == " AC|deal |scorpion |"
