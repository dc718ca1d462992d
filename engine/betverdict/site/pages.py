"""Every file of the site, in memory. A page is rendered only if something that it reads has changed."""

import gc
import json
import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from betverdict.errors import InputError, located
from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import source_hash
from betverdict.site import own_plan
from betverdict.site.addresses import NOT_FOUND, SAVED_TABLES, with_hash
from betverdict.site.assets import assets_of
from betverdict.site.entry import Entry, Site
from betverdict.site.example import bets_of_the_example, has_toys
from betverdict.site.games import games_of
from betverdict.site.links import PageLinks, links_in
from betverdict.site.navigation import HOME, address_of, navigation, title_from_name
from betverdict.site.own_files import Source, by_composed_name, note_of
from betverdict.site.page_cache import Inputs, PageCache, digest
from betverdict.site.receipt import rendering_versions
from betverdict.site.sources import Sources, read_source
from betverdict.site.study_file import study_file
from betverdict.site.table_pages import TableGame, table_pages

if TYPE_CHECKING:
    from betverdict.site.rendering import Renderer


class Rendered(NamedTuple):
    files: dict[str, bytes]  # by address
    links: dict[str, PageLinks]  # of each HTML file
    warnings: list[str]


def render_site(site: Site, sources: Sources, cache: Cache) -> Rendered:
    """What a page links to comes before the page, and the index is last."""
    site_src, tools = sources.files("site_src"), site.settings.tools
    pages = _Pages(site, sources, site_src, cache)
    by_slug = {entry.bet.slug: entry for entry in site.entries}
    for entry in site.entries:
        note = note_of(entry.bet, pages.by_name, sources)
        pages.files[entry.bet_file] = entry.bet.text.encode()
        members = [by_slug[bet.slug] for bet in entry.bet.bets]
        pages.add_verdict(entry, entry, members, note)
        pages.add_files_beside(note, entry.page)
        for other in entry.others:
            pages.add_verdict(other, entry, [other], None)
        for each in entry.verdicts:
            each.forget_study()
        gc.collect(1)  # Jinja's contexts are cycles, and hold all that a page was given
    pages.add_template(SAVED_TABLES, "saved.html")
    if "strategy" in tools:
        games = [game.entry.digest for game in pages.games]
        pages.add(address_of("strategy"), games, lambda renderer: renderer.strategy(address_of("strategy")))
    for address, game in table_pages(site.entries, site.strategy_charts).items() if "table" in tools else ():
        pages.add_table(address, game)
    if site.common_games and own_plan.TOOL not in pages.prose:
        pages.add_own_plan()
    if "calculator" in tools:
        pages.add_template(address_of("calculator"), "calculator.html")
    if pages.has_example:
        pages.add_template(address_of("example"), "example.html")
    for name in [each for each in pages.prose if each != HOME]:
        pages.add_prose(name)
    if site.base_url:
        addresses = ["index.html", *(address for address in pages.files if address.endswith(".html"))]
        pages.add_template("sitemap.xml", "sitemap.xml", pages=addresses)
    pages.add(NOT_FOUND, None, lambda renderer: renderer.not_found())
    pages.add_home()
    _require_no_file_for_a_folder(pages.files)
    return Rendered(pages.files, pages.links, list(dict.fromkeys(pages.warnings)))


def _require_no_file_for_a_folder(addresses: Collection[str]) -> None:
    folders = {str(folder).lower() for address in addresses for folder in PurePosixPath(address).parents}
    for address in addresses:
        if address.lower() in folders:
            raise InputError(
                f"site_src/static/{address}: the site has a folder of that name; rename the file"
            )


