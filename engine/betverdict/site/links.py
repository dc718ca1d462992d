"""Finds links that lead nowhere."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

# In our pages every angle bracket belongs to a tag, and an HTML parser would be too slow.
_LINK = re.compile(r"""<(?!base\b)[a-z][^<>]*?\s(?:href|src)=(["'])(.*?)\1""")
_ID = re.compile(r"""\s(?:id|(?<=<a\s)name)=["']([^"'<>]*)["'](?=[^<>]*>)""")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


class PageLinks(NamedTuple):
    anchors: list[str]
    links: list[str]


def links_in(page: str) -> PageLinks:
    page = _COMMENT.sub("", page)
    links = dict.fromkeys(unescape(link) for _, link in _LINK.findall(page))
    return PageLinks(["top", *map(unescape, _ID.findall(page))], list(links))


def dead_links(pages: Mapping[str, PageLinks], files: Collection[str]) -> Iterator[str]:
    """`files` are all that the output folder will hold, whether or not the build writes them."""

    def fault(address: str, link: str) -> str | None:
        scheme, host, path, _, anchor = urlsplit(link)
        if scheme or host:
            return None
        if path.startswith("/"):
            return "starts with /, which breaks when the site is under a path"
        named = posixpath.join(posixpath.dirname(address), unquote(path)) if path else address
        candidates = map(posixpath.normpath, (named, f"{named}/index.html"))
        target = next((each for each in candidates if each in files), None)
        if target is None:
            return "leads to no file of the site"
        if anchor and target in pages and unquote(anchor) not in pages[target].anchors:
            return "leads to no such place on its page"
        return None

    for address, page in pages.items():
        for link in page.links:
            try:
                cause = fault(address, link)
            except ValueError:
                cause = "is not an address"
            if cause:
                yield f"{address}: the link {link!r} {cause}"
