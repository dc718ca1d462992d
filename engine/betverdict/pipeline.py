"""What `analyze` and `build` do: joins the engine to the site."""

from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Protocol

from betverdict.betfile.load import is_bet_file
from betverdict.cache import Cache
from betverdict.engine import Engine
from betverdict.errors import InputError, all_or_faults, located, or_fault
from betverdict.model.bet import Bet, BetFile
from betverdict.model.findings import Request
from betverdict.model.study import BetStudy, Study
from betverdict.project import CACHE_FOLDER, Project
from betverdict.receipt import Receipt, fingerprint
from betverdict.site.changes import what_moved
from betverdict.site.entry import Entry
from betverdict.site.links import dead_links
from betverdict.site.output import other_files, publish, sole_writer
from betverdict.site.pages import Site, render_site
from betverdict.site.sentences import impossible_outcomes, mismatch


class Reporter(Protocol):
    warnings: list[str]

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
    base_url: str | None = None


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


def build(project: Project, options: Options, reporter: Reporter) -> None:
    """A build that fails leaves the last site as it was."""
    folder, cache = project.output_folder(options.out), Cache(project.folder / CACHE_FOLDER)
    with sole_writer(folder, lambda: reporter.say(f"Waiting for another build of {folder}")):
        inputs = _inputs(project, options, folder)
        stored = cache.get("receipts", inputs)
        if stored and (receipt := Receipt.model_validate_json(stored)).holds_for(folder):
            for warning in receipt.warnings:
                reporter.warn(warning)
            reporter.say(f"Nothing has changed: {folder / 'index.html'} is up to date")
            return
        said_before = len(reporter.warnings)
        files = _build(project, options, folder, cache, reporter)
        if inputs == _inputs(project, options, folder):  # an edit during the build may or may not be in it
            cache.put(
                "receipts", inputs, Receipt.of(files, reporter.warnings[said_before:]).model_dump_json()
            )


def _inputs(project: Project, options: Options, folder: Path) -> str:
    """Other files in the output count, since pages may link to them."""
    settings = replace(options, jobs=None, scheduler=None)
    return fingerprint(project.input_files(), (settings, sorted(other_files(folder))))


def _build(
    project: Project, options: Options, folder: Path, cache: Cache, reporter: Reporter
) -> dict[str, bytes]:
    bets, site_file = project.load(options.base_url)
    for path in project.bet_folder_files():
        if not is_bet_file(path) and (path.is_dir() or ".toml." in path.name.lower()):
            reporter.warn(f"{path}: skipped; only the .toml files directly in bets are read")

    request = site_file.request(options.shoes, options.precision)
    with Engine(cache, options.jobs, options.scheduler) as engine:
        entries, charts = _entries(bets, request, engine, reporter), engine.strategy_charts()
    if options.strict and (unmatched := [entry.bet.slug for entry in entries if entry.differences]):
        raise InputError(
            f"--strict: nothing was published, as figures differ from print in {', '.join(unmatched)}"
        )

    files = render_site(
        Site(entries, charts, site_file.title, site_file.base_url, request), project.sources, cache
    )
    broken = list(dead_links(files, other_files(folder)))
    for warning in broken:
        reporter.warn(warning)
    if options.strict and broken:
        raise InputError("--strict: nothing was published, as links lead nowhere")
    news = list(what_moved(entries, folder))
    publish(files, folder)
    for line in (*news, f"Built {folder / 'index.html'}"):
        reporter.say(line)
    return files


def _entries(bets: dict[Path, BetFile], request: Request, engine: Engine, reporter: Reporter) -> list[Entry]:
    def entry_for(path: Path) -> Entry:
        study = analyze(path, bets[path], request, engine, reporter)
        return Entry(bets[path], study, engine.oracles_json(bets[path].question))

    return all_or_faults(engine.each(or_fault(entry_for), list(bets)))
