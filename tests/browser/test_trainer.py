"""The table deals the reader's game, and marks them by its printed card."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from betverdict.games.shuffling import shuffle
from betverdict.model.cards import blackjack_value
from betverdict.text.plan_text import IndexRow
from builders import catalogue_bet
from pages import STACK, press, shown, violations, wait_for_tools
from slow_counter import Table

SLUG = "blackjack-2-decks-h17"
WITH_SIDE_BETS = "bets/with-side-bets/table.html?plan=1"
IN_THIS_ORDER = """async (cards) => {
    const site = document.querySelector("script[src]").src;
    const { Shoe } = await import(new URL("core/blackjack/shoe.js", site));
    const { draw } = Shoe.prototype;
    Shoe.prototype.draw = function () {
        Shoe.prototype.draw = draw;
        return Object.assign(this, { cards: Uint8Array.from(cards), stacked: cards.length }).draw();
    };
}"""


def number(text):
    return float(text.replace("−", "-").replace("$", ""))


def bet_on_the_card(card, count):
    spans, bets = (card.locator(f'[aria-label^="The bet"] {part}').all_inner_texts() for part in ("dt", "dd"))
    highest = [np.inf if span.startswith("≥") else number(span.split()[-1]) for span in spans]
    return next(number(bet) for top, bet in zip(highest, bets, strict=True) if count <= top)


def plays_of(reader):
    """Those of the next round, as one who follows the card makes them."""
    plays, wish, is_met = [], reader.wish, reader.is_met
    values = [blackjack_value(card) for card in reader.stack[:4]]

    def noting_play(hand, up, *more):
        _, play, plain = found = wish(hand, up, *more)
        is_split_ace = hand[0] == 1 and "Split" in plays
        if play == "split" or not is_split_ace:
            plays.append((plain if play == "double" and hand[2:] else play).capitalize())
        return found

    def noting_insurance(row):
        if row.play == "insure":
            plays.append("Insure" if is_met(row) else "No insurance")
        return is_met(row)

    reader.wish, reader.is_met = noting_play, noting_insurance
    reader.round(spots=1)
    reader.wish, reader.is_met = wish, is_met
    assert (values[1] == 1) == any("nsur" in play for play in plays)
    return plays


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_shoe_played_by_the_printed_card_has_no_mistake(visit, analysed, seed):
    bet, page = catalogue_bet(SLUG), visit(f"bets/{SLUG}/table.html?plan=1", reduced_motion="reduce")
    card, play = visit(f"bets/{SLUG}/cards.html").locator("#plan-1"), page.locator("#play")
    rows = [IndexRow(*row.split("\t")) for row in card.locator(".indices tbody tr").all_inner_texts()]
    chart = analysed(SLUG)[1].chart
    (stack,) = shuffle(bet.table.shoe, 1, np.random.default_rng(seed)).tolist()
    reader, rounds, asked = Table(bet, chart, ("", {}, rows), stack), 0, 0
    page.evaluate(IN_THIS_ORDER, stack)
    page.clock.install()
    while len(reader.stack) > bet.table.shoe.cards_behind_cut:
        play.get_by_label("Bet", exact=True).fill(f"{bet_on_the_card(card, reader.count()):g}")
        for name in ("Deal", *plays_of(reader)):
            press(play, name)
            page.clock.run_for(1000)
            assert shown(play, "remark").inner_text() == ""
        rounds += 1
        if play.locator(".quiz").is_visible():
            asked += 1
            running = sum(
                (2 <= value <= 6) - (value in (1, 10)) for value in map(blackjack_value, reader.seen)
            )
            page.keyboard.type(f"{running:+}\n")
            expect(shown(play, "remark")).to_contain_text("Right: the running count is")
    expect(shown(play, "words")).to_contain_text("a shuffle comes next")
    scores = [shown(play, name).inner_text() for name in ("accuracy", "cost", "bets", "counts")]
    assert scores == ["100%", "0", f"{rounds} of {rounds}", f"{asked} of {asked}"]
    assert asked > 0
    assert re.search(r"about 1\.[5-9]\d* of 2 decks", page.locator(".tray").get_attribute("aria-label"))


@pytest.mark.parametrize(
    ("cards", "keys", "words", "cell"),
    [
        ([10, 6, 10, 9, 5], "h", "the card says stand. For the cards held and left, to hit cost", "T,T v 6"),
        (
            [6, 5, 5, 9],
            "s",
            "the card says double. For the cards held and left, to stand cost",
            "Hard 11 v 5",
        ),
        ([8, 6, 8, 9], "s", "the card says split. By the chart, for a fresh shoe, to stand cost", "8,8 v 6"),
        (
            [10, 10, 6, 9],
            "h",
            "the card says surrender. For the cards held and left, to hit cost",
            "Hard 16 v T",
        ),
        (
            [9, 1, 9, 9],
            "i",
            "the card says decline insurance. For the cards held and left, to insure cost",
            "Insurance",
        ),
    ],
)
def test_a_wrong_play_is_marked_priced_and_offered_as_a_drill(visit, cards, keys, words, cell):
    page = visit(WITH_SIDE_BETS, reduced_motion="reduce")
    play, drill = page.locator("#play"), page.locator("#practice")
    page.evaluate(STACK, cards)
    page.keyboard.type(f"n{keys}")
    expect(shown(play, "remark")).to_contain_text(words)
    assert [shown(play, name).inner_text() for name in ("accuracy", "weak")] == ["0%", cell]
    assert number(shown(play, "cost").inner_text()) > 0

    press(play, "Drill them")
    right = re.search(r"says (\w+)", words)[1].replace("decline", "no insurance").capitalize()
    page.keyboard.press(keys)
    expect(shown(drill, "remark")).to_contain_text("No: ")
    assert violations(page) == []
    for _ in range(4):
        press(drill, "Next hand")
        press(drill, right)
        expect(shown(drill, "remark")).to_contain_text("Right: ")
    press(drill, "Next hand")
    expect(shown(drill, "words")).to_contain_text("no weak hands")


def test_a_wrong_bet_side_bet_or_count_is_marked(visit):
    page = visit(WITH_SIDE_BETS, reduced_motion="reduce")
    play = page.locator("#play")
    page.evaluate(STACK, [1, 9, 10, 9, 10, 7, 10, 10])
    play.get_by_label("Bet 100").click()
    press(play, "Deal")
    expect(shown(play, "remark")).to_have_text(
        re.compile(r"not the bet\. At a true count of 0 the card bets 10, with no side bet\. Your main bet")
    )
    play.get_by_label("Bet", exact=True).fill("10")
    play.get_by_label("on Lucky Ladies").check()
    press(play, "Deal")
    expect(shown(play, "remark")).to_contain_text("with no side bet")
    press(play, "Stand")
    expect(shown(play, "words")).to_contain_text(re.compile(r"Lucky Ladies wins \d+ \(.*\)\. You win"))
    expect(shown(play, "bets")).to_have_text("0 of 2")

    while not play.locator(".quiz").is_visible():
        page.keyboard.type("nos")
    page.keyboard.type("x\n")
    expect(play.locator("#running-fault")).to_contain_text("Give a number")
    play.get_by_label("What is the running count?").fill("99")
    press(play, "Check")
    expect(shown(play, "remark")).to_contain_text("No: the running count is")
    expect(shown(play, "counts")).to_have_text("0 of 1")


def test_every_chart_and_verdict_leads_to_the_table_with_its_game(visit, base):
    strategy = visit("strategy/")
    for section in strategy.locator(".book section").all():
        table = visit(
            section.get_by_role("link", name="Play this chart").evaluate("a => a.href").removeprefix(base)
        )
        assert table.locator("#chart .strategy").text_content() == section.locator(".strategy").text_content()
        felt, title = table.locator(".scene").text_content(), section.locator("h2").inner_text()
        assert ["hits soft 17" in felt, "Late surrender" in felt, "No hole" in felt] == [
            words in title for words in ("hits soft 17", "surrender", "no peek")
        ]
        assert table.get_by_role("button", name="Surrender").count() == ("surrender" in title)
        assert ("after the peek" in table.inner_text("#science")) == ("no peek" not in title)
        assert table.locator('[data-hand="Hard 20"] td').all_inner_texts() == ["S"] * 10

    page = visit("bets/blackjack-1-deck-6-to-5/")
    page.get_by_role("link", name="Train this card").click()
    page.wait_for_url("**/table.html?plan=1")
    wait_for_tools(page)
    expect(page.locator("#chart .count-card:visible .card-title")).to_contain_text("6 to 5: Hi-Lo, seated")
    page.evaluate(STACK, [1, 9, 10, 9])
    press(page, "Deal")
    expect(shown(page.locator("#play"), "words")).to_contain_text("You win 12.")
    page.locator("#game > summary").click()
    page.get_by_label("Shoe").first.select_option("2 decks")
    page.locator("[data-picked]").get_by_role("link").first.click()
    page.wait_for_url(f"**/{SLUG}/table.html")
    assert json.loads(page.locator("#game-data").text_content())["decks"] == 2


@pytest.mark.parametrize("answer", ["Insure", "No insurance"])
def test_a_double_tap_on_an_answer_does_not_play_the_hand(visit, answer):
    page = visit("table/", width=390, reduced_motion="reduce")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.evaluate(STACK, [10, 1, 10, 5, 10])
    press(page, "Deal")
    page.get_by_role("button", name=answer, exact=True).dblclick(position={"x": 25, "y": 15})
    expect(shown(page.locator("#play"), "words")).to_contain_text("You have 20, a pair, against A.")


def test_a_phone_shows_the_mark_and_the_question_with_the_buttons(visit):
    page = visit(WITH_SIDE_BETS, reduced_motion="reduce")
    play = page.locator("#play")
    page.set_viewport_size({"width": 390, "height": 720})
    page.evaluate(STACK, [10, 6, 10, 9, 5])
    page.keyboard.type("nh")
    expect(shown(play, "remark")).to_be_in_viewport(ratio=0.95)
    while not play.locator(".quiz").is_visible():
        page.evaluate("scrollTo(0, 0)")
        page.keyboard.type("nos")
    for part in (".quiz", ".controls"):
        expect(play.locator(part)).to_be_in_viewport(ratio=0.95)
    page.keyboard.press("t")
    expect(play.get_by_role("button", name="Deal")).to_be_focused()


def test_each_plan_keeps_its_own_shoe_and_unfinished_round(visit, base):
    page = visit(WITH_SIDE_BETS, reduced_motion="reduce")
    play = page.locator("#play")
    page.evaluate(STACK, [10, 6, 9, 10, 10])
    play.get_by_label("on Lucky Ladies").check()
    press(play, "Deal")
    other = page.context.new_page()
    other.goto(base + WITH_SIDE_BETS.replace("plan=1", "plan=0"))
    expect(other.get_by_label("Train")).to_have_value("0")
    expect(shown(other.locator("#play"), "words")).to_contain_text("staked in an unfinished round of another")
    press(other, "Deal")
    page.reload()
    expect(shown(play, "words")).to_have_text("You have 19 against 6.")
    expect(play.get_by_label("on Lucky Ladies")).to_be_checked()
