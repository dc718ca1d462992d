"""The links at the top of every page."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from betverdict.betfile.site_file import TOOLS, SiteFile
from betverdict.errors import InputError, suggestion

HOME = "index"
_OURS = {
    HOME: "Bets",
    "example": "Worked example",
    "table": "Blackjack table",
    "your-plan": "Your plan",
    "calculator": "Next-card odds",
    "strategy": "Strategy",
}
_FIRST_OF_THE_PROSE = ("method", "glossary")


class NavLink(NamedTuple):
    title: str
    address: str


def address_of(page: str) -> str:
    return "index.html" if page == HOME else f"{page}/index.html"


def navigation(
    settings: SiteFile, lacks: Collection[str], prose: Mapping[str, str], drafts: Collection[str]
) -> list[NavLink]:
    """`lacks` are our pages that the site has no bets for.

    `prose` has the title of each Markdown page. One in a folder joins only if `nav` names it.
    """
    absent = [tool for tool in TOOLS if tool not in settings.tools] + [*lacks]
    titles = {name: title for name, title in _OURS.items() if name not in absent}
    titles |= {name: prose[name] for name in (*_FIRST_OF_THE_PROSE, *prose) if name != HOME}
    by_key = {_key(name): name for name in titles}
    by_key = {"bets": HOME, "home": HOME} | by_key

    def named(typed: str) -> str:
        if (key := _key(typed)) in by_key:
            return by_key[key]
        hint = "add it to tools" if key in TOOLS and key not in settings.tools else suggestion(typed, titles)
        raise InputError(f"nav: the site has no page {typed!r}; {hint}")

    left_out = {_key(name.removeprefix("pages/")) for name in drafts} - by_key.keys()
    listed = (named(typed) for typed in settings.nav or () if _key(typed) not in left_out)
    names = [name for name in titles if "/" not in name] if settings.nav is None else listed
    return [NavLink(titles[name], address_of(name)) for name in dict.fromkeys(names)]


def _key(name: str) -> str:
    return normalize("NFC", name).casefold().removesuffix(".md")


def title_from_name(path: Path) -> str:
    words = path.stem.replace("-", " ")
    return words[:1].upper() + words[1:]
