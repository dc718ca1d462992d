"""The reader's table is set once, and every page follows."""

import re

import pytest
from playwright.sync_api import expect

from pages import press, shown, wait_for_tools

MINE = {"Stake": "50", "Main bet": "5", "Share dealt": "90", "Rounds an hour": "60", "Bankroll": "2000"}


def set_my_table(page, settings=MINE):
    for label, value in settings.items():
        page.locator("#my-table").get_by_label(label).fill(value)
    expect(page.locator(".best h2")).to_contain_text("at your table", use_inner_text=True, ignore_case=True)


def cell(page, slug, column):
    return page.locator(f'tr[data-slug="{slug}"] [data-column="{column}"]')


def go(page, address):
    page.goto(address)
    wait_for_tools(page)


@pytest.mark.parametrize(
    ("slug", "stakes", "assumed"),
    [
        (
            "dragon-7",
            "$50",
            "90% dealt, 60 rounds an hour, and $50 on each round that the card picks, beside a $5 main",
        ),
        ("dragon-7-panda-8", "$50", "$50 on each bet"),
        ("blazing-7s", "$1", "90% dealt, 60 rounds an hour, and $1 on"),
        (
            "high-draw",
            "$50",
            "100% dealt, 60 rounds an hour, and $50 on each round that the card picks, with no other",
        ),
        ("blackjack-2-decks-h17", "$5 to $40", "88% dealt, 60 rounds an hour, a unit of $5"),
    ],
)
def test_the_list_and_the_headline_follow_it_alike(visit, base, slug, stakes, assumed):
    page = visit("")
    set_my_table(page)
    listed = slug != "high-draw" and [cell(page, slug, each).inner_text() for each in ("verdict", "hourly")]
    go(page, f"{base}bets/{slug}/")
    summary = page.locator(".summary")
    expect(summary.locator(".assumes")).to_contain_text(assumed)
    label, hourly = summary.locator(".verdict .label").inner_text(), shown(summary, "hourly").inner_text()
    expect(shown(page.locator("#your-table"), "verdict")).to_have_text(label)
    if label in ("beatable", "marginal"):
        assert f"wins {hourly} an hour" in shown(summary, "reason").inner_text()
        assert shown(page.locator("#your-table"), "hourly").inner_text() == hourly
        assert not listed or listed[1].split("\n") == [hourly, f"at {stakes}"]
    assert not listed or listed[0].split()[0] == label


def test_the_list_is_ranked_again_and_reset_restores_it(visit):
    page = visit("")
    usual = page.inner_text("main")
    set_my_table(page, {"Main bet": "500", "Share dealt": "60"})
    expect(cell(page, "dragon-7", "verdict")).to_have_text("unbeatable")
    order = [int(each.get_attribute("data-value")) for each in page.locator('[data-column="verdict"]').all()]
    assert order == sorted(order)
    assert "Dragon 7" not in page.inner_text(".best")
    press(page, "Reset")
    expect(cell(page, "dragon-7", "verdict")).not_to_have_text("unbeatable")
    assert page.inner_text("main") == usual


def test_a_bets_page_sets_it_for_the_list_and_back_does_not_undo_that(visit, base):
    page = visit("")
    set_my_table(page, {"Stake": "200"})
    page.wait_for_url("**stake=200")
    go(page, f"{base}bets/dragon-7/")
    page.locator("#your-table").get_by_label("Stake").fill("300")
    page.go_back()
    expect(cell(page, "dragon-7", "hourly")).to_contain_text("at $300")
    another_visit = page.context.new_page()
    go(another_visit, base)
    expect(another_visit.get_by_label("Stake")).to_have_value("300")


def test_a_link_carries_a_table_and_leaves_the_readers_own(visit, base):
    sender = visit("")
    set_my_table(sender)
    go(sender, f"{base}bets/dragon-7/")
    sender.wait_for_url("**pace=*")
    assert "bankroll" not in sender.url
    page = visit("")
    set_my_table(page, {"Stake": "200", "Bankroll": "7000"})
    go(page, sender.url)
    expect(page.locator("#your-table").get_by_label("Bankroll")).to_have_value("7000")
    assert page.inner_text(".summary") == sender.inner_text(".summary")
    go(page, f"{base}bets/panda-8/")
    tool = page.locator("#your-table")
    expect(tool.get_by_label("Stake")).to_have_value("50")
    expect(tool.get_by_text("came with your link")).to_be_visible()
    press(tool, "Reset")
    expect(tool.get_by_label("Stake")).to_have_value("200")

    go(page, sender.url)
    press(tool, "Keep it as mine")
    assert page.evaluate("JSON.parse(localStorage['betverdict.my-table']).dealt") == "90"


