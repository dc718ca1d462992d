"""The replay's sums against plain ones, and its errors against what many seeds show."""

import json
from dataclasses import replace

import numpy as np
import pytest

from betverdict.blackjack.wagers.estimates import WAGERS, Estimates
from betverdict.counts.play import bets
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.strategy import ALWAYS, Step, Strategy, true_count_from
from betverdict.model.systems import HI_LO
from betverdict.oracle import sampled as sampled_module
from betverdict.oracle.protocol import Calibration, Prices
from betverdict.oracle.sampled import SampledOracle
from betverdict.simulate.batches import Batches
from betverdict.simulate.replaying import BatchReplay
from betverdict.simulate.screening import Screen
from betverdict.simulate.staking import Staking
from betverdict.simulate.surveyed import WeightedRounds
from betverdict.study.fit import Noise
from betverdict.study.replay_size import ReplaySize
from builders import bet_text, catalogue_bet, evs_of, make_bet, oracle_of

OVER_13, UNDER_13 = "player1.value + player2.value > 13", "player1.value + player2.value < 13"
HI_LO_CARD = TagCard(kind="true-count", tags=HI_LO, trigger=Trigger(threshold=0))
HIGH, HIGHER = true_count_from(HI_LO_CARD, 2), true_count_from(HI_LO_CARD, 5)


def replayed(oracles, strategies, batches, share=1, exact_per_shoe=0, calibration=Calibration()):  # noqa: B008
    screen = Screen.of(oracles, batches.shoe)
    replay = BatchReplay(
        oracles,
        [calibration] * len(oracles),
        Staking(strategies, batches.shoe.size),
        screen.pricing(share, replace(batches, seed=0, purpose="fit").deal(0)),
        tuple(strategies),
        exact_per_shoe,
    )
    return replay.batch(batches, 0)


def mean_and_error(values):
    return pytest.approx((values.mean(), values.std(ddof=1) / len(values) ** 0.5))


def ratio_and_error(top, bottom):
    ratio = top.sum() / bottom.sum()
    return pytest.approx((ratio, (top - ratio * bottom).std(ddof=1) / len(top) ** 0.5 / bottom.mean()))


def both(estimate):
    return estimate.value, estimate.error


def test_totals_equal_plain_sums_over_shoes():
    over, under = (
        make_bet("blackjack", 2, (when, 1), extra="extra_round = true") for when in (OVER_13, UNDER_13)
    )
    oracles, shoe = [oracle_of(over), oracle_of(under)], over.table.shoe
    batches = Batches(shoe, oracles[0].game, 0, "replay", 200)
    ramp = Strategy(((Step(ALWAYS, 0.25), Step(HIGH, 1), Step(HIGHER, 0)), (Step(HIGH, 2),)))
    result = replayed(oracles, {"perfect": Strategy.perfect(2), "ramp": ramp}, batches)

    dealt = batches.deal(0)
    states = dealt.states(tuple(range(52)))
    evs = np.array([evs_of(oracle, states) for oracle in oracles]) * dealt.offered
    payouts = np.array([oracle.settle(dealt.rounds) for oracle in oracles])
    high, higher = bets(HIGH, states), bets(HIGHER, states)
    stakes = np.array([np.select([higher, high], [0, 1], 0.25), 2 * high]) * dealt.offered

    def by_shoe(values, cut=shoe.cards_behind_cut):
        return np.bincount(dealt.rounds.shoe, values * (dealt.reach > cut))

    totals, units, ceiling = result.totals, (stakes * evs).sum(axis=0), evs.clip(0).sum(axis=0)
    assert both(totals["ramp"].units.per_shoe()) == mean_and_error(by_shoe(units))
    assert both(totals["ramp"].stakes.per_shoe()) == mean_and_error(by_shoe(stakes.sum(axis=0)))
    assert both(totals["ramp"].bets.per_round()) == ratio_and_error(by_shoe(stakes.any(axis=0)), by_shoe(1))
    assert both(totals.blind.per_shoe()) == mean_and_error(by_shoe(evs.sum(axis=0)))
    capture = totals["ramp"].units.over(totals["perfect"].units)
    assert both(capture) == ratio_and_error(by_shoe(units), by_shoe(ceiling))

    won = (stakes * payouts).sum(axis=0)  # at even money, real payouts have the oracle's second moment
    for cut in (0, shoe.cards_behind_cut, 60):
        ours, rounds = result.by_cut.cuts("perfect", "ramp")[cut], by_shoe(1, cut)
        assert both(ours.oracle_units_per_shoe) == mean_and_error(by_shoe(ceiling, cut))
        assert both(ours.per_100("count")) == ratio_and_error(100 * by_shoe(units, cut), rounds)
        moments = [
            by_shoe(each, cut).sum() / rounds.sum() for each in (won**2, won * dealt.rounds.main_result)
        ]
        assert [ours.count.second_moment, ours.count.main_product] == pytest.approx(moments)


