"""The solver's memory for each position, in searches that are long."""

import argparse
import concurrent.futures
import resource
import time

import scorpion
from scorpion import solver

# A loss that needs a long proof, and a deal of two decks that resists the search.
CASES = [("how-they-run", 1012), ("double-scorpion", 1055)]


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def measure(rules, number, max_nodes):
    before, start = peak_bytes(), time.process_time()
    solution = solver.solve(scorpion.deal(number, rules), max_nodes=max_nodes)
    seconds, grown = time.process_time() - start, peak_bytes() - before
    return (
        f"{rules} {number}: {solution.verdict} after {solution.nodes:,} positions, "
        f"{seconds:.0f} s, {grown / 1e6:.0f} MB, {grown / solution.nodes:.0f} bytes each"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--max-nodes", type=int, default=2_000_000)
    max_nodes = parser.parse_args().max_nodes
    # A new process for each search, because a peak never comes down.
    with concurrent.futures.ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for rules, number in CASES:
            print(pool.submit(measure, rules, number, max_nodes).result(), flush=True)
