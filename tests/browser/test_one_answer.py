"""One casino table has one answer: in the headline, tiles, grid, list, card and trainer."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from betverdict.text import card_text, figures, plan_text
from betverdict.verdict.labels import LABELS
from pages import data_at, go, opened, press, shown, wait_for_tools


def text(root, name):
    return " ".join(shown(root, name).first.text_content().split())


def label_and_money(root):
    return text(root, "verdict"), re.search(r"−?\$[\d,.]*\d( ± [\d,.]*\d)?", text(root, "hourly"))[0]


def words(text):
    return " ".join(text.split())


def fill(page, **settings):
    for name, value in settings.items():
        field = page.locator(f'#your-table [name="{name}"]')
        if field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(str(value))
        elif field.is_editable():
            field.fill(str(value))
    wait_for_tools(page)


def row_of(page, base, slug):
    go(page, base)
    expect(page.locator(".best h2")).to_contain_text("at your table", use_inner_text=True, ignore_case=True)
    row = page.locator(f'tr[data-slug="{slug}"]')
    return text(row.locator('[data-column="verdict"]'), "verdict"), text(
        row.locator('[data-column="hourly"]'), "hourly"
    )


def everywhere(page, base, slug):
    """Checks that every view has the headline's answer, and gives its label, money and card."""
    summary, tool = page.locator(".summary"), page.locator("#your-table")
    found, reason, trigger = label_and_money(summary), text(summary, "reason"), text(tool, "trigger")
    assert label_and_money(tool) == found
    wins = page.locator("#card").is_visible()
    card = words(" ".join(page.locator("#card .count-card").all_inner_texts())) if wins else ""
    assert wins == (found[0] in ("beatable", "marginal"))
    if wins:
        assert f"wins {found[1]} an hour" in reason
        assert trigger in card
        assert f"{found[0]}, {found[1]} an hour" in words(page.locator("#card .on-paper").text_content())
    if (cell := page.locator(".grid [aria-current]")).count():
        expect(shown(cell, "inShort")).to_have_text(f"{found[1]} an hour" if wins else "no count wins")
        assert text(cell, "verdict") == found[0]
    if wins and trigger:
        drill = opened(page, "drill")
        assert text(drill, "rule").endswith(f" {trigger}.")
        assert text(drill, "dealt") == text(summary, "dealt")
    go(page, f"{base}bets/{slug}/cards.html")
    best = page.locator("[data-follows]")
    expect(shown(best, "reason").first).to_have_text(reason)
    assert (
        best.locator("button.print").is_visible()
        == page.locator("button.print:visible").first.is_visible()
        == wins
    )
    assert not wins or words(" ".join(best.locator(".count-card").all_inner_texts())) == card
    assert row_of(page, base, slug) == found
    return (*found, card)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("slug", ["21-plus-3", "capped-ladies", "dragon-7-panda-8", "dragon-7"])
def test_a_side_bet_at_a_random_table(visit, base, analysed, slug, seed):
    rng, page = random.Random(f"{slug} {seed}"), visit(f"bets/{slug}/")
    table = {
        "stake": rng.choice([50, 200, 400]),
        "main": rng.choice([0, 1, 5, 25]),
        "pace": rng.choice([45, 70]),
    }
    fill(page, **table)
    stake = page.locator("#your-table [name=stake]").input_value()
    label, money, card = everywhere(page, base, slug)

    changes = f"stake={stake}", f"main_bet={table['main']}", f"rounds_per_hour={table['pace']}"
    bet, study = analysed(slug, *(f"scenario.{each}" for each in changes))
    assert label == study.verdict.label
    if steadiest := study.verdict.steadiest:
        assert money == words(figures.dollars(study.dollars.headline.net_per_hour))
        for own, steady in zip(study.count_named(study.best_count).cards, steadiest.cards, strict=True):
            assert card_text.steps(own, bet, None if steady == own else steady)[-1] in card
            for row in card_text.depth_rows(steady) if steady.kind == "scorecard" else ():
                assert row[-1] in card

    go(page, f"{base}bets/{slug}/")
    fill(page, cut=rng.randrange(10, 70))
    everywhere(page, base, slug)


