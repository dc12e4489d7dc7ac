"""The sampling bot's losses on winnable deals, sorted into forced guesses and avoidable errors.

The move that lost the win is weighed against the others over many fresh guesses at the hidden
cards. It was an error if another keeps significantly more of them winnable, and the deal too.
The ceiling counts each error as a win. That is generous, as a safer move may only put off the
guess; but it does not see what an earlier move could have turned up.
"""

import argparse
import bisect
import itertools
import random
from collections import Counter

import scorpion
from scorpion import bots, solver, study
from scorpion._base.statistics import mcnemar, wilson
from scorpion._search.choices import promising_moves
from scorpion._search.worlds import Oracle, Sampler

NODES = 20_000


def is_winnable(state):
    return solver.solve(state, max_nodes=NODES).verdict == "winnable"


def kind_of_loss(game, samples):
    """Name what lost the win, and give the risks of that move and of the safest."""
    states = list(game.states())
    ply = bisect.bisect(states, False, key=lambda state: not is_winnable(state)) - 1
    if ply == len(game.moves):
        return "error", 1, 0  # It gave up with the win still there.
    state, played = states[ply], game.moves[ply]
    view, worlds = state.view(), []
    oracle, sampler = Oracle(view), Sampler(view, random.Random(0))
    oracle.add_worlds(worlds, sampler, samples, 500 * samples, NODES)
    # A move in vain is safe, but leaves the same guess to be made.
    moves = dict.fromkeys([played, *filter(view.is_progress, promising_moves(view))])
    lost = {
        move: {world.table for world in worlds if not oracle.after(world, move, NODES)}
        for move in moves
    }

    def is_safer(move):
        ahead, behind = len(lost[played] - lost[move]), len(lost[move] - lost[played])
        return ahead > behind and (len(worlds) == sampler.layouts or mcnemar(ahead, behind) < 0.05)

    is_error = any(is_safer(move) and is_winnable(state.play(move)) for move in lost)
    total = max(1, len(worlds))
    least = min(map(len, lost.values()))
    return "error" if is_error else "guess", len(lost[played]) / total, least / total


def share(count, total):
    low, high = wilson(count, total)
    return f"{count} of {total}: {count / total:.1%} ({low:.1%} to {high:.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", nargs="?", default="scorpion")
    parser.add_argument("--deals", type=int, default=100, help="how many winnable deals to play")
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal to try")
    parser.add_argument("--samples", type=int, default=200, help="winnable guesses for a loss")
    args = parser.parse_args()
    deals = ((n, scorpion.deal(n, args.preset)) for n in itertools.count(args.first))
    kinds = Counter()
    for number, state in itertools.islice((d for d in deals if is_winnable(d[1])), args.deals):
        game = bots.play(bots.SamplingBot(study.bot_seed(0, number)), state)
        if game.result != "won":
            kind, risk, least = kind_of_loss(game, args.samples)
            kinds[kind] += 1
            print(f"deal {number:,}: {kind}, risk {risk:.1%}, least {least:.1%}", flush=True)
    won = args.deals - kinds.total()
    print("won             ", share(won, args.deals))
    print("forced guesses  ", share(kinds["guess"], args.deals))
    print("avoidable errors", share(kinds["error"], args.deals))
    print("ceiling         ", share(won + kinds["error"], args.deals))


if __name__ == "__main__":
    main()
