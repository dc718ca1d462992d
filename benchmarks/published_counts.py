"""Each published count against ours, for the catalogue. It is quick after `make site`."""

from betverdict import load_bet
from betverdict.model.findings import CountResult, Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import CACHE_FOLDER, starter_folder
from betverdict.study.engine import Engine
from betverdict.text.figures import estimate
from betverdict.verdict.study import Study


def rows(study: Study) -> list[str]:
    def named(count: CountResult) -> str:
        return f"{count.name} | {estimate(count.units_per_100)}"

    return [
        f"| {study.name} | {named(count)} | {named(study.counts[rival.other])} "
        f"| {estimate(rival.difference.times(-1), plus=True)} |"
        for count in study.counts
        if (rival := count.against_fitted)
    ]


if __name__ == "__main__":
    print("| bet | published count | its win | ours | our win | our lead |\n|---|---|---:|---|---:|---:|")
    site = starter_folder()
    with Engine(Cache(site / CACHE_FOLDER)) as engine:
        for study in engine.studies([*map(load_bet, sorted(site.glob("bets/*.toml")))], Request()):
            for row in rows(study):
                print(row)
