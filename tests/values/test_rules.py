import re

import pytest

from scorpion import (
    PRESETS,
    NotationError,
    Rules,
)
from scorpion._values.presets import FAMILY_PRESETS, FIRST_PRESETS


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
        ("suits=1", "one-suit"),
        ("Double Scorpion runs=manual", "double-scorpion runs=manual"),
        ("build=Colour", "scorpion build=color"),
        ("wasp build=any", "wasp build=rank"),
        ("wasp wrap=YES cells=2", "wasp cells=2 wrap=yes"),
        ("one-suit suits=4 wrap=no decks=1 cells=0", "scorpion"),
        ("scorpion-head cells=0", "scorpion columns=8,8,8,7,7,7,7 hidden=0,0,0,4,4,4,4"),
    ],
)
def test_rules_are_written_from_the_nearest_preset(typed, written):
    assert str(Rules.parse(typed)) == written


@pytest.mark.parametrize(("name", "rules"), PRESETS.items())
def test_each_preset_is_read_by_its_name_and_by_its_text(name, rules):
    assert Rules.parse(name) == Rules.parse(str(rules)) == rules


def test_the_presets_that_rules_are_written_from_are_written_as_their_names():
    presets = FIRST_PRESETS | FAMILY_PRESETS
    assert [str(rules) for rules in presets.values()] == list(presets)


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
        ("columns=25,24 hidden=0", 1, "a reserve of 3 cards, too many to deal onto 2 columns"),
        ("columns=20,20 hidden=0", 1, "a reserve of 12 cards, too many to deal onto 2 columns"),
        ("columns=" + "2," * 21 + " hidden=0", 1, "1 to 20 columns, not 21"),
        ("decks=5", 7, "decks must be a whole number, from 1 to 4"),
        ("decks=0", 7, "decks must be a whole number, from 1 to 4"),
        ("decks=two", 7, "decks must be a whole number"),
        ("suits=3", 7, "suits must be 1, 2 or 4"),
        ("cells=9", 7, "cells must be a whole number, from 0 to 8"),
        ("wrap=maybe", 6, "wrap must be yes or no"),
        ("decks=2", 1, "a reserve of 55 cards, too many to deal onto 7 columns"),
        ("triple-scorpion decks=2", 17, "deals 156 cards, but 2 decks have 104"),
        ("reserve=cells cells=2", 1, "needs a cell for each of the 3 cards"),
        ("one-suit build=alternate", 10, "nothing builds under build=alternate"),
    ],
)
def test_bad_rules_text_names_cause_and_place(text, column, message):
    with pytest.raises(NotationError, match=re.escape(message)) as caught:
        Rules.parse(text)
    assert (caught.value.line, caught.value.column) == (1, column)


def test_one_number_for_hidden_is_refused_where_it_would_change_nothing():
    with pytest.raises(NotationError, match="hides no card, hidden needs all 7 numbers"):
        Rules.parse("chelicera hidden=2")
    assert Rules.parse("chelicera hidden=0") == Rules.parse("chelicera")
