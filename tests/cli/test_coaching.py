import functools
import json

import pytest

import scorpion
from scorpion import Game, bots, coach, sgn, solver


def test_deal_and_play_take_a_difficulty(command):
    number = next(coach.deals("medium", 6))
    assert command("deal", 6, "--difficulty", "medium").out.startswith(f"# Deal {number}\n")
    assert f"Deal {number}," in command("play", 6, "--difficulty", "medium", stdin="q").out


def test_analyse_fair_marks_a_mistake(command):
    (game,) = sgn.loads(command("analyse", "-", "--fair", stdin='[Deal "33"] deal *').out)
    assert [note.mark for note in game.annotations] == ["?"]


def test_hint_as_json(command):
    view = scorpion.deal(5).view()
    data = json.loads(command("hint", 5, "--json", "--effort", 300).out)
    assert (data["view"], data["dead_end"]) == (view.to_dict(), None)
    assert data["suggestion"]["reason"] == coach.suggest(view).reason.to_dict()
    assert {hint["move"] for hint in data["hints"]} == set(map(str, view.legal_moves()))
    assert all(hint["low"] <= hint["chance"] <= hint["high"] for hint in data["hints"])


def test_solve_as_json_goes_on_after_a_bad_game(command):
    run = command("solve", "-", "--json", stdin='[Deal "5"] *\n[Deal "5"] KS>1 *\n[Deal "1"] *')
    won, bad, lost = map(json.loads, run.out.splitlines())
    assert Game.new(5).extend(won["moves"]).result == "won"
    assert (run.status, bad["game"], bad["line"]) == (1, 2, 2)
    assert lost["reason"] == solver.solve(scorpion.deal(1)).reason.to_dict()


def test_play_gives_the_coachs_hint(command, monkeypatch):
    monkeypatch.setattr(bots, "hints", functools.partial(bots.hints, effort=100))
    assert "Try JC>5: puts the J♣ on the Q♣." in command("play", 5, stdin="hint").out


def test_play_tells_of_a_dead_end(command):
    number = next(n for n in range(1, 99) if coach.dead_end(scorpion.deal(n).view()))
    why = coach.dead_end(scorpion.deal(number).view())
    assert (
        f"Dead end: {why.translate(card=lambda card: card.symbol)}"
        in command("play", number, stdin="q").out
    )
    assert "Dead end" not in command("play", 5, stdin="q").out


@pytest.mark.parametrize(("typed", "number"), [("restart", 5), ("new 7", 7)])
def test_a_game_that_is_left_is_kept(command, tmp_path, typed, number):
    path = tmp_path / "game.sgn"
    out = command("play", 5, "--save", path, stdin=f"5H\nresign\n{typed}\n{typed}\n").out
    (copy,) = tmp_path.glob("*.bak")
    assert f"kept as {copy}" in out
    assert list(sgn.read(copy)) == [Game.new(5).play("5H").resign()]
    assert list(sgn.read(path)) == [Game.new(number)]


@pytest.mark.parametrize("number", [0, 5])
def test_an_untouched_deal_is_not_kept(command, tmp_path, number):
    path = tmp_path / "game.sgn"
    command("play", number, "--save", path, stdin="new 7")
    assert list(tmp_path.iterdir()) == [path]


def test_new_keeps_to_the_level_and_survives_a_slip(command, tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)  # Deal 1 is not easy.
    path = tmp_path / "game.sgn"
    out = command("play", 5, "--save", path, stdin="new esay\nnew -1\nnew easy\nnew\n").out
    assert "did you mean 'easy'" in out
    assert coach.grade(next(sgn.read(path)).start).level == "easy"
