"""A count with no division: unbalanced tags, a start value, and a bet at zero or more."""

from collections.abc import Sequence

from betverdict.counts.sample import Fitted
from betverdict.counts.tag_search import TagSearch, Trial
from betverdict.counts.thresholds import best_threshold
from betverdict.games.game import Array
from betverdict.model.count_cards import TagCard, Trigger

# The imbalance stands in for the division. An error in it builds up over the whole shoe, so it costs much.
_DRIFT_COST = 20


def fit_running_count(search: TagSearch, level: int, leads: Sequence[Array]) -> Fitted | None:
    tags = search.best_tags(level, _DRIFT_COST, Trial.scorer, leads)
    if tags is None:
        return None
    threshold = best_threshold(search.final.running_count(tags), search.sample.gains)
    printed = search.space.printed(tags)
    card = TagCard(kind="running-count", tags=printed, start=-threshold.value, trigger=Trigger(threshold=0))
    return Fitted(card, threshold.units)
