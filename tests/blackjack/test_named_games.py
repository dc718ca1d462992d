"""Spanish 21, Pontoon, Double Exposure and Power Blackjack, against print and a separate calculation."""

from dataclasses import replace

import numpy as np
import pytest

from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.wagers.rule_worth import worth_of_rules
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.study.main_game import price_main_game
from betverdict.text import plan_text
from builders import catalogue_bet, fresh_stages
from named_games import EXPOSED, GAMES, HITS, SPANISH, basic
from plans import game, replayed

NO_DAS = 'double_after_split = false\nblackjack_tie = "push"\n'


@pytest.mark.parametrize(
    ("rules", "decks", "calculated", "published"),
    [
        (SPANISH, 6, 0.3644, 0.37),
        (SPANISH, 8, 0.3847, 0.38),
        (SPANISH + HITS, 6, 0.7768, 0.78),
        (SPANISH + HITS, 8, 0.7985, 0.80),
        (SPANISH + HITS + "doubles = 3", 6, 0.4167, 0.42),
        (SPANISH + HITS + "doubles = 3", 8, 0.4452, 0.45),
        ('variant = "Australian Pontoon"', 8, 0.330 + 0.015, 0.34),  # without the super bonus
        (EXPOSED, 8, 0.629, None),
        (EXPOSED + HITS + "max_hands = 4", 6, 0.639, None),
        (EXPOSED + HITS + 'max_hands = 4\ndouble_on = "9-11"', 6, 0.771, None),
        (EXPOSED + HITS + NO_DAS, 6, 1.439, None),
        (EXPOSED + HITS + NO_DAS + 'double_on = "9-11"', 6, 1.561, None),
        ('variant = "Power Blackjack"', 8, 1.2008, 1.2),
    ],
)
def test_edges(rules, decks, calculated, published):
    """The published ones are Wikipedia's and Evolution's. Those of Double Exposure include a cut card."""
    edge = -100 * basic(rules, decks).best_ev
    assert edge == pytest.approx(calculated, abs=0.005)
    assert published is None or edge == pytest.approx(published, abs=0.01)


@pytest.mark.parametrize(
    ("rule", "calculated", "published"),
    [
        ('blackjack_pays = "2 to 1"', 2.263, 2.27),
        ('[[bonus]]\nranks = "A T"\nsuits = "same"\npays = "2 to 1"', 0.566, 0.57),
        ("twenty_one_wins = true", 0.541, 0.54),
        ('blackjack_tie = "wins"', 0.328, 0.32),
        ("double_any_cards = true", 0.228, 0.23),
        ("rescue = true", 0.107, None),
        ("doubles = 2", 0.622, None),
        ("doubles = 3", 0.716, None),
        ("double_up_to = 3", 1.909, None),
        ('ties = "lose"', -8.829, None),
        ('peek = false\nno_peek_loses = "original"', 0, 0),
        ('peek = false\nno_peek_loses = "original and busted"', -0.032, None),
    ],
)
def test_the_gain_of_each_rule_alone(rule, calculated, published):
    """The published ones are Michael Shackleford's."""
    gain = 100 * (basic(rule, 8).best_ev - basic("", 8).best_ev)
    assert gain == pytest.approx(calculated, abs=0.005)
    assert published is None or gain == pytest.approx(published, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "surrender", "split_aces", "after_a_split", "rescue"),
    [("spanish-21", 0.0068, 0.279, 0.025, 0.035), ("spanish-21-h17", 0.0179, 0.275, 0.023, 0.031)],
)
def test_what_spanish_21s_rules_are_worth(slug, surrender, split_aces, after_a_split, rescue):
    rules, shoe = catalogue_bet(slug).table.rules, catalogue_bet(slug).table.shoe
    worth = worth_of_rules(rules, shoe)
    unsplit = replace(rules, bonuses=tuple(replace(each, after_split=False) for each in rules.bonuses))
    worth["after a split"] = strategy_for(rules, shoe).best_ev - strategy_for(unsplit, shoe).best_ev
    ours = [100 * worth[key] for key in ("late_surrender", "hit_split_aces", "after a split", "rescue")]
    assert ours == pytest.approx([surrender, split_aces, after_a_split, rescue], abs=0.001)
    assert worth["without"] < 0 < worth["bonus.9"] < worth["bonus.1"] < worth["bonuses"]


def test_spanish_21s_effects_of_removal():
    table, fresh = catalogue_bet("spanish-21").table, basic(SPANISH)
    one_gone = (Analysis(table.rules, table.shoe.values - gone, fresh.suits) for gone in np.eye(10))
    effects = [600 * (each.rounds().sum() - fresh.best_ev) for each in one_gone]
    assert effects == pytest.approx(
        [-0.966, 0.310, 0.403, 0.582, 0.720, 0.398, 0.075, -0.199, -0.127, -0.382], abs=0.005
    )


@pytest.mark.slow
@pytest.mark.parametrize("slug", GAMES)
def test_real_payouts_from_a_fresh_shoe_agree_with_the_exact_ev(slug):
    table, results = catalogue_bet(slug).table, []
    dealer = Blackjack(table.rules, table.shoe)
    for seed in range(8):
        rounds = deal(table.shoe, dealer, shuffle(table.shoe, 10_000, np.random.default_rng(seed))).rounds
        # A fixed number of rounds from each shoe has the fresh shoe's EV.
        numbers = np.arange(len(rounds.shoe)) - np.searchsorted(rounds.shoe, rounds.shoe)
        results.append(rounds.main_result[numbers < 25])
    won = np.concatenate(results)
    assert abs(won.mean() - strategy_for(table.rules, table.shoe).play.ev) < 3 * won.std() / len(won) ** 0.5


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("rules", [EXPOSED, 'variant = "Power Blackjack"', SPANISH])
def test_derived_indices_can_be_written_down_and_give_the_same_plan(rules):
    ramp = 'count = "fitted"\nramp = { 2 = 4 }'
    derived = replayed(ramp, 15, rules, shoes=50)
    again = replayed(ramp, derived.indices, rules, shoes=50)
    assert (len(derived.indices), again.changes) == (15, derived.changes)
    assert derived.card.start == 0


@pytest.mark.usefixtures("quick_fit")
def test_hi_los_card_says_how_to_start_in_a_spanish_shoe():
    bet, result = game("", 0, SPANISH), replayed("", 0, SPANISH, shoes=2)
    start, divide, *_ = plan_text.steps(bet, bet.plans[0], result)
    assert (start.startswith("Start at −24,"), "decks of 52 cards" in divide) == (True, True)


def test_match_the_dealer_is_charged_spanish_21s_edge():
    with fresh_stages() as stages:
        edge = price_main_game(catalogue_bet("match-the-dealer-spanish").table, 0, stages).edge
    assert (edge.value, edge.error) == (pytest.approx(-basic(SPANISH).play.ev), 0)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_side_bet_joins_a_plan_of_spanish_21():
    result = replayed('side_bets = ["match-the-dealer-spanish", "lucky-ladies"]', 0, SPANISH, shoes=20_000)
    assert [each.bet for each in result.side_bets] == ["match-the-dealer-spanish", "lucky-ladies"]
    assert abs(result.payout_gap.value) < 4 * result.payout_gap.error
