"""Addresses inside the site."""

import posixpath
from base64 import urlsafe_b64encode
from hashlib import sha256
from urllib.parse import quote

ASSET_FOLDERS = ("css/", "js/")
GLOSSARY = "glossary/index.html"
NOT_FOUND = "404.html"
SAVED_TABLES = "bets/saved.html"


def relative_link(address: str, target: str) -> str:
    """Returns the one way that pages link to each other. It is relative, so the site works at any address."""
    return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{address}")))


def with_hash(link: str, content: bytes) -> str:
    """A script checks the data that it fetches against this hash, so that no page is given another's."""
    return f"{link}?sha256={urlsafe_b64encode(sha256(content).digest()).decode().rstrip('=')}"
