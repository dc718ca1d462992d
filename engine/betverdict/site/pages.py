"""Renders the whole site in memory."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from jinja2 import Environment
from markupsafe import Markup

from betverdict.errors import InputError
from betverdict.model.blackjack import Chart
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.site.charts import inline_svg
from betverdict.site.entry import Entry
from betverdict.site.example import worked_example
from betverdict.site.sources import Sources
from betverdict.site.templating import (
    ASSET_FOLDERS,
    Prose,
    environment,
    markdown,
    read_source,
    relative_link,
    template_faults,
)
from betverdict.site.typesetting import Glossary, typeset
from betverdict.verdict.labels import LABELS
from betverdict.version import __version__

_GLOSSARY = "glossary/index.html"
_NOT_FOUND = "404.html"


class Site(NamedTuple):
    entries: Sequence[Entry]
    strategy_charts: Mapping[str, Chart]
    title: str
    base_url: str | None
    request: Request


def render_site(site: Site, sources: Sources, cache: Cache) -> dict[str, bytes]:
    """Each file by its address. What a page links to comes before the page, and the index is last."""
    entries, site_src, example = site.entries, sources.files("site_src"), worked_example(site.entries)
    files, asset_folder = _assets(site_src)
    jinja = environment(sources, cache)
    jinja.globals.update(
        site_title=site.title,
        version=__version__,
        request=site.request,
        example=example,
        strategy_charts=site.strategy_charts,
        svg=partial(inline_svg, cache=cache),
        asset_folder=asset_folder,
        inline=lambda name: Markup(read_source(site_src[name])),
        url=site.base_url and (lambda address: site.base_url + quote(address.removesuffix("index.html"))),
    )
    prose = dict(_prose_pages(site_src, jinja))
    glossary = Glossary(prose[_GLOSSARY].sections)

    def add_page(address: str, template: str, **values: object) -> None:
        if address in files:
            raise InputError(f"site_src: two files have the address {address}")
        with template_faults(template):
            page = jinja.get_template(template).render(address=address, **values)
        terms = glossary if address.endswith(".html") and address != _GLOSSARY else None
        files[address] = typeset(page, terms, relative_link(address, _GLOSSARY)).encode()

    by_slug = {entry.bet.slug: entry for entry in entries}
    for entry in entries:
        files[entry.bet_file] = entry.bet.text.encode()
        files[entry.study_file] = entry.study.model_dump_json().encode()
        files[entry.oracle_file] = entry.oracles_json.encode()
        notes = site_src.get(f"notes/{entry.bet.slug}.md")
        add_page(entry.cards_page, "cards.html", entry=entry)
        members = [by_slug[bet.slug] for bet in entry.bet.bets]
        notes_html = notes and markdown(read_source(notes)).html
        add_page(entry.page, "bet.html", entry=entry, members=members, notes=notes_html)
    for name in ("strategy", "table", "calculator"):
        add_page(f"{name}/index.html", f"{name}.html")
    if example:
        add_page("example/index.html", "example.html")
    for address, text in prose.items():
        add_page(address, "page.html", prose=text, heading=text.title or PurePosixPath(address).parent.name)
    if site.base_url:
        pages = ["index.html", *(address for address in files if address.endswith(".html"))]
        add_page("sitemap.xml", "sitemap.xml", pages=pages)
    add_page(_NOT_FOUND, _NOT_FOUND, base_path=urlsplit(site.base_url or "").path)
    add_page("index.html", "index.html", entries=sorted(entries, key=_rank))
    return files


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


def _prose_pages(site_src: Mapping[str, Path], jinja: Environment) -> Iterator[tuple[str, Prose]]:
    for name, path in site_src.items():
        if name.startswith("pages/") and name.endswith(".md"):
            address = f"{name.removeprefix('pages/').removesuffix('.md')}/index.html"
            with template_faults(path):
                yield address, markdown(jinja.from_string(read_source(path)).render(address=address))


def _rank(entry: Entry) -> tuple[int, float, str]:
    dollars = entry.study.dollars
    result = dollars.count if entry.study.verdict.count else dollars.oracle
    return LABELS.index(entry.study.verdict.label), -result.net_per_hour.value, entry.bet.slug
