"""Fits every kind of count that the bet's structure asks for."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from operator import call

from betverdict.counts.pairs import fit_pairs
from betverdict.counts.running_count import fit_running_count
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.scorecard import fit_scorecard
from betverdict.counts.situations import fit_by_situation
from betverdict.counts.suits import fit_suits, fit_suits_and_ranks
from betverdict.counts.tag_search import TagSearch
from betverdict.counts.tallies import rank_tallies, suit_tallies
from betverdict.counts.true_count import fit_linear, fit_true_count
from betverdict.model.cards import Partition
from betverdict.model.count_cards import AlwaysCard, Scorecard, TagCard
from betverdict.model.effort import (
    LEVELS,
    SHARE_WORTH_A_COUNT,
    WORTHWHILE_CAPTURE,
    effort,
    name_for,
)
from betverdict.model.findings import Explained
from betverdict.oracle.protocol import Map
from betverdict.runtime.arrays import Floats, Integers


def search_counts(
    sample: Sample,
    effects: Floats,
    classes: Partition,
    explained: Explained | None,
    fresh_ev: float,
    each: Map,
) -> list[Fitted]:
    """The least-squares tags, and then the counts that win, simplest first. `classes` are the oracle's."""
    search = partial(
        _every_kind, effects=effects, classes=classes, explained=explained, fresh_ev=fresh_ev, each=each
    )
    linear, *others = fit_by_situation(sample, effects, search)
    return [
        linear,
        *sorted((count for count in others if count.units > 0), key=lambda count: effort(count.card)),
    ]


def _every_kind(
    sample: Sample,
    effects: Floats,
    classes: Partition,
    explained: Explained | None,
    fresh_ev: float,
    each: Map,
) -> list[Fitted]:
    searches: list[Callable[[], list[Fitted]]] = []
    if explained and sample.ceiling > 0:
        suits, ranks = suit_tallies(classes, sample.shoe), rank_tallies(classes, sample.shoe)
        search = TagSearch.of(sample, effects) if effects.any() else None
        if explained.suit_imbalance.value >= SHARE_WORTH_A_COUNT:
            searches.append(lambda: _with_ranks_if_they_pay(fit_suits(sample, suits), search, effects, suits))
        if explained.pairs.value >= SHARE_WORTH_A_COUNT:
            searches.append(lambda: [fit_pairs(sample, ranks)])
        if search:
            searches += [partial(_fit_level, search, level) for level in LEVELS]
    counts = chain([Fitted(AlwaysCard(), sample.gains.sum() if fresh_ev > 0 else 0)], *each(call, searches))
    return [fit_linear(sample, effects), *counts]


def _fit_level(search: TagSearch, level: int) -> list[Fitted]:
    """Each kind also tries the tags that the kinds before it chose."""
    counts: list[Fitted] = []
    also_try: list[Integers] = []
    for fit in (fit_true_count, partial(fit_true_count, balanced=False), fit_running_count, fit_scorecard):
        count = fit(search, level, also_try)
        if count and not any(
            other.card.kind == count.card.kind and _adds_little(count, other, search) for other in counts
        ):
            assert isinstance(count.card, TagCard | Scorecard)
            counts = [other for other in counts if name_for(other.card) != name_for(count.card)] + [count]
            also_try.append(search.space.vector(count.card.tags))
    return counts


def _adds_little(count: Fitted, simpler: Fitted, search: TagSearch) -> bool:
    return count.units - simpler.units < WORTHWHILE_CAPTURE * search.sample.ceiling


def _with_ranks_if_they_pay(
    alone: Fitted, search: TagSearch | None, effects: Floats, suits: dict[str, int]
) -> list[Fitted]:
    both = search and fit_suits_and_ranks(search, effects, suits)
    if search and both and not _adds_little(both, alone, search):
        return [alone, both]
    return [alone]
