"""Measure how often each bot wins, among the deals that the solver does not prove lost.

The sampling bot is far slower than the others, so --sampled can limit it to the first few deals.
The arguments `scorpion --first 1 --deals 479` play the winnable deals from 1 to 4,000.
"""

import functools
import itertools
import time

from peers import new_parser, size, soliterm_step_seconds

import scorpion
from scorpion import bots, solver, study
from scorpion._base.statistics import mcnemar, wilson
from scorpion._values.rules import PRESETS

LIMIT = size({}, {"max_moves": 3})


def open_deals(preset, first, max_nodes):
    for number in itertools.count(first):
        state = scorpion.deal(number, preset)
        if solver.solve(state, max_nodes=max_nodes).verdict != "unwinnable":
            yield number, state


def measure(name, make, deals, step):
    """Print a bot's line, and return whether it won each deal."""
    start = time.process_time()
    games = [bots.play(make(study.bot_seed(0, number)), state, **LIMIT) for number, state in deals]
    seconds = (time.process_time() - start) / max(1, sum(len(game.moves) for game in games))
    won = [game.result == "won" for game in games]
    low, high = wilson(sum(won), len(won))
    unfinished = sum(game.tags["Termination"] == "move limit" for game in games)
    print(
        f"  {name:9} {sum(won)} of {len(won)}: {sum(won) / len(won):.1%} ({low:.1%} to {high:.1%}),"
        f" {unfinished} at the move limit,"
        f" {seconds * 1000:.2f} ms a move, {seconds / step:.1f} soliterm steps"
    )
    return won


def compare(wins, one, other):
    pairs = list(zip(wins[one], wins[other], strict=False))
    ahead, behind = pairs.count((True, False)), pairs.count((False, True))
    print(
        f"  of {len(pairs)} deals, {one} but not {other} won {ahead}, the reverse {behind}"
        f" (p = {mcnemar(ahead, behind):.2g})",
        flush=True,
    )


def main():
    parser = new_parser(__doc__)
    parser.add_argument("presets", nargs="*", default=list(PRESETS), help="all by default")
    parser.add_argument("--deals", type=int, default=size(100, 1), help="how many deals to play")
    parser.add_argument("--sampled", type=int, help="how many of them the sampling bot plays")
    parser.add_argument(
        "--effort", type=int, default=size(10_000, 1), help="the sampling bot's effort"
    )
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal to try")
    parser.add_argument(
        "--max-nodes",
        type=int,
        default=size(100_000, 20),
        help="the most positions to search when proving a deal lost",
    )
    args = parser.parse_args()
    sampling = functools.partial(bots.SamplingBot, effort=args.effort)
    for preset in args.presets:
        deals = list(itertools.islice(open_deals(preset, args.first, args.max_nodes), args.deals))
        print(f"{preset}: deals {args.first:,} to {deals[-1][0]:,}, effort {args.effort:,}")
        step = soliterm_step_seconds()
        wins = {
            "random": measure("random", bots.RandomBot, deals, step),
            "greedy": measure("greedy", bots.GreedyBot, deals, step),
            "sampling": measure("sampling", sampling, deals[: args.sampled], step),
        }
        compare(wins, "greedy", "random")
        compare(wins, "sampling", "greedy")


if __name__ == "__main__":
    main()
