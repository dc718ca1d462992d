"""Reads built pages as a browser would."""

import json
import re
import zlib
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from betverdict.runtime.locations import starter_folder
from betverdict.site.page_cache import Inputs
from betverdict.site.sources import Sources
from betverdict.site.templating import environment
from builders import shared_cache

# Makes the page's one source of chance hand out cards of these values first.
STACK = """async (values) => {
    const site = document.querySelector("script[src]").src;
    const { Shoe } = await import(new URL("core/blackjack/shoe.js", site));
    const { draw } = Shoe.prototype;
    Shoe.prototype.draw = function () {
        Shoe.prototype.draw = draw;
        return this.stack(values).draw();
    };
}"""
TOOLS_HAVE_STARTED = "!document.querySelector('form[hidden]:not(details:not([open]) *), [aria-busy=true]')"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.links, self.words = [], [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.links += [value for name, value in attributes if name in ("href", "src") and tag != "base"]

    def handle_data(self, data):
        self.words += data.split()

    @property
    def text(self):
        return " ".join(self.words)


@cache
def _card_macros():
    inputs = Inputs(Sources((starter_folder(),)), example_digest="")
    return environment(inputs, shared_cache()).get_template("parts/card.html").module


def card_html(file, count, study):
    """A count's cards as a page prints them, without building the site."""
    return str(_card_macros().cards_of(file, count, study=study))


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def assert_links_work(public):
    read = cache(Page)
    for path in public.rglob("*.html"):
        page = read(path.resolve())
        assert len(page.ids) == len(set(page.ids)), path
        for link in map(urlsplit, page.links):
            if not link.scheme:
                assert not link.path.startswith("/"), (path, link)
                target = path.parent / unquote(link.path) if link.path else path
                assert target.is_file(), (path, link)
                assert not link.fragment or link.fragment in read(target.resolve()).ids, (path, link)


def shown(root, name):
    """What a tool in the browser shows under this name."""
    return root.locator(f'[data-show="{name}"]')


def press(root, name):
    """By keyboard, so that every test of a tool also shows that it needs no mouse."""
    root.get_by_role("button", name=name, exact=True).press("Enter")


def wait_for_tools(page):
    page.wait_for_function(TOOLS_HAVE_STARTED, timeout=120_000)


def go(page, address):
    page.goto(address)
    wait_for_tools(page)


def opened(page, tool):
    """One that is folded away."""
    page.locator(f"details:has(> #{tool}) > summary").press("Enter")
    wait_for_tools(page)
    return page.locator(f"#{tool}")


def violations(page):
    """What axe-core finds."""
    page.add_script_tag(path=Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]


def sheets_printed(page):
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter", margin=margin)))


def data_at(path):
    """As a page's scripts read it."""
    return json.loads(zlib.decompress(path.read_bytes()))
