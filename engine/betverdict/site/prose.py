"""Markdown, set up so that users' text stays text."""

import re
from html import unescape
from typing import NamedTuple

from markdown import Markdown
from markupsafe import Markup

_ADDRESS = re.compile(r' (?:href|src)="([^"<>]*)"(?=[^<>]*>)')


class Prose(NamedTuple):
    html: Markup
    title: str
    sections: dict[str, str]  # the anchor of each second-level heading


def _unless_a_script(attribute: re.Match[str]) -> str:
    scheme = re.match(r"([^/?#]*):", unescape(attribute[1]))
    return attribute[0] if not scheme or scheme[1].lower() in ("http", "https", "mailto", "tel") else ""


def markdown(text: str) -> Prose:
    """HTML in the text is shown, not obeyed, and a link cannot run a script."""
    converter = Markdown(extensions=["tables", "toc", "fenced_code"])
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    html = Markup(_ADDRESS.sub(_unless_a_script, converter.convert(text)))
    top = converter.toc_tokens
    headings = [*top, *(child for heading in top for child in heading["children"])]
    title = next((unescape(each["name"]) for each in top if each["level"] == 1), "")
    return Prose(html, title, {unescape(each["name"]): each["id"] for each in headings if each["level"] == 2})
