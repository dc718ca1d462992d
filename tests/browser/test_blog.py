"""A site of one's own, made without copying a template, on two kinds of host."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from PIL import Image
from playwright.sync_api import expect

from betverdict.cli import app
from builders import toy_site, write
from pages import opened, press, shown, violations

WIDE_TABLE = (
    "Casino|Decks|Penetration|Minimum|Maximum|Verdict\n-|-|-|-|-|-\nRiverside|8|75%|$5|$100|unbeatable"
)
FILES = {
    "site.toml": (
        'title = "Jo <3 Cards"\ndescription = "Small bets."\nauthor = "Jo & Co"\naccent = "#8a1c3b"\n'
        'logo = "logo.png"\ntools = []\nbase_url = "https://example.org/blog/"'
    ),
    "pages/index.md": "# Welcome\n\nTwo small bets.\n\n## Blackjack\n\n## My table",
    "pages/about.md": "# About\n\n![The felt](pictures/felt.png)\n\n" + WIDE_TABLE,
    "notes/high-draw.md": "![The layout](felt.png)\n\n## Science\n\n## Ask oracle\n\n" + WIDE_TABLE,
    "css/custom.css": "footer { text-transform: uppercase; }",
}


class Plain(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Redirecting(Plain):
    """Sends both x/index.html and x/ to x."""

    def send_head(self):
        path, mark, query = self.path.partition("?")
        if (bare := path.removesuffix("index.html").rstrip("/")) != path:
            self.send_response(301)
            self.send_header("Location", bare + mark + query)
            return self.end_headers()
        if Path(self.translate_path(path)).is_dir():
            self.path = f"{path}/index.html"
        return super().send_head()


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    site = toy_site(tmp_path_factory.mktemp("blog"))
    for name, text in FILES.items():
        write(site / "site_src" / name, text)
    (site / "site_src/pages/pictures").mkdir()
    for name in ("pages/pictures/felt.png", "notes/felt.png", "logo.png"):
        Image.new("RGB", (1280, 400), "green").save(site / "site_src" / name)
    app(["build", str(site), "--strict", "--out", str(site / "host/blog")], standalone_mode=False)
    return site / "host"


@pytest.fixture(params=[Plain, Redirecting])
def base(request, host):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(request.param, directory=host)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/blog"
        server.shutdown()


def assert_shown_whole(page, picture):
    image = page.get_by_alt_text(picture)
    image.scroll_into_view_if_needed()
    expect(image).to_have_js_property("naturalWidth", 1280)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert violations(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_reader_goes_round_the_blog(browser, base, scheme):
    page = browser.new_page(viewport={"width": 390, "height": 800}, color_scheme=scheme)
    page.goto(f"{base}/index.html")
    expect(page.locator("h1")).to_have_text("Welcome")
    expect(page.locator('#my-table input[name$=".stake"]').first).to_be_visible()
    expect(page.locator("header").first).to_contain_text("Jo <3 Cards")
    expect(page.locator("footer")).to_contain_text("Jo & Co")
    expect(page.locator("footer")).to_have_css("text-transform", "uppercase")
    expect(page.locator("main")).not_to_contain_text(re.compile("blackjack|other games"))
    nav = page.locator("header nav").first
    assert nav.locator("a").all_inner_texts() == ["Bets", "Worked example", "Method", "Glossary", "About"]

    nav.get_by_role("link", name="About").click()
    assert_shown_whole(page, "The felt")
    nav.get_by_role("link", name="Bets").click()
    bet = page.get_by_role("link", name="High Draw", exact=True).first
    if scheme == "light":
        expect(bet).to_have_css("color", "rgb(138, 28, 59)")
    bet.click()
    assert_shown_whole(page, "The layout")
    for link in page.locator(
        'a[href]:not([href^="http"], [href^="#"], [href^="blob"]), link[rel="icon"]'
    ).all():
        assert page.request.get(link.evaluate("each => each.href")).ok
    press(oracle := opened(page, "ask-oracle"), "Deal 1 at random")
    expect(shown(oracle, "ev")).to_contain_text("%")
    page.close()


def test_the_blog_ships_no_tool_and_has_a_preview(host):
    names = [path.relative_to(host).as_posix() for path in host.rglob("*")]
    assert [
        name for name in names if {"calculator", "table", "strategy", "blackjack"} & {*name.split("/")}
    ] == []
    (preview,) = (name for name in names if name.endswith("/preview.png"))
    assert f'content="https://example.org/{preview}"' in (host / "blog/about/index.html").read_text("utf-8")
