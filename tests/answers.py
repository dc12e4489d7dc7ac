"""Print what the library answers and refuses. CI compares the pure build's with the compiled's."""

import itertools
import random
from fractions import Fraction

import scorpion
from scorpion import Game, Move, Place, Transfer, bots, coach, sgn, solver


class Index:
    """A whole number that is no int, as NumPy's are."""

    def __index__(self):
        return 300

    def __repr__(self):
        return "Index()"


class Text(str):
    pass


class OwnMove(Move):
    def __init__(self):
        pass

    def __str__(self):
        return "own"


ODD = [None, True, -1, 0, 2**70, 1.5, float("inf"), Fraction(1, 2), Index(), b"5", [], OwnMove()]
ODD += ["", "5", Text("wasp"), "deal", "KH>F", "AH>cell1", Transfer("5H", 998)]


def show(function, *arguments, **options):
    try:
        print(repr(function(*arguments, **options)))
    except Exception as error:
        print(type(error).__name__, error)


def answers(rules, number):
    state, rng = scorpion.deal(number, rules), random.Random(number)
    solution = solver.solve(state, max_nodes=600, shortest=True)
    print(solution, solution.reason, bots.hints(state.view(), effort=100))
    print(coach.suggest(state.view()))
    print([state.view().sample(rng).playout(rng).key for _ in range(5)])
    for bot in (bots.GreedyBot(1), bots.RandomBot(1)):
        game = bots.play(bot, Game.new(number, rules), max_moves=150)
        print(sgn.dumps(game), coach.dead_end(game.final.view()))
        for state in game.states()[::10]:
            print(state.to_dict(), state.progress_moves(), state.symmetric_key)
            for target in ("", ">1", ">9", ">cell1", ">F", f">{rng.choice(scorpion.DECK)}"):
                show(state.step, f"{rng.choice(scorpion.DECK)}{target}")


def refusals(state, odd):
    view = state.view()
    for function in (scorpion.deal, scorpion.deal_from_deck, state.play, state.step):
        show(function, odd)
    for function in (view.is_legal, view.is_progress, solver.solve, coach.dead_end, coach.suggest):
        show(function, odd)
    show(scorpion.deal, 5, odd)
    show(state.move_from_drag, Place("column", 0), odd, Place("column", 1))
    budget = 10 if odd == 2**70 else odd
    show(solver.solve, state, max_nodes=odd)
    show(solver.solve, state, max_nodes=budget, shortest=True)
    show(solver.analyse, Game(state).play("deal"), max_nodes=budget)
    show(coach.review, Game(state).play("deal"), effort=budget)
    show(lambda: bots.SamplingBot(1, effort=budget).choose(view))
    show(solver.solve, state, max_nodes=200, max_seconds=odd, shortest=odd)
    show(bots.hints, view, effort=budget)


if __name__ == "__main__":
    for rules, number in itertools.product(scorpion.PRESETS, (5, 2**200)):
        answers(rules, number)
    for rules, odd in itertools.product(("scorpion", "two-suit cells=1"), ODD):
        refusals(scorpion.deal(5, rules), odd)
