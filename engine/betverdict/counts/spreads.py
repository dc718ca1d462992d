"""Counts of suits that need no table: one suit against the rest, and the spread between tallies."""

from collections.abc import Iterator

import numpy as np

from betverdict.counts.few_tags import fit_few_tags
from betverdict.counts.retuning import with_best_trigger
from betverdict.counts.running_count import RUNNING_COUNT
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.tag_search import TagSearch
from betverdict.counts.true_count import TRUE_COUNT
from betverdict.model.cards import COLORS, DECK
from betverdict.model.count_cards import SuitSpreadCard, TagCard, Trigger
from betverdict.model.effort import name_by_tags
from betverdict.model.tags import cards_by_key, parse_tag_key


def fit_one_suit(sample: Sample, tallies: dict[str, int]) -> list[Fitted]:
    """One running number can tell only when one suit is rich. It follows the suit with the most cards."""
    suit = max(reversed(tallies), key=tallies.__getitem__)
    is_counted = np.isin(DECK, parse_tag_key(suit).cards)
    as_effects = np.where(sample.shoe, np.average(is_counted, weights=sample.shoe) - is_counted, 0)
    if not as_effects.any():
        return []
    search, family = TagSearch.of(sample, as_effects), "one-colour" if suit in COLORS else "one-suit"
    kinships = search.space.kinships(as_effects)
    return [
        count._replace(name=name_by_tags(count.card, family))
        for kind in (TRUE_COUNT, RUNNING_COUNT)
        for count in fit_few_tags(search, kinships, kind, most_tags=2)[-1:]
        if isinstance(count.card, TagCard)
    ]


def fit_spreads(sample: Sample, tallies: dict[str, int]) -> Iterator[Fitted]:
    """Yields the spreads of the two colours, which one person can keep, and of all four suits."""
    colours = {
        name: sum(sample.shoe[card] for card in cards)
        for name, cards in zip(COLORS, cards_by_key(COLORS), strict=True)
    }
    for each in [colours] if tallies == colours else [colours, tallies]:
        yield with_best_trigger(SuitSpreadCard(tallies=each, trigger=Trigger(threshold=0)), sample)
