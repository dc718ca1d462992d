"""`build`: joins the engine to the site."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from betverdict.betfile.load import is_bet_file
from betverdict.commands.options import Jobs, Precision, Scheduler, Shoes, SiteFolder, precision_of
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.studying import Reporter, studied
from betverdict.errors import InputError, all_or_faults, or_fault
from betverdict.model.bet import BetFile
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.site.changes import what_moved
from betverdict.site.entry import Entry
from betverdict.site.links import dead_links
from betverdict.site.output import other_files, publish, sole_writer
from betverdict.site.pages import Site, render_site
from betverdict.site.project import CACHE_FOLDER, Project
from betverdict.site.receipt import Receipt, fingerprint
from betverdict.study.engine import Engine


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


def build(
    folder: SiteFolder = Path(),
    out: Annotated[
        str | None, typer.Option(metavar="DIR", help="Where the site goes.", show_default="DIR/public")
    ] = None,
    precision: Precision = None,
    shoes: Shoes = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on a dead link, or a published figure that is not matched.")
    ] = False,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="In place of site.toml's base_url.")
    ] = None,
) -> None:
    """Build a site of verdict pages from a folder of bet files."""
    options = Options(out, shoes, precision_of(precision), jobs, scheduler, strict, base_url)
    with TerminalReporter() as reporter:
        build_site(Project(folder), options, reporter)


def build_site(project: Project, options: Options, reporter: Reporter) -> None:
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
        study = studied(path, bets[path], request, engine, reporter)
        return Entry(bets[path], study, engine.oracles_json(bets[path].question))

    return all_or_faults(engine.each(or_fault(entry_for), list(bets)))
