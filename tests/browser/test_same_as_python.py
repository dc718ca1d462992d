"""The browser's mathematics against the engine's, on the same cases."""

import json
import re

import numpy as np
import pytest
from pydantic.alias_generators import to_camel, to_snake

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
from betverdict.study.offers import prepare
from betverdict.text import answer_text
from betverdict.verdict.answer import CasinoTable, answer, triggers_of
from betverdict.verdict.ramps import best_bets
from betverdict.verdict.trip import Swings, chance_behind, chance_of_ruin
from builders import catalogue_bet, evs_of, fresh_stages, oracle_of
from pages import data_at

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


def results_at(call, public, slug):
    return call("results", "unpacked", [[data_at(public / f"bets/{slug}/results.bin")]])[0]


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
    for bet, exported in zip(file.bets, data_at(public / f"bets/{slug}/oracle.bin"), strict=True):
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
def test_every_count_card(call, analysed, slug):
    shoe = catalogue_bet(slug).table.shoe
    shoes = random_shoes(shoe, 300, 2)
    states, decisions = States.of(shoe.cards, tuple(DECK), np.array(shoes).T), set()
    for card in (card for count in analysed(slug)[1].counts for card in count.cards if card):
        theirs = call(
            "counts", "readCount", [[left] for left in shoes], tool_data.card_data(card), shoe.cards
        )
        assert [each["bets"] for each in theirs] == bets(count_of(card), states).tolist(), card
        decisions |= {each["bets"] for each in theirs}
    assert decisions == {True, False}


@pytest.mark.parametrize("slug", ["insurance", "bust-bonus", "third-card"])
def test_bets_on_cards_shown(call, public, analysed, slug):
    """On rounds that the engine deals, offered or not."""
    bet, (exported,) = (
        load_bet(public / f"bets/{slug}/{slug}.toml"),
        data_at(public / f"bets/{slug}/oracle.bin"),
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
    for card in (count.cards[0] for count in analysed(slug)[1].counts):
        rounds = [*zip(states.unseen.T.tolist(), situations, strict=True)]
        theirs = call("counts", "readCount", rounds, tool_data.card_data(card), shoe.cards)
        assert [each["bets"] for each in theirs] == bets(count_of(card), states).tolist(), card
    for cards in call("oracle", "dealOffer", [[shoe.cards]] * 10, exported):
        assert oracle.price_given(shoe.cards, cards).offered == 1


def random_settings(random, study):
    typed = {
        "stake": random.choice([5, 100, 2500]),
        "main": random.choice([0, 5, 10, 100]),
        "pace": 65,
        "bankroll": 20_000,
        "trigger": random.choice(["", "", "most-money"]),
        "plan": random.integers(1, 4),
        "spread": random.choice(["", "1", "4", "20"]),
        "leave": random.choice(["", "", "0", "2"]),
    }
    cut = int(study.shoe_size * random.random() ** 2)
    moved = {"cut": cut, "dealt": 100 - 100 * cut / study.shoe_size} if random.random() < 0.7 else {}
    return {name: str(each) for name, each in (typed | moved).items()}


def is_as_ours(theirs, ours):
    """Away from its own cut, the browser's file keeps fewer digits, but more than are printed."""
    if ours is None:
        return theirs is None
    return abs(theirs["value"] - ours.value) <= 0.1 * ours.error + 1e-3 * abs(ours.value) + 0.005


@pytest.mark.parametrize(
    "slug", [*SLUGS, "insurance", "capped-ladies", "blazing-7s", "with-side-bets", "red-dog", "third-card"]
)
def test_the_answer_and_its_words_at_random_tables(call, public, analysed, slug):
    (bet, study), random = analysed(slug), np.random.default_rng(1)
    results = results_at(call, public, slug)
    cases = [[typed] for typed in ({}, *(random_settings(random, study) for _ in range(40)))]
    tables = call("my-table", "tableAt", cases, results)
    answers = call("answer", "answer", [[table] for table in tables], results)
    said = call("answer-words", "texts", [*zip(tables, answers, strict=True)], results)
    for table, theirs, their_words in zip(tables, answers, said, strict=True):
        asked = CasinoTable(**{to_snake(name): each for name, each in table.items() if name != "hours"})
        ours = answer(study, asked)
        for name in ("label", "whose", "wins", "trigger", "steadiest"):
            assert theirs[name] == getattr(ours, name), (name, table)
        assert tuple(theirs["reasons"]) == ours.reasons
        for name in ("per_hour", "ceiling", "n0", "score", "bankroll"):
            assert is_as_ours(theirs.get(to_camel(name)), getattr(ours, name)), (name, table)
        assert theirs["perHour"]["error"] == pytest.approx(ours.per_hour.error, rel=0.05, abs=0.001)
        assert theirs.get("ruin") == (None if ours.ruin is None else pytest.approx(ours.ruin, abs=0.002))
        words = answer_text.texts(bet, study, asked, ours)
        if asked.cut != study.cards_behind_cut or (study.plans and table != tables[0]):
            # A last digit may then round the other way
            words, their_words = (
                {name: re.sub(r"\d[\d,.]*", "9", text) for name, text in each.items()}
                for each in (words, their_words)
            )
        assert their_words == words
    assert (tables[0]["cut"], answers[0]["label"]) == (study.cards_behind_cut, study.verdict.label)


@pytest.mark.parametrize("slug", SLUGS[:-1])
def test_the_pays_have_the_replays_moments(call, public, analysed, slug):
    """The mean is set, so it is the second moment that shows whether the chances are right."""
    study = analysed(slug)[1]
    cut, triggers = study.cards_behind_cut, results_at(call, public, slug)["triggers"]
    for theirs, ours in [*zip(triggers, triggers_of(study), strict=True)][:2]:
        (streams,) = call("streams", "streamsAt", [[cut]], theirs)
        mean, second = (
            sum(each["chance"] * each["pays"] ** power for stream in streams for each in stream)
            for power in (1, 2)
        )
        assert mean == pytest.approx(ours.by_cut[cut].units_per_100 / 100)
        assert second == pytest.approx(ours.by_cut[cut].second_moment, rel=0.03)


def test_a_plans_best_ramps(call, analysed):
    for plan in analysed("blackjack-2-decks-h17")[1].plans:
        for cut in plan.by_cut[::2]:
            fitting, rows = (cut.fitting_rounds, cut.fitting_wins), range(len(plan.bets))
            ways = [[1 + more * (row > len(rows) / 2) for row in rows] for more in (0, 2)]
            cases = [[spots, *each] for spots in ways for each in ([1, 0], [4, 2], [8, 0], [30, 5])]
            assert call("plans", "bestBets", cases, fitting) == [best_bets(*fitting, *case) for case in cases]


@pytest.mark.parametrize(
    "stream", [[], [(40, 0.0026), (-1, 0.09)], [(5000, 0.00002), (9, 0.002), (-1, 0.06)]]
)
def test_trips(call, stream):
    swings = Swings([stream] * bool(stream), -0.0004, 0.013)
    theirs = swings._asdict() | {
        "streams": [[{"pays": a, "chance": b} for a, b in each] for each in swings.streams]
    }
    cases = [[1, 2], [50, 3], [1600, 12.5], [40_000, 100]]
    assert call("trip", "chanceOfRuin", cases, theirs) == pytest.approx(
        [chance_of_ruin(swings, *each) for each in cases], abs=1e-7
    )
    assert call("trip", "chanceBehind", cases, theirs) == pytest.approx(
        [chance_behind(swings, each) for each, _ in cases], abs=1e-7
    )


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
