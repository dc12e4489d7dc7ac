"""Measure how a study's speed grows with a second worker, and its memory with more deals.

Run it on an idle Linux machine.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers import new_parser, size

# This prints the peak memory of the parent process alone, without its workers.
STUDY = """
import sys
from scorpion._cli import main
assert main(["study", "four-down", *sys.argv[1:]]) == 0
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""


def run(path, *arguments):
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", STUDY, "--out", path, *arguments])
    return time.perf_counter() - start, int(output.split()[-1]) / 1024


def seconds(deals, jobs):
    with tempfile.TemporaryDirectory() as folder:
        return run(Path(folder, "out.csv"), "--deals", f"1-{deals}", "--jobs", jobs)[0]


def megabytes(deals):
    """Measure a new study, and then one that retries its unknown deals and rewrites the file."""
    # The parent's work does not depend on the budget, so a small one saves time.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.csv")
        return [run(path, "--deals", f"1-{deals}", "--max-nodes", nodes)[1] for nodes in "12"]


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "memory"], help="both by default")
    part = parser.parse_args().part
    if part != "memory":
        one, two = (seconds(size(40_000, 20), jobs) for jobs in "12")
        print(f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} x")
    if part != "speed":
        few, many = size((100_000, 1_000_000), (10, 100))
        kinds = zip(("new", "retried"), megabytes(few), megabytes(many), strict=True)
        for kind, small, large in kinds:
            sizes = f"{few:,} deals {small:.1f} MB, {many:,} {large:.1f} MB"
            print(f"{kind}: {sizes}: {large / small:.2f} x")
