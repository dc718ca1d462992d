"""The site on a host, on a disk, and in preview."""

import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from builders import HEEDING_CTRL_C
from pages import edit, violations

PAPER = "rgb(251, 250, 246)"


@pytest.fixture
def page(browser):
    with closing(browser.new_page()) as page:
        yield page


def test_the_404_page_has_its_style_and_working_links_at_any_depth(page, base):
    assert page.goto(f"{base}a/b").status == 404
    expect(page.locator("body")).to_have_css("background-color", PAPER)
    expect(page.locator("base")).to_have_attribute("href", base)
    assert violations(page) == []
    page.get_by_role("link", name="The list of bets").click()
    expect(page).to_have_url(f"{base}index.html")


def test_pages_read_from_disk(page, public):
    page.goto((public / "index.html").as_uri())
    page.get_by_role("link", name="Dragon 7", exact=True).click()
    expect(page.locator(".summary")).to_contain_text("7.61%")
    expect(page.locator("body")).to_have_css("background-color", PAPER)


def test_the_preview_reloads_and_keeps_the_last_good_site(page, site):
    command = [sys.executable, "-c", f"{HEEDING_CTRL_C}; main()", "serve", site, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            page.goto(f"{address}bets/high-draw/")
            expect(page.locator(".summary")).to_contain_text("6.67%", timeout=180_000)

            edit(site / "bets/high-draw.toml", "9 to 5", "<b>eight</b> to 5")
            expect(page.get_by_role("alert")).to_contain_text(
                "cannot read '<b>eight</b> to 5'", timeout=30_000
            )
            expect(page.locator(".summary")).to_contain_text("6.67%")

            edit(site / "bets/high-draw.toml", "<b>eight</b>", "8")
            expect(page.locator(".summary")).to_contain_text("13.33%", timeout=60_000)
            expect(page.get_by_role("alert")).to_be_hidden()
        finally:
            server.send_signal(signal.SIGINT)
        assert "high-draw: edge 6.67% -> 13.33%" in server.communicate(timeout=30)[1]
    assert server.returncode == 0
    assert "preview.js" not in (site / "public/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("address", "data", "status"),
    [
        ("index.html?stake=25", "results", "#my-table"),
        ("bets/dragon-7/index.html", "results", "#your-table"),
        ("bets/dragon-7/index.html?pays-1=41", "oracle", "#your-pay-table"),
    ],
)
def test_a_page_takes_no_data_from_another_build(visit, base, public, faults, address, data, status):
    page = visit("calculator/index.html")
    other_build = (public / f"bets/panda-8/{data}.bin").read_bytes()
    page.context.route(f"**/{data}.bin?sha256=*", lambda route: route.fulfill(body=other_build))
    page.goto(base + address)
    expect(page.locator(status)).to_contain_text("could not be loaded")
    page.close()  # the list's other loads may still be failing
    faults[:] = [each for each in faults if "integrity" not in each.lower()]