def test_every_cell_of_the_grid_and_line_of_the_fold_is_its_pages_answer(visit, base):
    page = visit("bets/21-plus-3/")
    fill(page, stake=300, cut=30)
    expect(shown(page.locator("#tables"), "which")).to_have_text("your table")
    cells = {
        cell.evaluate("(link) => link.href"): (text(cell, "verdict"), text(cell, "inShort"))
        for cell in page.locator(".grid a").all()
    }
    before = row_of(page, base, "21-plus-3")
    fold = page.locator('tr[data-slug="21-plus-3"] details')
    fold.locator("summary").click()
    own, *others = sorted(cells, key=len)
    assert (before[0], len(others)) == (cells[own][0], 5)
    for line in fold.locator("li").all():
        expect(shown(line, "inShort")).to_have_text(
            cells[line.locator("a").evaluate("(link) => link.href")][1]
        )
    for address in others:
        go(page, address)
        label, money = label_and_money(page.locator(".summary"))
        assert cells[address] == (label, f"{money} an hour" if label in LABELS[:2] else "no count wins")


def ramp_in(root):
    ramp = root.locator("[data-ramp]:visible").first
    return dict(zip(*(ramp.locator(part).all_inner_texts() for part in ("dt", "dd")), strict=True))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("slug", ["blackjack-2-decks-h17", "with-side-bets"])
def test_a_plan_at_a_random_table(visit, base, analysed, slug, seed):
    rng, page = random.Random(f"{slug} {seed}"), visit(f"bets/{slug}/")
    unit, spread, leave = rng.choice([15, 50]), rng.choice([5, 14]), rng.choice([-1, 1])
    cut = rng.choice(
        page.locator("[name=cut] option").evaluate_all("(all) => all.map((each) => each.value)")[:4]
    )
    fill(page, unit=unit, spread=spread, leave=leave, cut=cut, pace=70)
    summary = page.locator(".summary")
    expect(shown(summary, "way")).to_have_text(f"sitting out below {figures.signed(leave)}")
    found, ramp, dealt = label_and_money(summary), ramp_in(page.locator("#card")), text(summary, "dealt")
    assert label_and_money(page.locator("#your-table")) == found
    assert [*ramp.values()][:: len(ramp) - 1] == ["sit out", f"${unit * spread}"]

    page.get_by_role("link", name="The whole card").click()
    card = page.locator("#plan-1")
    expect(card.locator(".card-title")).to_contain_text(f"sitting out below {figures.signed(leave)}")
    assert (ramp_in(card), text(card, "verdict")) == (ramp, found[0])
    assert f" {found[1].lstrip('−')} an hour" in text(card, "reason")

    card.get_by_role("link", name="Train it").click()
    page.wait_for_url("**/table.html*")
    wait_for_tools(page)
    assert ramp_in(page.locator("#chart")) == ramp
    assert dealt in page.locator(".opening").text_content()
    press(page.locator("#play"), "Hint")
    at_zero = next(bet for counts, bet in ramp.items() if holds_zero(counts))
    assert at_zero.lstrip("$").replace("sit", "sits") in shown(page, "remark").first.inner_text()
    assert row_of(page, base, slug) == found


def test_a_link_to_the_trainer_gives_the_readers_bets_to_the_right_plan(visit, base):
    sender = visit("bets/blackjack-2-decks-h17/")
    fill(sender, plan=3, spread=20)
    for plan in (1, 3):
        go(sender, f"{base}bets/blackjack-2-decks-h17/table.html?plan={plan}")
        sender.wait_for_url("**spread=20*")
        ramp = ramp_in(sender.locator("#chart"))
        assert ("$200" in ramp.values()) == (plan == 3)
        assert ramp_in(visit(sender.url.removeprefix(base)).locator("#chart")) == ramp
    assert ramp_in(visit("bets/blackjack-2-decks-h17/table.html?plan=3&spread=20").locator("#chart")) == ramp
    assert "At your table" not in visit("bets/blackjack-2-decks-h17/cards.html").inner_text("main")


