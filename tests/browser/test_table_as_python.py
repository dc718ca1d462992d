"""The table's play and side bets against the engine's."""

import json
import random
import re

import numpy as np
import pytest

from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.model.side_bets import Reads
from betverdict.games.dealing import deal
from betverdict.games.evaluate import first_match
from betverdict.games.shuffling import shuffle
from betverdict.site.table_pages import TableGame, condition_data, game_data, plan_data
from betverdict.study.game_at_table import game_at
from builders import make_bet
from plans import CROWDED_GAMES, TWO_SPOTS, VARIED_GAMES, dealer_for, game, replayed
from random_conditions import Conditions

IN_ORDER = "{ below: () => 0 }"


@pytest.fixture
def run(visit):
    """Runs a function's body, with `data` and the table's modules in scope."""
    page = visit("method/")
    start = """const site = document.querySelector("script[src]").src;
        const names = ["plan", "simulation", "side-bets"];
        const load = (name) => import(new URL(`core/blackjack/${name}.js`, site));
        const all = Object.assign({}, ...(await Promise.all(names.map(load))));
        const { Counter, Simulation, settlerOf } = all;
        const data = JSON.parse(text);"""
    return lambda body, **data: page.evaluate(f"async (text) => {{ {start} {body} }}", json.dumps(data))


def data_of(table):
    chart = strategy_for(table.rules, table.shoe).chart()
    return game_data(TableGame("", "", table.shoe, table.rules, common_chart=chart))


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("plan", "indices", "rules", "shoe"),
    [
        *VARIED_GAMES,
        *CROWDED_GAMES,
        (TWO_SPOTS, 30, 'variant = "Spanish 21"\nseats = 3', "decks = 4"),
        (TWO_SPOTS, 30, 'variant = "Free Bet"\nseats = 2', "decks = 4"),
        (
            "",
            20,
            'charlie = 5\nhit_split_aces = true\nearly_surrender = "ten"',
            "decks = 2\nextra_round = true",
        ),
        ("", 30, 'variant = "Free Bet"\nlate_surrender = true', "decks = 2"),
        ('count = "fitted"', 40, 'variant = "Spanish 21"\ndoubles = 3', "decks = 2"),
        ("", 40, 'variant = "Australian Pontoon"', "decks = 2"),
        ('count = "fitted"', 40, 'variant = "Double Exposure"', "decks = 2"),
        ("", 40, 'variant = "Power Blackjack"', "decks = 3"),
        ("", 10, 'double_on = "10-11"\nmax_hands = 1', 'decks = 3\nwithout = "T"'),
    ],
)
def test_every_round_of_a_plan_is_the_engines(run, plan, indices, rules, shoe):
    bet, result = game(plan, indices, rules, shoe), replayed(plan, indices, rules, shoe, shoes=2)
    stacks = shuffle(bet.table.shoe, 100_000 // bet.table.shoe.size, np.random.default_rng(1))
    dealt = dealer_for(bet, [each.index for each in result.plays], result.card, result).deal(stacks)
    played = dealt.deal.played & dealt.deal.offered
    script = f"""const counter = new Counter(data.game, data.plan, {IN_ORDER});
        return data.stacks.flatMap((stack) => {{
            const rounds = [];
            counter.shoe.cards.set(stack);
            for (counter.shoe.shuffle(); !counter.shoe.isSpent; ) {{
                const count = counter.count();
                counter.deal(counter.spotsAt(count));
                rounds.push([count, counter.playOut()]);
            }}
            return rounds;
        }});"""
    theirs = run(
        script, game=data_of(bet.table), plan=plan_data(bet.plans[0], result), stacks=stacks.tolist()
    )
    assert theirs == np.column_stack([dealt.counts[played], dealt.results[played]]).tolist()


@pytest.mark.parametrize("slug", ["blackjack-2-decks-h17", "blackjack-1-deck-6-to-5"])
def test_the_simulator_measures_what_the_engine_knows(run, public, slug):
    page = (public / f"bets/{slug}/table.html").read_text(encoding="utf-8")
    table = json.loads(re.search(r'id="game-data">(.*?)</script>', page)[1])
    script = "return data.game.plans.map((plan) => new Simulation(data.game, plan, 1).run(4e6).report.win);"
    for plan, measured in zip(table["plans"], run(script, game=table), strict=True):
        known = plan["known"]["win"]
        assert abs(measured["value"] - known["value"]) < 3 * np.hypot(measured["error"], known["error"])


@pytest.mark.parametrize("seed", range(3))
def test_side_bets_settle_as_the_engines_do(run, seed):
    script = f"""const plan = {{ ...data.game.plans[0], extras: data.extras }};
        const counter = new Counter(data.game, plan, {IN_ORDER});
        const settle = settlerOf({{ outcomes: [{{ when: data.when, pays: 1 }}] }});
        return data.stacks.flatMap((stack) => {{
            const rounds = [];
            counter.shoe.cards.set(stack);
            for (counter.shoe.shuffle(); !counter.shoe.isSpent; ) {{
                counter.deal();
                counter.playOut();
                rounds.push(settle(counter.round).pays > 0);
            }}
            return rounds;
        }});"""
    conditions, results = Conditions("blackjack", random.Random(seed)), set()
    for _ in range(25):
        bet = make_bet("blackjack", 2, (conditions.test(2), 1))
        table, (when,) = bet.table, bet.pay_table.conditions
        stacks = shuffle(table.shoe, 40, np.random.default_rng(seed))
        dealt = deal(table.shoe, game_at(table, [when]), stacks)
        ours = (first_match([when], dealt.game, dealt.rounds.cards).value == 0)[dealt.played].tolist()
        data = {"game": data_of(table), "extras": Reads.of([when])._asdict(), "when": condition_data(when)}
        assert run(script, **data, stacks=stacks.tolist()) == ours, bet.outcomes[0].when
        results |= set(ours)
    assert results == {True, False}
