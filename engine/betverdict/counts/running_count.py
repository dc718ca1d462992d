"""A count with no division: unbalanced tags, a start value, and a bet at zero or more."""

from betverdict.counts.sample import Fitted
from betverdict.counts.tag_search import Kind, TagSearch
from betverdict.counts.thresholds import best_threshold
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.runtime.arrays import Integers

# The imbalance stands in for the division. An error in it builds up over the whole shoe, so it costs much.
_DRIFT_COST = 20


def _fitted(search: TagSearch, tags: Integers) -> Fitted:
    threshold = best_threshold(search.large.running_count(tags), search.sample.gains)
    printed = search.space.printed(tags)
    card = TagCard(kind="running-count", tags=printed, start=-threshold.value, trigger=Trigger(threshold=0))
    return Fitted(card, threshold.units)


RUNNING_COUNT = Kind(_DRIFT_COST, lambda search, level, tagged: tagged.scorer(), _fitted)
