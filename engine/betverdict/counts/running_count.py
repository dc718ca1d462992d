"""A count with no division: unbalanced tags, a start value, and a bet at zero or more."""

from collections.abc import Sequence

from betverdict.counts.sample import Fitted
from betverdict.counts.tag_search import TagSample, TagSearch
from betverdict.counts.thresholds import best_threshold
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.runtime.arrays import Integers

# The imbalance stands in for the division. An error in it builds up over the whole shoe, so it costs much.
_DRIFT_COST = 20


def fit_running_count(search: TagSearch, level: int, also_try: Sequence[Integers]) -> Fitted | None:
    tags = search.best_tags(level, _DRIFT_COST, TagSample.scorer, also_try)
    if tags is None:
        return None
    threshold = best_threshold(search.large.running_count(tags), search.sample.gains)
    printed = search.space.printed(tags)
    card = TagCard(kind="running-count", tags=printed, start=-threshold.value, trigger=Trigger(threshold=0))
    return Fitted(card, threshold.units)
