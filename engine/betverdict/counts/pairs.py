"""A tally of each rank, and one trigger on how often two cards would pair."""

import numpy as np

from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.tallies import all_pairs, pair_sum, tallied
from betverdict.counts.thresholds import best_threshold
from betverdict.model.count_cards import PairsCard, Trigger

_NEVER_PAIRS = 1000  # "one in" this many stands for a shoe with no pair left


def fit_pairs(sample: Sample, tallies: dict[str, int]) -> Fitted:
    left = tallied(sample.states, tallies)
    pairs = pair_sum(left)
    one_in_tenths = np.where(pairs > 0, 10 * all_pairs(left) // np.maximum(1, pairs), 10 * _NEVER_PAIRS)
    often = best_threshold(-1.0 * one_in_tenths, sample.gains)
    seldom = best_threshold(1.0 * one_in_tenths, sample.gains)
    if seldom.units > often.units:
        return Fitted(PairsCard(tallies=tallies, trigger=Trigger(threshold=seldom.value / 10)), seldom.units)
    trigger = Trigger(comparison="<", threshold=(1 - often.value) / 10)
    return Fitted(PairsCard(tallies=tallies, trigger=trigger), often.units)