def holds_zero(counts):
    numbers = [int(each) for each in re.findall(r"[-+]?\d+", counts.replace("−", "-"))]
    return ("≤" in counts or numbers[0] <= 0) and ("≥" in counts or numbers[-1] >= 0)


def test_a_plan_with_side_bets_follows_the_unit_as_analyze_does(visit, analysed):
    page = visit("bets/with-side-bets/?main=50")
    study = analysed("with-side-bets", "plan.1.unit=50")[1]
    plan = study.plans[0]
    hourly = re.findall(r"[\d.]+", label_and_money(page.locator(".summary"))[1])
    assert float(hourly[0]) == pytest.approx(plan.winnings.net_per_hour.value, abs=float(hourly[1]))
    assert ramp_in(page.locator("#card")) == plan_text.ramp(plan)
    assert text(page.locator(".summary"), "verdict") == study.verdict.label == plan.label
    assert "$25 side bets" in text(page.locator(".summary"), "reason")


def test_the_home_pages_best_bets_are_their_pages_figures(visit, base):
    page = visit("")
    best = {
        each.locator("a").get_attribute("href"): each.locator("span").first.text_content()
        for each in page.locator(".best li").all()
    }
    assert len(best) == 4
    for address, figure in best.items():
        go(page, base + address)
        assert words(figure).startswith(f"{label_and_money(page.locator('.summary'))[1]} an hour at ")


def test_the_trigger_menu_moves_every_view(visit, base):
    page = visit("bets/dragon-7/")
    least_risk = label_and_money(page.locator(".summary"))
    fill(page, trigger="most-money")
    expect(shown(page.locator(".summary"), "reason")).to_contain_text("which wins the most money")
    assert everywhere(page, base, "dragon-7")[:2] != least_risk


def test_typed_pays_are_part_of_the_readers_table(visit):
    page = visit("bets/dragon-7/?bankroll=50000")
    summary, tool, pays = (page.locator(each) for each in (".summary", "#your-table", "[name=pays-1]"))
    kelly = text(tool, "kelly")
    pays.fill("30 to 1")
    expect(summary.locator(".verdict")).to_have_text(
        "unbeatable an estimate, for your pay table", use_inner_text=True, timeout=60_000
    )
    assert text(tool, "verdict") == text(page.locator(".estimate"), "verdict") == "unbeatable"
    assert (
        page.locator(".top .count-card:visible, [data-show=kelly]:visible, [data-show=ruin]:visible").count()
        == 0
    )
    oracle = opened(page, "ask-oracle")
    oracle.get_by_role("button", name="K 32").click()
    press(oracle, "Undo")
    expect(shown(oracle, "ev")).to_contain_text("−30.145")
    pays.fill("45")
    expect(shown(oracle, "ev")).to_contain_text("+3.65", timeout=60_000)
    expect(page.locator(".top .count-card:visible")).to_contain_text("45 to 1")
    assert text(tool, "kelly") != kelly
    assert text(opened(page, "drill"), "rule").endswith(f" {text(tool, 'trigger')}.")


def test_pays_and_decks_that_were_built_have_that_pages_answer(visit):
    typed = visit("bets/21-plus-3/?decks=2&main=1")
    built = visit("bets/21-plus-3/standard-2-decks/?main=1")
    for part in (".summary [data-show=reason]", ".assumes", ".top .count-card:visible"):
        assert typed.inner_text(part) == built.inner_text(part)


