"""How often the coach sees a dead end and wins a deal, and what a call costs."""

import argparse
import itertools
import statistics
import time

from peers import soliterm_step_seconds

import scorpion
from scorpion import coach, solver
from scorpion._base.statistics import wilson


def timed(function, view, seconds):
    start = time.process_time()
    answer = function(view)
    seconds.append(time.process_time() - start)
    return answer


def share(count, total):
    low, high = wilson(count, total)
    return f"{count} of {total}, {count / total:.1%} ({low:.1%} to {high:.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="scorpion")
    parser.add_argument(
        "--start", type=int, default=700_001, help="tuning used deals below 300,000"
    )
    parser.add_argument("--openings", type=int, default=2000)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--known", action="store_true", help="show the coach every card")
    args = parser.parse_args()
    seconds = {"dead_end": [], "suggest": []}

    numbers = range(args.start, args.start + args.openings)
    dead = sum(bool(coach.dead_end(scorpion.deal(n, args.rules).view())) for n in numbers)
    print("opening views proved dead:", share(dead, args.openings))

    def look(state):
        return scorpion.View.parse(str(state)) if args.known else state.view()

    wins = 0
    for number in itertools.islice(solver.winnable_deals(args.start, args.rules), args.games):
        state = scorpion.deal(number, args.rules)
        while suggestion := timed(coach.suggest, look(state), seconds["suggest"]):
            timed(coach.dead_end, look(state), seconds["dead_end"])
            state = state.play(suggestion.move)
        wins += state.status == "won"
    print("winnable deals won:", share(wins, args.games))

    step = soliterm_step_seconds()
    for name, calls in seconds.items():
        mean, slow = statistics.fmean(calls), statistics.quantiles(calls, n=100)[-1]
        print(
            f"{name}: mean {mean / step:.1f} soliterm steps ({mean * 1000:.2f} ms), "
            f"99th percentile {slow / step:.1f}, most {max(calls) / step:.1f}"
        )


if __name__ == "__main__":
    main()
