"""Each quick kernel against the obvious way."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from betverdict.counts.play import bets
from betverdict.counts.scoring import Statistic, scores
from betverdict.games.shuffling import shuffle, shuffle_with
from betverdict.games.states import States
from betverdict.model.cards import BY_VALUE
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.findings import SHOE_STEP, Request
from betverdict.simulate.workers import Workers
from betverdict.study.steps import investigate
from builders import catalogue_bet, make_bet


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


@pytest.mark.parametrize("counts_cards_left", [False, True])
def test_scores(counts_cards_left):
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
    assert bets(card, States.of((1,) * 52, BY_VALUE, unseen)).tolist() == wanted


def test_shoes_follow_from_the_precision():
    found = investigate(catalogue_bet("dragon-7").question, Request(precision=0.03), Workers())
    win = found.count_named(found.best_count).units_per_shoe
    assert 0.02 < 1.96 * win.error / win.value <= 0.03
    hopeless = investigate(catalogue_bet("dragon-tiger-tie").question, Request(), Workers())
    assert hopeless.settings.shoes == SHOE_STEP
