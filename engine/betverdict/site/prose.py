"""Markdown, set up so that users' text stays text."""

import re
from collections.abc import Callable, Collection
from html import escape, unescape
from typing import NamedTuple
from unicodedata import category, normalize
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import TocExtension, slugify, unique
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup

from betverdict.site.comments import WithoutComments
from betverdict.site.front_matter import front_matter
from betverdict.site.github_markdown import AsOnGitHub
from betverdict.site.live_figures import REFERENCE, WithFigures

OWN_ANCHOR = r"\{#([\w-]+)\}"
_ADDRESS = re.compile(r' (href|src)="([^"<>]*)"(?=[^<>]*>)')
_HEADING = re.compile(r'<h[1-6] id="([^"]*)">')
_FRAME = '<div class="frame" role="group" aria-label="Table" tabindex="0">'  # which scrolls on a phone


class Prose(NamedTuple):
    html: Markup
    title: str
    sections: dict[str, str]  # the anchor of each second-level heading
    description: str
    has_heading: bool


def markdown(
    text: str,
    relink: Callable[[str], str],
    taken: Collection[str] = (),
    fill: Callable[[re.Match[str]], str] = lambda reference: reference[0],
) -> Prose:
    """HTML in the text is shown, not obeyed, and a link cannot run a script. No anchor is one of `taken`."""

    def free_anchor(heading: str, _: str) -> str:
        anchor = _anchor(heading)
        return unique(anchor, {*taken}) if anchor else ""

    def address(attribute: re.Match[str]) -> str:
        link = unescape(attribute[2])
        if scheme := re.match(r"([^/?#]*):", link):
            return attribute[0] if scheme[1].lower() in ("http", "https", "mailto", "tel") else ""
        return f' {attribute[1]}="{escape(relink(link))}"'

    about = front_matter(text)
    converter = Markdown(
        extensions=[
            "tables",
            TocExtension(slugify=free_anchor),
            *("footnotes", "sane_lists"),
            *(f"pymdownx.{name}" for name in ("highlight", "superfences", "magiclink", "tasklist", "tilde")),
            WithoutComments(),
            AsOnGitHub(),
            WithFigures(fill),
        ],
        extension_configs={
            "pymdownx.highlight": {"use_pygments": False},
            "pymdownx.superfences": {"relaxed_headers": True},
            "pymdownx.tilde": {"subscript": False, "smart_delete": False},
        },
    )
    converter.treeprocessors.register(_OwnAnchors(taken), "own anchors", 25)  # before inline patterns
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    html = _with_ascii_anchors(_ADDRESS.sub(address, converter.convert(about.rest)), taken)
    html = html.replace("<table>", f"{_FRAME}<table>").replace("</table>", "</table></div>")
    top = converter.toc_tokens
    headings = [*top, *(child for heading in top for child in heading["children"])]
    title = next((unescape(each["name"]) for each in top if each["level"] == 1), "")
    sections = {unescape(each["name"]): each["id"] for each in headings if each["level"] == 2}
    given_title, description = (REFERENCE.sub(fill, each) for each in (about.title, about.description))
    return Prose(Markup(html), given_title or title, sections, description, bool(title))


class _OwnAnchors(Treeprocessor):
    """A heading may end with `{#anchor}`. The extension attr_list would also let a note set `onclick`."""

    def __init__(self, taken: Collection[str]) -> None:
        super().__init__()
        self.taken = taken

    def run(self, root: Element) -> None:
        for heading in (each for each in root.iter() if re.fullmatch("h[1-6]", each.tag)):
            if anchor := re.search(rf" *{OWN_ANCHOR}$", heading.text or ""):
                heading.text = anchor.string[: anchor.start()]
                if anchor[1] not in self.taken:
                    heading.set("id", anchor[1])


def _anchor(heading: str) -> str:
    """Marks stay with their letters: in Hindi or Thai they are the vowels."""
    kept = (each for each in heading if re.match(r"[\w\s-]", each) or category(each).startswith("M"))
    return re.sub(r"[\s-]+", "-", normalize("NFC", "".join(kept)).strip().lower())


def _with_ascii_anchors(html: str, taken: Collection[str]) -> str:
    """A heading also answers to its ASCII letters alone, as Python-Markdown's own anchors have it."""
    used = {*taken, *_HEADING.findall(html)}

    def second_anchor(heading: re.Match[str]) -> str:
        plain = slugify(heading[1].replace("-", " "), "-")
        is_needed = not heading[1].isascii() and re.search("[a-z]", plain)
        return heading[0] + (f'<span id="{unique(plain, used)}"></span>' if is_needed else "")

    return _HEADING.sub(second_anchor, html)
