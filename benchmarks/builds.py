"""Times the commands that a newcomer and an author wait for, and weighs what a build leaves."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from betverdict.runtime.locations import CACHE_FOLDER
from commands import Cost, Installation, installations

TURNS = 3
NEW_TABLE = '[[pay_table]]\nname = "New"\npays = [200, 60, 15, 4, 3, 1]\ndecks = [6]'


def worst_precision(public: Path) -> str:
    """Returns the worst precision of the recommended counts of the beatable side bets."""
    shares = {}
    for path in public.glob("bets/*/study.json"):
        study = json.loads(path.read_bytes())
        if study["verdict"]["label"] == "beatable" and "exact_rounds" not in study:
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


def print_row(what: str, figures: Sequence[float]) -> None:
    ratios = (f"{other / figures[0]:.2f}" for other in figures[1:])
    print(f"| {' | '.join([what, *(f'{each:,.1f}' for each in figures), *ratios])} |", flush=True)


def main(programs: list[Installation]) -> None:
    def timed(what: str, work: Callable[[Installation], Cost], turns: int = 1) -> None:
        """They take turns, since a shared machine's speed drifts, and each keeps its best."""
        costs = map(min, zip(*([work(each) for each in programs] for _ in range(turns)), strict=True))
        for unit, figures in zip(("s", "s of CPU", "MB at the peak"), zip(*costs, strict=True), strict=True):
            print_row(f"{what}, {unit}", figures)

    print("| what | this |", "the other | the other over this |" * (len(programs) - 1))
    timed("the catalogue from nothing", build)
    for what, folder in (("the site", "public"), ("the build's cache", CACHE_FOLDER)):
        print_row(f"{what}, MB", [each.megabytes_in(folder) for each in programs])
    precisions = [worst_precision(each.site / "public") for each in programs]
    timed("nothing changed", build, TURNS)
    timed("a note changed", after_an_edit("site_src/notes/dragon-7.md", " the ", " *the* "))
    timed("a pay of Lucky 6 changed", after_an_edit("bets/lucky-6.toml", "23 to 1", "22 to 1"))
    timed("a pay table added to Buster", after_an_edit("bets/buster.toml", "[shoe]", f"{NEW_TABLE}\n[shoe]"))
    timed("`analyze` of Dragon 7", lambda each: each.analyze("dragon-7"), TURNS)
    timed("`analyze` of six-deck blackjack", lambda each: each.analyze("blackjack-6-decks"))
    timed("the first `analyze`", lambda each: each.with_nothing_cached("analyze", "bets/dragon-7.toml"), 2)
    print(f"The least precise win of a beatable side bet, at 95%: {'; '.join(precisions)}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(installations(__doc__, Path(scratch)))
