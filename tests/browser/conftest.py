"""One built site, served under a sub-path, and Chromium pages that fail on any error or outside request."""

import shutil
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from betverdict.betfile.load import load_bet
from betverdict.cli import app
from betverdict.model.findings import Request
from betverdict.oracle import sampled
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import CACHE_FOLDER
from betverdict.study import survey
from betverdict.study.engine import Engine
from builders import BETS, shared_folder
from felt_bets import TEXTS, write_felt_bet
from pages import edit, wait_for_tools
from pay_tables import write_pairs

SLUGS = (
    *("high-draw", "the-match", "dragon-7", "panda-8", "dragon-7-panda-8", "21-plus-3", "baccarat-pair"),
    *("dragon-tiger-tie", "blackjack-2-decks-h17", "blackjack-1-deck-6-to-5", "insurance", "red-dog"),
    "perfect-pair-baccarat",
)
# The headless shell is the same engine, and opens a page at a third of the cost.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class _Handler(SimpleHTTPRequestHandler):
    def send_error(self, code, *_):
        """As a static host does."""
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(Path(self.directory, "some/path/404.html").read_bytes())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def public():
    folder = shared_folder() / "site"
    out = folder / "host/some/path"
    with FileLock(shared_folder() / "site.lock"), pytest.MonkeyPatch.context() as patch:
        if not out.exists():
            (folder / "bets").mkdir(parents=True)
            for slug in SLUGS:
                shutil.copy(BETS / f"{slug}.toml", folder / "bets")
            edit(folder / "bets/blackjack-1-deck-6-to-5.toml", "decks = 1", 'decks = 1\ndealt = "60%"')
            for slug in TEXTS:
                write_felt_bet(folder / "bets", slug)
            write_pairs(folder / "bets")
            patch.setattr(survey, "FITTING_ROUNDS", 60_000)
            patch.setattr(sampled, "SPOT_CHECKS", 20)
            app(["build", str(folder), "--out", str(out), "--shoes", "2000"], standalone_mode=False)
    return out


@pytest.fixture
def analysed(public, monkeypatch):
    """A bet of that site and its Study, as `analyze` gives it with these changes and the build's settings."""
    folder = public.parents[2]
    monkeypatch.setattr(survey, "FITTING_ROUNDS", 60_000)
    monkeypatch.setattr(sampled, "SPOT_CHECKS", 20)

    def analysed(slug, *changes, **which):
        bet = load_bet(folder / f"bets/{slug}.toml", changes, **which)
        with Engine(Cache(folder / CACHE_FOLDER), 1) as engine:
            return bet, engine.study(bet, Request(shoes=2000))

    return analysed


@pytest.fixture(scope="session")
def base(public):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=public.parents[1])) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/path/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)  # or else Playwright's own
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*_QUIET, "--disable-gpu"])


@contextmanager
def _watched(browser, base, faults, **options):
    context = browser.new_context(**options)
    context.set_default_timeout(20_000)
    page = context.new_page()
    page.requested = []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    context.close()
    faults += [url for url in page.requested if not url.startswith((base, "data:"))]


@pytest.fixture
def faults():
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, base, faults):
    """Opens an address of the site in a fresh browser context, and waits for its tools to start."""
    with ExitStack() as stack:

        def visit(address, width=1100, **options):
            viewport = {"width": width, "height": 900}
            page = stack.enter_context(_watched(browser, base, faults, viewport=viewport, **options))
            page.goto(base + address)
            if options.get("java_script_enabled", True):
                wait_for_tools(page)
            return page

        yield visit
