"""The main reading and printing jobs in Firefox and WebKit."""

import shutil

import pytest

from other_browsers import firefox, webkit
from pages import shown

# Mozilla's driver leaves files and sockets to the collector.
pytestmark = pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
PROGRAMS = {firefox: ("firefox-esr", "firefox"), webkit: ("WebKitWebDriver",)}


@pytest.fixture(params=PROGRAMS, ids=["Firefox", "WebKit"])
def other(request, base, tmp_path):
    program = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if not program:
        pytest.skip(f"{PROGRAMS[request.param][0]} is not on the PATH")
    with request.param(program, base, tmp_path) as browser:
        yield browser


def test_a_player_a_designer_and_a_beginner(other, visit):
    other.visit("")
    other.fill('[name="baccarat.stake"]', "200")
    other.shows('[data-slug="dragon-7"] [data-column="hourly"]', "at $200")
    other.fill("[name=search]", "6:5")
    other.shows('[data-show="shown"]', "1 of")

    other.visit("bets/dragon-7/")
    other.shows(".assumes", "$200 on this bet")
    assert "±" not in other.text(".summary")
    other.fill("[name=pays-1]", "42")
    in_chromium = visit("bets/dragon-7/?stake=200&pays-1=42").locator(".summary")
    other.shows('.summary [data-show="hourly"]', shown(in_chromium, "hourly").inner_text())
    other.click("#show-errors")
    other.shows(".summary", "±")

    other.visit("bets/21-plus-3/#ask-oracle")
    other.wait(lambda: other.text('#ask-oracle [data-show="left"]'))
    other.click("#ask-oracle [name=deal]")
    other.shows('#ask-oracle [data-show="ev"]', "%")
    other.visit("bets/high-draw/#drill")
    other.wait(lambda: other.text('#drill [data-show="left"]'))
    other.click("#drill [name=go]")
    other.shows('#drill [data-show="words"]', "Bet or pass?")
    other.visit("bets/blackjack-2-decks-h17/")
    other.fill("[name=spread]", "1")
    other.shows('#your-table [data-show="verdict"]', "unbeatable")

    other.visit("example/")
    other.click("#six-cards button.playing-card")
    other.shows('[data-show="high-draw"]', "+12%")
    other.visit("calculator/")
    other.shows('[data-show="chance"]', "%")
    other.visit("table/")
    other.click("#blackjack [name=deal]")
    other.wait(lambda: other.run("return window.localStorage.getItem('betverdict.table')", []))


def test_a_card_and_a_trip_sheet_print(other):
    other.visit("bets/dragon-7/?stake=200")
    card = " ".join(other.text("#card .count-card").split())
    other.click("[name=save]")
    printed = other.printed_by("#card button.print")
    assert (printed.startswith(card), "an hour at $200" in printed, "Your pay table" in printed) == (
        True,
        True,
        False,
    )

    other.visit("bets/blackjack-2-decks-h17/?main=25&spread=10")
    other.click("[name=save]")
    other.visit("bets/blackjack-2-decks-h17/cards.html")
    other.shows("#plan-1 [data-ramp]", "$250")
    printed = other.printed_by("#plan-1 button.print")
    assert ("at $25 to $250" in printed, "KO" in printed) == (True, False)

    other.visit("bets/saved.html")
    printed = other.printed_by("[name=print]")
    assert (card in printed, "$250" in printed, "Remove" in printed) == (True, True, False)
