"""Check the deals that the solver calls unwinnable with docs/examples/check_unwinnable.py.

By default the deals start at 5,000,001. The solver was never tuned on them.
"""

import runpy
import time
from collections import Counter
from pathlib import Path

from peers import new_parser, size

import scorpion
from scorpion import solver

CHECKER = runpy.run_path(str(Path(__file__).parents[1] / "docs/examples/check_unwinnable.py"))


def measure(rules, numbers, limit):
    verdicts, answers, start = Counter(), Counter(), time.process_time()
    for number in numbers:
        position = CHECKER["deal"](number, rules)
        solution = solver.solve(scorpion.deal(number, rules))
        verdicts[solution.verdict.value] += 1
        if solution.verdict is not solver.Verdict.UNWINNABLE:
            continue
        hint = CHECKER["hint_in"](solution.reason.to_dict())
        answer, positions = CHECKER["check"](position, hint, limit)
        if answer == "confirmed":
            answer += " by search" if positions > 1 else " at once" if not hint else " with a hint"
        else:
            print(f"{rules} {number}: {answer}", flush=True)
        answers[answer] += 1
    seconds = time.process_time() - start
    print(f"{rules}: {dict(verdicts)}, {dict(answers)}, {seconds:.0f} s", flush=True)


def main():
    parser = new_parser(__doc__)
    parser.add_argument(
        "rules",
        nargs="*",
        default=["scorpion", "four-down"],
        help="scorpion, four-down, or by default both",
    )
    parser.add_argument(
        "--deals", type=int, default=size(10_000, 30), help="how many deals to solve"
    )
    parser.add_argument("--first", type=int, default=5_000_001, help="the first deal")
    parser.add_argument(
        "--limit",
        type=int,
        default=size(CHECKER["MOST_POSITIONS"], 200),
        help="the most positions that the checker may search for one deal",
    )
    options = parser.parse_args()
    for rules in options.rules:
        measure(rules, range(options.first, options.first + options.deals), options.limit)


if __name__ == "__main__":
    main()
