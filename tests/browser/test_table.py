"""The blackjack table, as a reader uses it."""

import re

import pytest
from playwright.sync_api import expect

from pages import press, shown, violations

# Makes the page's one source of chance hand out cards of these values first.
STACK = """async (values) => {
    const site = document.querySelector("script[src]").src;
    const { Shoe } = await import(new URL("core/blackjack/shoe.js", site));
    const { draw } = Shoe.prototype;
    Shoe.prototype.draw = function () {
        Shoe.prototype.draw = draw;
        return this.stack(values).draw();
    };
}"""


@pytest.fixture
def page(visit):
    return visit("table/", reduced_motion="reduce")


def test_a_split_and_a_double_by_key(page):
    page.evaluate(STACK, [8, 6, 8, 10, 3, 10, 10, 9])
    play = page.locator("#play")
    page.keyboard.press("n")
    expect(shown(play, "words")).to_have_text("You have 16 against 6.")
    expect(page.locator('[data-hand="pair 8"] td[aria-current]')).to_have_text("P")
    page.keyboard.press("t")
    expect(shown(play, "remark")).to_have_text("Basic strategy says split.")
    page.keyboard.press("p")
    expect(shown(play, "chips")).to_have_text("980")
    assert page.get_by_role("img", name="a card face down").count() == 1
    assert violations(page) == []
    page.keyboard.press("d")
    page.keyboard.press("s")
    expect(shown(play, "words")).to_have_text("You: 21; 18. Dealer: 25, bust. You win 30.")
    expect(shown(play, "accuracy")).to_have_text("100%")
    assert page.locator(".hand .card").count() == 8

    page.reload()
    expect(shown(play, "chips")).to_have_text("1,030")
    press(play, "Reset the chips")
    expect(shown(play, "chips")).to_have_text("1,000")


def test_a_mistake_is_priced_and_the_count_can_be_shown(page):
    page.evaluate(STACK, [10, 6, 10, 10, 5])
    play = page.locator("#play")
    play.get_by_label("Bet 100").click()
    play.get_by_role("button", name="Deal").click()
    expect(play.locator("tbody tr").last).to_contain_text("Bust41.98%")
    play.get_by_role("button", name="Hit").click()
    expect(shown(play, "remark")).to_contain_text(
        re.compile(r"20 against 6, the play was to stand. To hit cost 15\d\.\d+ chips")
    )
    expect(shown(play, "running")).to_be_hidden()
    play.get_by_label("Show the Hi-Lo count").check()
    expect(shown(play, "running")).to_have_text("−1")


def test_two_tabs_share_the_chips(page):
    other = page.context.new_page()
    other.goto(page.url)
    for tab, values in ((page, [10, 9, 10, 9]), (other, [1, 9, 10, 9])):
        tab.evaluate(STACK, values)
        press(tab, "Deal")
    expect(shown(page, "chips")).to_have_text("1,005")
    press(page, "Stand")
    expect(shown(other, "chips")).to_have_text("1,025")


@pytest.mark.parametrize("bet", ["0", "", "2.5", "1001"])
def test_a_bad_bet_gets_a_message(page, bet):
    page.get_by_label("Bet", exact=True).fill(bet)
    press(page, "Deal")
    expect(page.locator("#bet-fault")).to_have_text("Bet a whole number from 1 to 1,000.")
    assert page.locator(".hand .card").count() == 0


def test_the_table_turns_by_dragging_and_lies_flat(page):
    def transform():
        return page.locator(".felt").evaluate("(felt) => getComputedStyle(felt).transform")

    before = transform()
    page.locator(".scene").drag_to(page.locator(".scene"), target_position={"x": 500, "y": 200})
    assert before != transform()
    assert transform().startswith("matrix3d")
    page.get_by_label("Flat view").check()
    assert transform() == "none"


def test_the_simulator_runs_pauses_and_resets(page):
    press(page, "Simulate")
    panel = page.locator("#simulate")
    press(panel, "Start")
    expect(shown(panel, "hands")).to_have_text(re.compile(r"\d,\d{3},\d{3}"), timeout=60_000)
    press(panel, "Pause")
    figures = panel.locator("dd").evaluate_all("(all) => all.map((each) => each.textContent)")
    hands, won, lost, pushed = (int(figure.replace(",", "")) for figure in figures[:4])
    assert hands == won + lost + pushed
    assert 0.42 < won / hands < 0.44
    assert page.locator("#edge-chart .band").count() == 1
    assert page.locator(".hand .card").count() >= 4
    assert violations(page) == []
    press(panel, "Reset")
    expect(shown(panel, "hands")).to_have_text("–")


def test_the_lab_closes_in_on_the_exact_odds(page):
    press(page, "Dealer lab")
    panel = page.locator("#lab")
    panel.get_by_label("Up card").select_option("10")
    bust = panel.locator("tbody tr").last.locator("td")
    expect(bust).to_have_text(["–", "21.21%"])
    panel.get_by_label("Odds").select_option("after")
    press(panel, "Start")
    expect(shown(panel, "odds")).to_have_text(
        re.compile(r"after the peek: \d{3},\d{3} hands"), timeout=60_000
    )
    press(panel, "Pause")
    expect(bust).to_have_text([re.compile(r"^2[23]\."), "22.98%"])
    assert violations(page) == []


def test_the_checks_pass(page):
    page.evaluate("Math.random = () => 0.5")
    press(page, "Run the checks")
    expect(shown(page.locator("#checks"), "words")).to_contain_text("9 of 9 passed", timeout=90_000)
    assert violations(page) == []