@pytest.mark.parametrize(
    ("slug", "cuts", "dealing"),
    [
        ("dragon-7", (14, 15), ("87% dealt, with 14 cards", "86% dealt, with 15 cards")),
        ("blazing-7s", (78, 81), ("75% dealt, with 26 cards", "74% dealt, with 27 cards")),
    ],
)
def test_the_cut_at_other_decks_follows_the_rule_of_the_command_line(visit, slug, cuts, dealing):
    page = visit(f"bets/{slug}/?decks=2")
    for cut, expected in zip(cuts, dealing, strict=True):
        fill(page, cut=cut)
        expect(shown(page, "dealing")).to_contain_text(expected, timeout=60_000)


def test_the_drill_deals_the_readers_shoe_and_stake(visit):
    page = visit("bets/dragon-7/?cut=300&stake=40")
    drill = opened(page, "drill")
    assert (text(drill, "stake"), text(drill, "dealt")) == ("$40", "28%")
    page.clock.install()
    press(drill, "Start")
    while "last round" not in text(drill, "words"):
        page.clock.run_for(15_000)
        if text(drill, "words") == "Bet or pass?":
            press(drill, "Pass")
            if "last round" not in text(drill, "words"):
                press(drill, "Deal on")
    assert text(drill, "left") == "301"


def test_insurance_is_offered_in_the_drill_as_often_as_in_play(visit, public):
    script = """async ([file, shoes]) => {
        const site = document.querySelector("script[src]").src;
        const { Drill } = await import(new URL("core/drill.js", site));
        const { Random } = await import(new URL("core/random.js", site));
        const { shoe, pays, choices } = JSON.parse(document.getElementById("counting-data").textContent);
        const [oracle, random] = [{ ...JSON.parse(file)[0], pays: pays[0] }, new Random(3)];
        const found = { rounds: 0, calls: 0, bets: 0, left: 0 };
        for (let dealt = 0; dealt < shoes; dealt++) {
            const [{ card }] = choices.filter(({ name }) => name === "Hi-Lo");
            const chance = () => random.below(2 ** 20) / 2 ** 20;
            const drill = new Drill({ shoe, cardsBehindCut: 78 }, card, oracle, chance);
            while (drill.toDeal) {
                const { cards, isAnOffer } = drill.next();
                found.rounds += cards.length > 1;
                found.calls += isAnOffer;
                found.bets += isAnOffer && drill.call(false).cardBets;
            }
            found.left = Math.max(found.left, drill.left.reduce((sum, each) => sum + each));
        }
        return found;
    }"""
    oracle = json.dumps(data_at(public / "bets/insurance/oracle.bin"))
    found = visit("bets/insurance/").evaluate(script, [oracle, 400])
    assert found["calls"] / found["rounds"] == pytest.approx(1 / 13, rel=0.1)
    assert 0.04 < found["bets"] / found["calls"] < 0.15
    assert found["left"] <= 79


def test_the_list_shows_what_was_asked_for(visit):
    page = visit("")
    rows = page.locator(".ranked tbody tr:visible")
    for label in ("beatable", "marginal", "unbeatable"):
        page.locator("select[name=verdict]").select_option(label)
        assert set(rows.locator('[data-column="verdict"] .label').all_inner_texts()) == {label}
    page.locator("select[name=verdict]").select_option("")
    for searched, names in (
        ("dragon7", ["Dragon 7", "Dragon 7 and Panda 8"]),
        ("xtreme two decks", ["21+3"]),
    ):
        page.get_by_label("Search").fill(searched)
        assert sorted(rows.locator("th > a").all_inner_texts()) == names


def test_a_family_folds_under_its_best_bet(visit):
    page = visit("")
    family = page.locator('tr[data-family="Games of blackjack"]:visible')
    expect(family.locator("th > a")).to_have_text(["Blackjack: two decks"])
    page.get_by_role("button", name="Games of blackjack: 1 more").press("Enter")
    expect(family).to_have_count(2)
    expect(page.get_by_role("button", name="Games of blackjack")).to_be_focused()
    assert family.first.evaluate("(row) => row.nextElementSibling.dataset.slug") == "blackjack-1-deck-6-to-5"
