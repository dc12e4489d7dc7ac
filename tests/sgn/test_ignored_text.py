"""Text that has no effect on a game is harmless, or else refused."""

import pytest
from support import DEAL_5

from scorpion import PRESETS, Game, NotationError, Rules, sgn

FIVE = '[Deal "5"]\n'


def refusal(text):
    with pytest.raises(NotationError) as caught:
        sgn.loads(text)
    return caught.value


@pytest.mark.parametrize(
    ("head", "line", "column", "guess"),
    [
        ("Wasp Solitaire", 1, 1, "wasp"),
        ("Scorpion (2 suits)", 1, 1, "two-suit"),
        ("Monday\n  a game of Farmer's Wife", 2, 3, "farmers-wife"),
        ("played with empty: any", 1, 1, "scorpion empty=any"),
        ("with four free cells", 1, 1, "scorpion cells=4"),
        ("Wasp2", 1, 1, "wasp-ii"),
        ("hidden=3,3,3,0,0,0,0", 1, 1, "scorpion hidden=3,3,3,0,0,0,0"),
        ("Two decks", 1, 1, "scorpion decks=2"),
        ("# wasp 2", 1, 1, "wasp-ii"),
        ('[Event "x"] ; Scorpion II', 1, 13, "scorpion-ii"),
        ('[Varient "wasp"]', 1, 1, "wasp"),
        ('[Variant "Two Suits"]', 1, 1, "two-suit"),
        ('[Variant "Klondike"]', 1, 1, "scorpion"),
        ('[Variant "wasp"][Preset "strict"]', 1, 17, "strict"),
        ('[Event "x"] [Options "runs=stay"]', 1, 13, "scorpion runs=stay"),
    ],
)
def test_text_that_seems_to_name_rules_needs_a_rules_tag(head, line, column, guess):
    error = refusal(f"{head}\n{FIVE}*")
    assert (error.line, error.column) == (line, column)
    assert f'[Rules "{guess}"]' in error.problem
    assert sgn.loads(f'{head}\n[Rules "four-down"]{FIVE}*')[0].rules == PRESETS["four-down"]


@pytest.mark.parametrize("name", [*PRESETS][1:])
def test_the_title_of_every_preset_is_noticed(name):
    assert f'[Rules "{name}"]' in refusal(f"My {PRESETS[name].title} game\n{FIVE}*").problem


@pytest.mark.parametrize("tag", ["Variant", "preset"])
def test_a_variant_tag_means_rules_unless_the_game_has_others(tag):
    head = f'Wasp night\n[{tag} "wasp runs=stay"]'
    assert sgn.loads(f"{head}{FIVE}*")[0].rules == Rules(empty="any", runs="stay")
    position = DEAL_5.replace("\n", " / ")
    assert sgn.loads(f'{head}[Position "{position}"] *')[0].rules == Rules()


@pytest.mark.parametrize(
    ("moves", "line", "column"),
    [
        ("1. 5H>3 ; 2. 9H>3 ; 3. 2C>1", 2, 9),
        ("5H>3; 9H on TH, 2C on 3C", 2, 5),
        ("5H>3 ; 7H>2 is not legal", 2, 6),
        ("#1 5H>3\n#2 9H>3", 2, 1),
        ("#1: 5H #2: 9H", 2, 1),
        ("5H>3\n% 9H>10H is next\n2C>1", 3, 1),
        ("5H>3 ; deal", 2, 6),
        ("5H>3; deal; 2C>1 gave up", 2, 5),
        ("5H>3; 9H>3x", 2, 5),
        ("deal (5H>3 ; 9H>3+3C\n)", 2, 12),
        ("5H>3 *\n# 9H>3", 3, 1),
    ],
)
def test_ignored_text_that_starts_with_a_move_is_refused(moves, line, column):
    error = refusal(FIVE + moves)
    assert (error.line, error.column) == (line, column)
    assert "put a comment in {braces}" in error.problem


@pytest.mark.parametrize(
    "remark", ["; won at last", ";won", " ; 9H is free now", "; deal 5 is hard", "; not 9H>3", ";"]
)
def test_a_semicolon_starts_a_comment(remark):
    (game,) = sgn.loads(f"{FIVE}5H>3{remark}")
    assert game == Game.new(5).play("5H>3").annotate(comment=remark.strip("; "))


@pytest.mark.parametrize(
    ("between", "line"),
    [
        ('\n[Result "resigned"]\n\n', 3),
        ('\n[Result "resigned"]\n', 3),
        ('\n\n[Result "resigned"]\n\n', 4),
        (' *\n[Player "me"]\n[Rules "wasp"]\n\n', 3),
    ],
)
def test_a_tag_below_its_game_is_refused(between, line):
    error = refusal(f'{FIVE}5H>3{between}[Deal "1"]\ndeal')
    assert (error.game, error.line, "or to the one above it" in error.problem) == (2, line, True)


@pytest.mark.parametrize(
    "text",
    [
        f"Scorpion Solitaire\n# Deal 5 runs well\n{FIVE}5H>3 # at last",
        f"Deal 5, four suits and one deck in 7 columns\nResults of 2026-02-02\n{FIVE}5H>3",
        f"{FIVE}{{wasp}} 5H>3 {{9H>3\n# 9H>3}} ; forced, as in wasp",
        f'[Event "Scorpion"][Variant "Standard"][Round "2"][Empty "king"][Runs "3"]{FIVE}5H>3',
        f'{FIVE}5H>3\n[Event "x"]\n{FIVE}5H>3\n\n[Result "resigned"]\n{FIVE}5H>3',
        f'[Result "resigned"]\n{FIVE}5H>3\n' * 2,
        f'[Event "x"]\n\n{FIVE}\n5H>3\n\n' * 2,
    ],
)
def test_ordinary_text_changes_nothing(text):
    assert {game.final for game in sgn.loads(text)} == {Game.new(5).play("5H>3").final}


def test_what_the_library_writes_is_never_refused():
    game = Game.new(5).play("5H>3").annotate(0, comment="; 9H>3\n#2 9H>3")
    games = [game.with_tags({"Empty": "any", "Variant": "wasp", "Rule": "wasp"})] * 2
    assert sgn.loads(sgn.dumps(games)) == games
