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


def run(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", STUDY, "--out", Path(folder, "out.csv"), *arguments]
        start = time.perf_counter()
        output = subprocess.check_output(command)
        return time.perf_counter() - start, int(output.split()[-1]) / 1024


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "memory"], help="both by default")
    part = parser.parse_args().part
    if part != "memory":
        one, two = (run("--deals", f"1-{size(40_000, 20)}", "--jobs", jobs)[0] for jobs in "12")
        print(f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} x")
    if part != "speed":
        few, many = size((100_000, 1_000_000), (10, 100))
        # The parent's work does not depend on the budget, so a small one saves time.
        small, large = (run("--deals", f"1-{n}", "--max-nodes", "1")[1] for n in (few, many))
        print(f"{few:,} deals {small:.1f} MB, {many:,} {large:.1f} MB: {large / small:.2f} x")
