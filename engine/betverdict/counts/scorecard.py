"""Whole tags and a printed threshold for each depth, for a player who may use paper."""

from betverdict.counts.depth_table import DepthBands
from betverdict.counts.sample import Fitted
from betverdict.counts.tag_search import Kind, Scorer, TagSample, TagSearch
from betverdict.model.count_cards import Scorecard
from betverdict.runtime.arrays import Integers

# The thresholds absorb an imbalance, except within one row.
_DRIFT_COST = 1
_FLOORS = (0, 10, 13, 16, 20, 26, 32, 39, 52, 65, 78, 104, 130, 156, 208, 260, 312, 364, 416, 624, 832)


def _fitted(search: TagSearch, tags: Integers) -> Fitted:
    bands = DepthBands.for_depths(search.depths, _FLOORS)
    thresholds, units = bands.fitter(search.sample)(search.large.running_count(tags))
    return Fitted(
        Scorecard(tags=search.space.printed(tags), depths=bands.rows(thresholds, units)), units.sum()
    )


def _scorer(search: TagSearch, level: int, tagged: TagSample) -> Scorer:
    bands = DepthBands.for_depths(search.depths, _FLOORS)
    return tagged.scorer(band=bands.band_of(tagged.sample.states.cards_left))


SCORECARD = Kind(_DRIFT_COST, _scorer, _fitted)