def assert_the_errors_cover(estimates):
    """Each seed's miss from the mean of all, in its own errors, should be a standard normal."""
    values, errors = np.array([both(each) for each in estimates]).T
    misses = (values - values.mean()) / errors
    assert values.std(ddof=1) / np.sqrt((errors**2).mean()) == pytest.approx(
        1, abs=3 / (2 * len(values)) ** 0.5
    )
    assert (np.abs(misses) < 1.96).mean() >= 0.95 - 3 * (0.05 * 0.95 / len(values)) ** 0.5


def assert_no_bias(sampled, whole):
    """Each pair is of the same shoes."""
    gaps = np.array([one.value - other.value for one, other in zip(sampled, whole, strict=True)])
    assert 0 < abs(gaps.mean()) < 3.5 * gaps.std(ddof=1) / len(gaps) ** 0.5


def figures(result):
    totals, cuts = result.totals, result.by_cut.cuts("perfect", "hi-lo")
    return {
        "ceiling": totals["perfect"].units.per_100(),
        "rounds bet": totals["perfect"].bets.per_round(),
        "count": totals["hi-lo"].units.per_100(),
        "capture": totals["hi-lo"].units.over(totals["perfect"].units),
        "blind": totals.blind.per_100(),
        "a deeper cut": cuts[16].per_100("oracle"),
    }


STRATEGIES = {"perfect": Strategy.perfect(1), "hi-lo": Strategy(((Step(HIGH),),))}


def assert_sampling_is_honest(sampled, whole):
    for name in sampled[0]:
        assert_the_errors_cover([each[name] for each in sampled])
        assert_no_bias([each[name] for each in sampled], [each[name] for each in whole])


@pytest.mark.slow
def test_a_side_bets_errors_cover_over_many_seeds():
    bet = make_bet("blackjack", 2, ("total(player1, player2, up) == 30", 30), ("player.blackjack", 1))
    oracle = oracle_of(bet)
    seeds = [Batches(bet.table.shoe, oracle.game, seed, "replay", 600) for seed in range(1, 151)]
    sampled, whole = (
        [figures(replayed([oracle], STRATEGIES, each, share)) for each in seeds] for share in (0.06, 1)
    )
    assert_sampling_is_honest(sampled, whole)


class CheapStandIn:
    """For the analyser, so that every round can be priced. Its best play takes the better of two bets."""

    def __init__(self):
        self.bets = [
            make_bet("blackjack", 2, (when, pays)) for when, pays in ((OVER_13, 1.1), ("dealer.bust", 2.4))
        ]
        self.oracles = [oracle_of(bet) for bet in self.bets]
        self.game, self.settle, self.shoe = (
            self.oracles[1].game,
            self.oracles[0].settle,
            self.bets[0].table.shoe,
        )

    def prices(self, states):
        basic, other = (evs_of(oracle, states) for oracle in self.oracles)
        return basic, np.maximum(basic, other)


@pytest.mark.slow
def test_the_sampled_replays_errors_cover_over_many_seeds(monkeypatch):
    """The estimates are made poor on purpose, so that the exact sample carries much of each figure."""
    dear = CheapStandIn()
    monkeypatch.setattr(
        sampled_module, "exact_prices", lambda dear, states, each: Prices(*dear.prices(states))
    )
    rough = oracle_of(
        make_bet("blackjack", 2, ("player.total >= 19", 4.2), ("dealer.bust and False", 0))
    ).expansion
    oracle = SampledOracle(dear, rough, rough, lambda states: np.full(len(states), 0.01))
    seeds = [Batches(dear.shoe, dear.game, seed, "replay", 400) for seed in range(1, 151)]
    sampled = [figures(replayed([oracle], STRATEGIES, each, 0.3, 1, Calibration(1, 10))) for each in seeds]
    whole = [figures(replayed([oracle], STRATEGIES, each, 1, np.inf)) for each in seeds]
    assert_sampling_is_honest(sampled, whole)


