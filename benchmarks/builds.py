"""Times builds of the catalogue, starting with no cache, and a long replay."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import Cost, Installation, installations

SHOES = 100_000
NEW_TABLE = '[[pay_table]]\nname = "New"\npays = [200, 60, 15, 4, 3, 1]\ndecks = [6]'


def worst_precision(public: Path) -> str:
    """Of the recommended counts of the beatable side bets."""
    shares = {}
    for path in public.glob("bets/*/study.json"):
        study = json.loads(path.read_bytes())
        if study["verdict"]["label"] == "beatable" and "chart" not in study:
            win = next(
                each["units_per_100"] for each in study["counts"] if each["name"] == study["best_count"]
            )
            shares[study["slug"]] = 1.96 * win["error"] / win["value"]
    worst = max(shares, key=shares.__getitem__)
    return f"±{shares[worst]:.2%} ({worst})"


def build(program: Installation) -> Cost:
    return program.run("build")


def after_an_edit(name: str, old: str, new: str) -> Callable[[Installation], Cost]:
    def rebuild(program: Installation) -> Cost:
        program.edit(name, old, new)
        return build(program)

    return rebuild


def main(programs: list[Installation]) -> None:
    def timed(what: str, work: Callable[[Installation], Cost]) -> None:
        costs = (f"{seconds:.1f} s | {megabytes:.0f} MB" for seconds, megabytes in map(work, programs))
        print(f"| {what} | {' | '.join(costs)} |", flush=True)

    def replayed(shoes: int, jobs: int) -> Callable[[Installation], Cost]:
        return lambda program: program.analyze("dragon-7", "--shoes", shoes, "--jobs", jobs)

    timed("the whole catalogue, from nothing", build)
    precisions = [worst_precision(each.site / "public") for each in programs]
    timed("nothing changed", build)
    timed("a note changed", after_an_edit("site_src/notes/dragon-7.md", " the ", " *the* "))
    timed("a pay of Lucky 6 changed", after_an_edit("bets/lucky-6.toml", "23 to 1", "22 to 1"))
    timed("a pay table added to Buster", after_an_edit("bets/buster.toml", "[shoe]", f"{NEW_TABLE}\n[shoe]"))
    for shoes, jobs in ((SHOES, 2), (10 * SHOES, 2), (10 * SHOES, 1)):
        timed(f"Dragon 7, {shoes:,} shoes, --jobs {jobs}", replayed(shoes, jobs))
    sizes = (sum(path.stat().st_size for path in each.site.glob("public/**/*.*")) for each in programs)
    print(f"The site's size: {'; '.join(f'{size / 1e6:.1f} MB' for size in sizes)}")
    print(f"The least precise win of a beatable side bet, at 95%: {'; '.join(precisions)}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(installations(__doc__, Path(scratch)))
