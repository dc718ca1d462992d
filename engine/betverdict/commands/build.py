"""`build`: joins the engine to the site.

The site's code is imported where it is used, so that neither another command nor a build with nothing to do
waits for it.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from betverdict.betfile.load import is_bet_file
from betverdict.commands.options import Jobs, Precision, Scheduler, Shoes, SiteFolder, precision_of
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.studying import Reporter
from betverdict.errors import InputError
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import CACHE_FOLDER
from betverdict.study.engine import Engine

if TYPE_CHECKING:
    from betverdict.site.entry import Site
    from betverdict.site.output import Contents
    from betverdict.site.project import Project

_BYTES_FOR_A_VERDICT = 600_000  # of cache, so that a large site keeps all that a rebuild reads


@dataclass(frozen=True)
class Options:
    """This is what the command line may say. None leaves it to site.toml, or to the default."""

    out: str | None = None
    shoes: int | None = None
    precision: float | None = None
    jobs: int | None = None
    scheduler: str | None = None
    strict: bool = False
    base_url: str | None = None
    only: tuple[str, ...] = ()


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
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SLUG",
            help="Read this bet's file alone, and keep the other bets as they were. May be repeated.",
        ),
    ] = None,
) -> None:
    """Build a site of verdict pages from a folder of bet files."""
    from betverdict.site.project import Project

    options = Options(
        out, shoes, precision_of(precision), jobs, scheduler, strict, base_url, tuple(only or ())
    )
    with TerminalReporter() as reporter:
        build_site(Project(folder), options, reporter)


def build_site(project: "Project", options: Options, reporter: Reporter) -> None:
    """A build that fails leaves the last site as it was."""
    from betverdict.site.output import contents_of, sole_writer
    from betverdict.site.receipt import Receipt, fingerprint

    def inputs(contents: "Contents") -> str:
        """Other files in the output count, since pages may link to them."""
        settings = replace(options, jobs=None, scheduler=None)
        return fingerprint(project.input_files(), (settings, sorted(contents.others)))

    folder, cache = project.output_folder(options.out), Cache(project.folder / CACHE_FOLDER)
    with sole_writer(folder, lambda: reporter.say(f"Waiting for another build of {folder}")):
        contents = contents_of(folder, cache)
        at_start = inputs(contents)
        stored = cache.get("receipts", at_start)
        if stored and (receipt := Receipt.model_validate_json(stored)).holds_for(contents):
            for warning in receipt.warnings:
                reporter.warn(warning)
            reporter.say(f"Nothing has changed: {folder / 'index.html'} is up to date")
            return
        said_before = len(reporter.warnings)
        site = _studied_site(project, contents, options, cache, reporter)
        contents = contents_of(folder, cache)  # the studies may have taken minutes
        files = _publish_site(site, project, contents, options, cache, reporter)
        if at_start == inputs(contents):  # an edit during the build may or may not be in it
            receipt = Receipt.of(files, folder, reporter.warnings[said_before:])
            cache.put("receipts", at_start, receipt.model_dump_json())


def _studied_site(
    project: "Project", contents: "Contents", options: Options, cache: Cache, reporter: Reporter
) -> "Site":
    from betverdict.commands.site_studies import entries_of
    from betverdict.site.entry import Site
    from betverdict.site.last_build import last_requests, with_the_other_bets

    named, site_file = project.load(options.base_url, options.only)
    for path in project.bet_folder_files():
        if not is_bet_file(path) and (path.is_dir() or ".toml." in path.name.lower()):
            reporter.warn(f"{path}: skipped; only the .toml files directly in bets are read")
    for warning in project.stray_files():
        reporter.warn(warning)

    request = site_file.request(options.shoes, options.precision)
    requests = last_requests(contents.folder, cache) | {
        standard.slug: request for standard, *_ in named.values()
    }
    with (
        with_the_other_bets(named, contents) if options.only else nullcontext(named) as files,
        Engine(cache, options.jobs, options.scheduler) as engine,
    ):
        cache.most_bytes = max(cache.most_bytes, _BYTES_FOR_A_VERDICT * sum(map(len, files.values())))
        entries = entries_of(
            files,
            lambda bet: requests.get(bet.slug, request),
            engine,
            reporter,
            quiet=files.keys() - named.keys(),
        )
        charts = engine.strategy_charts() if {"table", "strategy"} & {*site_file.tools} else {}
        has_own_plan = "your-plan" in site_file.tools and any(bet.plans for bet, *_ in files.values())
        games = _common_games(engine, reporter) if has_own_plan else {}
    unmatched = [each.bet.key for entry in entries for each in entry.verdicts if each.headline.differs]
    if options.strict and unmatched:
        raise InputError(
            f"--strict: nothing was published, as figures differ from print in {', '.join(unmatched)}"
        )
    return Site(entries, charts, site_file.title, site_file.base_url, request, site_file, games)


def _common_games(engine: Engine, reporter: Reporter) -> dict[str, bytes]:
    from betverdict.commands.common_games import common_games

    def each(work: Callable[[str], bytes], tasks: Sequence[str]) -> Iterable[bytes]:
        reporter.say("Working out the common blackjack games for “Your plan”. Later builds keep them")
        return engine.stages().workers.nearby.map("basic strategy", work, tasks)

    return common_games(engine.cache, each)


def _publish_site(
    site: "Site", project: "Project", contents: "Contents", options: Options, cache: Cache, reporter: Reporter
) -> dict[str, bytes]:
    from betverdict.site.changes import what_moved
    from betverdict.site.last_build import keep_requests
    from betverdict.site.links import dead_links
    from betverdict.site.output import publish
    from betverdict.site.pages import render_site
    from betverdict.site.project import slug_named

    files, links, warnings = render_site(site, project.sources, cache)
    for warning in warnings:
        reporter.warn(warning)
    named = [slug_named(name) for name in options.only]
    built = [entry.page for entry in site.entries if entry.bet.slug in named] or ["index.html"]
    broken = list(dead_links(links, files.keys() | contents.others))
    for warning in broken:
        reporter.warn(warning)
    if options.strict and broken:
        raise InputError("--strict: nothing was published, as links lead nowhere")
    news = list(what_moved(site.entries, files, contents.folder))
    publish(files, contents, cache)
    keep_requests(
        {entry.bet.slug: entry.request or site.request for entry in site.entries}, contents.folder, cache
    )
    for line in (*news, *(f"Built {contents.folder / page}" for page in built)):
        reporter.say(line)
    return files
