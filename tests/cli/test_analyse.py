from support import thrown_away

from scorpion import sgn


def test_analyse_goes_on_past_a_bad_game(command):
    game, ply = thrown_away()
    run = command("analyse", "-", stdin='[Deal "5"] oops *\n' + sgn.dumps(game))
    assert (run.status, sgn.loads(run.out)[0].annotations[ply].mark) == (1, "??")


def test_analyse_fair_marks_a_mistake(command):
    (game,) = sgn.loads(command("analyse", "-", "--fair", stdin='[Deal "33"] deal *').out)
    assert [note.mark for note in game.annotations] == ["?"]


def test_the_bare_command_shows_examples_and_either_spelling_works(command):
    assert "scorpion play --enter" in command().out
    assert command("analyze", "-", stdin='[Deal "13"] *').status == 0
