"""The tools on bets with cards shown, a jackpot or limits."""

import re

import pytest
from playwright.sync_api import expect

import betverdict
from betverdict.betfile.load import load_bet
from builders import catalogue_bet, price_of
from pages import opened, press, shown


def in_percent(ev, places=4):
    return f"{float(ev):+.{places}%}".replace("-", "−")


def downloaded(page, tool, folder):
    with page.expect_download() as download:
        press(tool, "Download the bet file")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return load_bet(path)


def test_the_oracle_prices_the_cards_chosen(visit):
    tool, bet = opened(visit("bets/insurance/"), "ask-oracle"), catalogue_bet("insurance")
    tool.get_by_label("Your first card").select_option(label="5")
    expect(tool.get_by_label("The dealer’s up card").locator("option:checked")).to_have_text("A")
    tool.get_by_label("Your second card").select_option(label="9")
    tool.get_by_label("Count").select_option(label=bet.counts[0].name)
    for taps, call in ((21, "pass"), (1, "bet")):
        for _ in range(taps):
            tool.get_by_role("button", name=re.compile("^2 ")).press("Space")
        expect(shown(tool, "oracle")).to_have_text(call)
        expect(shown(tool, "count")).to_have_text(call)
    expect(shown(tool, "ev")).to_have_text(
        in_percent(betverdict.price(bet, seen="2 " * 22, shown="5 9 A").ev)
    )
    expect(shown(tool, "left")).to_have_text("287")
    tool.get_by_label("The dealer’s up card").select_option(label="K")
    expect(shown(tool, "ev")).to_have_text("not offered")
    press(tool, "Show other cards")
    expect(shown(tool, "ev")).to_contain_text("%")


def test_a_card_may_be_left_undrawn(visit, public):
    tool = opened(visit("bets/third-card/"), "ask-oracle")
    for menu, rank in zip(tool.locator("select[name=shown]").all(), "K623", strict=False):
        menu.select_option(label=rank)
    tool.get_by_label("Player’s third card").select_option(label="not drawn")
    bet = load_bet(public / "bets/third-card/third-card.toml")
    expect(shown(tool, "ev")).to_have_text(in_percent(betverdict.price(bet, shown="K 6 2 3 -").ev))


def test_the_drill_deals_offers_and_counts_their_cards(visit, public):
    tool, seen = opened(visit("bets/bust-bonus/"), "drill"), []
    bet = load_bet(public / "bets/bust-bonus/bust-bonus.toml")
    tool.get_by_label("Cards a second").select_option("5")
    for start in ("Start", "Deal on"):
        press(tool, start)
        expect(shown(tool, "words")).to_have_text("Bet or pass?")
        dealt, on_show = (
            [text.split()[0] for text in tool.locator(f"{place} .playing-card").all_inner_texts()]
            for place in (".dealt", ".on-show")
        )
        press(tool, "Bet")
        ev = betverdict.price(bet, seen=seen + dealt, shown=on_show).ev
        expect(shown(tool, "words")).to_contain_text(f"The EV is {in_percent(ev, 2)}.")
        seen += dealt + on_show
        expect(shown(tool, "left")).to_have_text(str(104 - len(seen)))


def test_a_jackpots_meter_and_prizes_can_be_changed(visit, tmp_path):
    page = visit("bets/blazing-7s/")
    tool = page.locator("#your-pay-table")
    expect(shown(tool, "edge")).to_have_text("5.6976%")
    tool.get_by_label("The meter").fill("lots")
    expect(tool.get_by_role("button", name="Download")).to_be_disabled()
    tool.get_by_label("The meter").fill("$30,000")
    tool.get_by_label("Three sevens", exact=True).fill("$1,000")
    tool.get_by_label("One of them is").fill("Even money")
    edited = downloaded(page, tool, tmp_path)
    assert edited.pay_table.pays == (29_999, 2999, 999, 24, 1)
    expect(shown(tool, "edge")).to_have_text(f"{float(price_of(edited).ev):.4%}")


def test_your_pay_table_applies_the_cap(visit, tmp_path):
    page = visit("bets/capped-ladies/")
    tool = page.locator("#your-pay-table")
    expect(shown(tool, "edge")).to_have_text("25.8740%")
    tool.get_by_label("Two queens of hearts", exact=True).fill("$500")
    expect(tool).to_contain_text("needs a jackpot")
    tool.get_by_label("Two queens of hearts", exact=True).fill("1,000 to 1")
    expect(shown(tool, "cut")).to_have_text("That cuts 2 pays.")
    expect(shown(tool, "edge")).to_have_text(f"{-float(price_of(downloaded(page, tool, tmp_path)).ev):.4%}")


@pytest.mark.parametrize(("slug", "stake"), [("blazing-7s", "1"), ("capped-ladies", "25")])
def test_not_even_the_address_moves_a_fixed_stake(visit, slug, stake):
    tool = visit(f"bets/{slug}/?stake=500").locator("#your-table")
    expect(tool.get_by_label("Stake")).to_have_value(stake)
    expect(tool.get_by_label("Stake")).not_to_be_editable()
    expect(tool).to_contain_text("The stake is fixed")
    expect(shown(tool, "hourly")).to_contain_text("$")


def test_a_stake_above_the_limit_gets_no_figure(visit):
    tool = visit("bets/spanish-match/?stake=51").locator("#your-table")
    expect(tool.get_by_label("Stake")).to_have_value("50")
    tool.get_by_label("Stake").fill("51")
    expect(tool.locator("#stake-fault")).to_have_text("Give a number from 1 to 50.")
    expect(tool.locator(".headline").first).to_be_hidden()
    tool.get_by_label("Stake").fill("50")
    tool.get_by_label("Bankroll").fill("100000000")
    tool.page.locator("[name^=pays-]").last.fill("6")
    expect(shown(tool, "kelly")).to_have_text("the limit, $50", timeout=60_000)
