"""Finds links that lead nowhere."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from html import unescape
from urllib.parse import unquote, urlsplit

# In our pages every angle bracket belongs to a tag, and an HTML parser would be too slow.
_LINK = re.compile(r"""<(?!base\b)[a-z][^<>]*?\s(?:href|src)=(["'])(.*?)\1""")
_ID = re.compile(r"""\s(?:id|(?<=<a\s)name)=["']([^"'<>]*)["'](?=[^<>]*>)""")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def dead_links(files: Mapping[str, bytes], others: Collection[str]) -> Iterator[str]:
    """`others` are the files in the output folder that are not the build's."""
    pages = {
        address: _COMMENT.sub("", content.decode(errors="replace"))
        for address, content in files.items()
        if address.endswith(".html")
    }
    anchors = {address: {"top", *map(unescape, _ID.findall(page))} for address, page in pages.items()}

    def fault(address: str, link: str) -> str | None:
        scheme, host, path, _, anchor = urlsplit(link)
        if scheme or host:
            return None
        if path.startswith("/"):
            return "starts with /, which breaks when the site is under a path"
        named = posixpath.join(posixpath.dirname(address), unquote(path)) if path else address
        candidates = map(posixpath.normpath, (named, f"{named}/index.html"))
        target = next((each for each in candidates if each in files or each in others), None)
        if target is None:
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
