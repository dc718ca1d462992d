"""Whole tags and one trigger on the running count per deck left. So are the least-squares tags."""

import numpy as np

from betverdict.counts.proof import search_every_count
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.shortlist import ANY_BALANCE, BALANCED
from betverdict.counts.tag_search import Kind, Scorer, TagSample, TagSearch
from betverdict.counts.thresholds import WHOLE_HALF_OR_TENTH, roundest_threshold
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.effort import PROVED_LEVELS
from betverdict.model.tags import tags_for
from betverdict.runtime.arrays import Floats, Integers

_LINEAR_SCALE = 10  # the largest of the least-squares tags


def fit_linear(sample: Sample, effects: Floats) -> Fitted:
    """At every depth, the least-squares tags are the effects of removal (Peter Griffin's theorem)."""
    tags = (effects * _LINEAR_SCALE / (np.abs(effects).max() or 1)).round(2) + 0.0
    trigger, units = _best_trigger(sample, sample.states.running_count(tags))
    return Fitted(TagCard(kind="linear", tags=tags_for(tags.tolist(), sample.shoe), trigger=trigger), units)


def best_of_all(search: TagSearch, level: int, ours: Fitted | None) -> Fitted | None:
    """Returns the balanced count of its level on the ten values that wins most, with the proof."""
    sample, to_beat = search.sample, 0.0
    if level not in PROVED_LEVELS or not search.space.tells_values_apart:
        return ours
    if ours and isinstance(ours.card, TagCard):
        true_counts = (
            search.large.running_count(search.space.vector(ours.card.tags)) * 52 / sample.states.cards_left
        )
        _, to_beat = roundest_threshold(true_counts, sample.gains, WHOLE_HALF_OR_TENTH[-1:])
    tried, better, is_complete = search_every_count(sample, level, to_beat)
    best = _fitted(search, search.space.vector(better)) if better else ours
    return best._replace(best_of=tried) if best and is_complete else best


def _fitted(search: TagSearch, tags: Integers) -> Fitted:
    """Unbalanced tags start from minus their sum, so the count is about the cards left: "nines per deck"."""
    start = -int(tags @ search.space.sizes)
    trigger, units = _best_trigger(search.sample, start + search.large.running_count(tags))
    return Fitted(
        TagCard(kind="true-count", tags=search.space.printed(tags), start=start, trigger=trigger), units
    )


def _scorer(search: TagSearch, level: int, tagged: TagSample) -> Scorer:
    per_card = 52 * max(2, WHOLE_HALF_OR_TENTH[-1] // level)
    return tagged.scorer(scale=per_card / tagged.sample.states.cards_left, counts_cards_left=True)


def _best_trigger(sample: Sample, running: Floats) -> tuple[Trigger, float]:
    true_counts = running * 52 / sample.states.cards_left
    threshold, units = roundest_threshold(true_counts, sample.gains, WHOLE_HALF_OR_TENTH)
    return Trigger(threshold=threshold), units


TRUE_COUNT = Kind(BALANCED, _scorer, _fitted)
UNBALANCED_TRUE_COUNT = Kind(ANY_BALANCE, _scorer, _fitted)
