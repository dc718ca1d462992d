"""Saved tables, side by side, and the trip sheet."""

from playwright.sync_api import expect

from pages import go, press, sheets_printed, shown, violations, wait_for_tools

TABLES = {
    "Uptown <b>45</b>": "dragon-7/?pays-1=45&cut=26",
    "Airport": "dragon-7/?main=500",
    "Riverside": "blackjack-2-decks-h17/?main=25&spread=12&leave=0",
    "Downtown": "panda-8/?stake=300&pace=50",
}


def save(page, name):
    tool = page.locator("#your-table")
    tool.get_by_label("Name this table").fill(name)
    press(tool, "Save it")
    return shown(tool, "saved").inner_text()


def answer_on(page):
    return [shown(page.locator(".summary"), name).inner_text() for name in ("verdict", "reason")]


def test_tables_are_compared_best_first_and_printed_with_their_cards(visit, base):
    page, answers = visit("bets/saved.html", 360), {}
    expect(shown(page, "status")).to_have_text("You have no saved tables.")
    for name, address in TABLES.items():
        go(page, f"{base}bets/{address}")
        assert save(page, name) == f"“{name}” is saved."
        answers[name] = answer_on(page)
    page.locator("#your-table").get_by_label("Stake").fill("7")  # today's table moves no saved one
    go(page, f"{base}bets/saved.html")

    rows = page.locator(".saved tbody tr")
    names = rows.locator("a").all_inner_texts()
    assert (sorted(names), names[-2:]) == (sorted(TABLES), ["Downtown", "Airport"])
    assert shown(rows, "verdict").all_inner_texts() == [answers[name][0] for name in names]
    sheets = page.locator("#trip-sheet > section")
    assert shown(sheets, "reason").all_inner_texts() == [answers[name][1] for name in names[:-1]]
    expect(sheets.filter(has_text="Uptown")).to_contain_text("45 to 1")
    expect(sheets.filter(has_text="Riverside").locator("[data-ramp] dd").last).to_have_text("$300")
    assert (violations(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 360)
    assert sheets_printed(page) == 4

    for name in names:
        page.get_by_role("link", name=name).click()
        page.wait_for_url("**/index.html?*")
        wait_for_tools(page)
        assert answer_on(page) == answers[name]
        go(page, f"{base}bets/saved.html")
    press(page, "Remove Airport")
    expect(rows).to_have_count(3)


def test_no_table_is_lost_or_saved_wrong(visit, base, faults):
    page = visit("bets/dragon-7/?pays-1=forty")
    assert save(page, "Mine").startswith("The table was not saved")
    go(page, f"{base}bets/dragon-7/")
    assert [save(page, name) for name in ("", "", "Dragon 7, 8 decks (2)")] == [
        "“Dragon 7, 8 decks” is saved.",
        "“Dragon 7, 8 decks (2)” is saved.",
        "“Dragon 7, 8 decks (2)” is saved, in place of the table that had that name.",
    ]
    go(page, f"{base}bets/blazing-7s/?meter=30000")
    save(page, "Casino")
    press(page.locator("#your-table"), "Reset")
    page.evaluate(
        "(key) => (localStorage[key] = localStorage[key].replace('dragon-7/', 'gone/'))",
        "betverdict.my-table",
    )
    go(page, f"{base}bets/saved.html")
    rows = page.locator(".saved tbody tr")
    expect(rows).to_have_count(3)
    expect(rows.last).to_contain_text("This table could not be worked out")
    expect(rows.filter(has_text="Casino")).to_contain_text("The meter: $30,000")
    faults[:] = [each for each in faults if "404" not in each]
