"""Addresses inside the site."""

import posixpath
from urllib.parse import quote

ASSET_FOLDERS = ("css/", "js/")
GLOSSARY = "glossary/index.html"
NOT_FOUND = "404.html"


def relative_link(address: str, target: str) -> str:
    """The one way that pages link to each other. It is relative, so the site works at any address."""
    return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{address}")))
