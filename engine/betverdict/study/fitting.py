"""Step 5: climbs the ladder of counts, as far as the bet's structure asks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from operator import call

import numpy as np

from betverdict.counts.pairs import fit_pairs
from betverdict.counts.play import bets
from betverdict.counts.running_count import fit_running_count
from betverdict.counts.sample import Fitted
from betverdict.counts.scorecard import fit_scorecard
from betverdict.counts.suits import fit_suits, fit_suits_and_ranks
from betverdict.counts.tag_search import TagSearch
from betverdict.counts.tag_space import TagSpace
from betverdict.counts.tallies import rank_tallies, suit_tallies
from betverdict.counts.true_count import fit_linear, fit_true_count
from betverdict.games.game import Array
from betverdict.model.cards import refine
from betverdict.model.count_cards import AlwaysCard, CountCard, Scorecard, TagCard
from betverdict.model.effort import (
    LEVELS,
    SHARE_WORTH_A_COUNT,
    WORTHWHILE_CAPTURE,
    effort,
    is_playable,
    name_for,
    simplest_near_best,
)
from betverdict.model.findings import Explained
from betverdict.model.table import Shoe
from betverdict.model.tags import partition_of_keys
from betverdict.oracle.pricer import Pricer
from betverdict.simulate.workers import Workers
from betverdict.study.removal import card_effects, explain
from betverdict.study.survey import Survey, take_survey


@dataclass(frozen=True)
class Fit:
    """All that is learnt from the fitting shoes. It never sees a file's own counts."""

    oracle: Pricer
    effects: Array
    survey: Survey
    explained: Explained | None
    ladder: list[Fitted]  # the linear yardstick comes first

    def simplest_near_best(self, allowed: Callable[[CountCard], bool]) -> Fitted | None:
        counts = [count for count in self.ladder if allowed(count.card)]
        captures = [count.units / self.survey.sample.ceiling for count in counts]
        card = simplest_near_best([count.card for count in counts], captures)
        return next((count for count in counts if count.card is card), None)

    def best(self, allowed: Callable[[CountCard], bool]) -> Fitted | None:
        return max(
            (count for count in self.ladder if allowed(count.card)),
            key=lambda count: count.units,
            default=None,
        )

    def rounds_bet(self, cards: tuple[CountCard | None, ...] | None, bet: int) -> Array:
        """A mask of the survey's states. With no count, it is perfect play's."""
        sample, card = self.survey.sample, cards[bet] if cards else None
        return bets(card, sample.states) if card else np.asarray((sample.evs > 0) & (cards is None))

    @cached_property
    def recommended(self) -> Fitted | None:
        return self.simplest_near_best(lambda card: is_playable(card, self.oracle.game.name))


def fit_counts(shoe: Shoe, oracle: Pricer, seed: int, workers: Workers) -> Fit:
    expansion = oracle.expansion(shoe.cards)
    effects = card_effects(expansion, shoe.cards)
    suits, ranks = suit_tallies(oracle.classes, shoe.cards), rank_tallies(oracle.classes, shoe.cards)
    tag_classes = TagSpace.for_effects(effects, shoe.cards).classes
    classes = refine(oracle.classes, tag_classes, partition_of_keys(suits), partition_of_keys(ranks))
    survey = take_survey(shoe, oracle, classes, seed, workers)
    sample, explained = survey.sample, explain(survey, expansion)

    rungs: list[Callable[[], list[Fitted]]] = []
    if explained and sample.ceiling > 0:
        search = TagSearch.of(sample, effects) if effects.any() else None
        if explained.suit_imbalance.value >= SHARE_WORTH_A_COUNT:
            rungs.append(lambda: _with_ranks_if_they_pay(fit_suits(sample, suits), search, effects, suits))
        if explained.pairs.value >= SHARE_WORTH_A_COUNT:
            rungs.append(lambda: [fit_pairs(sample, ranks)])
        if search:
            rungs += [partial(_fit_level, search, level) for level in LEVELS]
    counts = chain(
        [Fitted(AlwaysCard(), sample.gains.sum() if expansion.ev > 0 else 0)],
        *workers.nearby.map("fitting", call, rungs),
    )
    winning = sorted((count for count in counts if count.units > 0), key=lambda count: effort(count.card))
    return Fit(oracle, effects, survey, explained, [fit_linear(sample, effects), *winning])


def _fit_level(search: TagSearch, level: int) -> list[Fitted]:
    """Each kind also tries the tags that the kinds before it chose."""
    counts: list[Fitted] = []
    leads: list[Array] = []
    for fit in (fit_true_count, partial(fit_true_count, balanced=False), fit_running_count, fit_scorecard):
        count = fit(search, level, leads)
        if count and not any(
            other.card.kind == count.card.kind and _adds_little(count, other, search) for other in counts
        ):
            assert isinstance(count.card, TagCard | Scorecard)
            counts = [other for other in counts if name_for(other.card) != name_for(count.card)] + [count]
            leads.append(search.space.vector(count.card.tags))
    return counts


def _adds_little(count: Fitted, simpler: Fitted, search: TagSearch) -> bool:
    return count.units - simpler.units < WORTHWHILE_CAPTURE * search.sample.ceiling


def _with_ranks_if_they_pay(
    alone: Fitted, search: TagSearch | None, effects: Array, suits: dict[str, int]
) -> list[Fitted]:
    both = search and fit_suits_and_ranks(search, effects, suits)
    if search and both and not _adds_little(both, alone, search):
        return [alone, both]
    return [alone]
