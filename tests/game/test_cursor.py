import pytest
from support import WIN_OF_DEAL_5, texts

import scorpion
from scorpion import Cursor, Game, ScorpionError

OPENING = Game.new(5).extend(WIN_OF_DEAL_5[:3])


def test_a_cursor_redoes_what_it_undid():
    game = OPENING.annotate(comment="kept")
    back = Cursor(game).undo().undo()
    assert (back.ply, back.state, back.can_undo, back.can_redo) == (1, game.states()[1], True, True)
    assert back.redo().redo().played == back.play("9H").play("2C").played == game


def test_another_move_drops_what_could_be_redone():
    cursor = Cursor(OPENING, 1).play("deal")
    assert texts(cursor.game.moves) == "5H>3 deal"
    with pytest.raises(ScorpionError, match="no move to redo"):
        cursor.redo()


def test_playing_on_takes_a_resignation_back():
    assert Cursor(OPENING.resign()).undo().play("2C>1").played == OPENING
    assert Game.new(5).resign().undo() == Game.new(5)


def test_a_cursor_steps_as_a_state_does():
    cursor, events = Cursor(Game.new(5)).step("5H")
    assert (cursor.state, events) == scorpion.deal(5).step("5H>3")
