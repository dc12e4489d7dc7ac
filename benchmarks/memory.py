"""Measure the solver's memory for each position, and its time, in two long searches."""

import concurrent.futures
import resource
import time

from peers import new_parser, size, soliterm_step_seconds

import scorpion
from scorpion import solver

# A loss that needs a long proof, and a deal of two decks that is hard to solve.
CASES = [("how-they-run", 1012), ("double-scorpion", 1055)]


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def measure(rules, number, max_nodes):
    before, start = peak_bytes(), time.process_time()
    solution = solver.solve(scorpion.deal(number, rules), max_nodes=max_nodes)
    seconds, grown = time.process_time() - start, peak_bytes() - before
    steps = seconds / soliterm_step_seconds()  # Last, so that soliterm's memory is not counted.
    return (
        f"{rules} {number}: {solution.verdict} after {solution.nodes:,} positions, "
        f"{steps:,.0f} soliterm steps ({seconds:.0f} s), "
        f"{grown / 1e6:.0f} MB, {grown / solution.nodes:.0f} bytes each"
    )


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument(
        "--max-nodes",
        type=int,
        default=size(2_000_000, 200),
        help="the most positions in one search",
    )
    max_nodes = parser.parse_args().max_nodes
    # A new process for each search, because a process's peak memory never falls.
    with concurrent.futures.ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for rules, number in CASES:
            print(pool.submit(measure, rules, number, max_nodes).result(), flush=True)
