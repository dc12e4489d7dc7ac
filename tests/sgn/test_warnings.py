"""Text that is passed over opens as it always did, with a warning if it looks meant to count."""

import io
import warnings

import pytest
from support import texts

from scorpion import Game, NotationWarning, Rules, sgn

FIVE = '[Deal "5"]\n'


def read(text, **how):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        games = sgn.loads(text, **how)
    return games, [(w.message.game, w.message.line, w.message.column) for w in caught]


@pytest.mark.parametrize(
    ("head", "line", "column"),
    [
        ("Wasp Solitaire", 1, 1),
        ("Monday\n  a game of Farmer's Wife", 2, 3),
        ("played with empty: any", 1, 1),
        ("# wasp", 1, 1),
        ('[Event "x"] ; Scorpion II', 1, 13),
        ('[Varient "wasp"]', 1, 1),
        ('[Event "x"] [Options "runs=stay"]', 1, 13),
        ('[Rules "scorpion"]\n[Empty "any"]', 2, 1),
        ('[hidden "4"]\n[Rules "scorpion"]', 1, 1),
        ('[Rules "scorpion"]\n[Variant "wasp"]', 2, 1),
    ],
)
def test_rules_named_elsewhere_are_warned_of(head, line, column):
    [game], places = read(f"{head}\n{FIVE}*")
    assert (game.rules, places) == (Rules(), [(1, line, column)])


@pytest.mark.parametrize(
    ("moves", "played", "line", "column"),
    [
        ("1. 5H>3 ; 2. 9H>3 ; 3. 2C>1", "5H>3", 2, 14),
        ("#1 5H>3\n#2 9H>3", "", 2, 4),
        ("#1: 5H #2: 9H", "", 2, 5),
        ("5H>3\n% 9H>10H is next\n2C>1", "5H>3 2C>1", 3, 3),
        ("5H>3 ; deal", "5H>3", 2, 8),
        ("deal (5H>3 ; 9H>3\n)", "deal", 2, 14),
        ("5H>3 *\n# 9H>3", "5H>3", 3, 3),
    ],
)
def test_the_first_dropped_move_is_warned_of(moves, played, line, column):
    [game], places = read(FIVE + moves)
    assert (texts(game.moves), places) == (played, [(1, line, column)])


@pytest.mark.parametrize(
    ("between", "line"),
    [
        ('\n[Result "resigned"]\n\n', 3),
        ('\n[Result "resigned"]\n', 3),
        ('\n\n[Result "resigned"]\n\n', 4),
        (' *\n[Player "me"]\n[Rules "wasp"]\n\n', 3),
    ],
)
def test_a_tag_below_its_game_is_warned_of(between, line):
    games, places = read(f'{FIVE}5H>3{between}[Deal "1"]\ndeal')
    assert (games[0], places) == (Game.new(5).play("5H>3"), [(2, line, 1)])


@pytest.mark.parametrize(
    "text",
    [
        f"Scorpion Solitaire\n# Deal 5 runs well\n{FIVE}5H>3 ; 9H is free now",
        f"{FIVE}{{wasp}} 5H>3 {{9H>3\n# 9H>3}} ; 5H>3 was forced, as in wasp",
        f'Wasp night\n[Event "Wasp night"][Rules "scorpion"][Empty "king"][Runs "3"]{FIVE}*',
        f'[Rules "wasp"][Variant "wasp"][Empty "any"]{FIVE}*',
        f'{FIVE}5H>3\n[Event "x"]\n{FIVE}5H>3\n\n[Result "resigned"]\n{FIVE}',
        f'[Result "resigned"]\n{FIVE}5H>3\n' * 2,
        f'[Event "x"]\n\n{FIVE}\n5H>3\n\n' * 2,
    ],
)
def test_ordinary_text_gives_no_warning(text):
    assert read(text)[1] == []


def test_what_the_library_writes_gives_no_warning():
    game = Game.new(5).play("5H>3").annotate(0, comment="; 9H>3\n#2 9H>3")
    games = [game.with_tags({"Empty": "any", "Variant": "wasp"})] * 2
    assert read(sgn.dumps(games)) == (games, [])


def test_a_bad_game_is_warned_of_too():
    [bad], places = read(f"Wasp Solitaire\n{FIVE}7H>2", strict=False)
    assert (type(bad), places) == (sgn.BadGame, [(1, 1, 1)])


def test_warnings_point_at_the_caller_and_are_not_kept():
    text = f"Wasp Solitaire\n{FIVE}*\n" * 3
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        sgn.loads(text)
        list(sgn.read(io.StringIO(text)))
    assert [(w.category, w.filename) for w in caught] == [(NotationWarning, __file__)] * 6
    assert globals().get("__warningregistry__", {}).keys() <= {"version"}
