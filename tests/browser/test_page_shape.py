"""The answer comes first, and the working folds away."""

import re

import pytest
from playwright.sync_api import expect

from pages import press, sheets_printed

STEPS = ["rules", "reproduce", "oracle", "states", "fit", "replay", "dollars", "verdict"]
PHONE = {"width": 390, "height": 720}


def bottom_of(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("slug", ["dragon-7", "panda-8", "blackjack-2-decks-h17"])
def test_a_phones_first_two_screens_hold_the_answer(visit, slug):
    page = visit(f"bets/{slug}/", PHONE["width"])
    assert bottom_of(page, ".assumes") < bottom_of(page, "#card .count-card") <= 2 * PHONE["height"]
    assert re.search(
        r"decks, \d+% of the cards dealt.*, \d+ rounds an hour, .*\$\d+", page.inner_text(".assumes")
    )


def test_the_folded_page_is_short_and_keeps_its_pictures(visit):
    page = visit("bets/dragon-7/")
    assert page.evaluate("document.documentElement.scrollHeight") <= 4700
    for picture in ("#states .oracle", "#fit svg", "#replay .plays .bar", "#dollars svg"):
        expect(page.locator(picture).first).to_be_visible()
    tops = [page.locator(f"#{part}").bounding_box()["y"] for part in ("card", "your-table", "notes", *STEPS)]
    assert tops == sorted(tops)
    assert all(heading.endswith("?") for heading in page.locator("section > h2").all_inner_texts())


@pytest.mark.parametrize("slug", ["dragon-7", "bust-bonus", "dragon-tiger-tie", "blackjack-2-decks-h17"])
def test_no_code_or_jargon_is_in_the_readers_path(visit, slug):
    page = visit(f"bets/{slug}/")
    assert not re.search(r"(?i)ladder|\brung|dies at|undealt|(makes|wins) −|±", page.inner_text("main"))
    assert page.locator("main code:visible").count() == 0


def test_the_home_page_says_it_all_in_one_screen(visit):
    page = visit("", PHONE["width"])
    assert bottom_of(page, ".ways-in") <= PHONE["height"]
    assert page.locator(".ways-in a").all_inner_texts() == ["A player?", "A designer?", "A beginner?"]
    best = page.locator(".best a").all_inner_texts()
    assert best == page.locator(".ranked tbody th > a").all_inner_texts()[: len(best)] != []
    expect(page.locator('[name="baccarat.pace"]')).to_have_attribute("placeholder", "80")


def test_one_switch_shows_the_errors_on_every_page(visit, base):
    page = visit("bets/dragon-7/")
    page.get_by_label("Show ±").check()
    assert "±" in page.inner_text("#your-table")
    page.goto(base)
    expect(page.locator(".ranked [data-column] .error").first).to_be_visible()
    page.get_by_label("Show ±").uncheck()
    assert "±" not in page.inner_text("main")


@pytest.mark.parametrize("address", ["bets/dragon-7/", "bets/dragon-7/cards.html"])
def test_the_button_prints_the_card_alone(visit, address):
    page = visit(address)
    page.evaluate("() => { window.print = () => (window.printed = true) }")
    press(page.locator(".sheet").first, "Print the card")
    page.emulate_media(media="print")
    assert page.evaluate("window.printed")
    card = " ".join(page.locator(each).first.inner_text() for each in (".count-card", ".on-paper"))
    assert page.inner_text("body").split() == card.split()
    assert sheets_printed(page) == 1


def test_a_link_to_a_folded_tool_opens_it(visit):
    expect(visit("bets/dragon-7/#drill").locator("#drill")).to_be_in_viewport()


@pytest.mark.parametrize("slug", ["dragon-7", "panda-8"])
def test_the_oracle_table_goes_by_the_cards_own_tags(visit, slug):
    page = visit(f"bets/{slug}/")
    assert page.locator("#states .strip").text_content() == page.locator("#card .strip").text_content()
    start = re.search(r"Start at (\S+),", page.inner_text("#card"))[1]
    assert f"starts at {start}," in page.locator("#states").text_content()


def test_the_worked_example_has_the_toys_own_cards(visit):
    cards = visit("example/").locator(".count-card").all_inner_texts()
    assert cards == [
        visit(f"bets/{toy}/").inner_text("#card .count-card") for toy in ("high-draw", "the-match")
    ]
    assert "deck" not in " ".join(cards)
