"""How often the best score of a lost deal is proved."""

import itertools
import statistics
import sys
import time

import scorpion
from scorpion import solver

FRESH = 5_000_001

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 300
    states = map(scorpion.deal, itertools.count(FRESH))
    lost = (state for state in states if solver.solve(state).verdict == "unwinnable")
    solutions, seconds = [], []
    for state in itertools.islice(lost, count):
        start = time.process_time()
        solutions.append(solver.solve(state, best_score=True))
        seconds.append(time.process_time() - start)
    gaps = [s.upper_bound - s.score for s in solutions if s.score < s.upper_bound]
    print(f"proved the best in {count - len(gaps)} of {count} lost deals; the other gaps: {gaps}")
    print(f"median best score {statistics.median(s.score for s in solutions)}")
    print(f"median {statistics.median(s.nodes for s in solutions)} positions")
    print(f"median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds):.1f} s")
