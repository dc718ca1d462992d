"""Fits every kind of count that the bet's structure asks for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from operator import call

from betverdict.counts.few_tags import fit_few_tags
from betverdict.counts.pairs import fit_pairs
from betverdict.counts.running_count import RUNNING_COUNT
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.scorecard import SCORECARD
from betverdict.counts.situations import fit_by_situation
from betverdict.counts.spreads import fit_one_suit, fit_spreads
from betverdict.counts.suits import fit_suits, fit_suits_and_ranks
from betverdict.counts.tag_search import Kind, TagSearch
from betverdict.counts.tallies import rank_tallies, suit_tallies
from betverdict.counts.team import fit_team
from betverdict.counts.true_count import TRUE_COUNT, UNBALANCED_TRUE_COUNT, best_of_all, fit_linear
from betverdict.model.cards import Partition
from betverdict.model.count_cards import AlwaysCard, Scorecard, TagCard
from betverdict.model.effort import (
    NEAR_TIE,
    SHARE_WORTH_A_COUNT,
    WORTHWHILE_CAPTURE,
    effort,
    name_for,
)
from betverdict.model.findings import Explained
from betverdict.oracle.protocol import Map
from betverdict.runtime.arrays import Floats, Indexes, Integers

# The kinds of count with whole tags, and the most different tags that each is tried with at any level.
# Those that take paper are worth simplifying only down to one or two key ranks.
_KINDS = {TRUE_COUNT: 4, UNBALANCED_TRUE_COUNT: 2, RUNNING_COUNT: 4, SCORECARD: 2}
_SHARE_WORTH_LISTING = 0.5  # of the win of the best count of its kind


@dataclass(frozen=True)
class CountSearch:
    effects: Floats
    classes: Partition  # the oracle's
    explained: Explained | None
    fresh_ev: float
    each: Map
    brief: bool  # no level is searched in full
    on_paper_too: bool
    levels: Sequence[int]

    def counts(self, sample: Sample) -> list[Fitted]:
        """Returns the least-squares tags, and then the counts that win, simplest first."""
        linear, *others = fit_by_situation(sample, self.effects, self._every_kind)
        others += fit_team(sample, others, self.each)
        return [
            linear,
            *sorted((count for count in others if count.units > 0), key=lambda count: effort(count.card)),
        ]

    def _every_kind(self, sample: Sample) -> list[Fitted]:
        always = Fitted(AlwaysCard(), sample.gains.sum() if self.fresh_ev > 0 else 0)
        searches = self._searches(sample, self.explained) if self.explained and sample.ceiling > 0 else ()
        found = chain.from_iterable(self.each(call, list(searches)))
        return [fit_linear(sample, self.effects), always, *_worth_listing(list(found), sample.ceiling)]

    def _searches(self, sample: Sample, explained: Explained) -> Iterator[Callable[[], list[Fitted]]]:
        suits, ranks = suit_tallies(self.classes, sample.shoe), rank_tallies(self.classes, sample.shoe)
        search = TagSearch.of(sample, self.effects) if self.effects.any() else None
        if explained.suit_imbalance.value >= SHARE_WORTH_A_COUNT:
            if self.on_paper_too:
                yield lambda: _with_ranks_if_they_pay(fit_suits(sample, suits), search, self.effects, suits)
            yield lambda: [*fit_spreads(sample, suits), *fit_one_suit(sample, suits)]
        if explained.pairs.value >= SHARE_WORTH_A_COUNT:
            yield lambda: [fit_pairs(sample, ranks)]
        if search:
            kinships = search.space.kinships(self.effects)
            kinds = list(_KINDS) if self.on_paper_too else [TRUE_COUNT, RUNNING_COUNT]
            yield from (
                partial(_fit_level, search, kinships, kinds, level, self.brief) for level in self.levels
            )
            yield from (partial(fit_few_tags, search, kinships, kind, _KINDS[kind]) for kind in kinds)


def _fit_level(
    search: TagSearch, kinships: Indexes, kinds: Sequence[Kind], level: int, brief: bool
) -> list[Fitted]:
    """Each kind also tries the tags that the kinds before it chose."""
    counts: list[Fitted] = []
    also_try: list[Integers] = []
    for kind in kinds:
        count = search.fit(kind, level, also_try)
        if kind is TRUE_COUNT and not brief:
            count = best_of_all(search, level, count)
        if count and not any(
            other.card.kind == count.card.kind and _adds_little(count, other, search) for other in counts
        ):
            assert isinstance(count.card, TagCard | Scorecard)
            also_try.append(tags := search.space.vector(count.card.tags))
            splits = len({*zip(kinships.tolist(), tags.tolist(), strict=True)}) > kinships.max() + 1
            counts = [other for other in counts if name_for(other.card) != name_for(count.card)]
            counts.append(count._replace(splits_like_cards=bool(splits)))
    return counts


def _worth_listing(counts: Sequence[Fitted], ceiling: float) -> list[Fitted]:
    """Every level is listed, since files cite them by name. A count of few tags must earn its place."""
    listed = [count for count in counts if not count.name]
    for count in (count for count in counts if count.name):
        rivals = [each for each in listed if each.card.kind == count.card.kind]
        as_simple = [
            each for each in rivals if effort(each.card) <= effort(count.card) and not each.splits_like_cards
        ]
        if (
            all(each.units < count.units - NEAR_TIE * ceiling for each in as_simple)
            and all(_SHARE_WORTH_LISTING * each.units <= count.units for each in rivals)
            and all(each.name != count.name for each in rivals)
        ):
            listed.append(count)
    return listed


def _adds_little(count: Fitted, simpler: Fitted, search: TagSearch) -> bool:
    return count.units - simpler.units < WORTHWHILE_CAPTURE * search.sample.ceiling


def _with_ranks_if_they_pay(
    alone: Fitted, search: TagSearch | None, effects: Floats, suits: dict[str, int]
) -> list[Fitted]:
    both = search and fit_suits_and_ranks(search, effects, suits)
    if search and both and not _adds_little(both, alone, search):
        return [alone, both]
    return [alone]
