"""The reader's table is set once for each game, and is kept between visits."""

import json
import re

import pytest
from playwright.sync_api import expect

from pages import go, press, shown

MINE = {"stake": "50", "main": "5", "cut": "42", "pace": "60"}


def set_my_table(page, game="baccarat", **settings):
    for name, value in (settings or MINE).items():
        page.locator(f'#my-table [name="{game}.{name}"]').fill(str(value))
    expect(page.locator(".best h2")).to_contain_text("at your table", use_inner_text=True, ignore_case=True)


def cell(page, slug, column):
    return page.locator(f'tr[data-slug="{slug}"] [data-column="{column}"]')


def kept(page):
    return page.evaluate("JSON.parse(localStorage['betverdict.my-table'] ?? '{}').settings ?? {}")


def test_each_game_keeps_its_own_table(visit, base):
    page = visit("")
    set_my_table(page, "blackjack", dealt=60, stake=30)
    expect(cell(page, "21-plus-3", "dealt")).to_have_text("60%")
    expect(cell(page, "dragon-7", "dealt")).to_have_text("97%")
    go(page, f"{base}bets/dragon-7/")
    expect(page.locator(".assumes")).to_contain_text(re.compile(r"97% of the cards.*\$100 on this bet"))
    go(page, f"{base}bets/blazing-7s/")
    expect(page.locator(".assumes")).to_contain_text(re.compile(r"60% of the cards.*\$1 on this bet"))


def test_a_share_dealt_that_is_flagged_is_not_saved(visit):
    page = visit("")
    field = page.locator('[name="blackjack.dealt"]')
    field.press_sequentially("0.65")
    expect(field).to_have_attribute("aria-invalid", "true")
    assert kept(page) == {}
    expect(cell(page, "21-plus-3", "dealt")).to_have_text("75%")


def test_a_table_of_format_1_opens_whole_for_every_game(visit, base):
    page = visit("method/")
    old = {"format": 1, "stake": "50", "main": "5", "dealt": "90", "pace": "60", "bankroll": "2000"}
    page.evaluate("(text) => localStorage.setItem('betverdict.my-table', text)", json.dumps(old))
    for slug in ("dragon-7", "21-plus-3", "red-dog"):
        go(page, f"{base}bets/{slug}/")
        expect(page.locator(".assumes")).to_contain_text(re.compile(r"90% of .* 60 rounds an hour, and \$50"))
        expect(page.get_by_label("Bankroll, $")).to_have_value("2000")
    page.get_by_label("Rounds an hour").fill("70")
    settings = kept(page)
    assert (settings["draw.pace"], settings["baccarat.pace"], settings["baccarat.cut"]) == ("70", "60", "42")
    assert (settings["blackjack.main"], settings["bankroll"]) == ("5", "2000")


def test_the_list_is_ranked_again_and_reset_restores_it(visit):
    page = visit("")
    usual = page.inner_text("main")
    set_my_table(page, main=500, cut=160)
    expect(cell(page, "dragon-7", "verdict")).to_have_text("unbeatable")
    order = [int(each.get_attribute("data-value")) for each in page.locator('[data-column="verdict"]').all()]
    assert order == sorted(order)
    assert "Dragon 7" not in page.inner_text(".best")
    press(page, "Reset")
    expect(cell(page, "dragon-7", "verdict")).not_to_have_text("unbeatable")
    assert page.inner_text("main") == usual


def test_a_bets_page_sets_it_for_the_list_and_back_does_not_undo_that(visit, base):
    page = visit("")
    set_my_table(page, stake=200)
    page.wait_for_url("**stake=200")
    go(page, f"{base}bets/dragon-7/")
    page.locator("#your-table").get_by_label("Stake").fill("300")
    page.go_back()
    expect(cell(page, "dragon-7", "hourly")).to_contain_text("at $300")
    another_visit = page.context.new_page()
    go(another_visit, base)
    expect(another_visit.locator('[name="baccarat.stake"]')).to_have_value("300")


def test_a_link_carries_a_table_and_leaves_the_readers_own(visit, base):
    sender = visit("")
    set_my_table(sender)
    go(sender, f"{base}bets/dragon-7/")
    sender.get_by_label("Bankroll, $").fill("2000")
    sender.wait_for_url("**pace=*")
    assert "bankroll" not in sender.url
    page = visit("bets/dragon-7/")
    tool = page.locator("#your-table")
    tool.get_by_label("Stake").fill("200")
    tool.get_by_label("Bankroll").fill("7000")
    go(page, sender.url)
    expect(tool.get_by_label("Bankroll")).to_have_value("7000")
    assert page.inner_text(".summary") == sender.inner_text(".summary")
    go(page, f"{base}bets/panda-8/")
    expect(tool.get_by_label("Stake")).to_have_value("50")
    expect(tool.get_by_text("came with your link")).to_be_visible()
    press(tool, "Reset")
    expect(tool.get_by_label("Stake")).to_have_value("200")

    go(page, sender.url)
    press(tool, "Keep it as mine")
    assert kept(page)["baccarat.cut"] == "42"


