"""A tally of each suit, and their imbalance against a threshold by depth. A rank count may be added."""

from dataclasses import replace
from functools import partial

import numpy as np

from betverdict.counts.depth_table import DepthBands
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.shortlist import ANY_BALANCE
from betverdict.counts.tag_search import Scorer, TagSample, TagSearch
from betverdict.counts.tallies import squared_excess, tallied
from betverdict.model.count_cards import SuitsCard
from betverdict.runtime.arrays import Floats, Integers

# The threshold grows as the square of the cards left, so rows are about a tenth of the depth apart.
_FLOORS = (
    0, 6, 8, 10, 12, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 55, 60, 66, 72, 80, 90, 100, 115, 130, 150,
    175, 200, 250, 300, 400, 600, 900,
)  # fmt: skip

# Beside four tallies, a person can carry only the simplest rank count.
_RANK_LEVEL = 1
_HEAVIEST_WEIGHT = 99


def fit_suits(sample: Sample, tallies: dict[str, int]) -> Fitted:
    """Most bets like uneven suits. One that likes them even is bet below its threshold."""
    bands = DepthBands.for_depths(sample.states.cards_left, _FLOORS)
    squares, fit = _whole_squares(sample, tallies), bands.fitter(sample)
    (above, uneven_units), (below, even_units) = fit(squares), fit(-squares)
    if even_units.sum() > uneven_units.sum():
        card = SuitsCard(tallies=tallies, comparison="<", depths=bands.rows(1 - below, even_units))
        return Fitted(card, even_units.sum())
    return Fitted(SuitsCard(tallies=tallies, depths=bands.rows(above, uneven_units)), uneven_units.sum())


def fit_suits_and_ranks(search: TagSearch, effects: Floats, tallies: dict[str, int]) -> Fitted | None:
    bands = DepthBands.for_depths(search.depths, _FLOORS)
    search = replace(search, ideals=(search.space.by_group(effects),))
    tags = search.best_tags(_RANK_LEVEL, ANY_BALANCE, partial(_scorer, bands, tallies), ())
    if tags is None:
        return None
    thresholds, units, weights = _Blend(bands, tallies, search.sample).fit(search.large.running_count(tags))
    card = SuitsCard(
        tallies=tallies, tags=search.space.printed(tags), depths=bands.rows(thresholds, units, weights)
    )
    return Fitted(card, units.sum())


def _whole_squares(sample: Sample, tallies: dict[str, int]) -> Floats:
    return np.asarray(np.floor(squared_excess(tallied(sample.states, tallies))))


def _scorer(bands: DepthBands, tallies: dict[str, int], tagged: TagSample) -> Scorer:
    blend = _Blend(bands, tallies, tagged.sample)
    return lambda candidates: np.array(
        [blend.fit(tagged.running_count(tags))[1].sum() for tags in candidates]
    )


class _Blend:
    """The EV moves as squares / N**2 and as the rank count / N, so the rank count's weight grows with N."""

    def __init__(self, bands: DepthBands, tallies: dict[str, int], sample: Sample) -> None:
        self.sample, self.fit_thresholds = sample, bands.fitter(sample)
        self.squares, self.band = _whole_squares(sample, tallies), bands.band_of(sample.states.cards_left)
        states_in_band = np.bincount(self.band, minlength=len(bands.floors)).clip(1)
        self.usual_depth = (
            np.bincount(self.band, sample.states.cards_left, len(bands.floors)) / states_in_band
        )
        self.per_card = 1 / sample.states.cards_left
        self.features = np.array([self.squares * self.per_card**2, self.per_card, np.ones(len(self.band))])
        self.weighted = self.features * sample.weights

    def fit(self, running: Floats) -> tuple[Integers, Floats, Integers]:
        """Returns, for each band: its threshold, its win and its weight."""
        count, evs = running * self.per_card, self.sample.evs
        features, weighted = [*self.features, count], [*self.weighted, count * self.sample.weights]
        products = np.array([[one @ other for other in (*features, evs)] for one in weighted])
        per_square, *_, per_point = np.linalg.lstsq(products[:, :-1], products[:, -1])[0]
        worth = per_point / per_square if per_square > 0 else 0
        weights = (worth * self.usual_depth).round().clip(0, _HEAVIEST_WEIGHT).astype(int)
        return *self.fit_thresholds(self.squares + weights.take(self.band) * running), weights
