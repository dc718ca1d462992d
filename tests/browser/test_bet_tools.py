"""The tools of a bet page, the index and the worked example, as a reader uses them."""

import re

import pytest
from playwright.sync_api import expect

from betverdict.betfile.load import load_bet
from betverdict.model.cards import parse_cards
from builders import catalogue_bet, price_of
from pages import opened, press, shown


def test_your_table_starts_from_the_page_and_lives_in_the_address(visit, base):
    page = visit("bets/dragon-7/")
    tool = page.locator("#your-table")
    usual = shown(page.locator(".summary"), "hourly").text_content()
    expect(shown(tool, "hourly")).to_have_text(usual)
    expect(shown(tool, "verdict")).to_have_text("beatable")
    tool.get_by_label("Set the trigger").select_option("most-money")
    behind = [int(text.rstrip("%")) for text in shown(tool, "behind").all_text_contents()]
    assert 55 > behind[0] > behind[1] > behind[2] > 10
    tool.get_by_label("Set the trigger").select_option("least-risk")

    tool.get_by_label("Main bet").fill("100")
    tool.get_by_label("The cut").fill("103")
    tool.get_by_label("The cut").press("ArrowLeft")
    expect(shown(tool, "verdict")).to_have_text("unbeatable")
    expect(page).to_have_url(re.compile(r"\?(cut=104&main=100|main=100&cut=104)$"))
    again = visit(page.url.removeprefix(base)).locator("#your-table")
    expect(shown(again, "hourly")).to_have_text(shown(tool, "hourly").text_content())

    press(tool, "Reset")
    expect(shown(tool, "hourly")).to_have_text(usual)
    expect(page).to_have_url(f"{base}bets/dragon-7/")


def test_your_table_offers_both_triggers(visit, base):
    page = visit("bets/the-match/")
    tool = page.locator("#your-table")
    expect(shown(tool, "hourly")).to_have_text("$800")
    tool.get_by_label("Set the trigger").select_option("the most money")
    expect(shown(tool, "hourly")).to_have_text("$1,155.56")
    expect(page).to_have_url(f"{base}bets/the-match/?trigger=most-money")
    again = visit(page.url.removeprefix(base)).locator("#your-table")
    expect(shown(again, "n0")).to_have_text("36.81")
    press(again, "Reset")
    expect(shown(again, "n0")).to_have_text("29")


@pytest.mark.parametrize("query", ["stake=0", "stake=abc", "pace=-3", "bankroll=1e99"])
def test_a_bad_setting_gets_a_message_and_no_figure(visit, query):
    tool = visit(f"bets/dragon-7/?{query}&cut=99999").locator("#your-table")
    expect(tool.locator(f"#{query.split('=')[0]}-fault")).to_contain_text("Give a number from 1")
    expect(tool.locator(".headline").first).to_be_hidden()


