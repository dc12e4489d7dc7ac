"""The example game, played offscreen by mouse and keyboard."""

import runpy

import pytest
from support import ROOT, WIN_OF_DEAL_5

from scorpion import Game, Move, Place, Transfer

pygame = pytest.importorskip("pygame")
example = runpy.run_path(str(ROOT / "docs" / "examples" / "pygame_scorpion.py"))


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield example["App"](Game.new(5))
    pygame.quit()


def drag(app, move):
    start = end = pygame.Vector2(20, 20)
    if isinstance(move, Transfer):
        start = next(at for card, _, _, at in example["layout"](app.view) if card == move.card)
        end = example["spot"](app.view, Place("column", move.column))
    start, end = ((int(x) + 9, int(y) + 9) for x, y in (start, end))
    app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1))
    app.handle(pygame.Event(pygame.MOUSEMOTION, rel=pygame.Vector2(end) - start))
    app.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=1))


def test_a_game_is_won_by_dragging_and_every_animation_ends(app):
    for move in map(Move.parse, WIN_OF_DEAL_5):
        drag(app, move)
        assert app.events
        app.draw()
        for _ in range(30):
            app.animate(0.1)
        assert (app.events, app.lifted) == ([], {})
    assert app.message == "Score 100, won"


def test_a_refused_drag_says_why_and_keys_undo_and_redo(app):
    drag(app, Move.parse("7H>2"))
    assert app.message == "7H cannot go on 6D; it needs the 8H"
    drag(app, Move.parse("5H>3"))
    app.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_u))
    assert app.cursor.ply == 0
    app.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_r))
    assert app.cursor.played == Game.new(5).play("5H>3")
