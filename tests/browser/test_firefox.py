"""The main flows in Firefox as a system installs it, which Playwright cannot drive."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from pages import TOOLS_HAVE_STARTED

# Mozilla's driver leaves files and sockets to the collector.
pytestmark = pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)


class Firefox:
    def __init__(self, driver, base):
        self.driver, self.base = driver, base

    def visit(self, address):
        self.driver.navigate(self.base + address)
        self.wait(lambda: self.driver.execute_script(f"return {TOOLS_HAVE_STARTED}"))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def fill(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text)

    def wait(self, condition):
        Wait(self.driver, timeout=120).until(lambda _: condition())

    def shows(self, selector, text):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        self.wait(lambda: text in self.driver.execute_script(script, [selector]))


@pytest.fixture
def firefox(base, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not on the PATH")
    driver = Marionette(bin=program, headless=True, port=0, gecko_log=str(tmp_path / "gecko.log"))
    driver.start_session()
    yield Firefox(driver, base)
    driver.quit(clean=True, in_app=False)
    driver.cleanup()


def test_a_player_a_designer_and_a_beginner(firefox, visit):
    firefox.visit("")
    firefox.fill("#my-table [name=stake]", "200")
    firefox.shows('[data-slug="dragon-7"] [data-column="hourly"]', "at $200")
    firefox.fill("[name=search]", "6:5")
    firefox.shows('[data-show="shown"]', "1 of")

    firefox.visit("bets/dragon-7/")
    firefox.shows(".assumes", "$200 on each round")
    assert "±" not in firefox.find(".summary").text
    firefox.find("#show-errors").click()
    firefox.shows(".summary", "±")
    firefox.fill("[name=pays-1]", "42")
    in_chromium = visit("bets/dragon-7/?stake=200&pays-1=42").locator(
        '.estimate[aria-busy="false"] .headline'
    )
    firefox.shows(
        '.estimate[aria-busy="false"] [data-show="ceiling"]', in_chromium.locator("dd").first.inner_text()
    )

    firefox.visit("bets/21-plus-3/#ask-oracle")
    firefox.find("#ask-oracle [name=deal]").click()
    firefox.shows('#ask-oracle [data-show="ev"]', "%")
    firefox.visit("bets/high-draw/#drill")
    firefox.find("#drill [name=go]").click()
    firefox.shows('#drill [data-show="words"]', "Bet or pass?")
    firefox.visit("bets/blackjack-2-decks-h17/")
    firefox.fill("[name=spread]", "1")
    firefox.shows('#your-table [data-show="verdict"]', "unbeatable")

    firefox.visit("example/")
    firefox.find("#six-cards button.playing-card").click()
    firefox.shows('[data-show="high-draw"]', "+12%")
    firefox.visit("calculator/")
    firefox.shows('[data-show="chance"]', "%")
    firefox.visit("table/")
    firefox.find("#blackjack [name=deal]").click()
    firefox.wait(
        lambda: firefox.driver.execute_script("return window.localStorage.getItem('betverdict.table')")
    )
