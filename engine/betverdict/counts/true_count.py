"""Whole tags and one trigger on the running count per deck left. So are the least-squares tags."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.shortlist import ANY_BALANCE, BALANCED
from betverdict.counts.tag_search import Scorer, TagSample, TagSearch
from betverdict.counts.thresholds import best_threshold
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.tags import tags_for
from betverdict.runtime.arrays import Floats, Integers

_LINEAR_SCALE = 10  # the largest of the least-squares tags
_STEPS_TO_A_POINT = (1, 2, 10)  # a trigger is whole, a half or a tenth
_FINER_STEP_MUST_GAIN = 1.002


def fit_linear(sample: Sample, effects: Floats) -> Fitted:
    """At every depth, the least-squares tags are the effects of removal (Peter Griffin's theorem)."""
    tags = (effects * _LINEAR_SCALE / (np.abs(effects).max() or 1)).round(2) + 0.0
    trigger, units = _best_trigger(sample, sample.states.running_count(tags))
    return Fitted(TagCard(kind="linear", tags=tags_for(tags.tolist(), sample.shoe), trigger=trigger), units)


def fit_true_count(
    search: TagSearch, level: int, also_try: Sequence[Integers], balanced: bool = True
) -> Fitted | None:
    """Unbalanced tags start from minus their sum, so the count is about the cards left: "nines per deck"."""
    tags = search.best_tags(level, BALANCED if balanced else ANY_BALANCE, partial(_scorer, level), also_try)
    if tags is None:
        return None
    start = -int(tags @ search.space.sizes)
    trigger, units = _best_trigger(search.sample, start + search.large.running_count(tags))
    return Fitted(
        TagCard(kind="true-count", tags=search.space.printed(tags), start=start, trigger=trigger), units
    )


def _scorer(level: int, tagged: TagSample) -> Scorer:
    per_card = 52 * max(2, _STEPS_TO_A_POINT[-1] // level)
    return tagged.scorer(scale=per_card / tagged.sample.states.cards_left, counts_cards_left=True)


def _best_trigger(sample: Sample, running: Floats) -> tuple[Trigger, float]:
    trigger, units = Trigger(threshold=0), -1.0
    for steps in _STEPS_TO_A_POINT:
        best = best_threshold(running * 52 * steps / sample.states.cards_left, sample.gains)
        if best.units > units * _FINER_STEP_MUST_GAIN:
            trigger, units = Trigger(threshold=best.value / steps if steps > 1 else best.value), best.units
    return trigger, units
