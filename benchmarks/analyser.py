"""The time to price one six-deck round of blackjack with resplits, on one core.

Give it the path of the `strategy` program of possibly-wrong/blackjack to time that in the same run.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from timeit import repeat

import numpy as np

from betverdict.analyser.analysis import Analysis
from betverdict.model.table import BlackjackRules

RUNS = 15
STATED_BASELINE_SECONDS = 0.2

# Its prompts, in order: the same shoe and rules as ours, a file for its chart, and no hand to look up.
_FARMER_ANSWERS = "6 n y y n y y n y n 1.5 chart.txt 0 0"


def our_seconds() -> float:
    def price() -> float:
        return Analysis(BlackjackRules(), np.array([24] * 9 + [96])).best.ev

    price()  # compiles the kernels
    return median(repeat(price, number=1, repeat=RUNS))


def farmer_seconds(program: Path) -> float:
    return median(_farmer_analysis_seconds(program) for _ in range(RUNS))


def _farmer_analysis_seconds(program: Path) -> float:
    """From its first report of progress to its last, which leaves out its start-up and its chart."""
    command = ["stdbuf", "--output=0", str(program.resolve())]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, text=True
        ) as run,
    ):
        assert run.stdin
        assert run.stdout
        run.stdin.write(_FARMER_ANSWERS)
        run.stdin.close()
        reports = [
            perf_counter()
            for text in iter(partial(os.read, run.stdout.fileno(), 4096), b"")
            if b"% complete" in text
        ]
    return reports[-1] - reports[0]


if __name__ == "__main__":
    ours = our_seconds()
    theirs = farmer_seconds(Path(sys.argv[1])) if sys.argv[1:] else STATED_BASELINE_SECONDS
    how = "measured" if sys.argv[1:] else "stated"
    print(
        f"ours {1e3 * ours:.1f} ms; Farmer's {1e3 * theirs:.0f} ms ({how}); {theirs / ours:.1f} times as fast"
    )
