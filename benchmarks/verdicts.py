"""Times `analyze` of each beatable side bet, with the kernels compiled. Each time is the best of three."""

from pathlib import Path
from tempfile import TemporaryDirectory

from commands import Installation, installations

BEATABLE = (
    *("dragon-7", "dragon-7-panda-8", "lucky-6", "lucky-lucky", "natural-9", "over-13", "over-under-13"),
    *("pot-of-gold", "pot-of-gold-split-fives", "tie-on-7", "under-13"),
)
TURNS = 3


def best_seconds(programs: list[Installation], slug: str) -> list[float]:
    """They take turns, since a shared machine's speed drifts."""
    turns = [[each.analyze(slug).seconds for each in programs] for _ in range(TURNS)]
    return [min(seconds) for seconds in zip(*turns, strict=True)]


def row(name: str, seconds: list[float]) -> str:
    ratios = (f"{other / seconds[0]:.2f} times as fast" for other in seconds[1:])
    return f"| {' | '.join([name, *(f'{each:.2f}' for each in seconds), *ratios])} |"


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        programs, rows = installations(__doc__, Path(scratch)), []
        for slug in BEATABLE:
            rows.append(best_seconds(programs, slug))
            print(row(slug, rows[-1]), flush=True)
        print(row("all", [sum(seconds) for seconds in zip(*rows, strict=True)]))
