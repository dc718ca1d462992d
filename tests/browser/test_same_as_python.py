"""The browser's mathematics against the engine's, on the same cases."""

import json
from dataclasses import replace

import numpy as np
import pytest

from betverdict.betfile.load import load_bet
from betverdict.betfile.pays import parse_pay
from betverdict.counts.play import bets
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.games.states import States
from betverdict.model.bet import Wager
from betverdict.model.cards import DECK
from betverdict.model.pays import Prize
from betverdict.model.strategy import count_of
from betverdict.site import tool_data
from betverdict.site.my_table import STANDINGS
from betverdict.study.offers import prepare
from betverdict.text import figures
from betverdict.verdict.labels import judge
from betverdict.verdict.money import round_of, winnings_from
from betverdict.verdict.plans import label_of_plan, winnings_of
from betverdict.verdict.ramps import best_bets, moments
from betverdict.verdict.standing import standing
from betverdict.verdict.streams import bets_of
from betverdict.verdict.study import Study
from builders import catalogue_bet, evs_of, fresh_stages, oracle_of

SLUGS = [
    "high-draw",
    "the-match",
    "dragon-7",
    "dragon-7-panda-8",
    "21-plus-3",
    "baccarat-pair",
    "blackjack-2-decks-h17",
]


@pytest.fixture
def call(visit):
    """Calls a function in `js/core` on each list of arguments. An error comes back as its name."""
    page = visit("method/")
    script = """async ([module, name, shared, cases]) => {
        const site = document.querySelector("script[src]").src;
        const run = (await import(new URL(`core/${module}.js`, site)))[name];
        return JSON.parse(cases).map((each) => {
            try { return run(...JSON.parse(shared), ...each); } catch (error) { return error.name; }
        });
    }"""
    return lambda module, name, cases, *shared: page.evaluate(
        script, [module, name, json.dumps(shared), json.dumps(cases)]
    )


def study_at(public, slug):
    return Study.model_validate_json((public / f"bets/{slug}/study.json").read_bytes(), extra="ignore")


def triggers_of(study):
    """By the browser's name for each: its results by cut, and its bets."""
    own = [cut.of("count") for cut in study.penetration], bets_of(study, "count")
    later = study.steadier and (study.steadier.by_cut, bets_of(study, study.steadier))
    return {"count": own, "steadiest": later or own}


def random_shoes(shoe, count, fewest):
    random = np.random.default_rng(5)
    return [
        random.multivariate_hypergeometric(shoe.cards, size).tolist()
        for size in random.integers(fewest, shoe.size + 1, count)
    ]


