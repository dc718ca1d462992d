"""A blackjack page: its plan, its Your table, its card, and the rule picker."""

import json
from statistics import NormalDist

from playwright.sync_api import expect

from pages import press, sheets_printed, shown, wait_for_tools

TWO_DECKS = "bets/blackjack-2-decks-h17/"


def test_your_table_starts_at_the_headline_and_follows_the_reader(visit, public):
    page = visit(TWO_DECKS)
    tool, plan = (
        page.locator("#your-table"),
        json.loads((public / TWO_DECKS / "study.json").read_bytes())["plans"][0],
    )
    headline = " ".join(page.locator(".summary dd").nth(1).text_content().split())
    expect(shown(tool, "hourly")).to_have_text(headline)
    tool.get_by_text("The bet at each count").press("Enter")
    bets = tool.locator(".ramp input")
    assert [float(each.input_value()) for each in bets.all()] == plan["bets"]
    behind = NormalDist().cdf(-plan["win_per_100"]["value"] * 200 / (plan["deviation"] * 20_000**0.5))
    expect(shown(tool, "behind").last).to_have_text(f"{behind:.0%}")

    tool.get_by_label("Spread, 1 to").fill("1")
    expect(shown(tool, "verdict")).to_have_text("unbeatable")
    tool.get_by_label("Sit out below").fill("90")
    expect(tool.locator("#leave-fault")).to_contain_text("Give one of −")
    assert "leave" not in page.evaluate("localStorage['betverdict.my-table']")
    tool.get_by_label("Sit out below").fill("2")
    expect(shown(tool, "verdict")).to_have_text("beatable")
    expect(tool.get_by_label("Units at +1", exact=True)).to_have_value("0")
    bets.last.fill("7")
    tool.get_by_label("The cut").select_option("52")
    expect(bets.last).to_have_value("7")
    page.wait_for_url(lambda url: "dealt=50" in url and "+7" in url)
    figures = shown(tool, "hourly").text_content()
    page.reload()
    wait_for_tools(page)
    tool.get_by_text("The bet at each count").press("Enter")
    expect(shown(tool, "hourly")).to_have_text(figures)

    bets.first.fill("-1")
    expect(tool.locator("#ramp-fault")).to_contain_text("0 to 1,000 units")
    tool.get_by_label("Count and indices").select_option(label="KO")
    expect(shown(tool, "verdict")).to_have_text("beatable")
    press(tool, "Reset")
    expect(shown(tool, "hourly")).to_have_text(headline)


def test_a_losing_seat_is_never_called_a_win(visit):
    page = visit("bets/blackjack-1-deck-6-to-5/")
    assert page.locator(".summary .verdict").inner_text() == "unbeatable seated"
    assert "loses $" in page.locator(".summary .verdict + p").inner_text()
    row = visit("").locator(".ranked tr", has_text="one deck, 6 to 5")
    assert row.locator('[data-column="verdict"]').text_content() == "unbeatable seated"
    assert "beatable back-counting" in page.inner_text(".second-way")


def test_the_picker_finds_the_nearest_game_and_its_chart(visit):
    page = visit("strategy/")
    picker = page.locator("#rule-picker")
    picker.get_by_label("Shoe").select_option("2 decks")
    picker.get_by_label("A natural pays").select_option(index=0)
    expect(picker.get_by_label("Shoe")).to_have_value("1 deck")
    expect(shown(picker, "nearest")).to_contain_text("“Shoe” and “Double after a split” changed too")
    expect(page.locator("[data-game-chart]:visible figcaption")).to_contain_text(
        "1 deck, dealer hits soft 17"
    )
    picker.get_by_role("link").press("Enter")
    expect(page.locator("h1")).to_have_text("Blackjack: one deck, 6 to 5")
    expect(picker.get_by_label("Shoe")).to_have_value("1 deck")


def test_a_plans_whole_card_prints_on_one_sheet(visit):
    page = visit(f"{TWO_DECKS}cards.html#plan-1")
    card = page.locator("#plan-1")
    assert (card.locator(".indices tbody tr").count(), card.locator(".strategy tbody tr").count()) == (18, 34)
    assert sheets_printed(page) == 1
