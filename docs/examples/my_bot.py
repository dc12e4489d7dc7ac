"""A bot that looks one move ahead, measured against the built-in ones."""

import functools
import itertools
import random

from scorpion import DealReserve, bots, solver, study


class Mobility:
    """Plays the move that leaves the most legal moves, summed over guesses at the hidden cards."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, view):
        moves = view.progress_moves()
        moves = [move for move in moves if move != DealReserve()] or moves
        guesses = [view.sample(self.rng) for _ in range(4)]
        room = {move: sum(len(g.play(move).legal_moves()) for g in guesses) for move in moves}
        return max(room, key=room.get, default=None)


if __name__ == "__main__":
    deals = list(itertools.islice(solver.winnable_deals(1), 20))
    light_sampler = functools.partial(bots.SamplingBot, effort=500)
    for bot in (bots.RandomBot, bots.GreedyBot, light_sampler, Mobility):
        print(study.run(["scorpion"], deals, bot=bot), end="\n\n")