def test_addresses_of_earlier_releases_keep_their_settings(visit):
    tool = visit("bets/dragon-7/?cut=104&main=100").locator("#your-table")
    expect(shown(tool, "cut")).to_contain_text("104 cards")
    expect(tool.get_by_label("Main bet")).to_have_value("100")
    tool = visit("bets/blackjack-2-decks-h17/?cut=52&unit=15").locator("#your-table")
    expect(tool.get_by_label("The cut")).to_have_value("52")
    expect(tool.get_by_label("Unit, $")).to_have_value("15")


def test_a_count_that_wins_only_at_my_table_shows_its_card(visit):
    expect(visit("bets/red-dog/").locator(".top .count-card")).to_be_hidden()
    page = visit("bets/red-dog/?dealt=98")
    expect(page.locator(".summary .label")).to_have_text(re.compile("^(beatable|marginal)"))
    expect(page.locator(".top .count-card")).to_be_visible()


@pytest.mark.parametrize("stored", ["{", "7", '{"stake": "abc", "dealt": 700}', '{"stake": {}}'])
def test_what_cannot_be_read_of_a_saved_table_is_left_out(visit, stored):
    page = visit("bets/dragon-7/")
    usual = page.inner_text(".summary")
    page.evaluate("(text) => localStorage.setItem('betverdict.my-table', text)", stored)
    go(page, page.url)
    assert page.inner_text(".summary") == usual


def test_the_lists_figures_load_only_for_a_table_of_ones_own(visit, base, faults):
    page = visit("")
    assert not any(url.endswith("standings.json") for url in page.requested)
    page.route("**/standings.json", lambda route: route.fulfill(body="no"))
    page.get_by_label("Stake").fill("25")
    expect(shown(page, "status")).to_contain_text("could not be loaded")
    page.unroute("**/standings.json")
    set_my_table(page, {"Stake": "200"})


def saved(page):
    return page.evaluate("JSON.parse(localStorage['betverdict.my-table'])")


def test_a_page_never_drops_a_setting_that_it_does_not_show(visit, base):
    page = visit("")
    set_my_table(page, {"Stake": "50", "Main bet": "25"})
    bookmark = page.context.new_page()
    go(bookmark, f"{base}bets/blackjack-2-decks-h17/?main=25")
    bookmark.get_by_label("Rounds an hour").fill("70")
    assert saved(bookmark) == {"format": 1, "stake": "50", "main": "25", "pace": "70"}
    press(bookmark.locator("#your-table"), "Reset")
    assert saved(bookmark) == {"format": 1, "stake": "50"}


def test_an_edit_under_anothers_link_saves_that_setting_alone(visit, base):
    page = visit("")
    set_my_table(page, {"Bankroll": "3000"})
    go(page, f"{base}bets/dragon-7/?stake=500&dealt=90")
    page.get_by_label("Rounds an hour").fill("70")
    assert saved(page) == {"format": 1, "pace": "70", "bankroll": "3000"}
    expect(page.locator(".assumes")).to_contain_text("90% dealt, 70 rounds an hour, and $500")


def test_a_setting_moves_only_the_figures_that_depend_on_it(visit):
    page = visit("")
    columns = page.locator('[data-column="dealt"], [data-column="verdict"], [data-column="hourly"]')
    usual = [text.split(", and is")[0] for text in columns.all_inner_texts()]
    set_my_table(page, {"Bankroll": "5000"})
    assert columns.all_inner_texts() == usual


def test_blackjacks_cards_take_the_unit_and_its_second_verdict_stands_aside(visit):
    page = visit("bets/blackjack-2-decks-h17/?main=25")
    expect(page.locator(".second-way")).to_be_hidden()
    bets = page.locator("#card [data-units] dd").all_inner_texts()
    assert (bets[0], bets[-1]) == ("$25", "$200")
    page.get_by_role("link", name="The whole card").click()
    expect(page.locator("#plan-1 [data-units] dd")).to_have_text(bets)


def test_a_sentence_says_which_trigger_its_figure_is_for(visit):
    page = visit("bets/dragon-7/?stake=200")
    tool = page.locator("#your-table")
    least_risk = shown(tool, "hourly").inner_text()
    tool.get_by_label("Trigger").select_option("most-money")
    words = shown(page.locator(".summary"), "reason").inner_text()
    assert f"wins {least_risk} an hour" in words
    assert f"at its most-money trigger it wins {shown(tool, 'hourly').inner_text()}." in words
    tool.get_by_label("Bankroll").fill("500")
    expect(shown(tool, "why")).to_have_text("bankroll too small")


def test_the_search_knows_deck_counts_and_a_verdict_in_two_words(visit):
    page = visit("")
    names = page.locator(".ranked tbody th > a:visible")
    page.get_by_label("Search").fill("1 deck blackjack")
    assert "Blackjack: one deck, 6 to 5" in names.all_inner_texts()
    assert "Blackjack: two decks" not in names.all_inner_texts()
    page.get_by_label("Search").fill("computer only")
    assert names.count() == visit("?verdict=computer-only").locator(".ranked tbody tr:visible").count() > 0
