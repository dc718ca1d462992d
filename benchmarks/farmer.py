"""Times the `strategy` program of Eric Farmer's possibly-wrong/blackjack on a six-deck round."""

import os
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

# Its prompts, in order: the same shoe and rules as ours, a file for its chart, and no hand to look up.
_FARMER_ANSWERS = "6 n y y n y y n y n 1.5 chart.txt 0 0"


def farmer_seconds(program: Path) -> float:
    """Returns the time between its first and last reports of progress, without its start-up or chart."""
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
