import json

import pytest
from support import WIN_OF_DEAL_5

from scorpion import Game, sgn


def test_the_example_is_replayed_to_its_win(command):
    assert command("replay", "--example").out.endswith("Result: won after 52 moves, score 100\n")
    data = json.loads(command("replay", "--example", "--json", "--steps").out)
    assert (data["result"], data["moves"], len(data["states"])) == ("won", WIN_OF_DEAL_5, 53)


def test_steps_show_each_move_and_users_text_stays_text(command):
    run = command("replay", "-", "--steps", stdin='[A "\x1b[2J"][Deal "5"] 5H! {\x07\u202e} 9H')
    assert r"A: \u{1b}[2J" in run.out
    assert r"1. 5H>3! {\u{7}\u{202e}}" in run.out
    assert run.out.count("Reserve:") == 3


def test_replay_reports_every_bad_game_and_exits_with_1(command):
    text = '[Deal "5"] 7H>2 *\n[Deal "5"] 5H *\n[Deal "x"] *\n'
    run = command("replay", "-", stdin=text)
    assert run.status == 1
    assert [line[:16] for line in run.err.splitlines()] == ["scorpion: game 1", "scorpion: game 3"]
    assert run.out.startswith("Game 2: Deal 5")
    rows = map(json.loads, command("replay", "-", "--json", stdin=text).out.splitlines())
    assert ["error" in row for row in rows] == [True, False, True]
    assert command("replay", "-", "--game", 2, stdin=text).status == 0


def test_a_page_never_replaces_its_own_game(command, tmp_path):
    path = tmp_path / "game.sgn"
    sgn.write(path, Game.new(5))
    assert command("replay", path, "--html", path).status == 1
    assert list(sgn.read(path)) == [Game.new(5)]


@pytest.mark.parametrize("reveal", [[], ["--reveal"]])
@pytest.mark.parametrize("source", ["solve", "analyse"])
def test_the_solvers_reason_is_shown_only_with_the_cards(command, tmp_path, source, reveal):
    page, solved = tmp_path / "game.html", command(source, "-", stdin='[Deal "2"] *').out
    text = command("replay", "-", "--steps", "--html", page, *reveal, stdin=solved).out
    for shown in (text, page.read_text("utf-8")):
        assert ("can never go on" in shown) == bool(reveal)
        assert "unwinnable" in shown or "could never be won" in shown


@pytest.mark.parametrize(
    ("comment", "shown"),
    [
        ("[%solver] it is lost: the JD: hidden", "it is lost"),
        ("move 2, deal, threw the win away: the JD is hidden", "move 2, deal, threw the win away"),
        ("[%coach] a mistake: of 9 layouts", "a mistake: of 9 layouts"),
        ("mine: see [%solver] above", "mine: see [%solver] above"),
    ],
)
def test_only_the_librarys_own_words_are_cut(command, tmp_path, comment, shown):
    page, game = tmp_path / "game.html", f'[Explanation "my own"][Deal "5"] 5H {{{comment}}} *'
    text = command("replay", "-", "--steps", "--html", page, stdin=game).out
    assert f"{{{shown}}}" in text
    assert f">{shown}</span>" in page.read_text("utf-8")
    assert "Explanation: my own" in text
