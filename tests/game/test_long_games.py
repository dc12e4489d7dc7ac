"""A change to a long game replays a few moves, not all of them."""

import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import position

from scorpion import Annotation, Cursor, Game
from scorpion._engine.kernel import Kernel

START = position("KH..4H", reserve="AH 2H 3H")


def shuttle(length):
    return Game(START, [f"KH>{2 + ply % 3}" for ply in range(length)])


@pytest.fixture
def plays(monkeypatch):
    counted = []
    play = Kernel.play
    monkeypatch.setattr(Kernel, "play", lambda *given: counted.append(given) or play(*given))
    return counted


def step_through(game):
    cursor = Cursor(game)
    while cursor.can_undo:
        cursor = cursor.undo()
    while cursor.can_redo:
        cursor = cursor.redo()


def annotate_all(game):
    for index in range(len(game.moves)):
        game = game.annotate(index, comment="hm", variation=["deal"])


@pytest.mark.parametrize("work", [step_through, annotate_all])
def test_ten_times_the_moves_take_ten_times_the_work(work, plays):
    counts = []
    for game in (shuttle(128), shuttle(1280)):
        plays.clear()
        work(game)
        counts.append(len(plays))
    assert 0 < counts[1] <= 10 * counts[0]


def test_a_step_plays_its_move_once(plays):
    Cursor(Game.new(5)).step("5H>3")
    assert len(plays) == 1


@given(st.integers(1, 200), st.data())
def test_every_cut_of_a_long_game_is_the_game_built_afresh(length, data):
    index, ply = data.draw(st.integers(0, length - 1)), data.draw(st.integers(0, length - 1))
    game = shuttle(length).annotate(index, variation=["deal"])
    assert [note != Annotation() for note in game.annotations].index(True) == index
    cursor = Cursor(game, ply).redo()
    for played in (cursor.played, cursor.undo().played):
        kept = len(played.moves)
        fresh = attrs.evolve(game, moves=game.moves[:kept], annotations=game.annotations[:kept])
        assert played == fresh == pickle.loads(pickle.dumps(played))
        assert (played.final, played._room) == (fresh.final, fresh._room)
