"""What holds of every kind of page."""

import pytest

from pages import sheets_printed, violations, wait_for_tools

ADDRESSES = [
    *(
        "",
        "example/",
        "method/",
        "glossary/",
        "strategy/",
        "table/",
        "calculator/",
        "bets/saved.html",
        "bets/dragon-7/cards.html",
        "bets/blackjack-2-decks-h17/cards.html",
    ),
    *(f"bets/{slug}/" for slug in ("dragon-7", "21-plus-3", "dragon-7-panda-8", "the-match")),
    *(f"bets/{slug}/" for slug in ("dragon-tiger-tie", "blackjack-2-decks-h17")),
    *(f"bets/{slug}/" for slug in ("bust-bonus", "blazing-7s", "capped-ladies", "spanish-match")),
    *("bets/pairs/", "bets/pairs/rich-b-2-decks/"),
    *("your-plan/", "your-plan/table.html?others=3&ramp=1:2x20&leave=-1"),
    *("?stake=25&dealt=80", "bets/dragon-7/?main=25#drill", "bets/with-side-bets/table.html?plan=1"),
]
UNFOLD = """document.querySelectorAll("details").forEach(
    (each, index) => (each.open = index < 3 || !!each.querySelector("form, #for-the-house")))"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1100)])
@pytest.mark.parametrize("address", ADDRESSES)
def test_it_is_accessible_and_fits_the_screen(visit, address, scheme, width):
    page = visit(address, width, color_scheme=scheme)
    page.evaluate(UNFOLD)
    wait_for_tools(page)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert violations(page) == []
    assert "mathematics, not betting advice" in page.inner_text("footer")
    assert "To reproduce" in page.inner_text("footer")


@pytest.mark.parametrize("slug", ["dragon-7", "21-plus-3", "blazing-7s", "capped-ladies"])
def test_a_return_table_fits_a_phone(visit, slug):
    frame = visit(f"bets/{slug}/", 360).locator(".frame:has(.returns)")
    assert frame.evaluate("each => each.scrollWidth - each.clientWidth") == 0
    assert "1 in " in frame.inner_text()


def test_axe_can_fail(visit):
    page = visit("method/")
    page.add_style_tag(content="p { color: #eee }")
    assert [name for name, _ in violations(page)] == ["color-contrast"]


@pytest.mark.parametrize("slug", ["dragon-7", "21-plus-3", "dragon-7-panda-8", "blackjack-2-decks-h17"])
def test_a_bet_page_is_light_until_its_oracle_is_asked(visit, base, public, slug):
    page = visit(f"bets/{slug}/index.html")
    files = [
        public / url.removeprefix(base).partition("?")[0] for url in page.requested if url.startswith(base)
    ]
    assert "oracle.bin" not in [file.name for file in files]
    assert sum(file.stat().st_size for file in files) < 300_000


def test_a_page_is_whole_without_scripts(visit):
    page = visit("bets/dragon-7/", java_script_enabled=False)
    assert page.locator(".book section:visible").count() == 8
    assert page.locator("form:visible, button:visible, .to-tool:visible").count() == 0
    assert page.locator(".top .count-card").is_visible()
    assert "±" not in page.inner_text("main")
    page.get_by_label("Show ±").check()
    assert "±" in page.inner_text(".summary")


def test_tab_reaches_every_control(visit):
    page = visit("bets/high-draw/")
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    wait_for_tools(page)
    controls = page.locator(":is(button, input, select, summary):visible").count()
    place = "[...document.querySelectorAll('button, input, select, summary')].indexOf(document.activeElement)"
    reached = set()
    while not page.evaluate("document.activeElement.closest('footer') !== null"):
        page.keyboard.press("Tab")
        reached.add(page.evaluate(place))
    assert len(reached - {-1}) == controls > 20


def test_printing_gives_the_card_a_sheet_of_its_own(visit):
    page = visit("bets/dragon-7/")
    page.emulate_media(media="print")
    breaks = page.evaluate(
        "(({breakBefore, breakAfter}) => [breakBefore, breakAfter])(getComputedStyle(card))"
    )
    assert breaks == ["page", "page"]
    assert page.locator("form:visible").count() == 0


def test_the_cards_in_view_print_on_a_sheet_each(visit):
    page = visit("bets/dragon-7/cards.html")
    assert sheets_printed(page) == page.locator(".sheet:visible").count() < page.locator(".sheet").count()


@pytest.mark.parametrize("cards", ["main > .sheets > *", "details .sheets > :has(.depths)"])
def test_a_link_opens_its_fold_and_prints_that_card_alone(visit, cards):
    anchor = visit("bets/dragon-7/cards.html").locator(cards).last.get_attribute("id")
    page = visit(f"bets/dragon-7/cards.html#{anchor}")
    page.emulate_media(media="print")
    assert page.locator(f"#{anchor} .count-card").is_visible()
    assert page.locator(".count-card:visible").count() == sheets_printed(page) == 1
