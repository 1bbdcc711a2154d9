"""Runs whole processes, and takes their time and peak memory."""

import os
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

HEADLESS = dict(os.environ, QT_QPA_PLATFORM="offscreen")


@dataclass
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds * 1000:.{int(self.seconds < 0.01)}f} ms, {self.megabytes:.0f} MB"


def run(command):
    """Returns the seconds and the output. Status 1 is a finding of check, diff or merge."""
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), env=HEADLESS, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{' '.join(map(str, command))} failed: {done.stderr.decode()}")
    return seconds, done.stdout


def clear(folder):
    """An output that exists already is only compared, which would flatter tilebake."""
    shutil.rmtree(folder, ignore_errors=True)
    Path(folder).mkdir()


def measure(contestants, rounds):
    """The median cost of each (folder, commands), which take turns so that noise hits all alike."""
    times = [[] for _ in contestants]
    for _ in range(rounds):
        for (folder, commands), taken in zip(contestants, times):
            clear(folder)
            taken.append(sum(run(command)[0] for command in commands))
    costs = []
    for (folder, commands), taken in zip(contestants, times):
        clear(folder)
        # A child of this process would start out with our peak, and one of GNU time does not.
        peaks = []
        for command in commands:
            run(["time", "-q", "-f", "%M", "-o", "peak.txt", *command])
            peaks.append(int(Path("peak.txt").read_text()) / 1024)
        costs.append(Cost(statistics.median(taken), max(peaks)))
    return costs
