"""The blackjack table, as a reader uses it."""

import re

import pytest
from playwright.sync_api import expect

from pages import STACK, press, shown, violations, wait_for_tools


@pytest.fixture
def page(visit):
    return visit("table/", reduced_motion="reduce")


def test_a_split_and_a_double_by_key(page):
    page.evaluate(STACK, [8, 6, 8, 10, 3, 10, 10, 9])
    play = page.locator("#play")
    page.keyboard.press("n")
    expect(shown(play, "words")).to_have_text("You have 16, a pair, against 6.")
    expect(page.locator('[data-hand="8,8"] td[aria-current]')).to_have_text("P")
    page.keyboard.press("t")
    expect(shown(play, "remark")).to_have_text("The chart says split.")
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
    press(play, "Reset the chips")  # Playwright turns the question down
    expect(shown(play, "chips")).to_have_text("1,030")
    page.on("dialog", lambda question: question.accept())
    press(play, "Reset the chips")
    expect(shown(play, "chips")).to_have_text("1,000")


def test_a_mistake_is_priced_and_the_count_can_be_shown(page):
    page.evaluate(STACK, [10, 6, 10, 10, 5])
    play = page.locator("#play")
    play.get_by_label("Bet 100").click()
    play.get_by_role("button", name="Deal").click()
    expect(play.locator(".odds tbody tr").last).to_contain_text("Bust41.98%")
    play.get_by_role("button", name="Hit").click()
    expect(shown(play, "remark")).to_contain_text(
        re.compile(
            r"pair, against 6, the chart says stand. For the cards held and left, to hit cost 15\d\.\d+ chips"
        )
    )
    expect(shown(play, "running")).to_be_hidden()
    play.get_by_label("Show the Hi-Lo count").check()
    expect(shown(play, "running")).to_have_text("−1")


def test_two_tabs_show_one_seat(page):
    other = page.context.new_page()
    other.goto(page.url)
    wait_for_tools(other)
    page.evaluate(STACK, [10, 9, 10, 9])
    press(page, "Deal")
    expect(shown(other.locator("#play"), "words")).to_have_text("You have 20, a pair, against 9.")
    press(other, "Stand")
    expect(shown(page, "chips")).to_have_text("1,010")
    expect(page.get_by_role("button", name="Stand")).to_be_disabled()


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


def test_the_simulator_plays_a_set_number_of_hands_and_keeps_its_runs(visit):
    page = visit("bets/blackjack-2-decks-h17/table.html", 390, reduced_motion="reduce")
    press(page, "Simulate")
    panel = page.locator("#simulate")
    panel.get_by_label("Hands to play").select_option("100000")
    for run, plan in enumerate(("Basic strategy alone", "Hi-Lo"), start=1):
        panel.get_by_label("Plan").select_option(label=plan)
        press(panel, "Start")
        expect(page.locator("#edge-chart")).to_be_in_viewport(ratio=1)
        expect(page.locator("#runs tbody tr")).to_have_count(run, timeout=60_000)
        hands, won, lost, pushed = (
            int(each.replace(",", "")) for each in panel.locator("dd").all_inner_texts()[:4]
        )
        assert hands == won + lost + pushed == 100_000
        assert 0.42 < won / hands < 0.44
    assert [page.locator(f"#edge-chart .{line}").count() for line in ("band", "known", "earlier")] == [
        1,
        1,
        1,
    ]
    expect(page.locator("#runs tbody tr").last).to_contain_text(re.compile(r"Hi-Lo.*100,000 hands, seed 2"))
    assert violations(page) == []
    press(panel, "Clear the runs")
    expect(shown(panel, "hands")).to_have_text("–")
    expect(page.locator("#runs")).to_be_hidden()


def test_a_run_can_be_paused(page):
    press(page, "Simulate")
    panel = page.locator("#simulate")
    panel.get_by_label("Hands a second").select_option("100")
    press(panel, "Start")
    expect(page.locator(".hand .card").nth(3)).to_be_attached()
    press(panel, "Pause")
    expect(panel.get_by_role("button", name="Go on")).to_be_visible()
    assert 0 < int(shown(panel, "hands").inner_text().replace(",", "")) < 10_000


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


def test_the_checks_pass_and_fit_a_phone(visit):
    page = visit("bets/blackjack-1-deck-6-to-5/table.html", 360)
    page.evaluate("Math.random = () => 0.5")
    press(page, "Run the checks")
    expect(shown(page.locator("#checks"), "words")).to_contain_text("9 of 9 passed", timeout=90_000)
    assert violations(page) == []
    assert page.locator("#checks .frame").evaluate("(each) => each.scrollWidth - each.clientWidth") == 0


def test_a_reload_resumes_the_round_and_brings_no_chips_back(page):
    page.evaluate(STACK, [8, 1, 8, 9, 7, 10, 10])
    page.get_by_label("Bet 100").click()
    for key in "niph":
        page.keyboard.press(key)
    page.reload()
    play = page.locator("#play")
    expect(shown(play, "words")).to_have_text("The insurance loses 50. Hand 2 is 18 against A.")
    expect(shown(play, "chips")).to_have_text("750")
    press(play, "Stand")
    expect(shown(play, "words")).to_contain_text("Dealer: soft 20. The insurance loses 50. You lose 250.")
    expect(shown(play, "chips")).to_have_text("750")


