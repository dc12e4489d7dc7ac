"""How a study scales, on an idle Linux machine: python benchmarks/studies.py"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

# The high-water mark of the parent alone, not of its workers.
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
    if "memory" not in sys.argv:
        one, two = (run("--deals", "1-40000", "--jobs", jobs)[0] for jobs in "12")
        print(f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} x")
    if "speed" not in sys.argv:
        # The parent's work does not depend on the budget, so a small one saves time.
        small, large = (run("--deals", f"1-{n}", "--max-nodes", "1")[1] for n in (10**5, 10**6))
        print(f"100,000 deals {small:.1f} MB, 1,000,000 {large:.1f} MB: {large / small:.2f} x")
