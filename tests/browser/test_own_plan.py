"""A reader's own game and plan: against the engine, and from the page to the card to the trainer."""

import json
import random
import re
from math import hypot
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from betverdict.betfile.indices import parse_index
from betverdict.betfile.load import parse_bet
from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.model.common_games import DECKS, EIGHTEEN, MENUS, PAYS
from betverdict.blackjack.model.plan import LARGEST_COUNT
from betverdict.errors import InputError
from betverdict.model.findings import Request
from betverdict.study.plan_replay import replay_plan
from betverdict.text import plan_text
from betverdict.verdict.plans import plan_result
from builders import fresh_stages
from pages import press, shown, wait_for_tools
from plans import FOUR, ODD_INDICES

PAGE = "your-plan/"
MEASURE = """async (rounds) => {
    const site = document.querySelector("script[src]").src;
    const load = (name) => import(new URL(name, site));
    const own = await (await load("views/own-plan/form.js")).planAt(location.href, location.search);
    const { Measurement } = await load("core/blackjack/measurement.js");
    const { report } = new Measurement(own.game, own.plan, 1).run(rounds);
    return { ev: own.game.chart.ev, indices: own.plan.indices, ...report };
}"""
MINE = {
    "name": "Friday <b>night</b>",
    "decks": "2",
    "soft17": "hits",
    "others": "2",
    "dealt": "65",
    "leave": "-2",
    "ramp": "below: 10\n+1: 2x20\n+3: 2x$50",
    "indices": "insurance >= 3\n16 v T stand >= 0\n12 v 3 stand >= 2",
}


def random_plan(seed):
    chance = random.Random(seed)
    typed = {name: chance.choice([*choices]) for name, (_, choices) in MENUS.items()}
    typed |= {
        "decks": DECKS[seed % len(DECKS)],
        "pays": chance.choice([*PAYS][:2] + ["3 to 2"] * 3),
        "others": chance.randint(0, 1 if seed % len(DECKS) == 0 else 3),
        "count": chance.choice(["Hi-Lo", "Zen", "Halves", "Hi-Opt II", "Omega II"]),
        "depth": chance.choice(["exact", "half deck", "quarter deck"]),
        "rounding": chance.choice(["floor", "truncate", "nearest"]),
        "aces": chance.randint(0, 1),
        "leave": chance.choice(["", -1, -3]),
        "lost": chance.randint(0, 8),
        "dealt": chance.randint(55, 65) if seed % len(DECKS) < 2 else chance.randint(75, 85),
        "rounds": 3 if seed == 0 else "",
        "ramp": f"below: {chance.choice([0, 10])}\n1: 25\n"
        f"2: {chance.randint(1, 2)}x75\n4: {chance.randint(1, 3)}x150",
    }
    if seed == 7:
        typed |= {"count": "KO", "leave": "", "ramp": "below: 10\n-1: 60\n2: 2x120"}
        return typed | {"indices": "insurance >= 3\n16 v T stand >= -2"}
    if seed == 8:
        indices = "16 v T stand >= 0", "8,8 v T split <= 7", "12 v 2 stand >= -1", "6,6 v 2 split >= 1"
        return typed | {"ramp": "1: 0\n2: 50\n4: 2x100", "indices": "\n".join(indices), "surrender": "none"}
    surrenders = typed["surrender"] in ("late", "early")
    usable = [
        each
        for each in (*(ODD_INDICES if seed % 4 == 1 else EIGHTEEN), *FOUR[:3] * surrenders)
        if "double" not in each or (typed["double"] == "any" and typed["surrender"] in ("none", "late"))
    ]
    chosen = chance.sample(usable, 7)
    # Odd indices are meant, however much they cost in this game.
    meant = {"stand": "hit", "hit": "stand", "double": "hit", "split": "stand", "surrender": "hit"}
    ends = (
        f" else {meant[each.split()[-3]]}" if seed % 4 == 1 and "else" not in each else "" for each in chosen
    )
    return typed | {"indices": "\n".join(map("".join, zip(chosen, ends, strict=True)))}


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download the bet file")
    return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8")


def figure(page, name):
    value, error = re.findall(r"[\d.]+", shown(page, name).first.inner_text().replace(",", ""))
    return float(value), float(error)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("seed", range(10))
def test_a_downloaded_plan_is_the_same_plan_in_the_engine(visit, seed):
    page = visit(f"{PAGE}?{urlencode(random_plan(seed))}")
    assert [*filter(None, page.locator(".fault").all_inner_texts())] == []
    press(page, "Stop")
    bet = parse_bet(downloaded(page)[1], "mine")
    (named,), shoe = bet.plans, bet.table.shoe
    with fresh_stages() as stages:
        found = replay_plan(named.question(bet.table), Request(precision=0.03), stages)
    ours, theirs = plan_result(named, found, shoe.cards_behind_cut, bet.scenario), page.evaluate(MEASURE, 8e6)

    assert theirs["ev"] == pytest.approx(strategy_for(bet.table.rules, shoe).play.ev, abs=1e-12)
    changes = json.loads(found.changes.model_dump_json())
    assert {key: theirs["indices"][key] for key in changes} == changes
    card = page.locator("#own-card")
    assert card.locator("ol li").all_text_contents() == [*plan_text.steps(bet, named, ours)]
    rows = [row.split("\t") for row in card.locator(".indices tbody tr").all_inner_texts()]
    assert rows == [[*row] for row in plan_text.in_the_order_of_play(ours)]

    score = 1e6 * theirs["mean"] ** 2 / theirs["square"]
    error = hypot(2 * score * theirs["error"] / theirs["mean"], ours.score.error)
    assert (score, error < 0.1 * score) == (pytest.approx(ours.score.value, abs=3 * error), True)
    assert theirs["meanBet"] == pytest.approx(ours.mean_bet, rel=0.01)