def test_a_double_tap_plays_one_hand(page):
    page.evaluate(STACK, [9, 6, 9, 10, 10, 2])
    page.clock.install()
    page.clock.pause_at("2030-01-01")
    for key in "np":
        page.keyboard.press(key)
    page.get_by_role("button", name="Stand").dblclick()
    expect(shown(page.locator("#play"), "words")).to_have_text("Hand 2 is 11 against 6.")
    page.clock.run_for(1000)
    press(page, "Stand")
    expect(shown(page.locator("#play"), "words")).to_contain_text("You: 19; 11.")


@pytest.mark.parametrize("width", [390, 1100])
def test_no_stack_of_chips_hides_the_total(visit, width):
    page = visit("table/", width, reduced_motion="reduce")
    page.get_by_label("Bet", exact=True).fill("99")
    page.keyboard.press("n")  # while the field has the focus
    total = page.locator(".player .total").first.bounding_box()
    tops = [chip.bounding_box()["y"] for chip in page.locator(".player .chip").all()]
    assert min(tops) >= total["y"] + total["height"] - 2


def test_a_phone_has_the_cards_and_the_buttons_in_one_screen(visit):
    page = visit("bets/blackjack-2-decks-h17/table.html", reduced_motion="reduce")
    page.set_viewport_size({"width": 390, "height": 720})
    expect(page.get_by_role("button", name="Deal", exact=True)).to_be_in_viewport(ratio=1)
    page.evaluate(STACK, [8, 6, 8, 10, 8, 8, 10])
    for key in "nppp":
        page.keyboard.press(key)
    sizes = page.locator(".player .card > b").evaluate_all(
        "(all) => all.map((b) => getComputedStyle(b).fontSize)"
    )
    assert page.locator(".player:visible").count() == 4
    assert min(float(size.removesuffix("px")) for size in sizes) >= 14
    for width, height in ((720, 390), (844, 390), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        page.locator(".scene").evaluate("(scene) => scene.scrollIntoView()")
        for part in (".dealer .card", ".player .total", "#play .controls"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.95)


def test_chips_scores_and_settings_of_the_release_last(page):
    stored = '{"format":1,"chips":412.5,"rounds":40,"decisions":50,"matches":48,"cost":1.25}'
    page.evaluate("(text) => localStorage.setItem('betverdict.table', text)", stored)
    page.get_by_label("Bet", exact=True).fill("35")
    page.get_by_label("Show the Hi-Lo count").check()
    page.reload()
    figures = page.locator("#play > .headline dd:visible")
    expect(figures).to_have_text(["412.5", "40", "96%", "1.25"])
    expect(page.get_by_label("Bet", exact=True)).to_have_value("35")
    expect(shown(page, "running")).to_be_visible()

    page.once("dialog", lambda question: question.accept())
    press(page, "Reset the chips")
    expect(figures).to_have_text(["1,000", "40", "96%", "1.25"])
    press(page, "Clear my record")  # a question that nobody answers is dismissed
    expect(figures).to_have_text(["1,000", "40", "96%", "1.25"])
    page.on("dialog", lambda question: question.accept())
    press(page, "Clear my record")
    expect(figures).to_have_text(["1,000", "0", "–", "0"])


def test_a_double_tap_on_deal_or_hit_acts_once(page):
    page.evaluate(STACK, [1, 9, 10, 10, 2, 10, 3, 10, 2, 2])
    page.get_by_role("button", name="Deal", exact=True).dblclick()
    expect(shown(page.locator("#play"), "words")).to_contain_text("You: natural.")
    page.keyboard.press("n")
    page.locator("#play").get_by_role("button", name="Hit").dblclick()
    assert page.locator(".player .card").count() == 3


def test_the_keys_still_work_after_the_train_menu(page):
    page.evaluate(STACK, [10, 9, 10, 10])
    page.get_by_label("Train").focus()
    page.get_by_label("Train").select_option(index=1)
    page.keyboard.press("n")
    expect(shown(page.locator("#play"), "words")).to_have_text("You have 20, a pair, against 9.")


def test_the_simulator_stops_and_shows_no_figures_of_another_plan(page):
    press(page, "Simulate")
    panel = page.locator("#simulate")
    press(panel, "Start")
    expect(shown(panel, "hands")).to_have_text(re.compile(r"\d"))
    press(panel, "Stop")
    expect(shown(panel, "words")).to_have_text("The run was stopped.")
    expect(panel.locator('[name="go"]')).to_have_text("Start")
    panel.get_by_label("Plan").select_option(index=1)
    expect(shown(panel, "hands")).to_have_text("–")


@pytest.mark.parametrize(
    "address", ["bets/blackjack-2-decks-h17/table.html", "table/one-deck-dealer-hits-soft-17/"]
)
def test_the_menu_leads_back_to_the_readers_game(visit, base, address):
    page = visit(address)
    title = page.locator("#game > summary").inner_text()
    page.goto(f"{base}table/")
    expect(page.locator("#game > summary")).to_have_text(title)
