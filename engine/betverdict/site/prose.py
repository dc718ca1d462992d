"""Markdown, set up so that users' text stays text."""

import re
from collections.abc import Callable, Collection
from html import escape, unescape
from typing import NamedTuple
from unicodedata import category, normalize

from markdown import Markdown
from markdown.extensions.toc import TocExtension, slugify, unique
from markupsafe import Markup

from betverdict.site.comments import WithoutComments
from betverdict.site.front_matter import front_matter

_ADDRESS = re.compile(r' (href|src)="([^"<>]*)"(?=[^<>]*>)')
_HEADING = re.compile(r'<h[1-6] id="([^"]*)">')
_FRAME = '<div class="frame" role="group" aria-label="Table" tabindex="0">'  # which scrolls on a phone


class Prose(NamedTuple):
    html: Markup
    title: str
    sections: dict[str, str]  # the anchor of each second-level heading
    description: str
    has_heading: bool


def markdown(text: str, relink: Callable[[str], str], taken: Collection[str] = ()) -> Prose:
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
            "fenced_code",
            "footnotes",
            WithoutComments(),
        ]
    )
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    html = _with_ascii_anchors(_ADDRESS.sub(address, converter.convert(about.rest)), taken)
    html = html.replace("<table>", f"{_FRAME}<table>").replace("</table>", "</table></div>")
    top = converter.toc_tokens
    headings = [*top, *(child for heading in top for child in heading["children"])]
    title = next((unescape(each["name"]) for each in top if each["level"] == 1), "")
    sections = {unescape(each["name"]): each["id"] for each in headings if each["level"] == 2}
    return Prose(Markup(html), about.title or title, sections, about.description, bool(title))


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