def test_your_pay_table_gives_a_file_with_the_edge_that_it_shows(visit, tmp_path):
    page = visit("bets/dragon-7/")
    tool = page.locator("#your-pay-table")
    expect(shown(tool, "edge")).to_have_text("7.6113%")
    tool.get_by_label("Banker wins").fill("1,5 to 1")
    expect(tool).to_contain_text("Use a point for decimals")
    expect(tool.get_by_role("button", name="Download")).to_be_disabled()

    tool.get_by_label("Banker wins").fill(" 46 For 1")
    with page.expect_download() as download:
        press(tool, "Download the bet file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    edited, usual = load_bet(path), catalogue_bet("dragon-7")
    assert (edited.pay_table.pays, edited.published) == ((45,), ())
    assert (edited.table, edited.scenario, edited.name) == (usual.table, usual.scenario, usual.name)
    assert edited.counts[: len(usual.counts)] == usual.counts
    expect(shown(tool, "side")).to_have_text("Player’s edge")
    expect(shown(tool, "edge")).to_have_text(f"{float(price_of(edited).ev):.4%}")


@pytest.mark.parametrize(
    ("slug", "keys", "seen", "call"),
    [
        ("dragon-7", ["8"] * 20 + ["9"] * 12, "8 " * 20 + "9 " * 12, "bet"),
        ("21-plus-3", ["7♥", "K♠"], "7h Ks", "pass"),
    ],
)
def test_the_oracle_follows_the_cards_tapped(visit, slug, keys, seen, call):
    tool, bet = opened(visit(f"bets/{slug}/"), "ask-oracle"), catalogue_bet(slug)
    tool.get_by_label("Count").select_option(label=bet.counts[0].name)
    for key in [*keys, keys[0]]:
        tool.get_by_role("button", name=re.compile(f"^{key} ")).press("Space")
    press(tool, "Undo")
    expect(shown(tool, "ev")).to_have_text(f"{float(price_of(bet, seen).ev):+.4%}".replace("-", "−"))
    expect(shown(tool, "oracle")).to_have_text(call)
    expect(shown(tool, "count")).to_have_text(call)
    press(tool, "Deal 26 at random")
    expect(shown(tool, "left")).to_have_text(str(bet.table.shoe.size - len(keys) - 26))
    press(tool, "Fresh shoe")
    expect(shown(tool, "left")).to_have_text(str(bet.table.shoe.size))


def test_an_emptied_shoe_has_no_price(visit):
    tool = opened(visit("bets/the-match/"), "ask-oracle")
    for _ in range(8):
        press(tool, "Deal 1 at random")
    expect(shown(tool, "ev")).to_have_text("no price")
    expect(shown(tool, "left")).to_have_text("0")


def test_the_drill_prices_each_mistake(visit):
    page, bet = visit("bets/high-draw/?trigger=most-money"), catalogue_bet("high-draw")
    tool, seen, cost = opened(page, "drill"), [], 0
    tool.get_by_label("Cards a second").select_option("5")
    for call in range(5):
        press(tool, "Deal on" if call else "Start")
        expect(shown(tool, "words")).to_have_text("Bet or pass?")
        seen += tool.locator(".playing-card").all_inner_texts()
        ev = price_of(bet, " ".join(seen)).ev
        errs = call % 2 == 0
        press(tool, "Bet" if (ev > 0) != errs else "Pass")
        cost += abs(ev) * errs
        expect(shown(tool, "words")).to_contain_text("That cost" if errs else "Right.")
    assert len(parse_cards(" ".join(seen))) == 5
    expect(shown(tool, "right")).to_have_text("2 of 5")
    expect(shown(tool, "cost")).to_have_text(f"${float(100 * cost):.2f}".removesuffix(".00"))
    expect(shown(tool, "words")).to_contain_text("last round")


def test_the_drill_can_be_joined_late_and_paused(visit):
    tool = opened(visit("bets/21-plus-3/"), "drill")
    tool.get_by_label("Join late").check()
    press(tool, "Start")
    expect(shown(tool, "words")).to_contain_text("The tallies are")
    press(tool, "Deal on")
    expect(tool.locator(".playing-card").first).to_be_visible()
    press(tool, "Pause")
    expect(tool.get_by_role("button", name="Deal on")).to_be_enabled()


def test_the_index_sorts_filters_and_searches(visit):
    page = visit("")
    names = page.locator(".ranked tbody th a:visible")
    ranked = names.all_inner_texts()
    press(page, "House edge")
    assert (names.first.inner_text(), names.last.inner_text()) == (
        "Blackjack with a side bet",
        "Dragon 7 and Panda 8",
    )
    press(page, "House edge")
    assert names.all_inner_texts()[-2:] == ["Blackjack with a side bet", "Dragon 7 and Panda 8"]
    press(page, "Rank")
    assert names.all_inner_texts() == ranked

    page.get_by_label("Search").fill("DRAGON")
    assert names.count() == 3
    page.get_by_label("Game").select_option("baccarat")
    assert sorted(names.all_inner_texts()) == ["Dragon 7", "Dragon 7 and Panda 8"]
    page.locator("select[name=verdict]").select_option("unbeatable")
    expect(shown(page, "shown")).to_have_text("No bet matches")


def test_a_reader_finds_their_table_by_its_other_name(visit):
    page = visit("")
    page.get_by_label("Search").fill("twins")
    page.locator(".ranked summary:visible").press("Enter")
    page.get_by_role("link", name="B, 8 decks").press("Enter")
    expect(page.locator("h1")).to_have_text("Pairs and sevens B, 8 decks")
    page.locator('.grid a[href*="rich-b-1-deck"]').press("Enter")
    tool = opened(page, "ask-oracle")
    tool.get_by_role("button", name="K 4").press("Enter")
    # Of 51 × 50 ordered hands, 12 are two sevens and 376 have one.
    expect(shown(tool, "ev")).to_have_text(f"+{(76 * 12 + 4.5 * 376) / (51 * 50) - 1:.4%}")


def test_the_six_card_shoe_lights_its_state(visit):
    page = visit("example/")
    tool, lit = page.locator("#six-cards"), page.locator("td[aria-current] small")
    expect(lit).to_have_text(["−1/15", "−1/5"])
    for card in tool.get_by_role("button", name="7").all():
        card.press("Enter")
    expect(lit).to_have_text(["+2/5", "+1/3"])
    expect(shown(tool, "high-draw")).to_have_text("+40%: bet")
    for _ in range(3):
        press(tool, "Deal one")
    expect(shown(tool, "the-match")).to_have_text("not offered")
    press(tool, "Shuffle")
    expect(lit).to_have_text(["−1/15", "−1/5"])


def test_the_kelly_stake_allows_for_the_main_bet(visit):
    tool = visit("bets/dragon-7/?main=0&bankroll=10000").locator("#your-table")
    expect(shown(tool, "kelly")).to_contain_text("$")
    tool.get_by_label("Main bet").fill("25")
    expect(shown(tool, "kelly")).to_have_text("none")


@pytest.mark.parametrize("cut", ["abc", "", "1e"])
def test_a_cut_that_cannot_be_read_is_the_bets_own(visit, cut):
    tool = visit(f"bets/dragon-7/?cut={cut}").locator("#your-table")
    expect(shown(tool, "cut")).to_have_text("97% dealt, 14 cards behind the cut")


def test_your_pay_table_lasts_through_a_reload(visit, base):
    page = visit("bets/dragon-7/")
    tool = page.locator("#your-pay-table")
    tool.get_by_label("Banker wins").fill("1,000 to 1")
    expect(page).to_have_url(re.compile("pays-1="))
    page.reload()
    expect(tool.get_by_label("Banker wins")).to_have_value("1,000 to 1")
    expect(shown(tool, "side")).to_have_text("Player’s edge")
    press(tool, "Reset")
    expect(page).to_have_url(f"{base}bets/dragon-7/")


def test_the_index_keeps_its_sort(visit, base):
    page = visit("")
    for _ in range(2):
        press(page, "House edge")
    expect(page).to_have_url(f"{base}?sort=-house-edge")
    names = ".ranked tbody th > a"
    expect(visit("?sort=-house-edge").locator(names)).to_have_text(page.locator(names).all_inner_texts())
    expect(visit("?sort=-x").locator("th[aria-sort=ascending]")).to_have_text("Rank")


def test_the_search_knows_odds_slashes_and_verdicts(visit):
    page = visit("")
    names = page.locator(".ranked tbody th > a:visible")
    for words, name in (("6:5", "6 to 5"), ("6/5", "6 to 5"), ("dragon/panda", "Dragon 7 and Panda 8")):
        page.get_by_label("Search").fill(words)
        expect(names).to_have_text([re.compile(name)])
    page.get_by_label("Search").fill("beatable")
    searched = names.all_inner_texts()
    assert "Dragon 7" in searched
    assert searched == visit("?verdict=beatable").locator(".ranked tbody th > a:visible").all_inner_texts()


@pytest.mark.parametrize(
    ("address", "table", "head"),
    [
        ("", ".ranked", "tbody th"),
        ("bets/dragon-7/", ".oracle", "tbody th"),
        ("strategy/", ".strategy-evs", "thead th:last-child"),
    ],
)
def test_a_table_that_scrolls_on_a_phone_keeps_its_heads(visit, address, table, head):
    page = visit(address, width=320)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    frame = page.locator(f".frame:has(> {table}):visible").first
    assert frame.evaluate("(frame) => (frame.scrollTo(1e4, 1e4), frame.scrollLeft + frame.scrollTop)") > 20
    box, heading = frame.bounding_box(), frame.locator(head).first.bounding_box()
    assert heading["x"] >= box["x"] - 1
    assert heading["y"] >= box["y"] - 1


def test_the_drill_shows_its_tags_and_clears_the_felt_for_every_call(visit):
    page = visit("bets/dragon-7/")
    tool = opened(page, "drill")
    choice = tool.locator("option", has_text="Jacobson's simple count").first.get_attribute("value")
    tool.locator("[name=choice]").select_option(choice)
    expect(shown(tool, "tags")).to_have_text("Start at 0, and count +2 for 8 9; −1 for 4 5 6 7.")
    cards = visit(f"bets/dragon-7/{tool.get_by_role('link').get_attribute('href').split('dragon-7/')[-1]}")
    expect(cards.locator(":target")).to_contain_text("Jacobson's simple count")

    page.clock.install()
    tool.get_by_label("Join late").check()
    press(tool, "Start")
    expect(shown(tool, "words")).to_contain_text("You join")
    batches = []
    while "last round" not in shown(tool, "words").inner_text():
        before = int(shown(tool, "left").inner_text())
        press(tool, "Deal on")
        page.clock.run_for(15_000)
        batches.append(before - int(shown(tool, "left").inner_text()))
        assert tool.locator(".playing-card").count() == batches[-1]
        press(tool, "Pass")
    assert batches[-1] < batches[0]


@pytest.mark.parametrize(("name", "key"), [("drill", "Start"), ("ask-oracle", "Deal 26 at random")])
def test_a_tool_says_that_it_is_loading(visit, name, key):
    page, held = visit("bets/dragon-7/"), []
    page.route("**/oracle.bin*", lambda route: held.append(route))
    tool = opened(page, name)
    with page.expect_request("**/oracle.bin*"):
        press(tool, key)
    expect(shown(tool, "words")).to_contain_text("Loading")
    held[0].continue_()
    expect(shown(tool, "words")).not_to_contain_text("Loading")


def test_a_combinations_bets_times_their_edge_are_its_units(visit):
    rows = visit("bets/dragon-7-panda-8/").locator("table.plays").first.locator("tbody tr").all()
    assert rows
    for row in rows:
        cells = [float(re.match(r"[\d.]+", text)[0]) for text in row.locator("td").all_inner_texts()[-5:-1]]
        rounds, bets, edge, units = cells
        assert bets > rounds
        assert bets * edge / 100 == pytest.approx(units, rel=0.02)
