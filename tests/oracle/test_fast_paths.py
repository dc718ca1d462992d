"""Each quick kernel against the obvious way."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from betverdict.counts import scoring
from betverdict.counts.play import Counts, bets
from betverdict.counts.scoring import Statistic, scores
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle, shuffle_with
from betverdict.games.states import States
from betverdict.model.cards import BY_VALUE
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.strategy import count_of
from betverdict.oracle.program import rank_within_group
from betverdict.runtime.sampling import pick, rate_for
from betverdict.simulate.screening import Screen
from builders import evs_of, make_bet, oracle_of


def test_every_order_is_as_likely():
    shoe = make_bet("draw", "A 2 3 4", ("True", 1)).table.shoe
    times = Counter(map(tuple, shuffle(shoe, 240_000, np.random.default_rng(0)).tolist()))
    assert times.keys() == set(permutations((0, 4, 8, 12)))
    assert sum((count - 10_000) ** 2 / 10_000 for count in times.values()) < 49.7  # chi-squared, at 0.1%


def test_a_word_that_would_bias_the_shuffle_is_passed_over():
    ordered, stacks = np.arange(3, dtype=np.int8), np.zeros((1, 3), np.int8)
    last = 2**32 - 1
    assert shuffle_with(np.array([last, last, 0], np.uint32), ordered, stacks) == 0
    assert shuffle_with(np.array([last, last, 0, last], np.uint32), ordered, stacks) == 1
    assert stacks.tolist() == [[0, 1, 2]]


@pytest.mark.parametrize("room_for_totals", [2, 1 << 14])
@pytest.mark.parametrize("counts_cards_left", [False, True])
def test_scores(counts_cards_left, room_for_totals, monkeypatch):
    monkeypatch.setattr(scoring, "_USUAL_TOTALS", room_for_totals)
    random, sizes = np.random.default_rng(0), np.array([8, 8, 32])
    seen, tags = random.integers(0, 8, (3, 2500)).astype(np.int16), random.integers(-3, 4, (6, 3))
    left, band, gains = (
        48 - seen.sum(axis=0),
        random.integers(0, 3, 2500).astype(np.uint8),
        random.normal(size=2500),
    )
    steps = (tags @ seen - (tags @ sizes)[:, None] * counts_cards_left) * 52 // left
    slowly = [
        sum(
            max(0, *(gains[(band == each) & (row >= least)].sum() for least in set(row))) for each in range(3)
        )
        for row in steps
    ]
    statistic = Statistic(52 / left, band, counts_cards_left)
    assert scores(tags, statistic, seen, sizes, gains) == pytest.approx(slowly)


@pytest.mark.parametrize("comparison", [">=", ">", "<=", "<"])
@pytest.mark.parametrize(
    ("kind", "threshold"), [("true-count", 6.5), ("true-count", -2), ("running-count", 1.1)]
)
def test_a_count_on_its_trigger_is_decided_as_on_paper(kind, threshold, comparison):
    unseen = np.random.default_rng(1).integers(1, 5, (10, 4000))
    card = TagCard(
        kind=kind,
        tags={"A": -1.5, "2": 0.1, "5": 1},
        start=1,
        trigger=Trigger(comparison=comparison, threshold=threshold),
    )
    leads = [
        (1 + (4 - left[0]) * Fraction(-3, 2) + Fraction(4 - left[1], 10) + 4 - left[4])
        * (Fraction(52, sum(left)) if kind == "true-count" else 1)
        - Fraction(str(threshold))
        for left in unseen.T.tolist()
    ]
    assert 0 in leads
    wanted = [{">=": lead >= 0, ">": lead > 0, "<=": lead <= 0, "<": lead < 0}[comparison] for lead in leads]
    count, states = count_of(card), States.of((1,) * 52, BY_VALUE, unseen)
    assert bets(count, states).tolist() == wanted
    assert Counts([count], 52).bets(states)[:, 0].tolist() == wanted


def test_tags_that_single_precision_would_round_are_added_in_full():
    card = TagCard(
        kind="running-count", tags={"A": 1e-8, "2": 1}, trigger=Trigger(comparison=">", threshold=4)
    )
    unseen = np.array([[3, 4], [0, 0], *[[4, 4]] * 8])
    assert Counts([count_of(card)], 52).bets(States.of((1,) * 52, BY_VALUE, unseen)).tolist() == [
        [True],
        [False],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_rank_within_group(seed):
    groups = np.random.default_rng(seed).integers(0, 6, 40).tolist()
    slowly = [groups[:place].count(group) for place, group in enumerate(groups)]
    assert rank_within_group(np.array(groups)).tolist() == slowly


@pytest.mark.parametrize("burn", ["0", "3", '"baccarat"'])
@pytest.mark.parametrize(
    "when", ["card1.rank > card2.rank + 4", "same_suit(card1, card2) and card1.rank > card2.rank"]
)
def test_the_screens_estimate_is_the_expansion(when, burn):
    bet = make_bet("draw", 2, (when, 5), extra=f"burn = {burn}\n[rules]\nburn_per_round = 1")
    oracle, shoe = oracle_of(bet), bet.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 20, np.random.default_rng(0)))
    estimates, _ = Screen.of([oracle], shoe)(dealt)
    assert estimates == pytest.approx(evs_of(oracle, dealt.states(oracle.classes)) * dealt.offered, abs=1e-9)


def test_an_expansion_knows_its_own_deviation():
    oracle = oracle_of(make_bet("draw", 1, ("same_suit(card1, card2)", 3), ("card1.rank == K", 1)))
    left = np.random.default_rng(0).multivariate_hypergeometric([1] * 52, 20, 20_000).T
    evs = oracle.expansion(States.of((1,) * 52, tuple(range(52)), left))
    assert oracle.expansion.deviation(np.array([20, 52])) == pytest.approx([evs.std(), 0], rel=0.03)


def test_each_round_is_picked_with_its_own_chance():
    chances, shoes = np.array([0.3, 0, 1, 0.05, 0.9, 0.5]), 40_000
    picked = pick(np.tile(chances, shoes), np.repeat(np.arange(shoes), 6), np.random.default_rng(0))
    assert np.bincount(picked % 6) / shoes == pytest.approx(chances, abs=4 * 0.5 / shoes**0.5)


@pytest.mark.parametrize("picks", [1, 7.5, 49])
def test_a_rate_gives_the_picks_that_are_wanted(picks):
    interest = np.random.default_rng(0).lognormal(0, 3, 50)
    assert np.minimum(1, interest * rate_for(interest, picks)).sum() == pytest.approx(picks)