def test_indices_are_read_as_a_bet_file_reads_them(visit):
    texts = [
        *(
            *EIGHTEEN,
            *FOUR,
            *ODD_INDICES,
            "A,8 vs 6: double 1+",
            "88 v 10 split 0-",
            "Insure at +2.5 or more",
        ),
        *(
            "no insurance < 3",
            "15 v T no surrender <= -1",
            "s18 against ace stay ≥ +1",
            "12v4 hit<−1",
            "insurance > 1.5",
        ),
        *(
            "16 v T",
            "16 v T stand",
            "16 v T stand >=",
            "21 v 5 hit >= 1",
            "9,7 v T stand >= 0",
            "16 v 12 hit >= 1",
        ),
        *(
            "16 v T stand >= 0.5",
            "16 v T run >= 1",
            "insurance >= 3 else hit",
            "16 v T stand >= 0 else stand",
        ),
        *(f"16 v T stand >= {count}" for count in (LARGEST_COUNT, LARGEST_COUNT + 1)),
    ]
    script = """async (texts) => {
        const site = document.querySelector("script[src]").src;
        const { parseIndex, written } = await import(new URL("core/own-plan/typed.js", site));
        return texts.map((text) => { try { return written(parseIndex(text)); } catch { return null; } });
    }"""

    def ours(text):
        try:
            return str(parse_index(text))
        except InputError:
            return None

    assert visit("method/").evaluate(script, texts) == [*map(ours, texts)]


def test_one_plan_goes_from_the_page_to_the_card_to_the_trainer(visit, base):
    page = visit(PAGE, reduced_motion="reduce")
    edge = shown(page, "edge").inner_text()
    for name, value in MINE.items():
        field = page.locator(f'[name="{name}"]')
        field.select_option(value) if name in ("decks", "soft17") else field.fill(value)
    page.get_by_label("Bankroll").fill("5000")
    expect(shown(page, "edge")).not_to_have_text(edge)
    card = page.locator("#own-card")
    expect(card).to_contain_text("Friday <b>night</b>: Hi-Lo, seated, leaving below −2")
    expect(shown(page, "reason")).to_contain_text("bets $10 to 2 × $50, using Hi-Lo and 3 changes")
    first = figure(page, "score")[1]
    expect(shown(page, "progress")).to_contain_text(re.compile(r"^[3-9],\d{3},\d{3} rounds"), timeout=60_000)
    press(page, "Stop")
    expect(shown(page, "status")).to_contain_text("Stopped after")
    score = figure(page, "score")
    page.wait_for_timeout(600)
    assert figure(page, "score") == score
    assert score[1] < first
    expect(shown(page, "ruin")).to_contain_text("%")

    name, text = downloaded(page)
    assert (name, parse_bet(text, "mine").name, "5000" in text + page.url) == (
        "friday-b-night-b.toml",
        MINE["name"],
        False,
    )
    assert card.locator("dl.strip").last.inner_text().split("\n") == [
        *("≤ −3", "leave", "−2 to 0", "$10", "+1 to +2", "2 × $20", "≥ +3", "2 × $50")
    ]
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 1
    press(page, "Save it")
    expect(shown(page, "saved")).to_contain_text("is saved")
    printed, link = card.locator("article").inner_text(), page.url
    assert visit(link.removeprefix(base)).locator("#own-card article").inner_text() == printed

    press(page, "Train it at the table")
    play = page.locator("#play")
    expect(play).to_be_visible()
    assert page.locator("#chart article").inner_text() == printed
    page.clock.install()
    seen = set()
    for _ in range(400):
        press(play, "Hint")
        hint = shown(play, "remark").inner_text()
        if "leaves for" in hint:
            press(play, "Leave")
            expect(shown(play, "remark")).to_contain_text("That was the time to leave")
            seen.add("leave")
        elif bet := re.search(r"bets (\d+)(?: on each of (\d) spots)?", hint):
            page.evaluate("([chips]) => document.querySelector('[name=bet]').value = chips", [bet[1]])
            play.get_by_label("Spots").select_option(bet[2] or "1")
            press(play, "Deal")
            expect(page.locator(".others li").nth(1)).to_be_visible()
            seen.add(bet[2] or "1")
        else:
            choice = re.search(r"says (\w+)", hint)[1]
            press(play, "No insurance" if choice == "decline" else choice.capitalize())
        page.clock.run_for(1000)
        if (
            len(seen) == 3
            and play.get_by_role("button", name="Deal").get_attribute("aria-disabled") == "false"
        ):
            break
    right, asked = shown(play, "bets").inner_text().split(" of ")
    assert (seen, right, shown(play, "cost").inner_text()) == ({"leave", "1", "2"}, asked, "0")

    page.goto(f"{base}bets/saved.html")
    wait_for_tools(page)
    expect(page.locator("table.saved tbody")).to_contain_text(MINE["name"])
    assert shown(page, "score").first.text_content().startswith(str(score[0]).removesuffix(".0"))
    assert page.locator("#trip-sheet article").inner_text() == printed


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"others": "5", "ramp": "below: 10\n2: 3x50"}, "ramp", "make 8 hands, but a table has at most 7"),
        ({"ramp": "2: 8x50"}, "ramp", "is 8 spots"),
        ({"ramp": "below: 10\n+2:"}, "ramp", "“+2:” cannot be read"),
        ({"indices": "insurance >= 3\n16 v T sta"}, "indices", "“16 v T sta” cannot be read"),
        ({"indices": "16 v 6 hit >= -1"}, "indices", "would hit at a count of 0, which costs"),
        ({"indices": "15 v T surrender >= 0"}, "indices", "these rules do not let that hand surrender"),
        ({"indices": "16 v T stand >= 0\n16 v T hit <= 2"}, "indices", "settles the same choice"),
        ({"ramp": "ramp = { 1 = 2, 2 = 4 }"}, "ramp", "That ramp is in units"),
        ({"leave": "2"}, "leave", "you would leave every shoe at once"),
        ({"dealt": "99"}, "dealt", "could run out of cards"),
        ({"rounds": "90"}, "rounds", "the cards last for"),
        ({"others": "9"}, "others", "Give a whole number from 0 to 6"),
    ],
)
def test_bad_input_gets_a_message_and_is_kept(visit, base, typed, field, message):
    page = visit(PAGE)
    for name, value in typed.items():
        page.locator(f'[name="{name}"]').fill(value)
    for _ in range(2):
        expect(page.locator(f"#{field}-fault")).to_contain_text(message)
        expect(page.locator(".figures")).to_be_hidden()
        assert {name: page.locator(f'[name="{name}"]').input_value() for name in typed} == typed
        page.goto(base + PAGE)


