"""Balanced tags and one trigger on the running count per deck left. The linear yardstick is one too."""

from collections.abc import Sequence

import numpy as np

from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.tag_search import Scorer, TagSearch
from betverdict.counts.thresholds import Threshold, best_threshold
from betverdict.games.game import Array
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.tags import tags_for

_LINEAR_SCALE = 10  # the largest of the yardstick's tags
_HALF_POINT_MUST_GAIN = 1.005


def fit_linear(sample: Sample, effects: Array) -> Fitted:
    """At every depth, the least-squares tags are the effects of removal (Peter Griffin's theorem)."""
    tags = (effects * _LINEAR_SCALE / (np.abs(effects).max() or 1)).round(2) + 0.0
    trigger, units = _best_trigger(sample, sample.states.running_count(tags))
    return Fitted(TagCard(kind="linear", tags=tags_for(tags.tolist(), sample.shoe), trigger=trigger), units)


def fit_true_count(search: TagSearch, level: int, leads: Sequence[Array]) -> Fitted | None:
    tags = search.best_tags(level, None, _scorer, leads)
    if tags is None:
        return None
    trigger, units = _best_trigger(search.sample, search.running_count(tags))
    return Fitted(TagCard(kind="true-count", tags=search.space.printed(tags), trigger=trigger), units)


def _scorer(sample: Sample) -> Scorer:
    gains, cards_left = sample.gains, sample.states.cards_left.astype(float)
    return lambda running: best_threshold(running * 104 / cards_left, gains).units


def _best_trigger(sample: Sample, running: Array) -> tuple[Trigger, float]:
    def in_steps_of(parts: int) -> Threshold:
        return best_threshold(running * 52 * parts / sample.states.cards_left, sample.gains)

    whole, halves = in_steps_of(1), in_steps_of(2)
    if halves.units > whole.units * _HALF_POINT_MUST_GAIN:
        return Trigger(threshold=halves.value / 2), halves.units
    return Trigger(threshold=whole.value), whole.units
