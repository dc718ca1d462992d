"""The triggers among which the steadiest is chosen, and the main bet on the rounds that a count bets."""

import numpy as np
import pytest

from betverdict.counts.play import bets
from betverdict.counts.waiting import later_triggers
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import DECK
from betverdict.model.count_cards import Scorecard, TagCard, Trigger
from betverdict.model.findings import Request
from betverdict.model.strategy import count_of
from betverdict.study.fitted_bet import fitted_bet
from betverdict.study.main_game import main_edge_shift, price_main_game
from betverdict.study.replay import replay
from builders import catalogue_bet, catalogue_study, evs_of, fresh_stages, oracle_of, study_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def dragon():
    bet = catalogue_bet("dragon-7")
    with fresh_stages() as stages:
        return fitted_bet(bet.table, bet.pay_table, 0, stages)


def n0_of(card, bet, main_bet=0):
    """Of a shoe, with a main bet of so many stakes at about Banker's edge."""
    weights, rounds = bet.sample.weights * bets(count_of(card), bet.sample.states), bet.sample.weights.sum()
    win = weights @ bet.sample.evs - 0.0106 * main_bet * rounds
    return (
        (weights @ bet.details.second_moments + 0.86 * main_bet**2 * rounds) / win**2 if win > 0 else np.inf
    )


@pytest.mark.parametrize("main_bet", [0, 0.1, 0.5])
@pytest.mark.parametrize("kind", ["running-count", "true-count"])
def test_they_hold_the_steadiest_of_all_triggers(dragon, kind, main_bet):
    card = dragon.fit.ranking.simplest_near_best(lambda card: card.kind == kind).card
    ours = [card, *(cards[0] for cards in later_triggers([dragon.counted(card)]))]
    steps = card.trigger.threshold + np.arange(-2, 20, 0.5)
    every = [card.model_copy(update={"trigger": Trigger(threshold=each)}) for each in steps.tolist()]
    least = min(n0_of(each, dragon, main_bet) for each in every)
    assert min(n0_of(each, dragon, main_bet) for each in ours) == pytest.approx(least, rel=0.005)


def test_a_scorecard_waits_row_by_row(dragon):
    card = dragon.fit.ranking.best(lambda card: isinstance(card, Scorecard)).card
    later = [cards[0] for cards in later_triggers([dragon.counted(card)])]
    assert min(n0_of(each, dragon) for each in later) < 0.85 * n0_of(card, dragon)
    for each in later:
        assert each.tags == card.tags
        assert not (
            bets(count_of(each), dragon.sample.states) & ~bets(count_of(card), dragon.sample.states)
        ).any()


@pytest.mark.parametrize("slug", ["dragon-7", "dragon-7-panda-8", "high-draw"])
def test_the_sums_at_every_cut_agree_with_those_at_the_own(slug):
    with fresh_stages() as stages:
        findings = replay(catalogue_bet(slug).question, Request(shoes=2000), stages)
    assert findings.later_triggers
    for later in findings.later_triggers:
        own = later.by_cut[findings.cards_behind_cut]
        assert len(later.by_cut) == len(findings.penetration)
        assert (own.units_per_100, own.error, own.second_moment) == pytest.approx(
            (later.units_per_100.value, later.units_per_100.error, later.second_moment)
        )


@pytest.mark.usefixtures("quick_fit")
def test_what_bets_made_together_add_to_the_second_moment():
    study = study_of(catalogue_bet("dragon-7-panda-8"), shoes=2000)
    moments, apart = study.own_cut.count, sum(play.second_moment for play in study.bet_by_bet)
    assert moments.together != 0
    assert moments.second_moment == pytest.approx(apart + moments.together)


def test_the_main_bet_is_better_when_tens_are_rich_and_worse_when_small_cards_are():
    ladies, gold = (catalogue_study(slug).main_edge_shift for slug in ("lucky-ladies", "pot-of-gold"))
    assert ladies.value < -3 * ladies.error
    assert gold.value > 3 * gold.error


def test_bankers_edge_on_the_rounds_bet_against_pricing_each(dragon):
    table, banker = catalogue_bet("dragon-7").table, oracle_of(catalogue_bet("ez-banker"))
    card = TagCard(kind="running-count", tags={"4": 1, "6": -1}, start=-5, trigger=Trigger(threshold=0))
    with fresh_stages() as stages:
        usual = price_main_game(table, 0, stages)
        shift = main_edge_shift(table, dragon.oracle.game, (card,), usual, Request(), stages)
    dealt = deal(table.shoe, dragon.oracle.game, shuffle(table.shoe, 4000, np.random.default_rng(1)))
    states = dealt.states(tuple(DECK), np.flatnonzero(dealt.played & dealt.offered))
    edge = -evs_of(banker, states.subset(bets(count_of(card), states))).mean()
    assert abs(shift.value) > 10 * shift.error
    assert shift.value == pytest.approx(edge - usual.edge.value, abs=4 * shift.error)