@pytest.mark.slow
def test_blackjacks_ceiling_splits_into_betting_and_play_as_the_analyser_says():
    bet = catalogue_bet("blackjack-2-decks-h17")
    wager = WAGERS[bet.kind](bet.table)
    oracle = Estimates.of(wager, map).oracle(wager)
    batches = Batches(bet.table.shoe, oracle.game, 0, "replay", 6)
    strategies = {"perfect": Strategy.perfect(1), "betting": Strategy.perfect(1, "basic")}
    totals = replayed([oracle], strategies, batches, 1, np.inf).totals

    dealt = batches.deal(0)
    states = dealt.states(oracle.classes).subset(dealt.played)
    prices = [wager.price(states.composition(state)) for state in range(len(states))]
    betting, ceiling = (sum(max(0, getattr(each, ev)) for each in prices) / 6 for ev in ("basic_ev", "ev"))
    assert 0 < betting < ceiling
    assert (totals["betting"].units.mean, totals["perfect"].units.mean) == pytest.approx((betting, ceiling))
    assert totals.blind.mean == pytest.approx(sum(each.basic_ev for each in prices) / 6)


def test_planning_allows_for_the_exact_sample():
    bet = make_bet("blackjack", 2, (OVER_13, 1.1))
    oracle = oracle_of(bet)
    totals = replayed([oracle], STRATEGIES, Batches(bet.table.shoe, oracle.game, 0, "fit", 3000)).totals
    win, precision = totals["hi-lo"].units, 0.01
    of_a_shoe = win.per_shoe().error ** 2 * 3000
    quiet, noisy = (
        ReplaySize(totals["perfect"].units, win, [Noise(0, noise)]) for noise in (0, of_a_shoe / 100)
    )
    shoes = noisy.shoes_for(precision)
    variance = of_a_shoe / shoes + of_a_shoe / 100 / (shoes * noisy.exact_per_shoe(shoes))
    assert 0.8 * precision < 1.96 * variance**0.5 / win.mean < precision
    assert shoes > 1.4 * quiet.shoes_for(precision)


@pytest.mark.usefixtures("quick_fit")
def test_dollars_have_an_error_where_only_the_number_of_rounds_varies(run, tmp_path):
    path = tmp_path / "tie.toml"
    tie = ("player.total == banker.total", "8 to 1")
    path.write_text(bet_text("baccarat", "2 2 7 7 K K 9 9", tie, extra="cards_behind_cut = 0\nburn = 0"))
    studies = [json.loads(run("analyze", path, "--seed", seed, "--json").out) for seed in (0, 1)]
    for study in studies:
        hourly, per_100 = study["dollars"]["count"]["gross_per_hour"], study["oracle"]["units_per_100"]
        assert hourly["error"] == pytest.approx(80 * per_100["error"])
        assert study["dollars"]["blind_per_hour"]["error"] == pytest.approx(hourly["error"])
    one, other = (study["dollars"]["count"]["net_per_hour"] for study in studies)
    assert 0 < abs(one["value"] - other["value"]) < 3 * np.hypot(one["error"], other["error"])
    assert "±" in run("analyze", path).out.split("an hour")[0]


def test_the_error_of_an_explained_share_allows_for_its_slope():
    rng, shoes = np.random.default_rng(0), 400
    rounds = WeightedRounds(np.ones(5 * shoes), np.arange(shoes).repeat(5), shoes)
    gaps = []
    for statistic, noise in rng.normal(size=(300, 2, 5 * shoes)):
        moves = statistic + 3 * noise
        share = rounds.ratio(rounds.explained_by(statistic, moves), moves**2)
        gaps.append((share.value - 1 / 10) / share.error)
    assert np.sqrt(np.mean(np.square(gaps))) == pytest.approx(1, abs=0.15)
