"""Each published count against ours, from a built site. Run `make site` first."""

import sys
from pathlib import Path

from betverdict.model.findings import CountResult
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
    for path in sorted(Path(sys.argv[1] if sys.argv[1:] else "public").glob("bets/*/study.json")):
        for row in rows(Study.model_validate_json(path.read_bytes(), extra="ignore")):
            print(row)
