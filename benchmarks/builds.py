"""Times whole commands on a copy of the catalogue, starting with no cache. It takes about seven minutes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from betverdict.runtime.locations import starter_folder

SHOES = 50_000


def timed(what: str, *arguments: object) -> None:
    started = perf_counter()
    command = [sys.executable, "-m", "betverdict", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{what}: failed; run {' '.join(command)}")
    print(f"| {what} | {perf_counter() - started:.1f} | {usage.ru_maxrss / 1024:.0f} |", flush=True)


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
    return f"The least precise win of a beatable side bet is {worst}'s: ±{shares[worst]:.2%} at 95%"


def edit(path: Path, old: str, new: str) -> None:
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def main(site: Path) -> None:
    for folder in ("bets", "site_src", "templates"):
        shutil.copytree(starter_folder() / folder, site / folder)
    os.environ["BETVERDICT_CACHE_DIR"] = str(site / "user-cache")
    print("| what | seconds | peak MB |\n|---|---:|---:|")
    timed("the whole catalogue, from nothing", "build", site, "--strict")
    precision = worst_precision(site / "public")
    timed("nothing changed", "build", site, "--strict")
    edit(site / "site_src/pages/method.md", "# Method", "# The method")
    timed("prose changed", "build", site)
    edit(site / "templates/base.html", "Skip to", "Go to")
    timed("a template changed", "build", site)
    edit(site / "bets/lucky-6.toml", "23 to 1", "22 to 1")
    timed("a pay of Lucky 6 changed", "build", site)
    for shoes, jobs in ((SHOES, 2), (10 * SHOES, 2), (10 * SHOES, 1)):
        shutil.rmtree(site / "user-cache/findings", ignore_errors=True)
        timed(
            f"Dragon 7, {shoes:,} shoes, --jobs {jobs}",
            "analyze",
            site / "bets/dragon-7.toml",
            "--shoes",
            shoes,
            "--jobs",
            jobs,
        )
    print(precision)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
