"""A tally of each suit, and their imbalance against a threshold by depth."""

import numpy as np

from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.tallies import squared_excess, tallied
from betverdict.counts.thresholds import best_thresholds, depth_bands, depth_rows, floors_for
from betverdict.model.count_cards import SuitsCard

# The threshold grows as the square of the cards left, so rows are about a tenth of the depth apart.
_FLOORS = (
    0, 6, 8, 10, 12, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 55, 60, 66, 72, 80, 90, 100, 115, 130, 150,
    175, 200, 250, 300, 400, 600, 900,
)  # fmt: skip


def fit_suits(sample: Sample, tallies: dict[str, int]) -> Fitted:
    floors = floors_for(sample.states.cards_left, _FLOORS)
    bands = depth_bands(sample.states.cards_left, floors)
    squares = np.floor(squared_excess(tallied(sample.states, tallies)))
    uneven = best_thresholds(squares, bands, len(floors), sample.gains)
    even = best_thresholds(-squares, bands, len(floors), sample.gains)
    no_weights = np.zeros(len(floors), int)
    if even[1].sum() > uneven[1].sum():
        rows = depth_rows(floors, 1 - even[0], even[1], no_weights)
        return Fitted(SuitsCard(tallies=tallies, comparison="<", depths=rows), even[1].sum())
    return Fitted(SuitsCard(tallies=tallies, depths=depth_rows(floors, *uneven, no_weights)), uneven[1].sum())
