"""Where an author's notes and pages go, and a warning for each file that goes nowhere or somewhere odd."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from betverdict.betfile.document import parse_toml, read_text
from betverdict.errors import near_miss
from betverdict.model.bet import BetFile
from betverdict.runtime.locations import starter_folder
from betverdict.site.addresses import relative_link
from betverdict.site.navigation import HOME, address_of
from betverdict.site.sources import Sources, read_source, unreadable

_MEANT_AS_MARKDOWN = re.compile(r"(?i)\.(?:md|markdown)(?:\.txt|\.md)?$")


class Source(NamedTuple):
    """This is a Markdown file."""

    name: str  # inside site_src
    path: Path
    text: str


def by_composed_name(site_src: Mapping[str, Path]) -> dict[str, Path]:
    """A Mac may store an accent apart from its letter, which nobody types."""
    return {normalize("NFC", name): path for name, path in site_src.items()}


def note_of(bet: BetFile, site_src: Mapping[str, Path], sources: Sources) -> Source | None:
    """Our note is for our bet, and not for another that has the same file name."""
    name = f"notes/{bet.slug}.md"
    if not (path := site_src.get(name)):
        return None
    if not path.is_relative_to(sources.roots[0] / "site_src"):
        ours = read_text(starter_folder() / "bets" / f"{bet.slug}.toml")
        if _which_bet(ours) != _which_bet(bet.text):
            return None
    return Source(name, path, read_source(path))


def _which_bet(text: str) -> object:
    document = parse_toml(text)
    conditions = [outcome.get("when") for outcome in document.get("outcome", ())]
    return document.get("name"), document.get("game"), conditions


def as_published(link: str, source: str, page: str) -> str:
    """Rewrites a link between two files of site_src, as an editor follows it, for the published page."""
    path = re.split("[?#]", link)[0]
    folder, _, name = posixpath.normpath(f"{posixpath.dirname(source)}/{unquote(path)}").partition("/")
    is_markdown, stem = name.endswith(".md"), name.removesuffix(".md")
    if path.startswith("/") or not (folder == "static" or (is_markdown and folder in ("pages", "notes"))):
        return link
    target = {"static": name, "pages": address_of(stem), "notes": f"bets/{stem}/index.html"}[folder]
    return relative_link(page, target) + link.removeprefix(path)


def strays(folder: Path, slugs: Collection[str]) -> Iterator[str]:
    own = by_composed_name(Sources((folder,)).files("site_src"))
    packaged = Sources((starter_folder(),)).files("site_src")
    if (folder / "site.toml").is_file():
        yield f"{folder / 'site.toml'}: is not read; settings go in {folder / 'site_src/site.toml'}"
    for path in (*unreadable(folder / "site_src"), *unreadable(folder / "templates")):
        yield f"{path}: is left out, as it {'cannot be read' if path.exists() else 'is a link to nothing'}"
    for name, path in own.items():
        if cause := _why_astray(name, slugs, {*packaged, f"pages/{HOME}.md"}):
            yield f"{path}: {cause}"


def _why_astray(name: str, slugs: Collection[str], known: Collection[str]) -> str | None:
    kind, _, inside = name.partition("/")
    stem = _MEANT_AS_MARKDOWN.sub("", inside)
    if kind == "notes" and stem != inside and (inside != f"{stem}.md" or stem not in slugs):
        near = near_miss(stem, slugs)
        return "matches no bet, so no page shows it" + (f"; is it {near}.md?" if near else "")
    if name not in known and name.lower() in known and kind != "notes":
        return f"does not stand in for {name.lower()}, as its capitals differ; rename it"
    if kind == "pages" and stem != inside and not inside.endswith(".md"):
        return f"is not a page; name it {PurePosixPath(stem).name}.md"
    if kind == "pages" and inside.endswith(f"/{HOME}.md"):
        parent = posixpath.dirname(inside)
        return f"is published at {stem}/; for {parent}/, name it pages/{parent}.md"
    return None
