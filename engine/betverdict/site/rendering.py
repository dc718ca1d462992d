"""Renders one page at a time."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from unicodedata import normalize
from urllib.parse import quote, urlsplit

from jinja2 import TemplateRuntimeError
from markupsafe import Markup

from betverdict.errors import InputError, located
from betverdict.runtime.cache import Cache
from betverdict.site.addresses import GLOSSARY, NOT_FOUND, relative_link
from betverdict.site.assets import Look
from betverdict.site.bet_list import ranked
from betverdict.site.entry import Entry, Site
from betverdict.site.example import worked_example
from betverdict.site.games import games_of
from betverdict.site.inline_chart import inline_svg
from betverdict.site.links import links_in
from betverdict.site.live_figures import OF_ANY_BET, LiveFigures
from betverdict.site.navigation import NavLink, title_from_name
from betverdict.site.own_files import Source, as_published
from betverdict.site.page_cache import Inputs
from betverdict.site.prose import OWN_ANCHOR, Prose, markdown
from betverdict.site.sources import is_scratch
from betverdict.site.table_pages import TableGame, of_common_charts
from betverdict.site.templating import environment, template_faults
from betverdict.site.typesetting import Glossary, typeset
from betverdict.version import __version__

# Anchors and plain figures are Markdown's to read, so their first brace is hidden from Jinja.
_FOR_MARKDOWN, _HIDDEN_BRACE = re.compile(rf"(?={OWN_ANCHOR}|{OF_ANY_BET})\{{"), "\N{SUBSTITUTE}"


class Renderer:
    """A global that is set here must be in the pages' shared key, or be read through `inputs`."""

    def __init__(self, site: Site, look: Look, inputs: Inputs, cache: Cache) -> None:
        self._site, self._inputs, self._games = site, inputs, games_of(site.entries)
        self.nav: Sequence[NavLink] = ()  # known only once the pages' titles have been rendered
        self._common_tables = of_common_charts(self._games, site.strategy_charts)
        self._figures = LiveFigures.of(site.entries, partial(inputs.note, "bet"))
        self._jinja = environment(inputs, cache)
        self._jinja.globals.update(
            site_title=site.title,
            version=__version__,
            request=site.request,
            example=worked_example(site.entries, on_read=partial(inputs.note, "example")),
            strategy_charts=site.strategy_charts,
            svg=partial(inline_svg, cache=cache),
            asset_folder=look.folder,
            has_own_plan=bool(site.common_games),
            site_look=look,
            site_settings=site.settings,
            inline=self._inline,
            url=site.base_url and self._url,
        )

    def _inline(self, name: str) -> Markup:
        if not is_scratch(PurePosixPath(name)) and (found := self._inputs.file("site_src", name)):
            return Markup(found[1])
        raise TemplateRuntimeError(f"site_src has no file {name!r} to inline")

    def _url(self, address: str) -> str:
        return f"{self._site.base_url}{quote(address.removesuffix('index.html'))}"

    def page(self, address: str, template: str, **values: object) -> str:
        self._inputs.note("templates", template)
        with template_faults(template):
            return self._jinja.get_template(template).render(address=address, site_nav=self.nav, **values)

    def bet(self, entry: Entry, standard: Entry, members: Sequence[Entry], note: Source | None) -> str:
        template = "variant.html" if entry.is_variant else "bet.html"
        values = {"entry": entry, "standard": standard, "members": members, "games": self._games}

        def render(taken: Collection[str]) -> str:
            notes = note and self._prose(entry.page, note, note.text, taken, entry.bet.key).html.strip()
            return self.page(entry.page, template, **values, notes=notes)

        return _with_no_anchor_twice(render) if note else render(())

    def cards(self, entry: Entry) -> str:
        return self.page(entry.cards_page, "cards.html", entry=entry)

    def strategy(self, address: str) -> str:
        return self.page(address, "strategy.html", games=self._games, common_tables=self._common_tables)

    def table(self, address: str, game: TableGame) -> str:
        return self.page(
            address, "table.html", table=game, games=self._games, common_tables=self._common_tables
        )

    def index(self, source: Source | None) -> str:
        def render(taken: Collection[str]) -> str:
            prose = source and self.prose("index.html", source, taken)
            return self.page(
                "index.html",
                "index.html",
                entries=ranked(self._site.entries),
                prose=prose,
            )

        return _with_no_anchor_twice(render) if source else render(())

    def not_found(self) -> str:
        return self.page(NOT_FOUND, NOT_FOUND, base_path=urlsplit(self._site.base_url or "").path)

    def prose(self, address: str, source: Source, taken: Collection[str] = ()) -> Prose:
        hidden = _FOR_MARKDOWN.sub(_HIDDEN_BRACE, source.text)
        with template_faults(source.path):
            text = self._jinja.from_string(hidden).render(
                address=address, site_nav=self.nav, figure=self._figure
            )
        return self._prose(address, source, text.replace(_HIDDEN_BRACE, "{"), taken)

    def _figure(self, slug: str, name: str) -> str:
        """This is for a condition or a filter."""
        try:
            return self._figures.figure(normalize("NFC", slug), name)
        except InputError as error:
            raise TemplateRuntimeError(str(error)) from None

    def _prose(
        self, address: str, source: Source, text: str, taken: Collection[str], own_slug: str | None = None
    ) -> Prose:
        relink = partial(as_published, source=source.name, page=address)
        with located(source.path):
            return markdown(text, relink, taken, self._figures.filler(source.text, own_slug))

    def prose_page(self, address: str, source: Source) -> str:
        def render(taken: Collection[str]) -> str:
            prose = self.prose(address, source, taken)
            heading = prose.title or title_from_name(source.path)
            return self.page(address, "page.html", prose=prose, heading=heading)

        return _with_no_anchor_twice(render)

    def typeset(self, address: str, page: str, terms: Mapping[str, str] | None) -> str:
        glossary = Glossary(terms) if terms and address.endswith(".html") and address != GLOSSARY else None
        return typeset(page, glossary, relative_link(address, GLOSSARY))


def _with_no_anchor_twice(render: Callable[[Collection[str]], str]) -> str:
    """A heading gives way to the page's own anchors, which its links and scripts go by."""
    page = render(())
    twice = [anchor for anchor, times in Counter(links_in(page).anchors[1:]).items() if times > 1]
    return render(twice) if twice else page
