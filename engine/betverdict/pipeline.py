"""What `analyze` and `build` do: joins the engine to the site."""

from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Protocol

from betverdict.betfile.load import is_bet_file
from betverdict.cache import Cache
from betverdict.engine import Engine
from betverdict.errors import InputError, located
from betverdict.model.bet import Bet, BetFile
from betverdict.model.findings import Request
from betverdict.model.study import BetStudy, Study
from betverdict.project import CACHE_FOLDER, Project
from betverdict.site.entry import Entry
from betverdict.site.output import publish
from betverdict.site.pages import render_site
from betverdict.site.sentences import impossible_outcomes, mismatch


class Reporter(Protocol):
    def progress(self, slug: str, stage: str, done: int, total: int) -> None: ...
    def finished(self, study: Study, seconds: float | None) -> None: ...
    def warn(self, message: str) -> None: ...
    def say(self, message: str) -> None: ...


@dataclass(frozen=True)
class Options:
    """What the command line may say. None leaves it to site.toml, or to the default."""

    out: str | None = None
    shoes: int | None = None
    precision: float | None = None
    jobs: int | None = None
    scheduler: str | None = None
    strict: bool = False


def analyze(path: Path, bet: BetFile, request: Request, engine: Engine, reporter: Reporter) -> Study:
    started, is_computed = monotonic(), False

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal is_computed
        is_computed = True
        reporter.progress(bet.slug, stage, done, total)

    with located(path):
        study = engine.study(bet, request, progress)
    reporter.finished(study, monotonic() - started if is_computed else None)
    warnings = [mismatch(check) for check in study.checks if check.status == "differs"]
    if isinstance(bet, Bet) and isinstance(study, BetStudy):
        warnings += impossible_outcomes(bet, study.price)
    for warning in warnings:
        reporter.warn(f"{path}: {warning}")
    return study


def build(project: Project, options: Options, reporter: Reporter) -> Path:
    """Returns the folder that the site is in. A build that fails leaves the last site as it was."""
    output_folder = project.output_folder(options.out)
    bets, site_file = project.load_bets(), project.site_file()
    for path in project.bet_folder_files():
        if not is_bet_file(path) and (path.is_dir() or ".toml." in path.name.lower()):
            reporter.warn(f"{path}: skipped; only the .toml files directly in bets are read")

    request, cache = site_file.request(options.shoes, options.precision), Cache(project.folder / CACHE_FOLDER)
    with Engine(cache, options.jobs, options.scheduler) as engine:

        def entry_for(path: Path) -> Entry:
            study = analyze(path, bets[path], request, engine, reporter)
            return Entry(bets[path], study, engine.oracles_json(bets[path].question))

        entries = list(engine.each(entry_for, list(bets)))
        charts = engine.strategy_charts()
    if options.strict and (unmatched := [entry.bet.slug for entry in entries if entry.differences]):
        raise InputError(
            f"--strict: nothing was published, as figures differ from print in {', '.join(unmatched)}"
        )
    publish(render_site(entries, charts, site_file.title, request, project.sources, cache), output_folder)
    return output_folder
