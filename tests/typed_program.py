"""A user's program. CI checks it with mypy --strict against the installed wheel, and runs it."""

import random
from typing import assert_type

import scorpion
from scorpion import Card, Game, Move, Rules, State, Transfer, View, bots, sgn, solver, study


class FirstMove:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, view: View) -> Move | None:
        return next(filter(view.is_progress, view.legal_moves()), None)


def moved_card(move: Move) -> Card | None:
    match move:
        case Transfer(card, column):
            assert_type(column, int)
            return card
        case _:
            return None


state = scorpion.deal(5, Rules(empty="any", hidden=[3, 3, 3, 3, 0, 0, 0]))
assert_type(State.parse(str(state)).play(Transfer("5H", 2)), State)
assert_type(state.columns[0].down, tuple[Card, ...])
assert_type(state.view().columns[0].down, tuple[Card | None, ...])
assert_type(state.view().sample(random.Random(1)).reserve, tuple[Card, ...])
assert state.status is scorpion.Status.PLAYING
assert moved_card(state.legal_moves()[0]) == Card(9, "H")

text = sgn.dumps(bots.play(FirstMove(1), Game.new(5)))
assert_type(sgn.loads(text), list[Game])
assert_type(sgn.loads(text, strict=False), list[Game | sgn.BadGame])
assert solver.solve(state).verdict is solver.Verdict.WINNABLE
assert_type(study.run(["scorpion"], range(1, 4), bot=FirstMove, jobs=1).summaries[0].low, float)

followed = Game(scorpion.deal(5).view()).play("5H>3+3C").undo()
assert_type(followed.final, View)
assert_type(scorpion.Cursor(followed).play("9H").state, View)
assert_type(Game[View].from_dict(followed.to_dict()).start, View)
assert_type(Game.from_dict(Game.new(5).to_dict()).start, State)
assert_type(sgn.loads(sgn.dumps(followed), unknown_cards=True)[0].deduce(), Game | None)


def last(game: Game, cursor: scorpion.Cursor) -> tuple[State, State]:
    return game.final, cursor.state


def mistakes() -> None:
    """Strict mode reports an unused ignore, so each of these must be caught."""
    scorpion.deal("5")  # type: ignore[arg-type]
    solver.solve(state.view())  # type: ignore[arg-type]
    assert state.status is scorpion.Status.WONN  # type: ignore[attr-defined]
    solver.analyse(followed)  # type: ignore[arg-type]
    Game.new(5).moves = ()  # type: ignore[misc]
