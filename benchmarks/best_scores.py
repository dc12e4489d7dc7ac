"""Measure how often the solver proves the best score of a lost deal, and how long it takes.

The deals start at 5,000,001. The solver was never tuned on them.
"""

import itertools
import statistics
import time

from peers import duration, new_parser, size, soliterm_step_seconds

import scorpion
from scorpion import solver

FRESH = 5_000_001
BUDGET = size({}, {"max_nodes": 500})

if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument(
        "count", nargs="?", type=int, default=size(300, 3), help="how many lost deals to solve"
    )
    count = parser.parse_args().count
    states = map(scorpion.deal, itertools.count(FRESH))
    lost = (state for state in states if solver.solve(state).verdict == "unwinnable")
    solutions, seconds = [], []
    for state in itertools.islice(lost, count):
        start = time.process_time()
        solutions.append(solver.solve(state, best_score=True, **BUDGET))
        seconds.append(time.process_time() - start)
    gaps = [s.upper_bound - s.score for s in solutions if s.score < s.upper_bound]
    print(f"proved the best in {count - len(gaps)} of {count} lost deals; the other gaps: {gaps}")
    print(f"median best score {statistics.median(s.score for s in solutions)}")
    print(f"median {statistics.median(s.nodes for s in solutions)} positions")
    middle, step = statistics.median(seconds), soliterm_step_seconds()
    print(f"median {duration(middle, step)}, slowest {duration(max(seconds), step)}")
