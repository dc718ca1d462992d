"""Finds links that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

# Text is escaped, so every angle bracket in a page belongs to a tag. An HTML parser would be too slow.
_LINK = re.compile(r"""<(?!base\b)[a-z][^<>]*?\s(?:href|src)=(["'])(.*?)\1""")
_ID = re.compile(r"""\sid=["']([^"'<>]*)["'][^<>]*>""")
_OUTSIDE = ("http", "https", "mailto", "data")


def dead_links(files: Mapping[str, bytes], folder: Path, leaving: set[str]) -> Iterator[str]:
    """A link may also lead to a file in `folder` that the build does not write, unless it is `leaving`."""
    pages = {
        address: content.decode(errors="replace")
        for address, content in files.items()
        if address.endswith(".html")
    }
    anchors = {address: set(map(unescape, _ID.findall(page))) for address, page in pages.items()}

    def fault(address: str, link: str) -> str | None:
        scheme, host, path, _, anchor = urlsplit(link)
        if scheme or host:
            return None if scheme in _OUTSIDE else "is not an http or https address"
        if path.startswith("/"):
            return "starts with /, which breaks when the site is under a path"
        target = (
            posixpath.normpath(posixpath.join(posixpath.dirname(address), unquote(path))) if path else address
        )
        target = next(
            (each for each in (target, posixpath.normpath(f"{target}/index.html")) if each in files), target
        )
        if target not in files and (
            target.startswith("..") or target in leaving or not (folder / target).exists()
        ):
            return "leads to no file of the site"
        if anchor and target in anchors and unquote(anchor) not in anchors[target]:
            return "leads to no such place on its page"
        return None

    for address, page in pages.items():
        for link in dict.fromkeys(unescape(link) for _, link in _LINK.findall(page)):
            try:
                cause = fault(address, link)
            except ValueError:
                cause = "is not an address"
            if cause:
                yield f"{address}: the link {link!r} {cause}"
