"""Runs whole commands of this installation, and of another beside it, each with caches of its own."""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from betverdict.runtime.locations import starter_folder


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


@dataclass(frozen=True)
class Installation:
    program: tuple[str, ...]
    site: Path  # a copy of the catalogue

    def run(self, *arguments: object) -> Cost:
        # An installed package has its bytecode.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        environment["BETVERDICT_CACHE_DIR"] = str(self.site / "user-cache")
        command, started = [*self.program, *map(str, arguments)], perf_counter()
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, cwd=self.site, env=environment, stdout=quiet, stderr=quiet) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        return Cost(perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def analyze(self, slug: str, *arguments: object) -> Cost:
        return self.with_only_kernels("analyze", f"bets/{slug}.toml", *arguments)

    def with_only_kernels(self, *arguments: object) -> Cost:
        """Returns a cache that holds the kernels, with nothing else cached."""
        for folder in self.site.glob("user-cache/*"):
            if folder.name != "kernels":
                shutil.rmtree(folder)
        return self.run(*arguments)

    def with_nothing_cached(self, *arguments: object) -> Cost:
        shutil.rmtree(self.site / "user-cache", ignore_errors=True)
        return self.run(*arguments)

    def megabytes_in(self, folder: str) -> float:
        return sum(path.stat().st_size for path in (self.site / folder).rglob("*") if path.is_file()) / 1e6

    def edit(self, name: str, old: str, new: str) -> None:
        text = (self.site / name).read_text(encoding="utf-8")
        (self.site / name).write_text(text.replace(old, new), encoding="utf-8")


def installations(description: str | None, scratch: Path) -> list[Installation]:
    parser = ArgumentParser(description=description)
    parser.add_argument("--beside", type=Path, metavar="PROGRAM", help="another installation's betverdict")
    parser.add_argument(
        "--catalogue",
        type=Path,
        default=starter_folder(),
        metavar="DIR",
        help="a checkout whose bets both can read",
    )
    options = parser.parse_args()
    other = options.beside
    programs = [(sys.executable, "-m", "betverdict"), *([(str(other.resolve()),)] if other else [])]
    found = [Installation(program, scratch / str(number)) for number, program in enumerate(programs)]
    for each in found:
        for folder in ("bets", "site_src/notes"):
            shutil.copytree(options.catalogue / folder, each.site / folder)
    return found
