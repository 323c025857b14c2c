"""Runs the tests side by side, after installing the Debian packages that they use. Arguments go to pytest."""

import os
import subprocess
import sys
from pathlib import Path

import system_packages

# Half of the tests' time is spent waiting for sound that plays in real time, so each core has room for two.
WORKERS_PER_CORE = 2
# Beyond this many, the longest test sets the time.
MOST_WORKERS = 8

if __name__ == "__main__":
    system_packages.install(system_packages.TO_TEST)
    workers = min(MOST_WORKERS, WORKERS_PER_CORE * (os.cpu_count() or 1))
    command = [sys.executable, "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal", *sys.argv[1:]]
    one_thread = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")  # more would only spin
    # The tests start the program dozens of times, and without bytecode it would be compiled anew for each.
    with_bytecode = {"PYTHONDONTWRITEBYTECODE": ""}
    sys.exit(subprocess.call(command, cwd=Path(__file__).parents[1], env=os.environ | one_thread | with_bytecode))