def test_addresses_of_earlier_releases_keep_their_settings(visit):
    tool = visit("bets/dragon-7/?dealt=75&main=100").locator("#your-table")
    expect(shown(tool, "cut")).to_contain_text("104 cards")
    expect(tool.get_by_label("Main bet")).to_have_value("100")
    tool = visit("bets/blackjack-2-decks-h17/?cut=52&unit=15").locator("#your-table")
    expect(tool.get_by_label("The cut")).to_have_value("52")
    expect(tool.get_by_label("Unit, $")).to_have_value("15")
    page = visit("?stake=200&dealt=90")
    for slug in ("dragon-7", "21-plus-3"):
        expect(cell(page, slug, "dealt")).to_have_text("90%")


def test_a_card_is_offered_only_at_a_table_where_it_wins(visit, base):
    page = visit("bets/red-dog/")
    expect(page.locator(".top .count-card")).to_be_hidden()
    go(page, f"{base}bets/red-dog/cards.html")
    expect(page.locator("[data-follows] button.print")).to_be_hidden()
    go(page, f"{base}bets/red-dog/?dealt=98")
    expect(page.locator(".summary .label")).to_have_text(re.compile("^(beatable|marginal)"))
    expect(page.locator(".top .count-card")).to_be_visible()
    go(page, f"{base}bets/red-dog/cards.html")
    expect(page.locator("[data-follows] button.print")).to_be_visible()


@pytest.mark.parametrize(
    "stored",
    [
        *(
            "{",
            "7",
            '{"stake": "abc", "dealt": 700}',
            '{"stake": {}}',
            '{"format": 2, "settings": 3, "saved": 1}',
        ),
        '{"format": 2, "settings": {"baccarat.cut": "1.5", "constructor": "1"}, "saved": [null]}',
    ],
)
def test_what_cannot_be_read_of_a_stored_table_is_left_out(visit, stored):
    page = visit("bets/dragon-7/")
    usual = page.inner_text(".summary")
    page.evaluate("(text) => localStorage.setItem('betverdict.my-table', text)", stored)
    go(page, page.url)
    assert page.inner_text(".summary") == usual


def test_the_lists_figures_load_only_for_a_table_of_ones_own(visit, faults):
    page = visit("")
    assert not any("results.bin" in url for url in page.requested)
    page.route("**/panda-8/results.bin*", lambda route: route.fulfill(body="no"))
    page.locator('[name="baccarat.stake"]').fill("25")
    expect(shown(page, "status")).to_contain_text("could not be loaded")
    expect(cell(page, "dragon-7", "hourly")).to_contain_text("at $100")
    page.unroute("**/panda-8/results.bin*")
    set_my_table(page, stake=200)
    faults[:] = [each for each in faults if "integrity" not in each.lower()]


def test_a_page_never_drops_a_setting_that_it_does_not_show(visit, base):
    page = visit("")
    set_my_table(page, "blackjack", stake=50, main=25)
    bookmark = page.context.new_page()
    go(bookmark, f"{base}bets/blackjack-2-decks-h17/?main=25")
    bookmark.get_by_label("Rounds an hour").fill("70")
    assert kept(bookmark) == {"blackjack.stake": "50", "blackjack.main": "25", "blackjack.pace": "70"}
    press(bookmark.locator("#your-table"), "Reset")
    assert kept(bookmark) == {"blackjack.stake": "50"}


def test_an_edit_under_anothers_link_saves_that_setting_alone(visit, base):
    page = visit("bets/dragon-7/")
    page.get_by_label("Bankroll, $").fill("3000")
    go(page, f"{base}bets/dragon-7/?stake=500&dealt=90")
    page.get_by_label("Rounds an hour").fill("70")
    assert kept(page) == {"baccarat.pace": "70", "bankroll": "3000"}
    expect(page.locator(".assumes")).to_contain_text(re.compile(r"90% of .* 70 rounds an hour, and \$500"))


def test_no_bankroll_is_assumed(visit):
    page = visit("bets/dragon-7/")
    tool = page.locator("#your-table")
    expect(tool.get_by_label("Bankroll")).to_have_value("")
    assert not re.search("risk of ruin|Kelly", tool.inner_text())
    needed = shown(page.locator(".summary"), "bankroll").inner_text()
    tool.get_by_label("Bankroll").fill(re.sub(r"\D", "", needed))
    expect(shown(tool, "ruin")).to_have_text(re.compile(r"^[45]\.\d%"))
    tool.get_by_label("Bankroll").fill("500")
    expect(shown(tool, "why")).to_have_text("your bankroll is too small")
    tool.get_by_label("Main bet").fill("500")
    expect(shown(tool, "kelly")).to_be_hidden()


def test_the_search_knows_deck_counts_and_a_verdict_in_two_words(visit):
    page = visit("")
    names = page.locator(".ranked tbody th > a:visible")
    page.get_by_label("Search").fill("1 deck blackjack")
    assert "Blackjack: one deck, 6 to 5" in names.all_inner_texts()
    assert "Blackjack: two decks" not in names.all_inner_texts()
    page.get_by_label("Search").fill("computer only")
    assert names.count() == visit("?verdict=computer-only").locator(".ranked tbody tr:visible").count() > 0
