"""Serves a built site on loopback. Its pages reload after each build, or show why that build failed."""

import json
import os
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from betverdict.runtime.locations import starter_folder

_STATE, _SCRIPT = "/.betverdict/state", "/.betverdict/preview.js"
_NO_SITE = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title><p>Nothing is built yet.'
)


class Preview(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # there it would share a port that is in use

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), lambda *request: _Handler(*request, directory=self.folder))
        self.folder, self.build, self.fault = folder, "", ""

    def built(self, folder: Path) -> None:
        self.folder, self.build, self.fault = folder, uuid4().hex, ""


class _Handler(SimpleHTTPRequestHandler):
    server: Preview
    # Windows would ask its registry, and a browser refuses a module or a style sheet of any other type.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # noqa: RUF012

    def do_GET(self) -> None:
        address, file = urlsplit(self.path).path, Path(self.translate_path(self.path))
        page = file / "index.html" if address.endswith("/") else file
        with suppress(ConnectionError):
            if address == _STATE:
                self._send(
                    json.dumps({"build": self.server.build, "fault": self.server.fault}).encode(),
                    "application/json",
                )
            elif address == _SCRIPT:
                self._send((starter_folder() / "site_src/preview.js").read_bytes(), "text/javascript")
            elif not page.exists():
                self._send_page(self.server.folder / "404.html", HTTPStatus.NOT_FOUND)
            elif page.suffix == ".html" and page.is_file():
                self._send_page(page, HTTPStatus.OK)
            else:
                super().do_GET()

    def _send_page(self, page: Path, status: HTTPStatus) -> None:
        script = f'<script type="module" src="{_SCRIPT}?build={self.server.build}"></script>'
        self._send((page.read_bytes() if page.is_file() else _NO_SITE) + script.encode(), "text/html", status)

    def _send(self, content: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        """The builds' own lines are the news."""
