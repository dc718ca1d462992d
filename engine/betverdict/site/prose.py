"""Markdown, set up so that users' text stays text."""

import re
from html import unescape
from typing import NamedTuple

from markdown import Markdown
from markdown.extensions.toc import TocExtension, slugify, slugify_unicode
from markupsafe import Markup

_ADDRESS = re.compile(r' (?:href|src)="([^"<>]*)"(?=[^<>]*>)')
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w-]+:)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


class Prose(NamedTuple):
    html: Markup
    title: str
    sections: dict[str, str]  # the anchor of each second-level heading
    description: str
    has_heading: bool


def _unless_a_script(attribute: re.Match[str]) -> str:
    scheme = re.match(r"([^/?#]*):", unescape(attribute[1]))
    return attribute[0] if not scheme or scheme[1].lower() in ("http", "https", "mailto", "tel") else ""


def _anchor(heading: str, separator: str) -> str:
    """In ASCII where any letter is left that way, so that links to it hold."""
    plain = slugify(heading, separator)
    return plain if re.search("[a-z]", plain) else slugify_unicode(heading, separator)


def _front_matter(block: str) -> dict[str, str]:
    """The extension would also take a first line such as "Note: ..." for it, and stop at a YAML list."""
    reader = Markdown(extensions=["meta"])
    reader.convert("\n".join(re.findall(r"(?m)^(?:[\w-]+:| {4}).*", block)))
    return {
        key: re.sub(r"""^(["'])(.*)\1$""", r"\2", " ".join(lines))
        for key, lines in getattr(reader, "Meta", {}).items()
    }


def markdown(text: str) -> Prose:
    """HTML in the text is shown, not obeyed, and a link cannot run a script."""
    top_block = _FRONT_MATTER.match(text)
    about = _front_matter(top_block[1]) if top_block else {}
    converter = Markdown(extensions=["tables", TocExtension(slugify=_anchor), "fenced_code", "footnotes"])
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    html = Markup(
        _ADDRESS.sub(_unless_a_script, converter.convert(text[top_block.end() if top_block else 0 :]))
    )
    top = converter.toc_tokens
    headings = [*top, *(child for heading in top for child in heading["children"])]
    title = next((unescape(each["name"]) for each in top if each["level"] == 1), "")
    sections = {unescape(each["name"]): each["id"] for each in headings if each["level"] == 2}
    return Prose(html, about.get("title") or title, sections, about.get("description", ""), bool(title))