class _Pages:
    def __init__(self, site: Site, sources: Sources, site_src: Mapping[str, Path], cache: Cache) -> None:
        self.site, self.by_name, self.cache = site, by_composed_name(site_src), cache
        self.files, self.look = assets_of(site_src, site.settings)
        self.warnings: list[str] = []
        self.links = {
            address: links_in(content.decode(errors="replace"))
            for address, content in self.files.items()
            if address.endswith(".html")
        }
        self.has_example, self.games = has_toys(site.entries), games_of(site.entries)
        self.inputs = Inputs(
            sources,
            digest([entry.digest for entry in bets_of_the_example(site.entries)]),
            {each.bet.key: each.digest for entry in site.entries for each in entry.verdicts},
        )
        self.stored = PageCache(cache, self.inputs)
        settings = site._replace(entries=(), common_games=dict.fromkeys(site.common_games, b""))
        self.shared_key = digest(
            (settings, self.look, self.has_example, source_hash(__name__), rendering_versions())
        )
        self.prose = {
            name.removeprefix("pages/").removesuffix(".md"): Source(name, path, read_source(path))
            for name, path in site_src.items()
            if name.startswith("pages/") and name.endswith(".md")
        }
        outlines = {name: self._outline(name, source) for name, source in self.prose.items()}
        self.terms = outlines["glossary"][1]
        titles = {
            name: title or title_from_name(self.prose[name].path) for name, (title, _) in outlines.items()
        }
        with located(site_src["site.toml"]):
            lacks = ["example"] * (not self.has_example) + [own_plan.TOOL] * (not site.common_games)
            self.nav = navigation(site.settings, lacks, titles, sources.drafts())

    @cached_property
    def renderer(self) -> "Renderer":
        from betverdict.site.rendering import Renderer  # Jinja and Markdown load only for a changed page

        return Renderer(self.site, self.look, self.inputs, self.cache)

    def _outline(self, name: str, source: Source) -> tuple[str, dict[str, str]]:
        """Returns a page's title and its sections, which other pages need."""

        def render() -> str:
            prose = self.renderer.prose(address_of(name), source)
            return json.dumps([prose.title, prose.sections])

        title, sections = json.loads(
            self.stored.fetch(f"outline of {name}", (self.shared_key, source.text), render)
        )
        return title, sections

    def add(self, address: str, key: object, render: Callable[["Renderer"], str]) -> None:
        """`key` stands for all that `render` hands to its template."""
        if address in self.files:
            names = (f"static/{address}", f"pages/{posixpath.dirname(address)}.md")
            rival = next((self.by_name[name] for name in names if name in self.by_name), "site_src")
            raise InputError(f"{rival}: the site has another file at {address}; rename this one")

        def links_and_page() -> str:
            self.renderer.nav = self.nav
            page = self.renderer.typeset(address, render(self.renderer), self.terms)
            return f"{json.dumps(links_in(page))}\n{page}"

        stored = self.stored.fetch(address, (self.shared_key, self.terms, self.nav, key), links_and_page)
        links, _, page = stored.partition("\n")
        self.files[address] = page.encode()
        if address.endswith(".html"):
            self.links[address] = PageLinks(*json.loads(links))

    def add_template(self, address: str, template: str, **values: object) -> None:
        self.add(address, (template, values), lambda renderer: renderer.page(address, template, **values))

    def add_prose(self, name: str) -> None:
        address, source = address_of(name), self.prose[name]
        self.add(address, source.text, lambda renderer: renderer.prose_page(address, source))
        self.add_files_beside(source, address)

    def add_home(self) -> None:
        source = self.prose.get(HOME)
        verdicts = [each.digest for entry in self.site.entries for each in entry.verdicts]
        self.add(
            "index.html",
            (verdicts, source and source.text),
            lambda renderer: renderer.index(source),
        )
        self.add_files_beside(source, "index.html")

    def add_files_beside(self, source: Source | None, page: str) -> None:
        """Pictures and the like that a Markdown file links to go where its page will look for them."""
        if not source:
            return
        for link in self.links[page].links:
            path = unquote(re.split("[?#]", link)[0])
            beside, address = (
                posixpath.normpath(f"{posixpath.dirname(each) or '.'}/{path}") for each in (source.name, page)
            )
            found = self.by_name.get(normalize("NFC", beside))
            if not found or beside.endswith(".md") or address.startswith(".."):
                continue
            content = found.read_bytes()
            if self.files.setdefault(address, content) != content:
                self.warnings.append(f"{found}: is left out, as the site has another {address}; rename it")

    def add_verdict(
        self, entry: Entry, standard: Entry, members: Sequence[Entry], note: Source | None
    ) -> None:
        self.files[entry.study_file] = self._study_file(entry).encode()
        self.files[entry.oracle_file] = entry.packed_oracles
        self.files[entry.results_file] = entry.packed_results
        self.add(entry.cards_page, entry.digest, lambda renderer: renderer.cards(entry))
        games = [game.entry for game in self.games if entry.bet.plans]
        key = [each.digest for each in (*standard.verdicts, *members, *games)], note and note.text
        self.add(entry.page, key, lambda renderer: renderer.bet(entry, standard, members, note))

    def add_table(self, address: str, game: TableGame) -> None:
        key = [each.digest for each in (game.entry, *(other.entry for other in self.games)) if each]
        self.add(address, key, lambda renderer: renderer.table(address, game))

    def add_own_plan(self) -> None:
        links = {}
        for name, content in self.site.common_games.items():
            self.files[f"{own_plan.TOOL}/games/{name}.bin"] = content
            links[name] = with_hash(f"games/{name}.bin", content)
        self.add_template(own_plan.PAGE, "own_plan.html", terms=own_plan.terms(links))
        self.add_template(own_plan.TABLE, "own_table.html")

    def _study_file(self, entry: Entry) -> str:
        key = self.shared_key, entry.digest
        return self.stored.fetch(entry.study_file, key, lambda: study_file(entry.study, not entry.is_variant))
