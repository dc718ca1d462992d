"""Every file of the site, in memory. A page is rendered only if something that it reads has changed."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from betverdict.errors import InputError
from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import source_hash
from betverdict.site.addresses import ASSET_FOLDERS, GLOSSARY, NOT_FOUND
from betverdict.site.entry import Entry, Site
from betverdict.site.example import bets_of_the_example, has_toys
from betverdict.site.games import games_of
from betverdict.site.links import PageLinks, links_in
from betverdict.site.my_table import STANDINGS, standings
from betverdict.site.page_cache import Inputs, PageCache, digest
from betverdict.site.receipt import rendering_versions
from betverdict.site.sources import Sources, read_source
from betverdict.site.tables import TableGame, table_pages

if TYPE_CHECKING:
    from betverdict.site.rendering import Renderer


_WORKING_OF_A_COUNT = {
    *("against_divided", "against_given", "against_fitted", "correlation", "fitting_capture"),
    *("bets_per_shoe", "mean_edge", "second_moment"),
}
_LEFT_OUT_OF_A_VARIANT: dict[str, Any] = {
    **dict.fromkeys(("penetration", "later_triggers", "table", "chart"), True),
    "counts": {"__all__": _WORKING_OF_A_COUNT},
    "plans": {"__all__": {"by_cut"}},
}


class Rendered(NamedTuple):
    files: dict[str, bytes]  # by address
    links: dict[str, PageLinks]  # of each HTML file


def render_site(site: Site, sources: Sources, cache: Cache) -> Rendered:
    """What a page links to comes before the page, and the index is last."""
    site_src = sources.files("site_src")
    pages = _Pages(site, sources, site_src, cache)
    by_slug = {entry.bet.slug: entry for entry in site.entries}
    for entry in site.entries:
        path = site_src.get(f"notes/{entry.bet.slug}.md")
        notes = read_source(path) if path else None
        pages.files[entry.bet_file] = entry.bet.text.encode()
        pages.add_verdict(entry, entry, [by_slug[bet.slug] for bet in entry.bet.bets], notes)
        for other in entry.others:
            pages.add_verdict(other, entry, [other], None)
    pages.add_standings()
    strategy = "strategy/index.html"
    pages.add(
        strategy, [game.entry.digest for game in pages.games], lambda renderer: renderer.strategy(strategy)
    )
    for address, game in table_pages(site.entries, site.strategy_charts).items():
        pages.add_table(address, game)
    pages.add_template("calculator/index.html", "calculator.html")
    if pages.has_example:
        pages.add_template("example/index.html", "example.html")
    for name, path in site_src.items():
        if name.startswith("pages/") and name.endswith(".md"):
            pages.add_prose(f"{name.removeprefix('pages/').removesuffix('.md')}/index.html", path)
    if site.base_url:
        addresses = ["index.html", *(address for address in pages.files if address.endswith(".html"))]
        pages.add_template("sitemap.xml", "sitemap.xml", pages=addresses)
    pages.add(NOT_FOUND, None, lambda renderer: renderer.not_found())
    every_verdict = [each.digest for entry in site.entries for each in entry.verdicts]
    pages.add("index.html", every_verdict, lambda renderer: renderer.index())
    return Rendered(pages.files, pages.links)


class _Pages:
    def __init__(self, site: Site, sources: Sources, site_src: Mapping[str, Path], cache: Cache) -> None:
        self.site, self.cache = site, cache
        self.files, self.asset_folder = _assets(site_src)
        self.links = {
            address: links_in(content.decode(errors="replace"))
            for address, content in self.files.items()
            if address.endswith(".html")
        }
        self.has_example, self.games = has_toys(site.entries), games_of(site.entries)
        self.inputs = Inputs(sources, digest([entry.digest for entry in bets_of_the_example(site.entries)]))
        self.stored = PageCache(cache, self.inputs)
        settings = site._replace(entries=())
        self.shared_key = digest(
            (settings, self.asset_folder, self.has_example, source_hash(__name__), rendering_versions())
        )
        self.terms = self._terms(site_src["pages/glossary.md"])

    @cached_property
    def renderer(self) -> "Renderer":
        from betverdict.site.rendering import Renderer  # Jinja and Markdown load only for a changed page

        return Renderer(self.site, self.asset_folder, self.inputs, self.cache)

    def _terms(self, path: Path) -> dict[str, str]:
        source = read_source(path)

        def render() -> str:
            return json.dumps(self.renderer.prose(GLOSSARY, path, source).sections)

        return dict(json.loads(self.stored.fetch("glossary terms", (self.shared_key, source), render)))

    def add(self, address: str, key: object, render: Callable[["Renderer"], str]) -> None:
        """`key` stands for all that `render` hands to its template."""
        if address in self.files:
            raise InputError(f"site_src: two files have the address {address}")

        def links_and_page() -> str:
            page = self.renderer.typeset(address, render(self.renderer), self.terms)
            return f"{json.dumps(links_in(page))}\n{page}"

        stored = self.stored.fetch(address, (self.shared_key, self.terms, key), links_and_page)
        links, _, page = stored.partition("\n")
        self.files[address] = page.encode()
        if address.endswith(".html"):
            self.links[address] = PageLinks(*json.loads(links))

    def add_template(self, address: str, template: str, **values: object) -> None:
        self.add(address, (template, values), lambda renderer: renderer.page(address, template, **values))

    def add_prose(self, address: str, path: Path) -> None:
        source = read_source(path)
        self.add(address, source, lambda renderer: renderer.prose_page(address, path, source))

    def add_verdict(self, entry: Entry, standard: Entry, members: Sequence[Entry], notes: str | None) -> None:
        self.files[entry.study_file] = self._published_study(entry).encode()
        self.files[entry.oracle_file] = entry.oracles_json.encode()
        self.add(entry.cards_page, entry.digest, lambda renderer: renderer.cards(entry))
        games = [game.entry for game in self.games if entry.bet.plans]
        key = [each.digest for each in (*standard.verdicts, *members, *games)], notes
        self.add(entry.page, key, lambda renderer: renderer.bet(entry, standard, members, notes))

    def add_table(self, address: str, game: TableGame) -> None:
        key = [each.digest for each in (game.entry, *(other.entry for other in self.games)) if each]
        self.add(address, key, lambda renderer: renderer.table(address, game))

    def add_standings(self) -> None:
        def of(entry: Entry) -> str:
            return self.stored.fetch(
                f"{entry.bet.key} standings",
                (self.shared_key, entry.digest),
                lambda: json.dumps(standings(entry.bet, entry.study), separators=(",", ":")),
            )

        rows = (f"{json.dumps(entry.bet.slug)}:{of(entry)}" for entry in self.site.entries)
        self.files[STANDINGS] = f"{{{','.join(rows)}}}".encode()

    def _published_study(self, entry: Entry) -> str:
        """Whole, the Studies of a site's other tables would double its size."""

        def at_its_own_cut() -> str:
            return entry.study.model_dump_json(exclude=_LEFT_OUT_OF_A_VARIANT)

        if not entry.is_variant:
            return entry.study_json
        return self.stored.fetch(entry.study_file, (self.shared_key, entry.digest), at_its_own_cut)


def _assets(site_src: Mapping[str, Path]) -> tuple[dict[str, bytes], str]:
    """One hash names the folder of them all, so that scripts and style sheets find each other unchanged."""
    assets = {name: path.read_bytes() for name, path in site_src.items() if name.startswith(ASSET_FOLDERS)}
    folder = f"assets/{sha256(repr(assets).encode()).hexdigest()[:10]}/"
    static = {
        name.removeprefix("static/"): path.read_bytes()
        for name, path in site_src.items()
        if name.startswith("static/")
    }
    return static | {folder + name: content for name, content in assets.items()}, folder
