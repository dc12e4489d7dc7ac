"""Measure how often the coach finds a dead end or wins a deal, and how long each call takes."""

import itertools
import statistics
import time

from peers import duration, new_parser, size, soliterm_step_seconds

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
    parser = new_parser(__doc__)
    parser.add_argument("--rules", default="scorpion", help="a preset or rules text")
    parser.add_argument(
        "--start", type=int, default=700_001, help="the first deal; tuning used those below 300,000"
    )
    parser.add_argument(
        "--openings",
        type=int,
        default=size(2000, 20),
        help="how many deals to test for a dead end at the start",
    )
    parser.add_argument(
        "--games", type=int, default=size(100, 1), help="how many winnable deals to play"
    )
    parser.add_argument("--known", action="store_true", help="show the coach every card")
    args = parser.parse_args()
    seconds = {"dead_end": [], "suggest": []}

    numbers = range(args.start, args.start + args.openings)
    dead = sum(bool(coach.dead_end(scorpion.deal(n, args.rules).view())) for n in numbers)
    print("opening views proved dead:", share(dead, args.openings))

    def look(state):
        # A tiny run shows every card after three moves. That is quick, and it uses both views.
        known = args.known or size(False, len(seconds["dead_end"]) >= 3)
        return scorpion.View.parse(str(state)) if known else state.view()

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
            f"{name}: mean {duration(mean, step)}, 99th percentile {duration(slow, step)}, "
            f"most {duration(max(calls), step)}"
        )


if __name__ == "__main__":
    main()