def test_a_bankroll_below_the_smallest_bet_is_named(visit):
    page = visit(PAGE)
    page.get_by_label("Bankroll").fill("5")
    expect(page.locator("#bankroll-fault")).to_have_text("That is less than your smallest bet, which is $10.")


def test_a_ramp_and_indices_may_be_pasted_from_a_bet_file(visit):
    pasted = {
        "ramp": 'ramp = { below = "$25", 2 = "$100", 4 = "2x$1,500" }',
        "indices": 'indices = ["insurance >= 3", "T,T v 6 split >= 4",\n  "16 v T stand >= 0"]',
    }
    text = downloaded(visit(f"{PAGE}?{urlencode(pasted)}"))[1]
    assert 'ramp = { below = "$25", 2 = "$100", 4 = "2x$1500" }' in text
    assert len(parse_bet(text, "mine").plans[0].plan.indices) == 3


def test_a_trip_follows_the_hours_and_the_bankroll(visit):
    page = visit("bets/dragon-7/")
    page.get_by_label("Bankroll, $").fill("3000")
    page.get_by_text("What could happen on a trip?").click()
    chances = []
    for hours in ("2", "200"):
        before = shown(page, "trip-range").inner_text()
        page.get_by_label("Hours of play").fill(hours)
        expect(shown(page, "trip-range")).not_to_have_text(before)
        chances.append(
            [
                float(re.search(r"[\d.]+", shown(page, f"trip-{name}").inner_text())[0])
                for name in ("behind", "ruin")
            ]
        )
    assert chances[0][0] > chances[1][0]
    assert chances[0][1] < chances[1][1]
    assert (page.locator(".your-trip .band").count(), "hours" in page.url) == (2, False)


def test_a_ramp_that_starts_with_nothing_sits_out_below_it(visit):
    assert 'below = "$0", 1 = "$0"' in downloaded(visit(f"{PAGE}?{urlencode({'ramp': '+1: 0; +2: 50'})}"))[1]


@pytest.mark.parametrize("soft17", ["stands", "hits"])
@pytest.mark.parametrize("decks", DECKS)
def test_the_eighteen_suit_any_shoe(visit, decks, soft17):
    page = visit(f"{PAGE}?decks={decks}&soft17={soft17}&dealt=60")
    press(page, "Use Don Schlesinger’s eighteen")
    expect(page.locator("#own-card .indices tbody tr")).to_have_count(18)


def test_a_plan_from_a_link_leaves_the_readers_own_as_it_was(visit, base):
    page = visit(PAGE)
    page.locator('[name="ramp"]').fill("below: 25")
    page.goto(f"{base}{PAGE}?decks=8")
    page.get_by_label("Rounds an hour").fill("60")
    page.goto(base + PAGE)
    expect(page.locator('[name="ramp"]')).to_have_value("below: 25")