@pytest.mark.parametrize("slug", SLUGS)
def test_the_oracle(call, public, slug):
    file = catalogue_bet(slug)
    shoes = random_shoes(file.table.shoe, 12, min(20, file.table.shoe.size // 3))
    for bet, exported in zip(
        file.bets, json.loads((public / f"bets/{slug}/oracle.json").read_text()), strict=True
    ):
        if isinstance(bet, Wager):
            with fresh_stages() as stages:
                oracle = prepare(bet.table, bet.kind, stages).oracle
            evs = evs_of(oracle, States.of(bet.table.shoe.cards, tuple(DECK), np.array(shoes).T))
        else:
            oracle = oracle_of(bet)
            evs = [float(oracle.price_of(tuple(left)).ev) for left in shoes]
            exported["pays"] = [*map(float, bet.pay_table.pays)]
        assert call("oracle", "evOf", [[left] for left in shoes], exported) == pytest.approx(
            list(evs), abs=1e-12
        )


@pytest.mark.parametrize("slug", SLUGS)
def test_every_count_card(call, public, slug):
    shoe = catalogue_bet(slug).table.shoe
    shoes = random_shoes(shoe, 300, 2)
    states, decisions = States.of(shoe.cards, tuple(DECK), np.array(shoes).T), set()
    for card in (card for count in study_at(public, slug).counts for card in count.cards if card):
        theirs = call(
            "counts", "readCount", [[left] for left in shoes], tool_data.card_data(card), shoe.cards
        )
        assert [each["bets"] for each in theirs] == bets(count_of(card), states).tolist(), card
        decisions |= {each["bets"] for each in theirs}
    assert decisions == {True, False}


@pytest.mark.parametrize("slug", ["insurance", "bust-bonus", "third-card"])
def test_bets_on_cards_shown(call, public, slug):
    """On rounds that the engine deals, offered or not."""
    bet, (exported,) = (
        load_bet(public / f"bets/{slug}/{slug}.toml"),
        json.loads((public / f"bets/{slug}/oracle.json").read_text()),
    )
    oracle, shoe = oracle_of(bet), bet.table.shoe
    exported["pays"] = [*map(float, bet.pay_table.pays)]
    two_decks = shoe.with_decks(2).cards
    exact = [*map(float, oracle.price_of(two_decks).probabilities)]
    assert call("oracle", "freshChances", [[two_decks]], exported) == [pytest.approx(exact)]
    dealt = deal(shoe, oracle.game, shuffle(shoe, 40, np.random.default_rng(3)))
    offered, refused = (
        np.flatnonzero(dealt.has_price & each)[:200] for each in (dealt.offered, ~dealt.offered)
    )

    def before_showing(states):
        rounds = zip(states.unseen.T.tolist(), states.shown.cards.T.tolist(), strict=True)
        return [
            [[count + cards.count(card) for card, count in enumerate(left)], cards] for left, cards in rounds
        ]

    states = dealt.states(tuple(DECK), offered)
    cases, (names, situation_of) = before_showing(states), states.shown.situations
    assert call("oracle", "evOf", cases, exported) == pytest.approx(list(evs_of(oracle, states)), abs=1e-6)
    assert set(call("oracle", "evOf", before_showing(dealt.states(tuple(DECK), refused)), exported)) == {None}
    situations = call("oracle", "situationIn", [[cards] for _, cards in cases], exported)
    assert situations == [names[each] for each in situation_of]
    for card in (count.cards[0] for count in study_at(public, slug).counts):
        rounds = [*zip(states.unseen.T.tolist(), situations, strict=True)]
        theirs = call("counts", "readCount", rounds, tool_data.card_data(card), shoe.cards)
        assert [each["bets"] for each in theirs] == bets(count_of(card), states).tolist(), card
    for cards in call("oracle", "dealOffer", [[shoe.cards]] * 10, exported):
        assert oracle.price_given(shoe.cards, cards).offered == 1


@pytest.mark.parametrize("slug", SLUGS)
def test_dollars_and_verdicts(call, public, slug):
    study, usual, random = study_at(public, slug), catalogue_bet(slug).scenario, np.random.default_rng(1)
    data = tool_data.your_table(study)
    cases = [
        {
            "cut": int(len(study.penetration) * random.random() ** 2),
            "stake": stake,
            "main": main,
            "pace": 65,
            "bankroll": 100 * stake,
        }
        for stake in (5, 100, 2500)
        for main in (0, 10, 100)
        for _ in range(4)
    ]
    labels = call("money", "verdict", [[case] for case in cases], data)
    scenarios = [
        replace(usual, stake=case["stake"], main_bet=case["main"], rounds_per_hour=case["pace"])
        for case in cases
    ]
    for case, scenario, label in zip(cases, scenarios, labels, strict=True):
        at_cut = study.model_copy(update={"cards_behind_cut": case["cut"]})
        assert label == judge(at_cut, scenario, study.steadier).label

    for player, (by_cut, made) in triggers_of(study).items():
        results = call("money", "winnings", [[case] for case in cases], data, player)
        printed = call("format", "dollars", [[result["perHour"]] for result in results])
        for case, scenario, result, text in zip(cases, scenarios, results, printed, strict=True):
            ours = winnings_from(round_of(by_cut[case["cut"]], scenario, study.main_game), scenario, made)
            assert result["perHour"] == pytest.approx(
                {"value": ours.net_per_hour.value, "error": ours.net_per_hour.error}
            )
            assert text == figures.dollars(ours.net_per_hour)
            assert (result["n0"] is None) == (ours.long_run is None)
            if ours.long_run:
                assert result["n0"]["value"] == pytest.approx(ours.long_run.n0.value)
                assert result["riskOfRuin"] == pytest.approx(ours.long_run.risk_of_ruin.value)


@pytest.mark.parametrize("slug", SLUGS)
def test_the_pays_have_the_replays_moments(call, public, slug):
    """The mean is set, so it is the second moment that shows whether the chances are right."""
    study = study_at(public, slug)
    players, cut = tool_data.your_table(study)["players"], study.cards_behind_cut
    for player, (by_cut, _) in triggers_of(study).items():
        (streams,) = call("streams", "streamsAt", [[cut]], players.get(player, players["count"]))
        mean, second = (
            sum(each["chance"] * each["pays"] ** power for stream in streams for each in stream)
            for power in (1, 2)
        )
        assert mean == pytest.approx(by_cut[cut].units_per_100 / 100)
        assert second == pytest.approx(by_cut[cut].second_moment, rel=0.03)


@pytest.mark.parametrize("slug", SLUGS)
def test_a_row_of_the_list_at_any_table(call, public, slug):
    study, bet, random = study_at(public, slug), catalogue_bet(slug), np.random.default_rng(3)
    row = json.loads((public / STANDINGS).read_bytes())[slug]
    data = row.get("plan", row["flat"])
    for _ in range(12):
        typed = {"stake": random.choice([25, 200]), "main": random.choice([5, 50]), "pace": 65}
        typed = {name: str(each) for name, each in {**typed, "dealt": random.integers(50, 100)}.items()}
        (settings,) = call("my-table", "settingsAt", [[typed]], data["terms"])
        (theirs,) = call("my-table", "standing", [[settings]], data["study"])
        scenario = replace(
            bet.scenario, stake=settings["stake"], main_bet=settings["main"], rounds_per_hour=65
        )
        plans = tuple(plan.model_copy(update={"unit": settings["stake"]}) for plan in study.plans)
        at_my_table = replace(bet, scenario=scenario), study.model_copy(update={"plans": plans})
        ours = standing(*at_my_table, settings["cut"])
        assert theirs["label"] == ours.label
        for figure, own in ((theirs["ours"]["perHour"], ours.net_per_hour), (theirs["score"], ours.score)):
            # The list's file keeps fewer digits than a Study, but far more than any error leaves to print.
            assert not own or abs(figure["value"] - own.value) < 0.01 * own.error + 1e-4 * abs(own.value)


def test_a_plans_ramps_and_figures(call, public):
    study, random = study_at(public, "blackjack-2-decks-h17"), np.random.default_rng(2)
    data, usual = tool_data.your_plan(study), catalogue_bet("blackjack-2-decks-h17").scenario
    for plan, exported in zip(study.plans, data["plans"], strict=True):
        for cut in plan.by_cut[::2]:
            rows, cases = exported["cuts"][cut.cards_behind_cut], [[1, 0], [4, 2], [8, 0], [30, 5]]
            ramps = [best_bets(cut.fitting_rounds, cut.fitting_wins, *case) for case in cases]
            assert call("plans", "bestBets", cases, rows["fitting"]) == ramps
            ramps += [plan.bets, random.integers(0, 9, len(plan.bets)).tolist()]
            results = call("plans", "outcome", [[ramp, data["rules"]] for ramp in ramps], rows)
            ruins = call("plans", "riskOfRuin", [[result, 100] for result in results])
            for ramp, result, ruin in zip(ramps, results, ruins, strict=True):
                ours = winnings_of(moments(cut.rows, ramp), 1, usual)
                assert result["net"] == pytest.approx(ours.net_per_100.times(0.01).model_dump())
                assert (result["label"], result["n0"] is None) == (label_of_plan(ours), ours.long_run is None)
                if run := ours.long_run:
                    assert result["n0"] == pytest.approx(run.n0.model_dump())
                    assert result["score"] == pytest.approx(run.score.model_dump())
                    assert ruin == pytest.approx(run.risk_of_ruin.value)


def test_pays(call):
    def ours(text):
        try:
            pay = parse_pay(text).pay
        except InputError:
            return "RangeError"
        if isinstance(pay, Prize):
            return pytest.approx({"dollars": float(pay.dollars), "shareOfMeter": float(pay.share_of_meter)})
        return pytest.approx(float(pay))

    typed = [
        "9 to 5",
        "9:5",
        " 9 To  1",
        "9-1",
        "9/1",
        "13 for 1",
        "3-for-2",
        "PUSH",
        "0.95",
        ".5",
        "−2",
        "-0.5",
        "+3",
    ]
    typed += ["", "1,5", "9 to 0", "nine", "1e3", "-9 to 5", "2000000000", "1 to 0.0000000001", '1"\nname="x']
    typed += [
        "1,000 to 1",
        "1,00 to 1",
        "0,500",
        "1.000 to 1",
        "+150",
        "-110",
        "Even  money",
        "lose",
        "LOSES",
    ]
    typed += ["$200", "$ 1,250.50", "$1.000", "$-5", "$", "$2000000000", "constructor", "2.125% of meter"]
    typed += ["10% of meter", "100 % of the jackpot", "meter", "0% of meter", "101% of meter", "10%"]
    typed += [
        "-40",
        "-5",
        "lose half",
        "Loses 2",
        "lose 40 stakes",
        "+1,000",
        "1.0000 to 1",
        "1,000.125",
        "1:11",
    ]
    assert call("pays", "parsePays", [[text] for text in typed]) == [ours(text) for text in typed]
